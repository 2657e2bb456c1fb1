"""A hero is one and the same in the party and in every encounter."""

from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import pytest
from django.apps import apps
from django.db import connection

from combat.files import snapshots
from combat.forecast import schedule
from combat.models import Encounter, Entry, Step, Table
from combat.selectors import tables
from rules.engine.storage import formats
from rules.registry import ruleset
from tests.web.browser import Browser
from tests.web.test_archive import import_encounter, import_table
from tests.web.test_rosters import take_in


@pytest.fixture
def gm(group):
    return Browser(group.gm)


@pytest.fixture
def mira(group):
    """Anna's hero, with 12 stamina. This is the address of her form."""
    Browser(group.anna).submit("party/zones/new", {"value.name": "Mira", "value.stamina": "12"})
    return f"party/zones/{Entry.objects.get().ident}"


def forecast_of(gm, ident):
    """The fight that a forecast's worker would be handed."""
    with mock.patch.object(schedule, "ask", wraps=schedule.ask) as ask:
        gm.read(f"encounters/{ident}/build?party=now")
    return formats.load(ruleset("zones"), ask.call_args.args[1].snapshot)


def prepare(group, **form):
    Browser(group.gm).set_up("zones", **form)
    group.gm.answer("add_figures", name="Rat", stamina=50)
    return Encounter.objects.latest("pk").ident


def begin(group, **form):
    ident = prepare(group, **form)
    group.gm.answer("begin")
    return ident


def party():
    members = Entry.objects.filter(table__discard_at=None, party=True).order_by("pk")
    return [member.blueprint["name"] for member in members]


def stamina_in_party():
    stored = Entry.objects.get(party=True, blueprint__name="Mira").blueprint
    return (stored["health"] or stored["sheet"])["stamina"]


def meter(group, name="Mira"):
    first = group.gm.figure(name)["meters"][0]
    return first["value"], first["maximum"]


def names(group):
    return sorted(figure["name"] for figure in group.gm.fight()["figures"])


def paused_at_9_and_since_at_4(group):
    ident = begin(group)
    group.gm.answer("set_health", "Mira", stamina=9)
    begin(group)
    group.gm.answer("set_health", "Mira", stamina=4)
    return ident


def test_a_forecast_from_the_list_takes_the_hero_as_she_is_now(group, gm, mira):
    bridge = prepare(group)
    begin(group)
    group.gm.answer("set_health", "Mira", stamina=2)
    heroes = [one for one in forecast_of(gm, bridge).figures.values() if one.player]
    assert [hero.health.stamina for hero in heroes] == [2]


def test_an_encounter_from_before_the_party_is_forecast_with_it(group, gm):
    bridge = prepare(group)
    gm.submit("encounters/pause")
    Browser(group.anna).submit("party/zones/new", {"value.name": "Mira"})
    assert sorted(one.name for one in forecast_of(gm, bridge).figures.values()) == ["Mira", "Rat"]


def test_a_resumed_fight_takes_the_hero_as_she_is_now(group, gm, mira):
    gm.submit(f"encounters/{paused_at_9_and_since_at_4(group)}/open")
    assert meter(group) == (4, 12)
    group.gm.answer("set_health", "Mira", stamina="-1")
    assert stamina_in_party() == 3


def test_resuming_asks_only_if_a_hero_has_changed(group, gm, mira):
    ident = paused_at_9_and_since_at_4(group)
    latest = Encounter.objects.latest("pk").ident
    asked = gm.submit(f"encounters/{ident}/open", {"heroes": "ask"})["HX-Redirect"]
    page = gm.read(asked)
    assert "9/12" in page
    assert "4/12" in page
    assert meter(group) == (4, 12)
    gm.submit("encounters/pause")
    assert gm.submit(f"encounters/{latest}/open", {"heroes": "ask"})["HX-Redirect"] == gm.here


@pytest.mark.slow
def test_resumed_as_they_were_a_fight_changes_nothing_in_the_party(group, gm, mira):
    ident = paused_at_9_and_since_at_4(group)
    gm.submit(f"encounters/{ident}/open", {"heroes": "then"})
    assert meter(group) == (9, 12)
    assert "Nothing here changes the party" in gm.read()
    group.gm.answer("set_health", "Mira", stamina=8)
    group.gm.undo()
    group.gm.undo()
    assert (meter(group), stamina_in_party()) == ((12, 12), 4)
    gm.submit(f"encounters/{ident}/open", {"heroes": "now"})
    assert meter(group) == (4, 12)


def test_a_rest_in_an_older_encounter_rests_the_party(group, gm, mira):
    older = begin(group)
    group.gm.answer("end_fight")
    begin(group)
    group.gm.answer("set_health", "Mira", stamina=4)
    gm.submit(f"encounters/{older}/open")
    group.gm.answer("rest")
    assert stamina_in_party() == 12


def test_a_deleted_hero_is_gone_from_a_prepared_encounter(group, gm, mira):
    prepare(group)
    group.gm.answer("add_figures", name="Tom", player=True)
    gm.delete_figure("zones", mira.rpartition("/")[2])
    group.gm.answer("begin")
    assert (party(), names(group)) == (["Tom"], ["Rat", "Tom"])


def test_a_deleted_hero_does_not_come_back_by_playing_on_or_beginning_again(group, gm):
    ident = prepare(group)
    group.gm.answer("add_figures", name="Mira", player=True)
    group.gm.answer("begin")
    gm.delete_figure("zones", Entry.objects.get().ident)
    group.gm.answer("set_health", "Mira", stamina=1)
    assert party() == []
    gm.submit(f"encounters/{ident}/again")
    group.gm.answer("add_figures", name="Tom", player=True)
    group.gm.answer("begin")
    assert party() == ["Tom"]


@pytest.mark.parametrize("when", [prepare, begin])
def test_a_hero_who_is_added_by_mistake_and_removed_is_not_in_the_party(group, mira, when):
    when(group)
    group.gm.answer("add_figures", name="Oops", player=True)
    group.gm.answer("remove_figure", "Oops")
    assert party() == ["Mira"]


def test_a_hero_who_leaves_the_fight_that_she_began_stays_in_the_party(group):
    prepare(group)
    for name in ("Mira", "Tom"):
        group.gm.answer("add_figures", name=name, player=True)
    assert party() == []
    group.gm.answer("begin")
    group.gm.answer("remove_figure", "Mira")
    assert party() == ["Mira", "Tom"]


def test_a_hero_of_an_encounter_without_the_party_joins_only_on_request(group, gm):
    prepare(group, without_party="on")
    group.gm.answer("add_figures", name="Guest", player=True)
    group.gm.answer("begin")
    assert party() == []
    gm.submit(f"figures/{group.gm.figure('Guest')['id']}/join")
    assert party() == ["Guest"]


def test_a_hero_from_the_library_is_recognised(group, gm, mira):
    begin(group)
    group.gm.answer("set_health", "Mira", stamina=4)
    gm.submit(f"figures/{group.gm.figure('Mira')['id']}/keep")
    pattern = Entry.objects.get(party=False).ident
    gm.submit("pick", {"item": pattern}, 422)
    prepare(group, without_party="on")
    gm.submit("pick", {"item": pattern})
    group.gm.answer("begin")
    assert (party(), meter(group)) == (["Mira"], (4, 12))


def test_the_partys_own_roster_doubles_nobody(group, gm, mira):
    prepare(group)
    roster = gm.get(gm.address("rosters/zones/party.csv")).content.decode("utf-8-sig")
    take_in(gm, roster + roster.splitlines()[1].replace("Mira", "Tom"), bring="on")
    group.gm.answer("begin")
    assert (party(), names(group)) == (["Mira", "Tom"], ["Mira", "Rat", "Tom"])


def test_a_hero_who_was_written_into_two_prepared_encounters_is_one(group, gm):
    first = prepare(group)
    group.gm.answer("add_figures", name="Mira", player=True, stamina=12)
    prepare(group)
    group.gm.answer("add_figures", name="mira", player=True, stamina=12)
    group.gm.answer("begin")
    group.gm.answer("set_health", "mira", stamina=4)
    gm.submit(f"encounters/{first}/open")
    assert (names(group), meter(group, "mira")) == (["Rat", "mira"], (4, 12))


@pytest.mark.slow
def test_being_brought_up_to_date_is_no_step_to_undo(group, gm, mira):
    bridge = prepare(group)
    begin(group)
    group.gm.answer("set_health", "Mira", stamina=4)
    gm.submit(f"encounters/{bridge}/open")
    group.gm.answer("add_figures", name="Bat")
    group.gm.undo()
    assert "Undo: Added: Rat" in gm.read()
    while group.gm.undo().status == 200:
        assert meter(group) == (4, 12)
    while group.gm.redo().status == 200:
        assert meter(group) == (4, 12)
    assert names(group) == ["Bat", "Mira", "Rat"]


@pytest.mark.parametrize("where", ["party", "fight"])
def test_a_mistyped_maximum_heals_nobody(group, gm, mira, where):
    begin(group)
    group.gm.answer("set_health", "Mira", stamina=2)
    for maximum, expected in ((1, 1), (13, 3), (20, 10)):
        if where == "party":
            gm.submit(mira, {"value.stamina": str(maximum)})
        else:
            group.gm.answer("edit_figure", "Mira", stamina=maximum)
        assert meter(group) == (expected, maximum)


def test_a_higher_maximum_raises_nobody_who_is_down(group, gm, mira):
    begin(group)
    group.gm.answer("set_health", "Mira", stamina=0)
    gm.submit(mira, {"value.stamina": "13"})
    assert meter(group) == (0, 13)


def test_undoing_a_wound_heals_it_after_a_level_up_too(group, gm, mira):
    ident = begin(group)
    group.gm.answer("set_health", "Mira", stamina=7)
    gm.submit("encounters/pause")
    gm.submit(mira, {"value.stamina": "13"})
    gm.submit(f"encounters/{ident}/open")
    group.gm.undo()
    assert meter(group) == (13, 13)


@pytest.mark.parametrize("where", ["party", "fight"])
def test_a_players_edit_leaves_the_gms_redo(group, mira, where):
    begin(group)
    group.gm.answer("add_figures", name="Bat")
    group.gm.undo()
    if where == "party":
        Browser(group.anna).submit(mira, {"value.skill": "3"})
    else:
        group.anna.answer("edit_own_figure", skill=3)
    assert group.gm.redo().status == 200
    assert (names(group), group.gm.figure("Mira")["sheet"]["skill"]) == (["Bat", "Mira", "Rat"], 3)


def test_a_hero_who_is_written_during_a_fight_waits_for_the_gm(group, gm, mira):
    begin(group)
    ben = Browser(group.ben)
    ben.submit("party/zones/new", {"value.name": "Tom"})
    assert "Tom waits for the GM" in ben.read()
    assert "no figure" not in ben.read()
    assert "Bring in Tom" in gm.read()
    gm.submit("pick", {"item": Entry.objects.get(blueprint__name="Tom").ident})
    assert group.ben.figure("Tom")["seat"] == group.ben.seat
    assert "Bring in" not in gm.read()


def test_the_upgrade_leaves_a_fight_on_the_table_as_it_stands(group, gm, mira):
    migration = import_module("combat.migrations.0002_one_truth_for_heroes")
    editor = SimpleNamespace(connection=connection)
    older = paused_at_9_and_since_at_4(group)
    # No database of that time has a reference.
    for step in Step.objects.select_related("encounter"):
        step.snapshot = snapshots.deflate(
            snapshots.inflate(step.snapshot, step.encounter.reference)
        )
        step.save()
    migration.keep_fights_on_the_table(apps, editor)
    assert not Table.objects.get().heroes_as_they_were

    Table.objects.update(current=Encounter.objects.get(ident=older))
    migration.keep_fights_on_the_table(apps, editor)
    tables.forget(group.code)
    assert (meter(group), stamina_in_party()) == ((9, 12), 4)


def test_an_exported_table_keeps_an_edit_that_no_step_holds_yet(group, gm, mira):
    ident = begin(group)
    gm.submit("encounters/pause")
    gm.submit(mira, {"value.stamina": "13"})
    gm.submit(f"encounters/{ident}/open")
    imported = import_table(b"".join(gm.get(gm.address("export"))))
    assert imported.figure("Mira")["sheet"]["stamina"] == 13
    assert "as they were" not in Browser(imported).read()


def test_a_member_who_is_a_foe_in_a_prepared_encounter_can_be_deleted(group, gm):
    prepare(group)
    group.gm.answer("add_figures", name="Mira", player=True)
    gm.submit(f"figures/{group.gm.figure('Mira')['id']}/join")
    group.gm.answer("edit_figure", "Mira", player=False, side="Foes")
    gm.delete_figure("zones", Entry.objects.get().ident)
    assert names(group) == ["Rat"]


def test_a_foe_of_an_imported_encounter_can_be_made_a_hero(group, gm, mira):
    import_encounter(group.gm, gm.read(f"encounters/{prepare(group)}/export"))
    group.gm.answer("edit_figure", "Rat", player=True)
    assert names(group) == ["Mira", "Rat"]
