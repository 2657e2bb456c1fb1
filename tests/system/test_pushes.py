"""What a real socket carries, and what is left in the server afterwards."""

import re
import signal
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory as Deflate

from combat.selectors.state import CROWD
from rules.registry import RULESETS
from tests.browser.wire import Counter
from tests.cast import ONLY_REQUIRED, Group
from tests.server import SEEDED, wait_until
from tests.system.installation import Installation, patched
from tests.system.watching import PATIENCE, Watcher, as_browser, digests_in

COUNTING_CYCLES = """
import gc, signal
found = []
gc.callbacks.append(lambda phase, info: found.append(info["collected"]))

def report(*_):
    gc.collect()
    print(f"In cycles: {sum(found)}", flush=True)
    found.clear()

signal.signal(signal.SIGUSR1, report)
"""

# A crowd is rendered only once this file exists.
HOLDING_CROWDS = """
import pathlib, time
from combat.site import terminal

def hold(*where):
    from combat.rendering import updates
    regions = updates.regions

    def held(frame, *others):
        while frame.table.is_crowded and not pathlib.Path("go-on").exists():
            print("Holding a crowd.", flush=True)
            time.sleep(0.05)
        return regions(frame, *others)

    updates.regions = held

terminal.announce = hold
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("pushes")).server(command=SEEDED) as running:
        yield running


@pytest.fixture
def group(server):
    with server.http() as http:
        yield Group(http)


def step(group, *watchers):
    group.gm.play_defaults(1)
    return [watcher.receive() for watcher in watchers]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_step_of_an_example_costs_a_player_at_most_1500_bytes(server, group, ruleset):
    group.gm.start(ruleset, next(iter(RULESETS[ruleset].examples)))
    with Counter(server.port) as counter:
        relay = SimpleNamespace(url=f"http://127.0.0.1:{counter.port}")
        with Watcher(relay, group.anna, html=True) as anna:
            before = counter.received
            for _ in range(20):
                step(group, anna)
            assert 100 < (counter.received - before) / 20 <= 1500


def test_every_kind_of_compression_that_a_client_may_ask_for_brings_the_same(server, group):
    group.gm.start("melee", "five-orcs")

    def anna(*offer):
        return Watcher(server, group.anna, html=True, compression=None, extensions=offer)

    with (
        anna() as plain,
        anna(Deflate()) as usual,
        anna(Deflate(server_no_context_takeover=True)) as forgetful,
        anna(Deflate(server_max_window_bits=9, client_max_window_bits=True)) as small,
    ):
        watchers = plain, usual, forgetful, small
        assert [len(one.socket.protocol.extensions) for one in watchers] == [0, 1, 1, 1]
        for _ in range(8):
            assert len(set(step(group, *watchers))) == 1
            # A pong goes out plain, and so must not enter the window.
            assert len({one.catch_up() for one in watchers}) == 1


def test_a_quiet_page_is_told_that_it_is_current_and_a_program_is_left_in_peace(server, group):
    with (
        Watcher(server, group.ben) as program,
        Watcher(server, group.anna, html=True, query="numbered") as page,
    ):
        assert [page.socket.recv(PATIENCE) for _ in range(2)] == ["2 pong", "3 pong"]
        group.gm.start("zones", "high-priest")
        assert program.receive() != "pong"


def test_the_json_socket_can_carry_the_required_prompts_alone(server, group):
    group.gm.start("zones", "high-priest")
    with Watcher(server, group.gm, query="prompts=required") as gm:
        step(group, gm)
        assert gm.held == group.gm.state(ONLY_REQUIRED) != group.gm.state()
    with pytest.raises(InvalidStatus), Watcher(server, group.gm, query="prompts=some"):
        pass


def test_play_and_sockets_that_come_and_go_leave_no_cycles(on_sqlite):
    def in_cycles():
        def reports():
            return re.findall(r"In cycles: (\d+)", server.log.read_text())

        known = len(reports())
        server.process.send_signal(signal.SIGUSR1)
        return int(wait_until(lambda: reports()[known:], "the count")[0])

    def play(ruleset):
        group.gm.start(ruleset, next(iter(RULESETS[ruleset].examples)))
        with Watcher(server, group.gm, html=True) as gm, Watcher(server, group.anna, True) as anna:
            for _ in range(10):
                step(group, gm, anna)

    with on_sqlite.server(command=patched(COUNTING_CYCLES)) as server, server.http() as http:
        group = Group(http)
        for ruleset in RULESETS:
            play(ruleset)
        # Compiling a template leaves some, once.
        assert in_cycles() > 0
        counts = []
        for ruleset in [*RULESETS] * 2:
            play(ruleset)
            counts.append(in_cycles())
        assert counts == [0] * len(counts)


def test_a_crowd_that_is_being_rendered_holds_up_no_other_table(on_sqlite):
    with on_sqlite.server(command=patched(HOLDING_CROWDS)) as server, server.http() as http:
        crowd, small = Group(http), Group(http)
        for group in (crowd, small):
            group.gm.start("melee", "five-orcs")
        with Watcher(server, crowd.gm, True) as waiting, Watcher(server, small.gm, True) as playing:
            crowd.gm.answer("add_figures", name="Goblin", count=CROWD)
            wait_until(lambda: "Holding" in server.log.read_text(), "the crowd's rendering")
            assert 'name="version"' in step(small, playing)[0]
            (server.data_dir.parent / "go-on").touch()
            assert "Goblin" in waiting.receive()
            as_browser(http, crowd.gm)
            assert waiting.held == digests_in(http.get(f"/t/{crowd.code}").text)
