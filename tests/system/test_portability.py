"""What Windows and macOS need of the server, as far as any system can show it."""

import socket
from contextlib import ExitStack, suppress

import pytest
from django.db import connection

from tests.cast import Group
from tests.server import wait_until
from tests.system.installation import patched
from tests.system.watching import PATIENCE, Watcher, play_on

FEW_CONNECTIONS = """
import django
set_up = django.setup

def set_up_with_few_connections(**options):
    set_up(**options)
    import combat.server.run
    combat.server.run.MAX_CONNECTIONS = 5

django.setup = set_up_with_few_connections
"""


def is_served(client):
    with suppress(ConnectionError):
        client.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
        return client.recv(1000).startswith(b"HTTP/1.1 200")
    return False


def test_connections_past_the_limit_are_closed_and_play_goes_on(on_sqlite):
    with on_sqlite.server(command=patched(FEW_CONNECTIONS)) as server, server.http() as http:
        address = ("127.0.0.1", server.port)

        def served_at_once():
            with ExitStack() as stack:
                clients = [socket.create_connection(address, PATIENCE) for _ in range(8)]
                return sum(is_served(stack.enter_context(client)) for client in clients)

        group = Group(http)
        with Watcher(server, group.anna) as anna:
            wait_until(lambda: 1 <= served_at_once() <= 4, "some to be served, and some closed")
            assert anna.reaches(play_on(group.gm))
        http.close()
        wait_until(lambda: served_at_once() == 5, "closed connections to make room")
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


def test_sqlite_flushes_the_cache_of_a_macs_drive(db):
    if connection.vendor != "sqlite":
        pytest.skip("TEST_DATABASE_URL names another database.")
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)
