"""A hero who waits in reserve, or sits a fight out, is still the party's one and only."""

import pytest

from combat.models import Entry
from rules.engine.danger import forecast
from tests.web.browser import Browser
from tests.web.test_archive import import_encounter
from tests.web.test_heroes import begin, forecast_of, names, party, prepare, stamina_in_party


@pytest.fixture
def gm(group):
    Browser(group.anna).submit("party/zones/new", {"value.name": "Mira", "value.stamina": "12"})
    return Browser(group.gm)


def mira_arrives_in_round_2(group, gm):
    ident = prepare(group)
    group.gm.answer("remove_figure", "Mira")
    gm.submit("pick", {"item": Entry.objects.get().ident, "value.arrives": "2"})
    return ident


def test_harm_in_the_step_that_she_arrives_in_counts_and_can_be_undone(group, gm):
    mira_arrives_in_round_2(group, gm)
    group.gm.answer("edit_figure", "Rat", stamina=900, skill=6, damage="3d6")
    group.gm.answer("begin")
    group.gm.answer("play_on", until="end")
    assert stamina_in_party() == 0
    group.gm.undo()
    assert stamina_in_party() == 12


@pytest.mark.slow
def test_a_forecast_takes_her_as_she_is_now_and_counts_her_falls(group, gm):
    ident = mira_arrives_in_round_2(group, gm)
    begin(group)
    group.gm.answer("set_health", "Mira", stamina=1)
    fight = forecast_of(gm, ident)
    assert fight.reserves[0].blueprint.health["stamina"] == 1
    assert list(forecast.heroes(fight).values()) == ["Mira"]


def test_undoing_a_return_leaves_a_new_member_in_the_party(group):
    prepare(group)
    for name in ("Fighter", "Ranger"):
        group.gm.answer("add_figures", name=name, player=True)
    group.gm.answer("begin")
    group.gm.answer("absent_figure", "Ranger", mode="sits_out")
    group.gm.answer("reserve")
    group.gm.undo()
    assert "Ranger" in party()


def test_a_rest_reaches_one_who_sat_out(group, gm):
    begin(group)
    group.gm.answer("set_health", "Mira", stamina=2)
    group.gm.answer("absent_figure", "Mira", mode="sits_out")
    group.gm.answer("end_fight")
    group.gm.answer("rest")
    assert stamina_in_party() == 12


@pytest.mark.slow
@pytest.mark.parametrize("when", [prepare, begin])
def test_she_is_still_the_member_after_her_encounter_comes_home(group, gm, when):
    ident = when(group)
    group.gm.answer("absent_figure", "Mira", mode="sits_out")
    import_encounter(group.gm, gm.read(f"encounters/{ident}/export"))
    group.gm.answer("reserve")
    group.gm.answer("adjust", figures=[group.gm.figure("Mira")["id"]], amount="5")
    assert stamina_in_party() == 7


def test_one_who_joins_the_party_while_he_sits_out_is_not_doubled(group, gm):
    prepare(group)
    group.gm.answer("add_figures", name="Tom", player=True)
    group.gm.answer("absent_figure", "Tom", mode="sits_out")
    Browser(group.ben).submit("party/zones/new", {"value.name": "Tom"})
    group.gm.answer("reserve")
    assert names(group) == ["Mira", "Rat", "Tom"]


def test_a_deleted_member_no_longer_waits_in_a_prepared_encounter(group, gm):
    mira_arrives_in_round_2(group, gm)
    gm.delete_figure("zones", Entry.objects.get().ident)
    assert "reserve" not in [prompt["kind"] for prompt in group.gm.encounter()["prompts"]]
