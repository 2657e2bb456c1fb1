"""While Open5e hangs, nobody else waits for it."""

from concurrent.futures import ThreadPoolExecutor

from combat import limits
from tests.open5e import Open5e, hangs
from tests.server import wait_until
from tests.system.test_big_work import Gm
from tests.system.watching import PATIENCE, play_on


def ask(gm):
    return gm.post("srd/initiative/fetch", edition="5.2", page=1)


def test_play_and_exports_go_on_while_open5e_hangs(on_sqlite):
    most = limits.MAX_OPEN5E_REQUESTS_AT_ONCE
    with (
        Open5e() as open5e,
        on_sqlite.server(KAMPFTISCH_OPEN5E_URL=open5e.url) as server,
        server.http() as http,
        ThreadPoolExecutor(most) as pool,
    ):
        open5e.faults[1] = hangs
        other, *waiting = [Gm(http) for _ in range(most + 1)]
        replies = [pool.submit(ask, gm) for gm in waiting]
        wait_until(lambda: len(open5e.requests) == most, "the requests to arrive")

        for gm in other, *waiting:
            play_on(gm.person)
        assert other.get("export").status_code == 200
        assert ask(other).status_code == 503
        assert not any(reply.done() for reply in replies)

        open5e.released.set()
        assert [reply.result(PATIENCE).status_code for reply in replies] == [200] * most
        assert ask(other).status_code == 200
