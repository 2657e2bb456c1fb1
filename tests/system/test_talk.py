"""Table talk on real sockets."""

from contextlib import ExitStack

import pytest

from tests.cast import Group
from tests.server import wait_until
from tests.system.installation import patched
from tests.system.watching import Watcher

NO_RINGS = "from combat.live import doorbell; doorbell.ring = lambda *ring: None"


@pytest.mark.parametrize("html", [True, False], ids=["pages", "json"])
def test_a_whisper_sends_no_frame_to_a_third_seat(on_sqlite, html):
    with on_sqlite.server() as server, server.http() as http, ExitStack() as stack:
        group = Group(http)
        ben = stack.enter_context(Watcher(server, group.ben, html=html))
        gm = stack.enter_context(Watcher(server, group.gm, html=html))
        gm.catch_up()
        for number in range(3):
            group.anna.say(f"psst {number}", to=group.ben.seat)
            assert f"psst {number}" in ben.receive()
        group.anna.say("for all")
        next_frame = gm.receive()
        assert "for all" in next_frame
        assert "psst" not in next_frame


def test_a_message_arrives_without_its_ring_and_outlasts_a_restart(on_sqlite):
    server = on_sqlite.server(command=patched(NO_RINGS), KAMPFTISCH_HEARTBEAT_SECONDS=1)
    with server, server.http() as http:
        group = Group(http)
        with Watcher(server, group.ben) as ben:
            sent = group.anna.say("Hello", roll="1d8!")
            wait_until(lambda: ben.catch_up()["messages"] == [sent], "a heartbeat")
        server.stop()
        server.start()
        with Watcher(server, group.ben) as ben:
            assert ben.held["messages"] == [sent]
