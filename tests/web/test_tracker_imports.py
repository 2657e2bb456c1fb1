"""Importing again, and the encounters and characters of other trackers."""

import json
import re

import pytest

from combat import limits
from combat.models import Encounter, Entry
from combat.selectors import history
from tests.rosters.trackers import BACKUP, NOTE
from tests.web.browser import Browser
from tests.web.test_archive import as_upload, send_table
from tests.web.test_rosters import library, preview, take_in


@pytest.fixture
def gm(group):
    return Browser(group.gm)


def ticked(html):
    return re.findall(r'name="take" value="(\d+)" checked', html)


def import_encounters(gm, content, key="initiative", status=204, **fields):
    take = ticked(preview(gm, content, key)[0])
    take_in(gm, content, status, key, take=take, **fields)
    return list(Encounter.objects.order_by("pk"))


@pytest.mark.slow
def test_importing_again_updates_after_saying_so(gm):
    rows = "".join(f"Rat {number};3;old\n" for number in range(119))
    take_in(gm, f"Name;HP;Notes\n{rows}Rat 0;4;twin", shelve="on")
    again = "Name;HP\n" + rows.replace("3;old", "5").upper() + "Rat 0;6\nElk;9"
    assert "has 120 figures of the same names, which will be updated" in preview(gm, again)[0]
    take_in(gm, again, shelve="on")
    held = [(one["name"], one["sheet"]["stamina"], one["notes"]) for one in library()]
    assert len(held) == 121
    assert [held[0], *held[-2:]] == [("RAT 0", 5, "old"), ("Rat 0", 6, "twin"), ("Elk", 9, "")]
    take_in(gm, "Name;HP\nElk;2", shelve="on", beside="on")
    assert [one["sheet"]["stamina"] for one in library()[-2:]] == [9, 2]


def test_the_preview_offers_a_mapping_where_no_heading_is_known(gm):
    assert preview(gm, "Bête;PV\nLoup;11")[1]["column"] == ["", ""]
    take_in(gm, "Bête;PV\nLoup;11", column=["name", "stamina"], shelve="on")
    assert library()[0]["sheet"]["stamina"] == 11


def test_a_saved_encounter_arrives_prepared_and_plays(gm, group):
    (row,) = import_encounters(gm, BACKUP)
    assert (row.name, row.phase, library()) == ("At the ford", "setup", [])
    assert group.gm.encounter() is None
    fight = history.fight_at(row, row.head)
    ogre, leech, lurker, mira = fight.figures.values()
    assert (ogre.shown_name, ogre.sheet.hit_points, ogre.sheet.initiative) == (
        "Old Mossback",
        "45",
        "2",
    )
    assert (ogre.health.hit_points, ogre.health.temporary, mira.health.hit_points) == (31, 5, 12)
    assert fight.state.results == {ogre.id: 19, mira.id: 11, leech.id: 7}
    assert (lurker.hidden, lurker.kind, mira.player) == (True, leech.kind, True)
    tags = [(c.text, c.remaining, c.turn_of, c.at_start, c.secret) for c in ogre.conditions]
    assert tags == [("Slowed", 2, mira.id, True, False), ("Cursed", None, None, False, True)]

    gm.submit(f"encounters/{row.ident}/open")
    group.gm.answer("begin")
    seen = json.dumps(group.anna.state()) + Browser(group.anna).read()
    assert "Old Mossback" in seen
    assert not re.search(f"Bog ogre|Cursed|Reek|{lurker.id}", seen)
    assert send_table(json.loads(gm.read("export"))).status_code == 204


@pytest.mark.parametrize("key", ["initiative", "zones"])
def test_a_hero_of_the_party_comes_once_and_as_the_party_has_it(gm, group, key):
    for name in "mira", "Tom":
        gm.submit(
            f"party/{key}/new", {"value.name": name, "value.side": "Band", "flag.player": "on"}
        )
    party = list(Entry.objects.values_list("blueprint", flat=True))
    assert "Taken from your party, as they are now: mira." in preview(gm, BACKUP, key)[0]
    (row,) = import_encounters(gm, BACKUP, key, recruit="on")
    gm.submit(f"encounters/{row.ident}/open")
    group.gm.answer("begin")
    heroes = [one["name"] for one in group.gm.fight()["figures"] if one["side"] == "Band"]
    assert (heroes, len(group.gm.fight()["figures"])) == (["mira", "Tom"], 5)
    assert list(Entry.objects.values_list("blueprint", flat=True)) == party


def test_characters_join_the_party_with_their_present_hit_points(gm):
    assert "Add to the party: Mira" in preview(gm, BACKUP)[0]
    take_in(gm, BACKUP, recruit="on")
    assert Entry.objects.get(party=True).blueprint["health"]["stamina"] == 12


def test_an_encounter_that_is_there_already_is_not_ticked(gm):
    import_encounters(gm, BACKUP)
    html, _ = preview(gm, BACKUP, "initiative")
    assert (ticked(html), "You have an encounter of this name." in html) == ([], True)


@pytest.mark.parametrize("key", ["initiative", "zones", "melee"])
def test_a_note_gives_encounters_with_counts_rolled_and_names_looked_up(gm, group, key):
    gm.submit(f"library/{key}/new", {"value.name": "Miller", "value.notes": "Owes money"})
    mill, cellar = import_encounters(gm, NOTE, key)
    figures = list(history.fight_at(mill, 0).figures.values())
    names = [one.name for one in figures]
    assert (figures[0].notes, names.count("Rat"), names.count("Dog")) == ("Owes money", 3, 2)
    assert 1 <= names.count("Bat") <= 4
    assert (mill.with_party, cellar.with_party) == (True, False)
    gm.submit(f"encounters/{mill.ident}/open")
    group.gm.answer("begin")


def test_only_the_heroes_that_a_block_names_take_part(gm, group):
    for name in "Mira", "Tom":
        gm.submit("party/initiative/new", {"value.name": name, "flag.player": "on"})
    (row,) = import_encounters(gm, "players: [tom]\ncreatures: [Elk]")
    gm.submit(f"encounters/{row.ident}/open")
    assert [one["name"] for one in group.gm.fight()["figures"]] == ["Elk", "Tom"]


def test_a_file_that_does_not_fit_leaves_nothing_behind(gm, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SNAPSHOT_BYTES", 2000)
    assert import_encounters(gm, BACKUP, status=413, shelve="on", recruit="on") == []
    assert not Entry.objects.exists()


@pytest.mark.parametrize(
    ("on_table", "opens"), [(None, "initiative"), ("melee", "initiative"), ("zones", "zones")]
)
def test_import_an_encounter_sends_such_a_file_on_to_the_preview(gm, group, on_table, opens):
    if on_table:
        group.gm.start(on_table)
    for content in BACKUP, NOTE:
        reply = gm.submit("encounters/import", as_upload(content.encode()))
        event = json.loads(reply["HX-Trigger"])["needs-preview"]
        assert event == {"address": gm.address(f"rosters/{opens}")}


def test_no_way_into_the_library_passes_its_limit_on_bytes(gm, monkeypatch):
    take_in(gm, "Name;HP\nElk;9", shelve="on")
    ident, before = Entry.objects.get().ident, library()
    exported = json.loads(gm.read("export"))
    size = len(json.dumps(before[0], separators=",:"))
    monkeypatch.setattr(limits, "MAX_LIBRARY_BYTES", size)
    for reply in (
        take_in(gm, "Name;HP\nImp;9", 422, shelve="on"),
        take_in(gm, "Name;HP;Notes\nElk;9;more", 422, shelve="on"),
        gm.submit(f"library/zones/{ident}", {"value.notes": "more"}, 422),
        gm.submit(f"abilities/zones/{ident}", {"value.name": "Gore"}, 422),
    ):
        assert "Delete figures, or shorten" in reply.json()["message"]
    exported["library"][0]["figure"]["notes"] = "more"
    assert "Delete figures, or shorten" in send_table(exported).json()["message"]
    assert library() == before
