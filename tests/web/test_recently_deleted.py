"""Whatever is deleted or overwritten can be had back for 30 days, and then goes for good."""

import json
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from combat import limits
from combat.models import Deletion, Encounter, Entry, Picture, Step, Table
from combat.services import deletions, staging
from tests.cast import Group
from tests.pictures.samples import plain
from tests.web import pictures
from tests.web.browser import Browser
from tests.web.test_rosters import take_in


@pytest.fixture
def gm(group):
    return Browser(group.gm)


def newest():
    return Deletion.objects.latest("pk").ident


def restore(gm, status=204, **data):
    return gm.submit(f"deleted/{newest()}/restore", data, status)


def entry(name):
    return Entry.objects.get(table__discard_at=None, blueprint__name=name)


def delete_figure(gm, name):
    gm.delete_figure(entry(name).ruleset, entry(name).ident)


def delete_encounter(gm):
    ident = Encounter.objects.filter(table__discard_at=None).latest("pk").ident
    gm.submit(f"encounters/{ident}/delete")
    return ident


def import_roster(gm, text):
    take_in(gm, text, key="initiative", shelve="on")


def pass_days(monkeypatch, days):
    later = timezone.now() + timedelta(days=days)
    monkeypatch.setattr(timezone, "now", lambda: later)


def exported(gm):
    return json.loads(gm.read("export"))


@pytest.fixture
def played(group):
    """A running fight with a portrait, a map, and a step that can be redone."""
    pictures.prepare(group)
    pictures.set_portrait(group.gm, "Ghost")
    pictures.set_map(group.gm)
    group.gm.play_defaults(4)
    assert group.gm.undo().status == 200


@pytest.mark.slow
def test_a_deleted_encounter_comes_back_whole(group, gm, played):
    before, size = exported(gm), Table.objects.get().size
    ident = delete_encounter(gm)
    assert (exported(gm)["encounters"], exported(gm)["pictures"]) == ([], [])
    assert before["encounters"][0]["name"] in gm.read("deleted")
    # As at the start of a server.
    staging.purge(unexpired_too=True)

    restore(gm)
    gm.submit(f"encounters/{ident}/open")
    assert exported(gm) == before
    assert len(before["pictures"]) == 2
    assert (Table.objects.get().size, Deletion.objects.count()) == (size, 0)
    assert group.gm.redo().status == 200


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_deleted_fight_reaches_no_player(group, gm, played):
    group.gm.finish()
    map_id = Picture.objects.get(kind="map").ident
    assert pictures.sees(group.anna, map_id)
    ident = delete_encounter(gm)
    anna = Browser(group.anna)
    assert ident not in anna.read("fights")
    assert anna.get(anna.address(f"encounters/{ident}/log")).status_code == 404
    assert not pictures.sees(group.anna, map_id)


@pytest.mark.slow
def test_a_deleted_hero_comes_back_whole_and_fights_know_it_again(group, gm):
    pictures.prepare(group)
    mira = entry("Mira").ident
    Browser(group.anna).submit(f"abilities/zones/{mira}", {"value.name": "Flare"})
    portrait = pictures.set_saved_portrait(group.anna, "Mira")
    group.gm.play_defaults(1)
    group.gm.answer("adjust", figures=[group.gm.figure("Mira")["id"]], amount="2")
    paused, hurt = pictures.on_the_table(group.gm).ident, group.gm.figure("Mira")["meters"]
    group.gm.start("zones")
    before = exported(gm)["party"]

    delete_figure(gm, "Mira")
    assert exported(gm)["party"] == []
    assert "Mira" not in Browser(group.anna).read("party/zones")
    # This step stores that she has left the prepared encounter.
    group.gm.answer("add_figures", name="Bat")
    assert [figure["name"] for figure in group.gm.fight()["figures"]] == ["Bat"]

    restore(gm)
    assert exported(gm)["party"] == before
    assert pictures.sees(group.anna, portrait)
    assert (group.gm.figure("Mira")["seat"], group.gm.figure("Mira")["meters"]) == ("s1", hurt)
    gm.submit(f"encounters/{paused}/open")
    group.gm.answer("adjust", figures=[group.gm.figure("Mira")["id"]], amount="1")
    assert entry("Mira").blueprint["health"] != before[0]["figure"]["health"]


def test_a_hero_is_not_restored_beside_a_namesake(gm):
    gm.submit("party/zones/new", {"value.name": "Mira"})
    delete_figure(gm, "Mira")
    gm.submit("party/zones/new", {"value.name": "Mira"})
    assert "Mira is in the party again" in restore(gm, 409).text
    assert Deletion.objects.count() == 1


def test_library_figures_come_back_singly_or_all_together(gm):
    import_roster(gm, "Name,HP\nOrc,15\nRat,2\nBat,1")
    before = exported(gm)["library"]
    gm.submit("library/initiative/delete", {"ident": [figure["id"] for figure in before]})
    assert all(name in gm.read("deleted") for name in ("Orc", "Rat", "Bat"))
    restore(gm)
    assert exported(gm)["library"] == before[2:]
    restore(gm, all="on")
    assert exported(gm)["library"] == before


def test_what_an_import_overwrote_comes_back_and_so_does_what_that_replaced(gm):
    import_roster(gm, "Name,HP\nOrc,15\nRat,2")
    first = exported(gm)["library"]
    import_roster(gm, "Name,HP\nOrc,30\nRat,2")
    second = exported(gm)["library"]
    assert "Earlier values of Orc<" in gm.read("deleted")
    restore(gm)
    assert exported(gm)["library"] == first != second
    restore(gm)
    assert exported(gm)["library"] == second


def test_a_figure_that_was_overwritten_and_then_deleted_comes_back_in_both_forms(gm):
    import_roster(gm, "Name,HP\nOrc,15")
    import_roster(gm, "Name,HP\nOrc,30")
    overwritten = newest()
    delete_figure(gm, "Orc")
    gm.submit(f"deleted/{overwritten}/restore")
    restore(gm)
    library = exported(gm)["library"]
    assert sorted(one["figure"]["sheet"]["hit_points"] for one in library) == ["15", "30"]


def test_a_deleted_ability_comes_back_and_later_edits_stay(gm):
    gm.submit("party/zones/new", {"value.name": "Mira"})
    address = f"abilities/zones/{entry('Mira').ident}"
    gm.submit(address, {"value.name": "Flare", "value.health": "-2d6"})
    (flare,) = entry("Mira").blueprint["abilities"]
    gm.submit(f"{address}?name=Flare", {"flag.delete": "on"})
    gm.submit(address, {"value.name": "Mend"})
    assert "Flare, an ability of Mira" in gm.read("deleted")
    restore(gm)
    mend, restored = entry("Mira").blueprint["abilities"]
    assert (mend["name"], restored) == ("Mend", flare)


@pytest.mark.slow
@pytest.mark.parametrize("where", ["party", "fight"])
def test_a_heros_removed_or_replaced_portrait_comes_back(group, gm, where):
    pictures.prepare(group)
    path, status = f"portraits/zones/{entry('Mira').ident}", 200
    if where == "fight":
        path, status = pictures.portrait_path(group.gm, "Mira"), 204
    first = pictures.upload(group.gm, path, status)
    second = pictures.upload(group.gm, path, status)
    restore(gm)
    assert entry("Mira").blueprint["portrait_id"] == first
    restore(gm)
    gm.submit(path, {"remove": "on"}, status)
    assert "Portrait of Mira" in gm.read("deleted")
    assert not pictures.sees(group.anna, second)
    restore(gm)
    assert entry("Mira").blueprint["portrait_id"] == second
    assert pictures.sees(group.anna, second)


@pytest.mark.slow
def test_a_foes_portrait_and_a_map_come_back_without_undoing_what_was_played(group, gm):
    pictures.prepare(group)
    portrait = pictures.set_portrait(group.gm, "Rat 1", whole_kind="on")
    map_id, ident = pictures.set_map(group.gm), pictures.on_the_table(group.gm).ident
    gm.submit(pictures.portrait_path(group.gm, "Rat 1"), {"remove": "on", "whole_kind": "on"})
    gm.submit("map-picture", {"encounter": ident, "area": "board", "remove": "on"})
    group.gm.play_defaults(2)
    assert not any(pictures.sees(group.anna, one) for one in (portrait, map_id))
    gm.submit("encounters/pause")
    assert "on the table first" in restore(gm, 409).text
    gm.submit(f"encounters/{ident}/open")
    restore(gm)
    restore(gm)
    assert all(pictures.sees(group.anna, one) for one in (portrait, map_id))
    assert Deletion.objects.count() == 0


def test_a_deleted_handout_comes_back_without_being_shown(group, gm):
    handout = pictures.upload(group.gm, "handouts", data=plain(), name="Letter.png")
    before = exported(gm)["pictures"]
    gm.submit(f"handouts/{handout}/delete", status=200)
    assert exported(gm)["pictures"] == []
    restore(gm)
    assert exported(gm)["pictures"] == before
    assert not pictures.sees(group.anna, handout)


@pytest.mark.slow
@pytest.mark.postgresql
def test_after_30_days_it_is_gone_for_good_with_its_pictures(gm, played, monkeypatch):
    delete_encounter(gm)
    used_at = Table.objects.get(discard_at=None).used_at
    pass_days(monkeypatch, 29)
    deletions.expire()
    assert f"{(timezone.now() + timedelta(days=1)).date()}</time>" in gm.read("deleted")
    pass_days(monkeypatch, 1)
    restore(gm, 404)
    deletions.expire()
    assert [model.objects.count() for model in (Deletion, Step, Picture)] == [0, 0, 0]
    assert Table.objects.get().used_at == used_at


@pytest.mark.slow
def test_deleting_all_for_good_spares_what_the_page_did_not_list(group, gm, played):
    delete_encounter(gm)
    listed = re.search(r'name="newest" value="(\d+)"', gm.read("deleted"))[1]
    delete_figure(gm, "Mira")
    gm.submit("deleted/delete", {"newest": listed})
    assert [deletion.name for deletion in Deletion.objects.all()] == ["Mira"]
    assert (Step.objects.count(), Picture.objects.count()) == (0, 0)


def test_a_full_table_has_a_way_on_and_stays_within_its_limits(group, gm, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ENCOUNTERS", 1)
    monkeypatch.setattr(limits, "MAX_DELETIONS", 1)
    group.gm.start("zones")
    delete_encounter(gm)
    group.gm.start("melee")
    assert "at most 1 encounters" in restore(gm, 422).text
    ident = pictures.on_the_table(group.gm).ident
    assert "deleting some for good" in gm.submit(f"encounters/{ident}/delete", status=413).text
    gm.submit(f"deleted/{newest()}/delete")
    delete_encounter(gm)


def test_another_tables_gm_can_neither_restore_nor_delete_for_good(group, gm):
    group.gm.start("zones")
    delete_encounter(gm)
    rival = Browser(Group(Client()).gm)
    rival.submit(f"deleted/{newest()}/restore", status=404)
    rival.submit(f"deleted/{newest()}/delete", status=404)
    rival.submit("deleted/delete", {"newest": 10**9})
    restore(gm)


def test_each_question_before_deleting_names_its_thing(group, gm):
    pictures.prepare(group)
    gm.submit(f"encounters/{pictures.on_the_table(group.gm).ident}/name", {"name": "Cellar"})
    pictures.set_saved_portrait(group.gm, "Mira")
    gm.submit("encounters/pause")
    portrait_dialog = f"portraits/zones/{entry('Mira').ident}"
    for page, name in {
        "evening": "Cellar",
        "party/zones": "Mira",
        portrait_dialog: "Mira",
    }.items():
        assert re.search(f'hx-confirm="[^"]*{name}[^"]*30 days', gm.read(page))


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_deleted_table_comes_back_whole_with_everyones_links(group, gm, played):
    before, anna = exported(gm), Browser(group.anna)
    gm.submit("manage/delete", {"confirmation": "Friday"})
    staging.purge(unexpired_too=True)
    assert (group.anna.get().status, group.gm.get().status) == (404, 404)
    assert Client().get(f"/s/{group.gm.key}").status_code != 303
    address = f"/deleted/{newest()}/restore"
    assert "Friday" not in anna.read("/")
    anna.submit(address, status=404)

    assert address in gm.read("/")
    gm.submit(address)
    assert exported(gm) == before
    assert group.anna.figure("Mira")["seat"] == "s1"
    assert group.join("Cem").seat == "s3"


@pytest.mark.slow
@pytest.mark.parametrize("how", ["by the GM", "by time"])
def test_a_deleted_table_goes_for_good_with_its_own_deletions(gm, played, how, monkeypatch):
    delete_figure(gm, "Mira")
    gm.submit("manage/delete", {"confirmation": "Friday"})
    if how == "by the GM":
        gm.submit(f"/deleted/{newest()}/delete")
    else:
        pass_days(monkeypatch, 30)
        deletions.expire()
    assert [model.objects.count() for model in (Table, Entry, Step, Picture)] == [0, 0, 0, 0]
