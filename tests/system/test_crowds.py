"""The requests of a crowded table leave the other tables their threads."""

from concurrent.futures import ThreadPoolExecutor

from combat.selectors.state import CROWD
from combat.server.handler import THREADS
from tests.cast import ONLY_REQUIRED, Group
from tests.server import wait_until
from tests.system.installation import server_with

# A crowd's state is built only once this file exists.
HOLDING_CROWDS = """
import pathlib, time
from combat.server import big_work
from combat.views import api
state_json, queue_for = api.state_json, big_work.queue_for

def held(table, *others):
    while table.is_crowded and not pathlib.Path("go-on").exists():
        time.sleep(0.05)
    return state_json(table, *others)

def noted(scope, receive):
    if b"counted" in scope["query_string"]:
        print("Asked.", flush=True)
    return queue_for(scope, receive)

api.state_json, big_work.queue_for = held, noted
"""


def test_more_requests_than_there_are_threads(on_sqlite):
    with on_sqlite.server(command=server_with(HOLDING_CROWDS)) as server, server.http() as http:
        crowd, small = Group(http), Group(http)
        for group in (crowd, small):
            group.gm.start("melee", "five-orcs")
        crowd.gm.answer("add_figures", name="Goblin", count=CROWD)
        with ThreadPoolExecutor(THREADS) as pool:
            query = f"{ONLY_REQUIRED}&counted"
            waiting = [pool.submit(crowd.gm.get, query) for _ in range(THREADS)]
            try:
                wait_until(lambda: server.log.read_text().count("Asked.") == THREADS, "them all")
                small.gm.answer("free_roll")
                assert not any(request.done() for request in waiting)
            finally:
                (server.data_dir.parent / "go-on").touch()
        assert [request.result().status for request in waiting] == [200] * THREADS
