"""What was acknowledged is kept: through kills, a full disk and a database that goes down."""

import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest

from tests.cast import Group
from tests.server import missing, wait_until
from tests.system.installation import Installation
from tests.system.programs import PostgreSQL
from tests.system.watching import Watcher, as_browser, play_on

KILLS = 20

TORN_ENCOUNTERS = """
    SELECT id FROM combat_encounter AS e
    WHERE head != (SELECT max(number) FROM combat_step WHERE encounter_id = e.id)
        OR head + 1 != (SELECT count(*) FROM combat_step WHERE encounter_id = e.id)
        OR (SELECT version FROM combat_table WHERE id = e.table_id)
            != (SELECT max(version) FROM combat_step JOIN combat_encounter AS other
                ON other.id = encounter_id WHERE other.table_id = e.table_id)
"""


def play_until_cut_off(gm, acknowledged):
    try:
        while True:
            acknowledged.append((gm.code, play_on(gm)))
    except httpx.TransportError:
        return


def test_twenty_kills_during_play_lose_no_acknowledged_step_and_leave_none_partial(on_sqlite):
    chance, acknowledged = random.Random(6), []
    with ThreadPoolExecutor() as pool, on_sqlite.server() as server, server.http() as http:
        gms = [Group(http).gm for _ in range(3)]
        for _ in range(KILLS):
            enough = len(acknowledged) + 5
            playing = [pool.submit(play_until_cut_off, gm, acknowledged) for gm in gms]
            wait_until(lambda enough=enough: len(acknowledged) >= enough, "play to get going")
            time.sleep(chance.uniform(0, 0.05))
            server.kill()
            for table in playing:
                table.result()
            # The server is the first to open the file, so the recovery is its own.
            server.start()

            stored = on_sqlite.sql(
                "SELECT code, combat_step.version FROM combat_step"
                " JOIN combat_encounter ON combat_encounter.id = encounter_id"
                " JOIN combat_table ON combat_table.id = table_id"
            )
            assert set(acknowledged) <= set(stored)
            assert len(set(acknowledged)) == len(acknowledged)
            assert on_sqlite.sql(TORN_ENCOUNTERS) == []
            assert on_sqlite.sql("PRAGMA integrity_check") == [("ok",)]
            assert on_sqlite.sql("PRAGMA foreign_key_check") == []
        for gm in gms:
            play_on(gm)
            assert gm.undo().status == 200


def assert_unavailable(reply):
    assert (reply.status, reply.body["error"]) == (503, "unavailable")
    assert "disk is full or its database is down" in reply.body["message"]


@pytest.fixture
def fill_disk():
    """From then on no file of the server's can grow. Returns what makes room again."""
    if sys.platform != "linux":
        missing("prlimit", "Only Linux can limit the files of a running process.")
    import resource

    def fill(server):
        limit, pid = resource.RLIMIT_FSIZE, server.process.pid
        before = resource.prlimit(pid, limit)
        resource.prlimit(pid, limit, (0, before[1]))
        return lambda: resource.prlimit(pid, limit, before)

    return fill


def test_a_full_disk_gives_a_clear_message_and_play_goes_on_once_there_is_room(
    on_sqlite, fill_disk
):
    with on_sqlite.server() as server, server.http() as http:
        group = Group(http)
        play_on(group.gm)
        with Watcher(server, group.anna) as anna:
            before, prompt = group.gm.state(), group.gm.required()[0]
            make_room = fill_disk(server)

            assert_unavailable(group.gm.send(prompt))
            assert group.gm.state() == before

            make_room()
            assert group.gm.send(prompt) == (200, {"version": before["version"] + 1})
            assert anna.reaches(before["version"] + 1)
    assert on_sqlite.sql("PRAGMA integrity_check") == [("ok",)]


def test_on_a_full_disk_the_fight_can_still_be_looked_at(on_sqlite, fill_disk):
    with on_sqlite.server() as server, server.http() as http:
        group = Group(http)
        version = play_on(group.gm)
        fill_disk(server)

        http.get(f"/s/{group.anna.key}")
        assert http.get(f"/t/{group.code}").status_code == 200
        with Watcher(server, group.ben) as ben:
            assert ben.held["version"] == version


def holds_a_lock(database):
    with psycopg.connect(database.url()) as session:
        return session.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchone()


def test_play_and_sockets_go_on_when_postgresql_is_back(tmp_path):
    with PostgreSQL() as database:
        installation = Installation(tmp_path, database.new_database())
        with installation.server() as server, server.http() as http:
            group = Group(http)
            play_on(group.gm)
            as_browser(http, group.ben)
            with Watcher(server, group.anna) as anna:
                before, prompt = group.gm.state(), group.gm.required()[0]
                database.stop()

                with ThreadPoolExecutor() as pool:
                    health, page = (
                        pool.submit(http.get, at) for at in ("/health", f"/t/{group.code}")
                    )
                    assert_unavailable(group.gm.send(prompt))
                assert health.result().status_code == page.result().status_code == 503
                assert health.result().json() == {"database": "down"}
                assert "database is down" in page.result().text

                database.start()
                wait_until(lambda: http.get("/health").status_code == 200, "the database")
                assert group.gm.state() == before
                assert anna.reaches(play_on(group.gm))

            wait_until(lambda: holds_a_lock(database), "the server's lock")
            installation.run("backup", "copy")
            assert "already running" in installation.refusal("restore", "copy")
