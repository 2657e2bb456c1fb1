"""What earlier versions stored opens whole, plays on and can be undone."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from string import Formatter

import pytest

import rules.registry  # noqa: F401  (every kind of event is declared on import)
from rules.basics.text import Saying
from tests.cast import Person
from tests.discord import ANNA, Discord, pinged
from tests.saves import additions
from tests.server import Server, outside_environment, wait_until

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))
# Later folders hold another table, which test_evenings.py checks.
FORMATS = FOLDERS[:2]
AFTER_THE_FIRST = [folder for folder in FORMATS if folder.name != "format-1"]


def each_of(folders):
    return pytest.mark.parametrize("folder", folders, ids=[one.name for one in folders])


def rulesets_in(folder):
    return [key for key in ("zones", "melee", "initiative") if (folder / f"{key}.json").exists()]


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


def people(http, expected):
    return [Person(http, expected["code"], seat, key) for seat, key in expected["keys"].items()]


def open_encounter(gm, ruleset):
    post(gm.http, f"/t/{gm.code}/game", data={"game": ruleset})
    page = gm.http.get(f"/t/{gm.code}/evening").text
    card = next(part for part in page.split("<article") if f"<bdi>Frozen {ruleset}" in part)
    if address := re.search(r'hx-post="([^"]+/open)"', card):
        post(gm.http, address[1])


def check_undone_steps(gm, count, redone):
    for _ in range(count):
        assert gm.redo().status == 200
    assert essence(gm.fight()) == redone
    for _ in range(count):
        assert gm.undo().status == 200


def check_table(gm, folder):
    gm.http.get(f"/s/{gm.key}")
    assert gm.http.get(f"/t/{gm.code}/library").headers["Location"].endswith("/library/zones")
    assert "Jäger" in gm.http.get(f"/t/{gm.code}/library/zones").text
    if folder in AFTER_THE_FIRST:
        additions.check_party_library_and_handout(gm)
    check_fights(gm, folder)
    if folder in AFTER_THE_FIRST:
        additions.check_house_rules(gm)


def check_fights(gm, folder, *, lists_tools=False):
    """Each way in leads to the same snapshots, so only one `lists_tools` for every step."""
    expected = read(folder, "expected")
    gm.http.get(f"/s/{gm.key}")
    for ruleset in rulesets_in(folder):
        open_encounter(gm, ruleset)
        assert essence(gm.fight()) == expected[ruleset]
        if folder in AFTER_THE_FIRST:
            additions.check_fight(gm, ruleset)
            check_undone_steps(gm, expected["undone"], expected["redone"][ruleset])
        undone, version = 0, gm.version()
        while (reply := gm.post("undo", {"version": version})).status == 200:
            undone, version = undone + 1, reply.body["version"]
            assert (gm.encounter() if lists_tools else gm.fight())["figures"]
        assert undone >= 10
        for _ in range(undone):
            reply = gm.post("redo", {"version": version})
            assert reply.status == 200
            version = reply.body["version"]
        assert essence(gm.fight()) == expected[ruleset]
        if ruleset == "initiative":
            additions.check_concentration(gm)
            gm.play_defaults(40, until=lambda fight: "Rider" in additions.names_in(fight))
            assert "Rider" in additions.names_in(gm.encounter())
        gm.finish()
        assert gm.encounter()["finished"]


@pytest.fixture
def discord():
    with Discord() as stand_in:
        yield stand_in


def copy_database(folder, target, channel):
    """Its webhook leads to this channel. One that fails would change the table in mid-test."""
    shutil.copy(folder / "database.sqlite3", target)
    if folder in AFTER_THE_FIRST:
        with closing(sqlite3.connect(target, isolation_level=None)) as database:
            database.execute("UPDATE combat_webhook SET address = ?", [channel.url])
    return target


@each_of(FORMATS)
@pytest.mark.parametrize("how", ["in place", "restored"])
def test_a_frozen_database_opens_with_its_seats_library_and_fights(folder, how, tmp_path, discord):
    data, expected = tmp_path / "data", read(folder, "expected")
    data.mkdir()
    if how == "in place":
        copy_database(folder, data / "kampftisch.sqlite3", discord.channel())
    else:
        backup = copy_database(folder, tmp_path / "backup.sqlite3", discord.channel())
        command = [sys.executable, "-m", "combat", "restore", backup, "--data-dir", data]
        subprocess.run(command, check=True, env=outside_environment(), capture_output=True)
    with Server(data, KAMPFTISCH_DISCORD_HOSTS=discord.host) as server, server.http() as http:
        gm, anna, ben = people(http, expected)
        assert anna.figure("Fighter")["seat"] == "s1"
        if folder in AFTER_THE_FIRST:
            additions.check_talk(gm, anna, ben)
        check_table(gm, folder)


@each_of(AFTER_THE_FIRST)
def test_a_frozen_discord_channel_goes_on_where_it_was(folder, tmp_path, discord):
    data, channel = tmp_path / "data", discord.channel()
    data.mkdir()
    copy_database(folder, data / "kampftisch.sqlite3", channel)
    with Server(data, KAMPFTISCH_DISCORD_HOSTS=discord.host) as server, server.http() as http:
        gm, anna, _ = people(http, read(folder, "expected"))
        anna.say("Listen", roll="1d6")
        wait_until(lambda: "Listen" in channel.text, "the roll")
        assert len(channel.messages) == 1
        assert "Sneak" not in channel.text
        gm.play_defaults(12)
        wait_until(lambda: [ANNA] in map(pinged, channel.messages), "Anna's ping")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("saves") / "data") as running:
        yield running


def gm_of(http, address):
    code = address.split("/")[2]
    return Person(http, code, "gm", http.cookies[f"seat-{code}"])


@each_of(FORMATS)
def test_a_frozen_table_file_imports_and_plays_on(folder, server):
    with server.http() as http:
        file = {"file": ("table.json", (folder / "table.json").read_bytes())}
        gm = gm_of(http, post(http, "/tables/import", files=file))
        check_table(gm, folder)


@each_of(FORMATS)
def test_frozen_encounter_files_import_and_play_on(folder, server):
    with server.http() as http:
        gm = gm_of(http, post(http, "/tables"))
        for ruleset in rulesets_in(folder):
            file = {"file": ("encounter.json", (folder / f"{ruleset}.json").read_bytes())}
            post(http, f"/t/{gm.code}/encounters/import", files=file)
        check_fights(gm, folder, lists_tools=True)


def gaps(saying):
    return sorted({name for _, name, _, _ in Formatter().parse(saying.template) if name})


@each_of(FOLDERS)
def test_every_stored_kind_of_event_can_still_be_worded_from_its_facts(folder):
    for kind, facts in read(folder, "kinds").items():
        assert set(gaps(Saying.known[kind])) <= set(facts), kind
