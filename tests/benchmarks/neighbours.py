"""What a small live table feels of big work at another table."""

import asyncio
import csv
import io
import json
import os
import re
import sqlite3
import statistics
import subprocess
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import openpyxl

from combat import limits
from rules.engine.mechanics.abilities.form import as_lines
from tests.benchmarks.tables import (
    PLAYERS,
    SHEETS,
    LiveTable,
    megabytes,
    seated_group,
    seated_heroes,
)
from tests.cast import ONLY_REQUIRED, Group
from tests.pictures.samples import noise, saved
from tests.rosters.trackers import BOG_OGRE, FORD
from tests.rules.crowds import STORM, all_abilities
from tests.server import KAMPFTISCH, outside_environment
from tests.system.watching import as_browser

MB = 2**20
STAGING_TABLES = "SELECT id FROM combat_table WHERE discard_at IS NOT NULL"
FILE_BYTES = 150 * 10**6
ANSWERS_ALONE = 40
PAUSE_SECONDS = 0.05
"""Between two answers of the small table. A stall can seem shorter by at most this much."""


class Result(NamedTuple):
    """Times in seconds. `peak` is the server's memory during the load in MB, without workers."""

    name: str
    median: float
    worst: float
    peak: float
    duration: float


class Neighbour:
    """The GM of the other table. Each method that is named in `LOADS` is a load."""

    def __init__(self, server, http):
        self.server, self.http = server, http
        http.timeout = 600
        self.group = seated_group(http, "melee")
        self.group.gm.play_defaults(20)
        self.headers = as_browser(http, self.group.gm)
        self.here = f"/t/{self.group.code}"
        self.small = http.get(f"{self.here}/export").json()

    def post(self, path, status=204, file=None, **data):
        files = {"file": ("file", file)} if file else None
        reply = self.http.post(path, data=data, files=files, headers=self.headers)
        assert reply.status_code == status, reply.text[:500]
        return reply

    def import_roster(self, address, file, **form):
        page = self.post(f"{address}/preview", 200, file).text
        form["previewed"] = re.search(r'name="previewed" value="(\w+)"', page)[1]
        form["column"] = [
            "".join(re.findall(r'"([^"]*)" selected', select))
            for select in re.findall(r'(?s)<select[^>]*name="column".*?</select>', page)
        ]
        self.post(address, file=file, **form)

    def download(self, path):
        with self.http.stream("GET", path) as reply:
            assert reply.status_code == 200
            return sum(map(len, reply.iter_raw()))

    def sql(self, statement):
        file = self.server.data_dir / "kampftisch.sqlite3"
        with closing(sqlite3.connect(file, timeout=30, isolation_level=None)) as database:
            return database.execute(statement).fetchall()

    def delete_for_good(self, below):
        ((ident,),) = self.sql("SELECT ident FROM combat_deletion ORDER BY id DESC LIMIT 1")
        self.post(f"{below}/deleted/{ident}/delete")
        while self.sql(f"{STAGING_TABLES} AND id NOT IN (SELECT holder_id FROM combat_deletion)"):
            time.sleep(0.2)

    def long_file(self, kind, size):
        """The table's export, in which one encounter's last steps come again and again."""
        (encounter,) = self.small["encounters"]
        *before, head = (json.dumps(step).encode() for step in encounter["steps"])
        again = b",".join(before[-10:]) + b","
        rounds = size // len(again)
        encounter = encounter | {"steps": "STEPS", "head": len(before) + 10 * rounds}
        outline = self.small | {"encounters": [encounter]}
        if kind == "encounter":
            outline = {"kampftisch": kind, "format": 1, "encounter": encounter}
        start, end = json.dumps(outline).encode().split(b'"STEPS"')
        path = self.server.data_dir.parent / "long.json"
        with path.open("wb") as file:
            file.writelines([start, b"[", b",".join(before), b","])
            file.writelines([again] * rounds)
            file.writelines([head, b"]", end])
            # A real client's file does not compete for the server's disk.
            file.flush()
            os.fsync(file.fileno())
        return path

    def workbook_previews(self):
        book, plain, padded = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
        book.active.append(["Name", "HP"])
        book.active.append(["Elk", 9])
        book.save(plain)
        rows = b"<row/>" * 300_000 + b"</sheetData>"
        with zipfile.ZipFile(plain) as old, zipfile.ZipFile(padded, "w", 8) as new:
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(b"</sheetData>", rows))

        def preview(_):
            return self.post(f"{self.here}/rosters/zones/preview", 200, padded.getvalue()).text

        yield
        with ThreadPoolExecutor(8) as pool:
            assert all("Elk" in page for page in pool.map(preview, range(8)))

    def picture_uploads(self):
        photo = saved(noise((400, 300)).resize((4000, 3000)), "JPEG", quality=95)

        def upload(_):
            files = {"picture": ("photo.jpg", photo)}
            reply = self.http.post(f"{self.here}/handouts", files=files, headers=self.headers)
            assert reply.is_success, reply.text[:500]

        yield
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(upload, range(4)))

    def big_roster(self):
        lore = [{"Name": "Lore", "Content": "It has lived in the marsh for long. " * 28}]
        content = {
            f"Creatures.c{at}": BOG_OGRE | {"Name": f"Ogre {at}", "Traits": lore}
            for at in range(4800)
        }
        content |= {f"SavedEncounters.e{at}": FORD | {"Name": f"Ford {at}"} for at in range(50)}
        file, address = json.dumps(content).encode(), f"{self.here}/rosters/initiative"
        yield
        self.import_roster(address, file, shelve="on", take=[str(at) for at in range(50)])
        assert self.sql("SELECT count(*) FROM combat_entry WHERE NOT party") == [(4800,)]

    def import_table(self):
        path = self.long_file("table", FILE_BYTES)
        yield
        with path.open("rb") as file:
            self.there = self.post("/tables/import", file=file).headers["HX-Redirect"]
        self.there = self.there.partition("/manage")[0]

    def export_table(self):
        yield
        assert self.download(f"{self.there}/export") > 0.9 * FILE_BYTES

    def delete_table(self):
        yield
        self.post(f"{self.there}/manage/delete", confirmation=self.small["name"])
        self.delete_for_good("")

    def import_too_much(self):
        path = self.long_file("table", limits.MAX_TABLE_BYTES * 3 // 2)
        yield
        with path.open("rb") as file:
            assert "Nothing was imported" in self.post("/tables/import", 413, file).text

    def import_encounter(self):
        path = self.long_file("encounter", FILE_BYTES // 4)
        yield
        with path.open("rb") as file:
            self.post(f"{self.here}/encounters/import", file=file)
        ((ident,),) = self.sql("SELECT ident FROM combat_encounter ORDER BY id DESC LIMIT 1")
        self.encounter = f"{self.here}/encounters/{ident}"

    def export_encounter(self):
        yield
        assert self.download(f"{self.encounter}/export") > FILE_BYTES // 5

    def download_log(self):
        yield
        assert self.download(f"{self.encounter}/log.md") > MB // 4

    def delete_encounter(self):
        yield
        self.post(f"{self.encounter}/delete")
        self.delete_for_good(self.here)

    def prune(self):
        old = Group(self.http)
        old.gm.start("melee", "five-orcs")
        ((encounter,),) = self.sql("SELECT max(id) FROM combat_encounter")
        its_step = f"combat_step WHERE encounter_id = {encounter}"
        ((size,),) = self.sql(f"SELECT length(snapshot) + length(events) FROM {its_step}")
        self.sql(
            "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers"
            f" WHERE n < {110 * MB // size}) INSERT INTO combat_step (encounter_id, number,"
            " version, seat, token, digest, harmless, public, events, snapshot)"
            " SELECT encounter_id, n, version, seat, token, digest, harmless, public, events,"
            f" snapshot FROM numbers, {its_step}"
        )
        self.sql(f"UPDATE combat_table SET used_at = '2001-01-01' WHERE code = '{old.code}'")
        self.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        command = [*KAMPFTISCH, "prune", "--days", "30", "--data-dir", self.server.data_dir]
        command.append("--no-backup")
        yield
        assert b"Removed 1 table" in subprocess.check_output(command, env=outside_environment())

    def crowded_fight(self):
        crowd = seated_group(self.http, "melee", figures=200)
        yield
        self.play(crowd, 30)

    def long_stat_blocks(self):
        group = seated_heroes(self.http, "initiative")
        rows = [{"name": f"Ogre {at}", "stat_block": "1w " * 2600} for at in range(30)]
        as_browser(self.http, group.gm)
        yield
        self.bring(group, "initiative", rows)
        assert group.gm.send(group.gm.required()[0]).status == 200
        self.play(group, 10)

    def melee_of_mages(self):
        mages = self.mages("melee", 120)
        yield
        self.play(mages, 30)

    def playing_on_with_mages(self):
        mages = self.mages("zones", 200)
        self.play(mages, 1)
        prompt = mages.gm.prompt("play_on")
        yield
        self.play(mages, 0, first=prompt)
        assert self.download(f"/t/{mages.code}")

    def mages(self, ruleset, figures):
        """Two sides of one size. Each of the GM's figures has eight spells that fill an area."""
        group = seated_heroes(self.http, ruleset)
        side = group.gm.encounter()["figures"][0]["side"]
        mage = {"ability_lines": as_lines(all_abilities(STORM)), **SHEETS[ruleset]}
        allies = {"name": "Mage", "side": side, "count": figures // 2 - len(PLAYERS)}
        foes = {"name": "Witch", "side": "Coven", "count": figures // 2}
        as_browser(self.http, group.gm)
        self.bring(group, ruleset, [mage | allies, mage | foes])
        assert group.gm.send(group.gm.required()[0]).status == 200
        encounter = group.gm.state(ONLY_REQUIRED)["encounter"]
        assert len(encounter["figures"]) == figures
        assert len(encounter["figures"][-1]["abilities"]) == 8
        return group

    def bring(self, group, ruleset, rows):
        """Imports these rows into the group's encounter."""
        file = io.StringIO()
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
        self.import_roster(
            f"/t/{group.code}/rosters/{ruleset}", file.getvalue().encode(), bring="on"
        )

    def play(self, group, answers, first=None):
        """With all seven screens open: the `first` prompt, and then so many defaults."""

        async def live():
            async with LiveTable(self.server.port, group) as table:
                if first:
                    await table.answer(first["token"])
                await table.answers(answers)

        asyncio.run(live())


COSTLY_FIGHTS = {
    'Importing and playing 30 stat blocks of "1w " * 2600': Neighbour.long_stat_blocks,
    "A melee of 120 figures with 8 abilities each": Neighbour.melee_of_mages,
    "Playing on in zones, 200 figures with 8 abilities each": Neighbour.playing_on_with_mages,
}
LOADS = {
    "Eight previews of a workbook with 300,000 empty rows": Neighbour.workbook_previews,
    "Four uploads of a photo with 12 megapixels": Neighbour.picture_uploads,
    "Previewing and importing a roster of 8.6 MB": Neighbour.big_roster,
    "Importing a table of 150 MB": Neighbour.import_table,
    "Exporting that table": Neighbour.export_table,
    "Deleting that table": Neighbour.delete_table,
    "Refusing a file past the limit": Neighbour.import_too_much,
    "Importing an encounter of 37 MB": Neighbour.import_encounter,
    "Exporting that encounter": Neighbour.export_encounter,
    "Downloading that encounter's log": Neighbour.download_log,
    "Deleting that encounter": Neighbour.delete_encounter,
    "Pruning 110 MB of steps": Neighbour.prune,
    "A fight of 200 figures without a pause": Neighbour.crowded_fight,
    **COSTLY_FIGHTS,
}
"""Each prepares itself, yields, and then does what is measured. Some need those before them."""


def results(server, ruleset, loads):
    """A `Result` for each load, at a small table of this rule set. It needs Linux."""
    with server.http() as http, server.http() as neighbours_http:
        small = seated_group(http, ruleset)
        neighbour = Neighbour(server, neighbours_http)
        for name, prepare in loads.items():
            load = prepare(neighbour)
            next(load)
            # This starts the peak anew.
            Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")
            start = time.monotonic()
            median, worst = asyncio.run(_alone_and_beside(server, small, load))
            yield Result(name, median, worst, megabytes(server, "VmHWM"), time.monotonic() - start)
    assert "Traceback" not in server.log.read_text(), server.log.read_text()


async def _alone_and_beside(server, group, load):
    """The median just before the load, since a machine's speed drifts, and the worst during it."""
    async with LiveTable(server.port, group) as table:
        await table.answers(10)
        median = statistics.median(await table.answers(ANSWERS_ALONE))
        running = asyncio.create_task(asyncio.to_thread(next, load, None))
        times = []
        while not running.done():
            times.append(await table.answer())
            await asyncio.sleep(PAUSE_SECONDS)
        await running
    return median, max(times)
