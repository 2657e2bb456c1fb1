"""No client can make the server hold more than a stated amount."""

import json
import socket
from contextlib import closing, suppress
from http.client import HTTPResponse

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from combat.live.consumer import UNWANTED_MESSAGE
from combat.server import sockets
from tests.cast import Group
from tests.server import wait_until
from tests.system.installation import Installation, patched, server_with
from tests.system.watching import PATIENCE, Watcher, padded_import

KB, MB = 1024, 1024 * 1024

# Daphne logs a connection's failure only when it clears that away, once a second.
SAYING_WHEN_ALL_HAVE_GONE = """
from daphne.server import Server
clear_away = Server.application_checker

def clear_away_aloud(server):
    had_some = bool(server.connections)
    clear_away(server)
    if had_some and not server.connections:
        print("All have gone.", flush=True)

Server.application_checker = clear_away_aloud
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("sizes")).server() as running:
        yield running


@pytest.fixture
def group(server):
    with server.http() as http:
        yield Group(http)


def raw_connection(server):
    """With a small window, so that what it does not read soon stays with the server."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 * KB)
    raw.settimeout(PATIENCE)
    raw.connect(("127.0.0.1", server.port))
    return raw


def reply_to_headers_alone(server, path, length, *more):
    lines = [f"POST {path} HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {length}", *more]
    with raw_connection(server) as raw, closing(HTTPResponse(raw)) as reply:
        raw.sendall("\r\n".join([*lines, "", ""]).encode())
        reply.begin()
        return reply.status, json.loads(reply.read())


def test_an_oversized_body_is_refused_before_it_is_sent_in_the_users_language(server):
    reply = reply_to_headers_alone(
        server, "/api/v1/tables", 10**12, "Accept-Language: de", "Expect: 100-continue"
    )
    message = "Der Server nimmt hier höchstens 256 KB an."
    assert reply == (413, {"error": "too_large", "message": message})


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(256 * KB, 201), (256 * KB + 1, 413), (8 * MB, 413)])
def test_a_body_is_taken_up_to_the_limit(group, chunked, size, status):
    body = b'{"name": "Padded"}'.ljust(size)
    reply = group.http.post("/api/v1/tables", content=iter([body]) if chunked else body)
    assert reply.status_code == status
    assert group.gm.get().status == 200


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/health", {"Cookie": "x" * 15 * KB}, 200),
        ("/health", {"Cookie": "x" * 17 * KB}, 400),
        ("/health", {"Cookie": "x" * 9 * KB, "Referer": "x" * 9 * KB}, 400),
        ("/health?" + "x" * 17 * KB, {}, 400),
    ],
    ids=["within", "one header", "two headers", "address"],
)
def test_headers_past_their_limit_get_a_reply(server, path, headers, status):
    with server.http() as http:
        assert http.get(path, headers=headers).status_code == status


def test_an_upload_route_has_a_limit_of_its_own(server, group):
    for path, limit in {"/tables/import": 900, f"/t/{group.code}/rosters/melee": 10}.items():
        status, body = reply_to_headers_alone(server, path, (limit + 2) * MB, "HX-Request: true")
        assert (status, body["message"]) == (413, f"The server takes at most {limit} MB here.")


def test_a_large_upload_arrives_whole(group):
    assert padded_import(group).status_code == 204


def test_uploads_share_one_allowance_which_a_broken_off_one_gives_back(on_sqlite):
    little_room = f"from combat.server import requests\nrequests.MAX_UPLOADS_AT_ONCE = {5 * MB}"
    with on_sqlite.server(command=server_with(little_room)) as server, server.http() as http:
        group = Group(http)
        assert [padded_import(group).status_code for _ in range(2)] == [204, 204]
        with raw_connection(server) as stalled:
            head = f"POST /tables/import HTTP/1.1\r\nContent-Length: {9 * MB}\r\n\r\n"
            stalled.sendall(head.encode() + b" " * (4 * MB))
            # By the time that it has answered as often, the server has read the stalled part.
            for _ in range(100):
                http.get("/health")
            assert "no room" in padded_import(group).json()["message"]
        wait_until(lambda: padded_import(group).status_code == 204, "the room to be free")


def test_deeply_nested_json_is_refused(group):
    reply = group.gm.post("answers", b'{"token": "", "values": ' + b"[" * 100_000)
    assert reply.status == 422


def test_a_socket_takes_nothing_but_pings(server, group):
    with Watcher(server, group.anna) as anna:
        anna.socket.send("x" * sockets.MAX_MESSAGE)
        assert anna.close_code() == UNWANTED_MESSAGE


def test_what_is_sent_to_a_closing_socket_leaves_no_traceback(on_sqlite):
    command = patched(SAYING_WHEN_ALL_HAVE_GONE)
    with on_sqlite.server(command=command) as server, server.http() as http:
        with Watcher(server, Group(http).anna) as anna:
            earlier = len(server.log.read_text())
            # In one packet, so that the pong is due after the first has begun to close the socket.
            frames = [Frame(Opcode.TEXT, text) for text in (b"unwanted", b"ping")]
            anna.socket.socket.sendall(b"".join(frame.serialize(mask=True) for frame in frames))
            assert anna.close_code() == UNWANTED_MESSAGE
        wait_until(lambda: "have gone" in server.log.read_text()[earlier:], "Daphne to clear up")
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize(
    "messages", [["x" * (sockets.MAX_MESSAGE + 1)], [["x" * 600] * 2], ["ping"] * 5000]
)
def test_a_socket_that_sends_too_much_is_dropped_unheard(server, group, messages):
    with Watcher(server, group.anna) as anna:
        with suppress(ConnectionClosed):
            for message in messages:
                anna.socket.send(message)
        assert anna.close_code() is None


def test_a_large_state_reaches_who_reads_and_who_never_reads_is_dropped(server, group):
    group.gm.start("melee", "five-orcs")
    group.gm.answer("add_figures", name="Goblin", count=180)
    deaf = Watcher(server, group.gm, max_queue=0, sock=raw_connection(server))
    with deaf, Watcher(server, group.gm) as reader:
        size = len(json.dumps(reader.held))
        assert size > MB
        # The system's own buffers take some megabytes first.
        for _ in range(3 * sockets.MAX_BACKLOG // size + 4):
            assert reader.reaches(group.anna.answer("free_roll"))
        assert deaf.close_code() is None
        assert deaf.held["version"] < reader.held["version"]


def test_a_client_that_asks_on_and_on_without_reading_is_dropped(server):
    requests = 1000
    request = b"GET /static/django_htmx/htmx-2.min.js HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
    with raw_connection(server) as raw:
        raw.sendall(request * requests)

        def dropped():
            return raw.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)

        assert wait_until(dropped, "the server to drop the connection")
