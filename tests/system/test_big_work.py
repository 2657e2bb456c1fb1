"""Imports, exports and deletions hold up nobody, and a crash leaves no half of one."""

import json
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress

import httpx
import pytest

from combat import limits
from combat.files.downloads import MAX_IN_MEMORY
from combat.server.handler import THREADS
from tests.cast import Group, Person
from tests.pictures.samples import plain
from tests.server import wait_until
from tests.system.installation import server_with
from tests.system.watching import PATIENCE, as_browser, play_on

STAGING_TABLES = "SELECT id FROM combat_table WHERE discard_at IS NOT NULL"
STEPS = "SELECT count(*) FROM combat_step"


def workers_with(code, in_server=""):
    """The code runs in each worker, once Django is set up."""
    in_worker = (
        "import django\nsetup = django.setup\n"
        f"django.setup = lambda: (setup(), exec({code!r}, {{}}))"
    )
    return server_with(f"""
from combat import background, workers
def prepared(max_bytes):
    worker = workers.Worker(max_bytes)
    worker.run(exec, {in_worker!r}, {{}}, seconds={PATIENCE})
    return worker
background.Worker = prepared
{in_server}
""")


class Gate:
    """Holds up each export just before it reads an encounter's steps."""

    def __init__(self, folder, in_server=""):
        self.reached, self.opened = folder / "reached", folder / "opened"
        holding_up = f"""
import os, time
from combat.services import exports
pack = exports._pack_steps
def held_up(row):
    open({str(self.reached)!r}, "ab").write(b".")
    deadline = time.monotonic() + {PATIENCE}
    while not os.path.exists({str(self.opened)!r}) and time.monotonic() < deadline:
        time.sleep(0.02)
    return pack(row)
exports._pack_steps = held_up
"""
        self.command = workers_with(holding_up, in_server)

    def holds(self, count):
        def held():
            return self.reached.exists() and self.reached.stat().st_size == count

        wait_until(held, f"{count} exports to begin")

    def open(self):
        self.opened.touch()


class Gm:
    def __init__(self, http):
        self.http, self.group = http, Group(http)
        self.person, self.here = self.group.gm, f"/t/{self.group.code}"
        self.headers = as_browser(http, self.person)
        for _ in range(4):
            play_on(self.person)

    def get(self, path, **more):
        return self.http.get(f"{self.here}/{path}", **more)

    def post(self, path, file=None, language="en", **data):
        address = path if path.startswith("/") else f"{self.here}/{path}"
        files = {"file": ("file", file)} if file else None
        headers = self.headers | {"Accept-Language": language}
        return self.http.post(address, data=data, files=files, headers=headers)


def test_play_goes_on_while_big_work_is_stuck_and_each_table_has_its_bound(on_sqlite, tmp_path):
    gate, most = Gate(tmp_path), limits.MAX_BIG_WORK_OF_A_TABLE
    assert 2 * most > THREADS
    with (
        on_sqlite.server(command=gate.command) as server,
        server.http() as http,
        ThreadPoolExecutor(2 * most + 2) as pool,
    ):
        first, second, third = Gm(http), Gm(http), Gm(http)
        headers = {"HX-Request": "true", "Accept-Language": "de"}
        exports = []
        for gm in first, second:
            own = [pool.submit(gm.get, "export", headers=headers) for _ in range(most + 1)]
            refused = next(as_completed(own, PATIENCE)).result()
            assert refused.status_code == 429
            assert "zu viele" in refused.json()["message"]
            exports += own
        gate.holds(2)

        for gm in first, second, third:
            play_on(gm.person)
        talk = {"url": f"{first.here}/messages", "headers": first.headers, "data": {"text": "Hi"}}
        assert http.post(**talk, files={"unused": (None, "")}).status_code == 201
        assert http.post(**talk, files={"picture": ("a.png", plain())}).status_code == 429
        assert third.get("rosters/melee/party.csv").status_code == 200

        gate.open()
        statuses = sorted(export.result().status_code for export in exports)
        assert statuses == [200] * 2 * most + [429] * 2
        assert first.get("export").status_code == 200


def test_a_server_with_no_place_or_room_left_says_so(on_sqlite, tmp_path):
    little = (
        "from combat import limits\nfrom combat.files import downloads\n"
        "limits.MAX_DOWNLOADS_AT_ONCE = downloads.MAX_IN_MEMORY = 1000\n"
        "limits.MAX_BIG_WORK = 1"
    )
    gate = Gate(tmp_path, little)
    with (
        on_sqlite.server(command=gate.command) as server,
        server.http() as http,
        ThreadPoolExecutor() as pool,
    ):
        first, second = Gm(http), Gm(http)
        export = pool.submit(first.get, "export")
        gate.holds(1)
        reply = second.get("export")
        assert (reply.status_code, "busy with other files" in reply.text) == (503, True)
        gate.open()
        reply = export.result()
        assert (reply.status_code, "no room" in reply.text) == (503, True)


def test_a_download_that_nobody_reads_is_dropped_and_frees_its_place(on_sqlite):
    huge = (
        "from combat.services import exports\n"
        "def of_table(actor): return [bytes(2**20)] * 40\n"
        "exports.of_table = of_table"
    )
    impatient = (
        "from combat import limits\nfrom combat.server import requests\n"
        "limits.MAX_BIG_WORK_OF_A_TABLE = 1\nrequests.MAX_UNREAD_SECONDS = 0.3"
    )
    with on_sqlite.server(command=workers_with(huge, impatient)) as server, server.http() as http:
        gm = Gm(http)
        with http.stream("GET", f"{gm.here}/export") as unread:
            assert unread.status_code == 200
            wait_until(lambda: gm.get("rosters/melee/party.csv").is_success, "a free place")
            with pytest.raises(httpx.TransportError):
                unread.read()
    assert "Traceback" not in server.log.read_text()


def test_an_export_is_of_one_moment_though_play_goes_on(installation, tmp_path):
    gate = Gate(tmp_path)
    with (
        installation.server(command=gate.command) as server,
        server.http() as http,
        ThreadPoolExecutor() as pool,
    ):
        gm = Gm(http)
        gate.open()
        before = gm.get("export").content
        gate.opened.unlink()
        export = pool.submit(gm.get, "export")
        gate.holds(2)
        assert gm.person.undo().status == gm.person.undo().status == 200
        play_on(gm.person)
        gate.open()
        assert export.result().content == before != gm.get("export").content


def lengthened(exported, more):
    """With so many more steps, which can be redone."""
    file = json.loads(exported)
    encounter = file.get("encounter") or file["encounters"][0]
    encounter["steps"] += [encounter["steps"][1]] * more
    return json.dumps(file, separators=",:").encode()


def test_files_and_refusals_pass_through_a_worker_whole(installation):
    with installation.server() as server, server.http() as http:
        gm = Gm(http)
        long = lengthened(gm.get("export").content, 1500)
        code = gm.post("/tables/import", long).headers["HX-Redirect"].split("/")[2]
        again = http.get(f"/t/{code}/export")
        assert int(again.headers["Content-Length"]) == len(again.content) > MAX_IN_MEMORY
        assert again.json() == json.loads(long)
        play_on(Person(http, code, "gm", http.cookies[f"seat-{code}"]))

        damaged = json.loads(gm.get("export").content) | {"name": "x" * 99}
        refused = gm.post("/tables/import", json.dumps(damaged).encode(), language="de")
        assert (refused.status_code, "beschädigt" in refused.json()["message"]) == (422, True)

        for stamina in 9, 7:
            roster = f"Name;HP\nElk;{stamina}".encode()
            page = gm.post("rosters/zones/preview", roster).text
            digest = page.partition('name="previewed" value="')[2].partition('"')[0]
            form = {"previewed": digest, "column": ["name", "stamina"], "shelve": "on"}
            assert gm.post("rosters/zones", roster, **form).status_code == 204
        (elk,) = gm.get("export").json()["library"]
        assert elk["figure"]["sheet"]["stamina"] == 7
        # The elk as it was waits under "Recently deleted".
        (holder,) = installation.sql("SELECT holder_id FROM combat_deletion")
        wait_until(lambda: installation.sql(STAGING_TABLES) == [holder], "the others to be purged")
    assert "Traceback" not in server.log.read_text()


def test_a_worker_that_dies_costs_only_its_request(on_sqlite):
    dying = (
        "import os\nfrom combat.services import exports\n"
        "exports._pack_steps = lambda row: os._exit(1)"
    )
    with on_sqlite.server(command=workers_with(dying)) as server, server.http() as http:
        gm = Gm(http)
        reply = gm.get("export")
        assert (reply.status_code, "could not finish" in reply.text) == (503, True)
        assert gm.get("rosters/melee/party.csv").status_code == 200


def dying_after(verb):
    """The server ends without a word once one batch of steps has been written or deleted."""
    return server_with(f"""
import os
from django.db import transaction
from django.db.backends.utils import CursorWrapper
from combat.services import staging
staging.BATCH_ROWS = 2
execute = CursorWrapper.execute
def and_die(cursor, sql, params=None):
    if sql.startswith('{verb} "combat_step"') and os.path.exists("armed"):
        transaction.on_commit(lambda: os._exit(1))
    return execute(cursor, sql, params)
CursorWrapper.execute = and_die
""")


def crash(installation, server, request):
    (installation.data_dir.parent / "armed").touch()
    with suppress(httpx.TransportError):
        request()
    assert server.process.wait(PATIENCE) == 1
    (installation.data_dir.parent / "armed").unlink()


@pytest.mark.parametrize("kind", ["table", "encounter"])
def test_a_crash_during_an_import_leaves_nothing(installation, kind):
    with installation.server(command=dying_after("INSERT INTO")) as server, server.http() as http:
        gm = Gm(http)
        ((ident,),) = installation.sql("SELECT ident FROM combat_encounter")
        before, steps = gm.get("export").content, installation.sql(STEPS)
        address, file = "/tables/import", before
        if kind == "encounter":
            address, file = "encounters/import", gm.get(f"encounters/{ident}/export").content
        crash(installation, server, lambda: gm.post(address, lengthened(file, 150)))

        assert steps < installation.sql(STEPS) < [(steps[0][0] + 150,)]
        assert len(installation.run("tables").splitlines()) == 2
        server.start()
        assert (installation.sql(STEPS), installation.sql(STAGING_TABLES)) == (steps, [])
        assert gm.get("export").content == before


@pytest.mark.parametrize("kind", ["table", "encounter"])
def test_a_crash_during_a_deletion_leaves_nothing(installation, kind):
    with installation.server(command=dying_after("DELETE FROM")) as server, server.http() as http:
        gm = Gm(http)
        ((ident,),) = installation.sql("SELECT ident FROM combat_encounter")
        steps = installation.sql(STEPS)
        address = "manage/delete" if kind == "table" else f"encounters/{ident}/delete"
        assert gm.post(address, confirmation="Friday").status_code == 204
        ((kept,),) = installation.sql("SELECT ident FROM combat_deletion")
        for_good = f"{'/' if kind == 'table' else ''}deleted/{kept}/delete"
        crash(installation, server, lambda: gm.post(for_good))

        assert [(0,)] < installation.sql(STEPS) < steps
        assert ("no tables" in installation.run("tables")) == (kind == "table")
        server.start()
        assert (installation.sql(STEPS), installation.sql(STAGING_TABLES)) == ([(0,)], [])
        if kind == "table":
            assert "has been deleted" in gm.person.get().body["message"]
        else:
            assert gm.get("export").json()["encounters"] == []
            assert installation.sql("SELECT size FROM combat_table") == [(0,)]
