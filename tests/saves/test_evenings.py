"""A frozen evening opens whole: its plan, its recap, and its fights with holds and 5E."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.saves.additions import page
from tests.saves.test_saves import check_undone_steps, essence, gm_of, people, post, read
from tests.server import Server

FOLDER = Path(__file__).with_name("format-1-migration-0014")
EXPECTED = read(FOLDER, "expected")
GAMES = {"zones": "zones", "melee": "melee", "5e": "initiative:5e"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("evening") / "data"
    data.mkdir()
    copy = shutil.copy(FOLDER / "database.sqlite3", data / "kampftisch.sqlite3")
    # What was deleted would be gone for good by now.
    with closing(sqlite3.connect(copy, isolation_level=None)) as database:
        database.execute("UPDATE combat_deletion SET expires_at = datetime('now', '+1 day')")
    with Server(data) as running:
        yield running


def check_plan(gm):
    evening = page(gm, "evening").text
    assert re.search(r"The crypt.*Short rest.*The tower.*The ford", evening, re.DOTALL)
    assert re.search(r"<option[^>]* selected[^>]*>[^<]*Short rest", evening)
    assert all(wounds in page(gm, "party/zones").text for wounds in ("6/9", "4/9"))


def check_fights(gm):
    for name, game in GAMES.items():
        post(gm.http, f"/t/{gm.code}/game", data={"game": game})
        cards = page(gm, "evening").text.split("<article")
        card = next(one for one in cards if f"<bdi>Frozen {name}" in one)
        if address := re.search(r'hx-post="([^"]+/open)"', card):
            post(gm.http, address[1])
        assert essence(gm.encounter()) == EXPECTED["fights"][name]
        check_undone_steps(gm, 1, EXPECTED["redone"][name])
        was_asleep = False
        while not was_asleep and gm.undo().status == 200:
            was_asleep = any(figure["stopped"] for figure in gm.fight()["figures"])
        assert was_asleep
        gm.play_defaults()
        assert gm.fight()["finished"]


def test_the_database_opens(server):
    with server.http() as http:
        gm, _, ben = people(http, EXPECTED)
        http.get(f"/s/{gm.key}")
        assert ben.is_asked("roll_myself")
        assert "The table sees a recap" in page(gm, "").text
        assert "Lich" in page(gm, "deleted").text
        check_plan(gm)
        check_fights(gm)


def test_the_table_file_imports(server):
    with server.http() as http:
        file = {"file": ("table.json", (FOLDER / "table.json").read_bytes())}
        gm = gm_of(http, post(http, "/tables/import", files=file))
        check_plan(gm)
        check_fights(gm)


def test_the_encounter_files_import(server):
    with server.http() as http:
        gm = gm_of(http, post(http, "/tables"))
        for name in GAMES:
            file = {"file": ("encounter.json", (FOLDER / f"{name}.json").read_bytes())}
            post(http, f"/t/{gm.code}/encounters/import", files=file)
        check_fights(gm)
