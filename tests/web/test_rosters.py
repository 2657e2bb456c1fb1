"""The import page, and the exports that people read."""

import csv
import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from combat import limits
from combat.models import Entry
from tests.rosters.monsters import TEXT
from tests.rosters.reading import CLEAN, read
from tests.web.browser import Browser
from tests.web.test_archive import fighting


@pytest.fixture
def gm(group):
    return Browser(group.gm)


def upload(content, name="file"):
    return {name: SimpleUploadedFile("foes", content.encode("cp1252"))}


def preview(gm, content, key="zones", **fields):
    """The page's answer, and what its form would send along next."""
    html = gm.submit(f"rosters/{key}/preview", upload(content) | fields, 200).content.decode()
    selects = re.findall(r"<select.*?</select>", html, re.DOTALL)
    keys = ["".join(re.findall(r'value="(\w+)" selected', one)) for one in selects]
    return html, {"previewed": re.findall(r'"previewed" value="(\w+)"', html), "column": keys}


def take_in(gm, content, status=204, key="zones", **fields):
    return gm.submit(
        f"rosters/{key}", upload(content) | preview(gm, content, key)[1] | fields, status
    )


def library():
    entries = Entry.objects.filter(party=False, table__discard_at=None)
    return [one.blueprint for one in entries.order_by("pk")]


def test_the_preview_shows_names_mapping_and_skipped_rows_and_saves_nothing(gm):
    html, form = preview(gm, "Name;Ausdauer;Beute\nJäger;8;Bogen\n<b>Ork;viel;")
    assert "<td>Jäger</td>" in html
    assert form["column"] == ["name", "stamina", ""]
    assert "Columns that are not read: Beute." in html
    assert "Row 3: Column “Ausdauer” holds “viel”." in html
    assert library() == []


def test_the_gm_can_say_that_tp_means_damage(gm):
    take_in(gm, "Name;TP\nOger;4", column=["name", "damage"], shelve="on")
    assert [(one["sheet"]["damage"], one["sheet"]["stamina"]) for one in library()] == [("4", 6)]


def test_unknown_headings_can_be_mapped_in_the_preview(gm):
    html, form = preview(gm, "Name;Zähigkeit\nOger;19")
    assert "at least one of values" in html
    html, _ = preview(gm, "Name;Zähigkeit\nOger;19", **form | {"column": ["name", "stamina"]})
    assert "1 row is ready" in html


def test_a_mapping_never_applies_to_another_file(gm):
    _, form = preview(gm, "Name;Moral\nOger;10")
    assert preview(gm, "Name;HP\nOger;10", **form)[1]["column"] == ["name", "stamina"]
    gm.submit("rosters/zones", upload("Name;HP\nOger;10") | form | {"shelve": "on"}, 409)
    assert library() == []


def test_figures_enter_the_encounter_in_one_step_on_the_side_of_the_foes(gm, group):
    group.gm.start("zones", "high-priest")
    before = group.gm.fight()["figures"]
    take_in(gm, "Name;Anzahl;HP\nRatte;2;1\nKröte;1;2", bring="on")
    added = group.gm.fight()["figures"][len(before) :]
    assert [one["name"] for one in added] == ["Ratte 1", "Ratte 2", "Kröte"]
    assert {one["side"] for one in added} == {before[-1]["side"]}
    assert library() == []
    group.gm.undo()
    assert group.gm.fight()["figures"] == before


def test_if_encounter_or_library_cannot_take_them_neither_does(gm, group, monkeypatch):
    take_in(gm, CLEAN, 409, shelve="on", bring="on")
    group.gm.start("zones")
    take_in(gm, CLEAN, 422)
    take_in(gm, "Name;Anzahl;HP\nRatte;200;1\nKröte;1;2", 422, shelve="on", bring="on")
    monkeypatch.setattr(limits, "MAX_LIBRARY", 2)
    take_in(gm, CLEAN, 422, shelve="on", bring="on")
    assert library() == group.gm.fight()["figures"] == []


def test_players_neither_import_nor_export_rosters(group):
    anna = Browser(group.anna)
    for path in "", "/library.csv", "/party.csv":
        assert anna.get(anna.address(f"rosters/zones{path}")).status_code == 403
    for path in "", "/preview":
        anna.submit(f"rosters/zones{path}", upload(CLEAN), 403)


def test_the_library_goes_out_as_csv_for_german_excel_and_comes_back(gm):
    take_in(gm, CLEAN.replace("Räuber", "=1+1"), shelve="on")
    gm.cookies["language"] = "de"
    data = gm.get(gm.address("rosters/zones/library.csv?separator=semicolon")).content
    assert data.startswith(b"\xef\xbb\xbfName;")
    first = next(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=";"))
    assert (first["Name"], first["Schaden"]) == ("'=1+1", "1W6")
    assert read(data) == read(CLEAN.replace("Räuber", "=1+1"))


def test_the_party_goes_out_under_a_file_name_that_stays_text(gm):
    gm.submit("manage/name", {"name": 'Bär"; x=../\\y'})
    gm.submit("party/melee/new", {"value.name": "Alrik"})
    reply = gm.get(gm.address("rosters/melee/party.csv"))
    name = "attachment; filename*=utf-8''B%C3%A4r-x-y-Party-melee.csv"
    assert reply["Content-Disposition"] == name
    assert [(one.name, one.player) for one in read(reply.content, "melee").figures] == [
        ("Alrik", True)
    ]


def test_the_markdown_log_keeps_secrets_from_players_and_markup_as_text(gm, group):
    ident = fighting(group, "zones", steps=3)
    gm.submit(f"encounters/{ident}/name", {"name": "The butler did it"})
    group.gm.answer("add_figures", name="Lurker", hidden=True)
    group.gm.answer("add_figures", name="<b>*Ork*</b> [x](http://y)")
    whole, public = (one.read(f"encounters/{ident}/log.md") for one in (gm, Browser(group.anna)))

    assert whole.startswith("# The butler did it\n")
    assert "\n## Round 1\n\n- " in public
    assert ("Lurker" in whole, "Lurker" in public, "butler" in public) == (True, False, False)
    assert r"\<b\>\*Ork\*\</b\> \[x\](http\://y)" in public


@pytest.mark.parametrize("source", ["file", "cells"])
def test_a_stat_block_is_previewed_and_imported_from_a_file_or_a_paste(gm, source):
    text = TEXT.replace("Kiln drake", "Kiln & drake")
    html = gm.submit("rosters/initiative/preview", upload(text, source), 200).content.decode()
    assert "<td>Kiln &amp; drake</td>" in html
    form = preview(gm, text, "initiative")[1] | {"shelve": "on"}
    gm.submit("rosters/initiative", upload(text, source) | form, 204)
    (drake,) = library()
    assert (drake["sheet"]["hit_points"], drake["sheet"]["defence"]) == ("68", 16)
    assert "Sparks (Recharge 5-6)." in drake["sheet"]["stat_block"]


def test_the_preview_says_what_is_understood_of_a_stat_block(gm):
    block = "Elk\nAC 11\nHP 9\nRam. Melee Attack Roll: +5. Hit: 6 (1d6 + 3) Bludgeoning damage."
    assert "<dd>Ram: +5 · 1d6+3 Bludgeoning</dd>" in preview(gm, block, "initiative")[0]
