"""The database is the truth: screens end up right whatever becomes of a notification."""

from contextlib import ExitStack

from tests.cast import Group
from tests.server import ROOT, wait_until
from tests.system.installation import patched
from tests.system.watching import Watcher, as_browser, digests_in, play_on


def fresh_load(server, person):
    with server.http() as http:
        as_browser(http, person)
        return digests_in(http.get(f"/t/{person.code}").text)


def test_every_screen_equals_a_fresh_load_after_one_heartbeat(on_sqlite):
    server = on_sqlite.server(
        command=patched("import tests.system.unreliable_bell"),
        PYTHONPATH=ROOT,
        KAMPFTISCH_HEARTBEAT_SECONDS=1,
    )
    with server, server.http() as http, ExitStack() as stack:
        group = Group(http)
        people = [group.gm, *group.players]
        pages = [stack.enter_context(Watcher(server, one, html=True)) for one in people]
        bots = [stack.enter_context(Watcher(server, one)) for one in people]

        def printed(start):
            return [one for one in server.log.read_text().splitlines() if one.startswith(start)]

        for last_fate in ("lost", "repeated", "very late"):
            play_on(group.gm)
            assert group.gm.undo().status == 200
            wait_until(
                lambda fate=last_fate: play_on(group.gm) and printed("ring")[-1] == f"ring {fate}",
                f"a notification to be {last_fate}",
            )
            # When the second heartbeat from now begins, exactly one has run its whole course.
            second = len(printed("heartbeat")) + 2
            wait_until(lambda second=second: len(printed("heartbeat")) >= second, "a heartbeat")

            held = [screen.catch_up() for screen in (*bots, *pages)]
            assert held[:3] == [person.state() for person in people]
            assert held[3:] == [fresh_load(server, person) for person in people]
            assert all(held)


def test_without_a_socket_polling_brings_every_change_and_nothing_twice(on_sqlite):
    with on_sqlite.server() as server, server.http() as http:
        group = Group(http)
        as_browser(http, group.anna)
        held = fresh_load(server, group.anna)

        def poll():
            return http.get(f"/t/{group.code}/live", params={"have": held}).text

        for _ in range(4):
            play_on(group.gm)
            assert held != fresh_load(server, group.anna)
            held = digests_in(poll())
            assert held == fresh_load(server, group.anna)
            assert poll() == ""
