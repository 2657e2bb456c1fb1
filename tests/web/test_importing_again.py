"""An import changes only what its file says, and its preview shows that."""

import re

import pytest

from combat.models import Entry
from tests.rosters.trackers import BACKUP
from tests.web.browser import Browser
from tests.web.test_import_reports import notice
from tests.web.test_rosters import library, preview, take_in
from tests.web.test_tracker_imports import import_encounters

BEASTS = "Name,HP,AC,Speed,Notes\nElk,13,11,50 ft,shy\nImp,4,13,20 ft,"


@pytest.fixture
def gm(group):
    return Browser(group.gm)


def shelve(gm, content, **fields):
    return take_in(gm, content, key="initiative", shelve="on", **fields)


def shown(gm, content):
    """The preview as plain text."""
    return " ".join(re.sub("<.*?>", " ", preview(gm, content, "initiative")[0]).split())


def edit_first(gm, **values):
    ident = Entry.objects.filter(party=False).earliest("pk").ident
    gm.submit(f"library/initiative/{ident}", {f"value.{key}": one for key, one in values.items()})
    return ident


@pytest.mark.parametrize("typed", ["Antlers +4, 1d8", "Speed: 50 ft\nAntlers +4, 1d8"])
def test_importing_again_keeps_what_was_typed(gm, typed):
    shelve(gm, BEASTS)
    ident = edit_first(gm, stat_block=typed, counters="Leaps 2 rest")
    gm.submit(f"abilities/initiative/{ident}", {"value.name": "Gore"})
    before = library()
    text = shown(gm, BEASTS)
    assert "None of their values would change." in text
    assert ("keep the stat block that they have: Elk." in text) == ("Speed" not in typed)
    assert notice(gm, shelve(gm, BEASTS)) == "The import has changed nothing."
    assert library() == before


def test_a_changed_column_changes_only_its_own_line_of_the_stat_block(gm):
    shelve(gm, "Name,HP,Speed,Str,Con\nElk,13,50 ft,16,12")
    edit_first(gm, stat_block="A proud beast\nSpeed: 50 ft\nStr 16, Con 12\nAntlers +4")
    shelve(gm, "Name,HP,Speed,Senses,Str,Con\nElk,13,60 ft,keen ears,,14")
    assert library()[0]["sheet"]["stat_block"].splitlines() == [
        "A proud beast",
        "Speed: 60 ft",
        "Senses: keen ears",
        "Str 16, Con 14",
        "Antlers +4",
    ]


def test_a_column_of_whole_stat_blocks_replaces_them_but_a_trackers_export_does_not(gm):
    shelve(gm, BACKUP)
    typed = f"{library()[0]['sheet']['stat_block']}\nLair: the old weir"
    edit_first(gm, stat_block=typed)
    shelve(gm, BACKUP)
    assert library()[0]["sheet"]["stat_block"] == typed
    shelve(gm, "Name,Stat block\nBog ogre,Source: a rumour")
    assert library()[0]["sheet"]["stat_block"] == "Source: a rumour"


def test_a_trackers_export_changes_the_printed_lines_in_place(gm):
    shelve(gm, BACKUP)
    old = library()[0]["sheet"]["stat_block"]
    shelve(gm, BACKUP.replace('"Value": 45', '"Value": 52').replace('"poison"', '"acid"'))
    new = old.replace("Hit Points 45", "Hit Points 52").replace("cold, poison", "cold, acid")
    assert library()[0]["sheet"]["stat_block"] == new != old


def test_a_pasted_block_replaces_the_whole_block(gm):
    shelve(gm, "Elk\nAC 11\nHP 13\nGore. It hurts.")
    shelve(gm, "Elk\nAC 12\nHP 13\nKick. It hurts.")
    assert library()[0]["sheet"]["stat_block"] == "Elk\nAC 12\nHP 13\nKick. It hurts."


def test_an_empty_cell_erases_nothing(gm):
    headings = "Name,Side,Count,HP,AC,Hidden,Notes,Stat block,Ability lines\n"
    other = "Imp,Pit,2,4,13,no,sly,Sting,name=Sting"
    shelve(gm, f"{headings}Elk,Wood,3,13,11,yes,shy,Antlers,name=Gore\n{other}")
    elk = library()[0]
    shelve(gm, f"{headings}Elk,,,14,N/A,,,,\n{other}")
    assert library()[0] == elk | {"sheet": elk["sheet"] | {"hit_points": "14"}}


def test_the_files_abilities_join_those_that_were_typed(gm):
    shelve(gm, "Name,HP,Ability lines\nElk,13,name=Gore health=-1d6")
    gm.submit(f"abilities/initiative/{Entry.objects.get().ident}", {"value.name": "Bellow"})
    shelve(gm, "Name,HP,Ability lines\nElk,13,name=Gore health=-2d6")
    gore, bellow = library()[0]["abilities"]
    assert (gore["health"], bellow["name"]) == ("-2d6", "Bellow")


def test_the_preview_shows_what_an_update_would_change_and_the_end_how_many_came(gm):
    assert notice(gm, shelve(gm, BEASTS)) == "Imported: 2 new figures in the library."
    again = BEASTS.replace("13,11,50", "15,11,60") + "\nBat,1,12,,"
    text = shown(gm, again)
    assert "Elk Hit points: 13 → 15 Stat block: Speed: 50 ft → Speed: 60 ft The figures" in text
    expected = "Imported: 1 new figure in the library, 1 updated figure in the library."
    assert notice(gm, shelve(gm, again)) == expected


def test_an_update_can_be_taken_back(gm):
    shelve(gm, BEASTS)
    edit_first(gm, stat_block="Antlers +4")
    before = library()
    shelve(gm, "Name,HP,Stat block\nElk,99,A mistake")
    assert library() != before
    gm.submit(re.search(r'hx-post="([^"]*/restore)"', gm.read("deleted"))[1])
    assert library() == before


def test_the_preview_names_and_marks_the_values_of_a_new_figure(gm):
    content = "Name,HP,AC\nElk,13,11\nImp,,13"
    assert "as for a new figure, for Imp: Hit points 10." in shown(gm, content)
    assert re.findall('<td class="not-in-file">(.*?)<', preview(gm, content, "initiative")[0]) == [
        "10"
    ]


def test_the_encounter_gets_the_figure_as_the_library_has_it_afterwards(gm, group):
    shelve(gm, BEASTS)
    group.gm.start("initiative")
    reply = shelve(gm, "Name,Count,AC\nElk,2,12", bring="on")
    assert notice(gm, reply).endswith(
        "1 updated figure in the library, 2 figures in the encounter."
    )
    sheets = [one["sheet"] for one in group.gm.fight()["figures"]]
    assert [(one["hit_points"], one["defence"]) for one in sheets] == [("13", 12)] * 2


def test_rows_without_a_side_take_the_encounters_sides_only_there(gm, group):
    content = "Name,HP,Player\nRat,2,no\nTamsin,9,yes"
    take_in(gm, content, shelve="on")
    without_a_side = library()
    Entry.objects.all().delete()
    group.gm.start("zones")
    group.gm.answer("add_figures", name="Mira", side="Band", player=True)
    group.gm.answer("add_figures", name="Priest", side="Cult")
    take_in(gm, content, shelve="on", bring="on")
    assert [one["side"] for one in group.gm.fight()["figures"][2:]] == ["Cult", "Band"]
    assert library() == without_a_side


@pytest.mark.parametrize("rows", ["Rat,2,\nWolf,9,Wood", "Wolf,9,Wood\nRat,2,"])
def test_rows_with_and_without_a_side_are_one_side_of_foes(gm, group, rows):
    group.gm.start("zones")
    take_in(gm, f"Name,HP,Side\n{rows}", shelve="on", bring="on")
    assert {one["side"] for one in group.gm.fight()["figures"]} == {"Wood"}
    assert {one["name"]: one["side"] for one in library()} == {"Rat": "Foes", "Wolf": "Wood"}


@pytest.fixture
def zed(gm):
    gm.submit("party/initiative/new", {"value.name": "Zed", "value.hit_points": "21"})
    return Entry.objects.get().blueprint


@pytest.mark.parametrize("content", ["Name,HP\nzed,44\nElk,9", "Players,HP\nZed,44\nElk,9"])
def test_a_row_with_a_members_name_is_that_member_and_the_preview_says_so(gm, group, zed, content):
    assert "In your party already, and not changed by this file: Zed." in shown(gm, content)
    group.gm.start("initiative")
    take_in(gm, content, key="initiative", bring="on")
    figures = group.gm.fight()["figures"]
    assert [(one["name"], one["sheet"]["hit_points"]) for one in figures] == [
        ("Zed", "21"),
        ("Elk", "9"),
    ]
    assert Entry.objects.get(party=True).blueprint == zed


def test_a_row_that_says_otherwise_is_another_figure(gm, group, zed):
    content = "Name,HP,Side\nZed,44,Mirror"
    assert "The member stays as it is, and the row is another figure: Zed." in shown(gm, content)
    group.gm.start("initiative")
    take_in(gm, content, key="initiative", bring="on")
    assert [one["side"] for one in group.gm.fight()["figures"]] == ["Heroes", "Mirror"]


def test_a_members_name_in_an_encounter_block_is_that_member(gm, group, zed):
    note = "creatures:\n  - Zed, 44, 18\n  - Elk, 9, 11, 0"
    assert "Taken from your party, as they are now: Zed." in shown(gm, note)
    (row,) = import_encounters(gm, note)
    gm.submit(f"encounters/{row.ident}/open")
    figures = group.gm.fight()["figures"]
    assert [(one["name"], one["side"], one["sheet"]["hit_points"]) for one in figures] == [
        ("Zed", "Heroes", "21"),
        ("Elk", "Foes", "9"),
    ]
