"""Origins, forged requests, keys, rates and the password, on a server with low limits."""

import itertools
import logging
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.test import RequestFactory
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from combat.live.consumer import TOO_MANY_SOCKETS
from combat.live.rooms import SEAT_REVOKED
from combat.network import clients
from combat.site.logs import WithoutKeys
from tests.cast import Group, Person, call
from tests.system.installation import Installation, server_with
from tests.system.watching import ONLY_RINGS, Watcher, as_browser

PASSWORD = "Säbelzahn"
LIMITS = {
    "ANSWERS_PER_MINUTE": 4,
    "TABLES_PER_HOUR": 2,
    "WRONG_GUESSES_PER_HOUR": 3,
    "SOCKETS_PER_SEAT": 2,
}

_clients = itertools.count(1)


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("guards"))


@pytest.fixture(scope="module")
def server(installation):
    settings = LIMITS | {"BEHIND_PROXY": 1, "OPEN_TO_ALL": 1}
    env = {f"KAMPFTISCH_{name}": value for name, value in settings.items()}
    with installation.server(command=server_with(ONLY_RINGS), **env) as running:
        yield running


@pytest.fixture
def http(server):
    """Each test is a household of its own, by the header that a proxy would set."""
    with server.http() as client:
        move(client)
        yield client


@pytest.fixture
def group(http):
    return Group(http)


def move(http):
    http.headers["X-Forwarded-For"] = f"198.51.100.{next(_clients)}"


def open_table(http, **more):
    return call(http, "POST", "/tables", {"name": "Friday", **more})


def test_a_socket_opens_only_from_our_own_origin(server, group):
    def socket_from(origin, **more):
        headers = {"Cookie": f"seat-{group.code}={group.anna.key}", "Origin": origin, **more}
        return Watcher(server, group.anna, headers=headers)

    with socket_from(server.url) as own:
        assert own.held["seat"] == group.anna.seat
    for foreign in ("https://other.example", f"http://127.0.0.1:{server.port + 1}", "null"):
        with pytest.raises(InvalidStatus, match="403"), socket_from(foreign):
            pass


def test_a_socket_needs_a_seat_at_that_very_table(server, http, group):
    for key in ("made-up", Group(http).gm.key):
        with (
            pytest.raises(InvalidStatus, match="403"),
            Watcher(server, Person(http, group.code, "gm", key)),
        ):
            pass


def test_a_socket_at_any_other_address_is_refused_without_a_traceback(server):
    address = f"ws://127.0.0.1:{server.port}/ws/nowhere"
    with pytest.raises(InvalidStatus, match="403"), connect(address, proxy=None):
        pass
    assert "Traceback" not in server.log.read_text()


def test_a_form_needs_its_token_and_our_origin(http, group):
    posting, before = as_browser(http, group.gm), group.gm.state()["version"]

    def rename(headers):
        return http.post(f"/t/{group.code}/manage/name", data={"name": "Ours"}, headers=headers)

    assert rename(posting | {"X-CSRFToken": ""}).status_code == 403
    assert rename(posting | {"Origin": "https://other.example"}).status_code == 403
    assert group.gm.state()["version"] == before
    assert rename(posting).status_code == 204


def test_the_json_routes_take_no_cookie(http, group):
    as_browser(http, group.gm)
    assert call(http, "GET", f"/tables/{group.code}").status == 401


def test_an_unknown_host_name_is_refused_with_a_hint(http):
    reply = http.get("/", headers={"Host": "other.example"})
    assert reply.status_code == 400
    assert "--public-url" in reply.text


def test_pages_allow_only_our_own_scripts_and_tell_no_other_site_their_address(http, group):
    as_browser(http, group.gm)
    for path in ("/", f"/t/{group.code}", "/nothing-here"):
        headers = http.get(path).headers
        policy = headers["Content-Security-Policy"]
        assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert "unsafe" not in policy
        assert headers["Referrer-Policy"] == "same-origin"
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_no_file_of_the_server_holds_a_key(installation, server, http, group):
    as_browser(http, group.gm)
    http.get(f"/s/{group.anna.key}", headers={"Host": "other.example"})
    files = [server.log, *installation.data_dir.glob("*.sqlite3"), f"{installation.file}-wal"]
    stored = b"".join(Path(file).read_bytes() for file in files)
    assert group.code.encode() in stored
    assert not [one for one in (group.gm, *group.players) if one.key.encode() in stored]


def test_a_personal_link_is_cut_from_messages_and_tracebacks():
    link = "/s/" + "Secret-key_1"
    try:
        raise ValueError(link)
    except ValueError:
        record = logging.makeLogRecord(
            {"msg": "At %s", "args": (link,), "exc_info": sys.exc_info()}
        )
    written = WithoutKeys().format(record)
    assert written.count("/s/...") == 2
    assert "Secret" not in written


@pytest.mark.parametrize("how", ["remove", "link"])
def test_a_socket_closes_before_the_next_heartbeat_when_its_key_ends(server, http, group, how):
    posting = as_browser(http, group.gm)
    with Watcher(server, group.anna) as anna, Watcher(server, group.ben) as ben:
        assert http.post(f"/t/{group.code}/seats/s1/{how}", headers=posting).is_success
        assert anna.close_code() == SEAT_REVOKED
        assert ben.reaches(group.gm.state()["version"])


def test_a_seat_has_only_so_many_sockets_and_the_oldest_goes(server, group):
    with ExitStack() as stack:
        oldest, *others = (stack.enter_context(Watcher(server, group.anna)) for _ in range(3))
        assert oldest.close_code() == TOO_MANY_SOCKETS
        assert [other.catch_up()["seat"] for other in others] == ["s1", "s1"]


def test_answers_are_limited_for_each_seat(group):
    group.gm.start("melee", "five-orcs")
    replies = [group.anna.send(group.anna.prompt("free_roll")) for _ in range(5)]
    assert [reply.status for reply in replies] == [200, 200, 200, 200, 429]
    assert "Wait a minute" in replies[-1].body["message"]
    assert group.ben.send(group.ben.prompt("free_roll")).status == 200


def test_new_tables_are_limited_for_each_address(http):
    assert [open_table(http).status for _ in range(3)] == [201, 201, 429]
    move(http)
    assert open_table(http).status == 201


@pytest.mark.parametrize("guess", ["/j/XXXXXXXX", "/api/v1/tables/XXXXXXXX", "/s/made-up"])
def test_guessing_is_limited_for_each_address_but_who_has_a_seat_plays_on(http, group, guess):
    statuses = [http.get(guess).status_code for _ in range(4)]
    assert [status == 429 for status in statuses] == [False, False, False, True]
    assert http.get(f"/j/{group.code}").status_code == 429
    assert group.anna.get().status == 200
    move(http)
    assert http.get(f"/j/{group.code}").status_code == 200


@pytest.mark.parametrize(
    ("proxy", "peer", "forwarded", "counted_as"),
    [
        (False, "127.0.0.1", "198.51.100.7", "127.0.0.1"),
        (True, "127.0.0.1", "203.0.113.1, 198.51.100.7", "198.51.100.7"),
        (True, "127.0.0.1", "nonsense", "127.0.0.1"),
        (True, "11.1.1.1", "198.51.100.7", "11.1.1.1"),
        (True, "::1", "2001:db8:1:2:aaaa::1", "2001:db8:1:2::/64"),
        (False, "2001:db8:1:2:bbbb::9", "", "2001:db8:1:2::/64"),
        (False, "::ffff:198.51.100.7", "", "198.51.100.7"),
    ],
)
def test_whom_a_rate_counts_against(settings, proxy, peer, forwarded, counted_as):
    settings.BEHIND_PROXY = proxy
    request = RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    assert clients.address(request) == counted_as


def test_with_a_password_only_who_knows_it_opens_tables_and_guessing_it_is_limited(on_sqlite):
    env = {"KAMPFTISCH_TABLE_PASSWORD": PASSWORD, "KAMPFTISCH_WRONG_GUESSES_PER_HOUR": 3}
    with on_sqlite.server(**env) as server, server.http() as http:
        opened = open_table(http, password=PASSWORD)
        joined = call(http, "POST", f"/tables/{opened.body['code']}/seats", {"name": "Anna"})
        assert (opened.status, joined.status) == (201, 201)

        posting = as_browser(http, Person(http, opened.body["code"], **joined.body))
        assert 'name="password"' in http.get("/").text
        assert http.post("/tables", data={"password": PASSWORD}, headers=posting).status_code == 204
        assert http.post("/tables", data={"password": "no"}, headers=posting).status_code == 403
        assert [open_table(http).status for _ in range(3)] == [403, 403, 429]
        assert open_table(http, password=PASSWORD).status == 429
