"""deploy/Caddyfile does what docs/hosting.md asks of a proxy."""

from types import SimpleNamespace

import httpx
import pytest

from tests.cast import Group
from tests.server import Server, free_port, wait_until
from tests.system.programs import Caddy
from tests.system.watching import Watcher, as_browser, play_on

NAME = "table.test"


@pytest.fixture(scope="module")
def caddy(tmp_path_factory):
    proxy = Caddy(NAME, "*.tunnel.test")
    env = {"KAMPFTISCH_PUBLIC_URL": proxy.url(NAME), "KAMPFTISCH_HOSTS": ".tunnel.test"}
    env["KAMPFTISCH_OPEN_TO_ALL"] = 1
    data_dir = tmp_path_factory.mktemp("caddy") / "data"
    with Server(data_dir, **env) as server, proxy.before(server.port):
        yield proxy


@pytest.mark.parametrize("name", [NAME, "some-words.tunnel.test"])
def test_a_browser_takes_its_seat_and_its_socket_sees_each_step(caddy, name):
    with caddy.http(name) as http:
        group = Group(http)
        headers = {
            "Origin": as_browser(http, group.anna)["Origin"],
            "Cookie": f"seat-{group.code}={http.cookies[f'seat-{group.code}']}",
        }
        site = SimpleNamespace(url=caddy.url(name))
        tls = {"sock": caddy.connect(), "ssl": caddy.trust}
        with Watcher(site, group.anna, headers=headers, **tls) as anna:
            for _ in range(3):
                assert anna.reaches(play_on(group.gm))


def test_plain_http_is_redirected(caddy):
    plain = f"http://127.0.0.1:{caddy.plain_port}/rules/melee"
    reply = httpx.get(plain, headers={"Host": NAME}, trust_env=False)
    target = httpx.URL(reply.headers["Location"])
    assert (target.scheme, target.host, target.path) == ("https", NAME, "/rules/melee")


def test_a_page_comes_from_the_process_that_is_up(caddy):
    with Caddy(NAME).before(free_port(), *caddy.upstream) as two, two.http(NAME) as http:
        assert [http.get("/health").status_code for _ in range(2)] == [200, 200]


def test_an_oversized_body_gets_our_json(caddy):
    with caddy.http(NAME) as http:
        reply = Group(http).gm.post("answers", b" " * 2_000_000)
    assert (reply.status, reply.body["error"]) == (413, "too_large")


def test_the_log_holds_no_key_even_when_no_process_answers():
    key = "q7Zr0key0of0a0seat0x4TbW"
    link = f"/s/{key}"
    with Caddy(NAME).before(free_port()) as alone, alone.http(NAME) as http:
        plain = f"http://127.0.0.1:{alone.plain_port}{link}"
        assert httpx.get(plain, headers={"Host": NAME}, trust_env=False).is_redirect
        headers = {"Referer": alone.url(NAME) + link, "Cookie": f"seat-ABCD={key}"}
        assert http.get(link, headers=headers).status_code == 502
        wait_until(lambda: "connection refused" in alone.log.read_text(), "Caddy to log")
        assert key not in alone.log.read_text()
