"""What earlier versions stored opens whole, plays on and can be undone."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

import rules.registry  # noqa: F401  (every kind of event is declared on import)
from rules.text import Saying
from tests.cast import Person
from tests.server import Server, outside_environment

FORMATS = sorted(Path(__file__).parent.glob("format-*"))
RULESETS = ("zones", "melee")

each_format = pytest.mark.parametrize("folder", FORMATS, ids=[one.name for one in FORMATS])


def read(folder, name):
    return json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))


def essence(encounter):
    """What a fight is, apart from today's wording and drawing."""
    return {
        "figures": [
            [one["name"], one["side"], one["hidden"], [meter["value"] for meter in one["meters"]]]
            for one in encounter["figures"]
        ],
        "waiting": [one["kind"] for one in encounter["prompts"] if one["required"]],
        "log": [line["kind"] for line in encounter["log"]],
    }


def post(http, address, **request):
    http.get("/")
    reply = http.post(address, headers={"X-CSRFToken": http.cookies["csrftoken"]}, **request)
    assert reply.status_code == 303, reply.text
    return reply.headers["Location"]


def open_encounter(gm, name):
    page = gm.http.get(f"/t/{gm.code}/encounters").text
    card = next(part for part in page.split("<article") if f"<h2>{name}" in part)
    if address := re.search(r'hx-post="([^"]+/open)"', card):
        post(gm.http, address[1])


def check_fights(gm, expected):
    gm.http.get(f"/s/{gm.key}")
    for ruleset in RULESETS:
        open_encounter(gm, f"Frozen {ruleset}")
        assert essence(gm.encounter()) == expected[ruleset]
        undone = 0
        while gm.undo().status == 200:
            undone += 1
            assert gm.encounter()["figures"]
        assert undone >= 10
        for _ in range(undone):
            assert gm.redo().status == 200
        assert essence(gm.encounter()) == expected[ruleset]
        gm.play_defaults()
        assert gm.encounter()["finished"]


@each_format
@pytest.mark.parametrize("how", ["in place", "restored"])
def test_a_frozen_database_opens_with_its_seats_library_and_fights(folder, how, tmp_path):
    data, expected = tmp_path / "data", read(folder, "expected")
    data.mkdir()
    if how == "in place":
        shutil.copy(folder / "database.sqlite3", data / "kampftisch.sqlite3")
    else:
        backup = shutil.copy(folder / "database.sqlite3", tmp_path)
        command = [sys.executable, "-m", "combat", "restore", backup, "--data-dir", data]
        subprocess.run(command, check=True, env=outside_environment(), capture_output=True)
    with Server(data) as server, server.http() as http:
        gm, anna = (
            Person(http, expected["code"], one, expected["keys"][one]) for one in ("gm", "s1")
        )
        assert anna.figure("Fighter")["seat"] == "s1"
        check_fights(gm, expected)
        assert "Jäger" in http.get(f"/t/{gm.code}/library/zones").text


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("saves") / "data") as running:
        yield running


def gm_of(http, address):
    code = address.split("/")[2]
    return Person(http, code, "gm", http.cookies[f"seat-{code}"])


@each_format
def test_a_frozen_table_file_imports_and_plays_on(folder, server):
    with server.http() as http:
        file = {"file": ("table.json", (folder / "table.json").read_bytes())}
        gm = gm_of(http, post(http, "/tables/import", files=file))
        check_fights(gm, read(folder, "expected"))
        assert "Jäger" in http.get(f"/t/{gm.code}/library/zones").text


@each_format
def test_frozen_encounter_files_import_and_play_on(folder, server):
    with server.http() as http:
        gm = gm_of(http, post(http, "/tables"))
        for ruleset in RULESETS:
            file = {"file": ("encounter.json", (folder / f"{ruleset}.json").read_bytes())}
            post(http, f"/t/{gm.code}/encounters/import", files=file)
        check_fights(gm, read(folder, "expected"))


def gaps(saying):
    return sorted({name for _, name, _, _ in Formatter().parse(saying.template) if name})


@each_format
def test_every_stored_kind_of_event_can_still_be_worded_from_its_facts(folder):
    for kind, facts in read(folder, "kinds").items():
        assert set(gaps(Saying.known[kind])) <= set(facts), kind
