"""Makes a table with five years of weekly play, and then opens, plays, exports and imports it.

    .venv/bin/python -m tests.five_years [initiative|melee|zones]

It plays a few fights through the JSON routes of a real server, and copies their rows until the
table has three fights for each week. All are of one rule set, since a group plays one game.
"""

import random
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from tests.cast import Group, Person
from tests.server import ROOT, SEEDED, Server

FIGHTS = 5 * 52 * 3
PLAYED = 3
HEROES = ("Anna", "Ben", "Cem", "Dana")
FOES = {"Raider": 5, "Wolf": 2, "Chief": 1}
ROUNDS = 5
STAT_BLOCK = 2000
EXAMPLES = {"melee": "back-to-back", "zones": "high-priest"}
MB = 2**20


def stat_block(chance):
    """Prose from the manual, which packs about as well as that of a bestiary."""
    prose = " ".join((ROOT / "docs" / "guide.md").read_text(encoding="utf-8").split())
    start = chance.randrange(len(prose) - STAT_BLOCK)
    return "Sword. +5 to hit, 1d8 + 3 damage.\n" + prose[start : start + STAT_BLOCK]


def play_initiative(group, chance):
    """Twelve figures with stat blocks. In each turn, one takes harm."""
    gm = group.gm
    gm.start("initiative")
    if not gm.fight()["figures"]:
        for name, player in zip(HEROES, group.players, strict=True):
            sheet = {"hit_points": "900", "stat_block": stat_block(chance)}
            gm.answer("add_figures", name=name, seat=player.seat, player=True, **sheet)
    for name, count in FOES.items():
        sheet = {"hit_points": "90", "stat_block": stat_block(chance)}
        gm.answer("add_figures", name=name, count=count, **sheet)
    gm.play_defaults(until=lambda fight: "end_turn" in [one["kind"] for one in fight["prompts"]])
    figures = [figure["id"] for figure in gm.fight()["figures"]]
    for _ in range(ROUNDS * len(figures)):
        gm.answer("adjust", figures=[chance.choice(figures)], amount="1d8")
        gm.play_defaults(1)
    gm.answer("end_fight")


def play(group, ruleset, chance):
    if ruleset == "initiative":
        play_initiative(group, chance)
    else:
        group.gm.start(ruleset, EXAMPLES[ruleset])
        group.gm.finish()


def copy_rows(database, table, where, **changes):
    """Returns the id of the last copy."""
    columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})") if row[1] != "id"]
    names = ", ".join(f'"{name}"' for name in columns)
    values = ", ".join(f":{name}" if name in changes else f'"{name}"' for name in columns)
    copying = f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE {where}"
    return database.execute(copying, changes).lastrowid


def copy_fights(path):
    """Returns the number of steps, and their bytes as the table counts them."""
    with closing(sqlite3.connect(path)) as database, database:
        played = [row[0] for row in database.execute("SELECT id FROM combat_encounter")]
        for number in range(len(played), FIGHTS):
            original = played[number % len(played)]
            names = {"ident": f"copy{number}", "name": f"Fight {number + 1}"}
            copy = copy_rows(database, "combat_encounter", f"id = {original}", **names)
            where = f"encounter_id = {original}"
            copy_rows(database, "combat_step", where, encounter_id=copy, token="")
        database.execute("UPDATE combat_table SET size = size * ?", [FIGHTS // len(played)])
        counting = "SELECT (SELECT count(*) FROM combat_step), size FROM combat_table"
        return database.execute(counting).fetchone()


@contextmanager
def timed(what):
    start = time.perf_counter()
    yield
    print(f"{what}: {time.perf_counter() - start:.2f} s", flush=True)


def open_pages(gm):
    gm.http.get(f"/s/{gm.key}")
    for page in ("", "/evening", "/evening?q=Fight+77", "/fights", "/encounters/copy9/log"):
        with timed(f"Opening /t/CODE{page}"):
            gm.http.get(f"/t/{gm.code}{page}").raise_for_status()


def play_one_more(gm, ruleset):
    gm.start(ruleset, EXAMPLES.get(ruleset, "goblin-ambush"))
    with timed("Reading and answering ten prompts"):
        gm.play_defaults(10)
    assert gm.undo().status == 200


def export_and_import(gm, path):
    """Returns the GM of the new table."""
    http = gm.http
    with timed("Exporting"), http.stream("GET", f"/t/{gm.code}/export") as reply:
        reply.raise_for_status()
        with path.open("wb") as file:
            file.writelines(reply.iter_bytes())
    print(f"The file: {path.stat().st_size / MB:.0f} MB")
    headers = {"X-CSRFToken": http.cookies["csrftoken"]}
    with timed("Importing"), path.open("rb") as file:
        reply = http.post("/tables/import", files={"file": file}, headers=headers)
    assert reply.status_code == 303, reply.text
    code = reply.headers["Location"].split("/")[2]
    return Person(http, code, "gm", http.cookies[f"seat-{code}"])


def main(ruleset="initiative"):
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        server = Server(data, command=SEEDED, KAMPFTISCH_ANSWERS_PER_MINUTE=0)
        with server, server.http() as http:
            group = Group(http, HEROES)
            for _ in range(PLAYED):
                play(group, ruleset, chance)
        steps, size = copy_fights(data / "kampftisch.sqlite3")
        print(f"{FIGHTS} fights of {ruleset}: {steps} steps, {size / MB:.0f} MB", flush=True)
        with server, server.http() as http:
            http.timeout = 1200
            gm = Person(http, group.code, "gm", group.gm.key)
            open_pages(gm)
            play_one_more(gm, ruleset)
            moved = export_and_import(gm, Path(folder) / "table.json")
            assert moved.fight()["log"] == gm.fight()["log"]
            assert f"Fight {FIGHTS}" in http.get(f"/t/{moved.code}/evening").text
            play_one_more(moved, ruleset)


if __name__ == "__main__":
    main(*sys.argv[1:])
