"""Two processes on PostgreSQL and Redis, behind deploy/nginx.conf."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest

from combat.live.rooms import SEAT_REVOKED
from tests.cast import Group
from tests.server import free_port, wait_until
from tests.system.installation import Installation, server_with
from tests.system.programs import Nginx, Redis
from tests.system.watching import ONLY_RINGS, Watcher, as_browser, play_on


@pytest.fixture(scope="module")
def site(postgresql, tmp_path_factory):
    installation = Installation(
        tmp_path_factory.mktemp("two"), postgresql.new_database(), brand_new=True
    )
    with ExitStack() as stack:
        redis, nginx = stack.enter_context(Redis()), Nginx()
        env = {"REDIS_URL": redis.url, "KAMPFTISCH_HEARTBEAT_SECONDS": 1}
        env["KAMPFTISCH_OPEN_TO_ALL"] = 1
        words, command = ("--public-url", nginx.url), server_with(ONLY_RINGS)
        servers = [installation.server(*words, command=command, **env) for _ in range(2)]
        # Both at once, on a database that is still empty.
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, servers))
        stack.enter_context(nginx.before(*servers))
        yield SimpleNamespace(redis=redis, nginx=nginx, first=servers[0], second=servers[1])


@pytest.fixture
def http(site):
    with site.nginx.http() as client:
        yield client


def is_rung(watcher, gm):
    return all(watcher.reaches(play_on(gm)) for _ in range(2))


def test_a_whisper_reaches_its_seat_in_another_process(site):
    with site.first.http() as direct:
        group = Group(direct)
        with Watcher(site.second, group.ben) as ben:
            sent = group.anna.say("psst", roll="2d6", to=group.ben.seat)
            ben.receive()
            assert ben.held["messages"] == [sent]


def test_the_fight_goes_on_through_a_redis_restart_and_the_loss_of_a_process(site, http):
    group = Group(http)
    with site.first.http() as direct, Watcher(site.second, group.anna) as anna:
        group.gm.http = direct
        assert is_rung(anna, group.gm)

        site.redis.stop()
        missed = play_on(group.gm)
        assert anna.person.version() == group.gm.version()
        assert http.get("/health").json() == {"database": "ok", "redis": "down"}

        site.redis.start()
        # Rings are lost until both processes have found Redis again.
        wait_until(
            lambda: play_on(group.gm) and anna.catch_up()["version"] > missed,
            "Redis to carry rings again",
        )
        assert is_rung(anna, group.gm)
        assert http.get("/health").json() == {"database": "ok", "redis": "ok"}

        group.gm.http = http
        site.second.kill()
        anna.close_code()
    try:
        with Watcher(site.nginx, group.anna, ssl=site.nginx.trust) as anna:
            group.gm.play_defaults()
            assert anna.reaches(group.gm.version())
            assert anna.held["encounter"]["finished"]
    finally:
        site.second.start()


def test_an_outage_of_redis_is_one_line_in_the_log(on_postgresql):
    with (
        Redis() as redis,
        on_postgresql.server(REDIS_URL=redis.url) as server,
        server.http() as http,
    ):
        group = Group(http)
        with Watcher(server, group.anna) as anna:
            assert anna.reaches(play_on(group.gm))
            started = server.log.read_text()
            redis.stop()
            wait_until(lambda: server.log.read_text() != started, "the server to notice")
            for _ in range(3):
                assert anna.reaches(play_on(group.gm))
    (line,) = server.log.read_text().removeprefix(started).splitlines()
    assert "does not answer" in line


def test_sockets_through_nginx_see_every_step_whichever_process_takes_it(site, http):
    group = Group(http)
    with ExitStack() as stack:
        screens = [
            stack.enter_context(Watcher(site.nginx, person, ssl=site.nginx.trust))
            for person in (group.gm, *group.players)
        ]
        for _ in range(5):
            version = play_on(group.gm)
            assert all(screen.reaches(version) for screen in screens)
        assert [one.held for one in screens] == [one.person.state() for one in screens]


def test_a_seat_removed_in_one_process_loses_its_socket_in_the_other_at_once(site, http):
    group = Group(http)
    posting = as_browser(http, group.gm)
    # As nginx would pass it on, but to the process of our choice.
    posting["Cookie"] = "; ".join(f"{name}={value}" for name, value in http.cookies.items())
    with site.first.http() as direct, Watcher(site.second, group.anna) as anna:
        reply = direct.post(f"/t/{group.code}/seats/{group.anna.seat}/remove", headers=posting)
        assert reply.status_code == 204
        assert anna.close_code() == SEAT_REVOKED
    assert [group.anna.get().status for _ in range(2)] == [401, 401]


def test_behind_tls_cookies_are_secure_and_browsers_are_held_to_https(site, http):
    group = Group(http)
    assert group.gm.link.startswith(site.nginx.url)
    replies = [http.get(group.gm.link), http.get(f"/t/{group.code}")]

    cookies = [cookie for reply in replies for cookie in reply.headers.get_list("Set-Cookie")]
    assert {cookie.partition("=")[0] for cookie in cookies} == {f"seat-{group.code}", "csrftoken"}
    for cookie in cookies:
        assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
    assert replies[1].headers["Strict-Transport-Security"] == "max-age=31536000"
    plain = httpx.get(f"http://127.0.0.1:{site.nginx.plain_port}/rules/melee", trust_env=False)
    assert (plain.status_code, plain.headers["Location"]) == (301, "https://127.0.0.1/rules/melee")


@pytest.mark.parametrize("route", ["answers", "encounters"])
def test_an_oversized_body_gets_our_json_through_nginx(http, route):
    reply = Group(http).gm.post(route, b" " * 2_000_000)
    assert (reply.status, reply.body["error"]) == (413, "too_large")


def test_no_log_holds_a_key_even_when_no_process_answers(site, http):
    group = Group(http)
    link = f"/s/{group.gm.key}"
    as_browser(http, group.gm)
    httpx.get(f"http://127.0.0.1:{site.nginx.plain_port}{link}", trust_env=False)
    with Nginx().before(*[SimpleNamespace(port=free_port())] * 2) as alone, alone.http() as lost:
        assert [lost.get(path).status_code for path in (link, "/health")] == [502, 502]
        wait_until(lambda: "/health" in alone.logs(), "nginx to log")
        logs = alone.logs()

    logs += site.nginx.logs() + site.first.log.read_text() + site.second.log.read_text()
    assert group.code in logs
    assert group.gm.key not in logs
