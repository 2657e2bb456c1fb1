"""The odds of a whole evening."""

import re

import pytest

from combat.auth import actors
from combat.forecast import jobs
from combat.forecast.series import die_for
from combat.rendering import evening_odds
from combat.selectors import tables
from combat.selectors.party import load_party
from combat.services import steps
from rules.engine.danger import evening
from rules.engine.storage import formats
from rules.engine.tools.party import Party
from rules.registry import RULESETS
from tests.web.browser import Browser
from tests.web.forecasts import settled

pytestmark = pytest.mark.usefixtures("short_forecasts")

GAMES = {
    "zones": ({"value.stamina": 14, "value.skill": 2}, ("3 goblin", "2 orc", "ogre"), "short"),
    "melee": ({"value.attack": 1300, "value.parry": 1100}, ("2 orc", "3 orc", "4 orc"), "breather"),
}
POTION = {"name": "Potion", "targets": "self", "health": "+4", "uses": 1, "per": "rest"}


def plan_an_evening(group, key):
    """Three fights, with a rest before the last."""
    sheet, foes, rest = GAMES[key]
    gm = Browser(group.gm)
    for name, player in (("Mira", group.anna), ("Odo", group.ben)):
        gm.submit(f"party/{key}/new", {"value.name": name, "value.seat": player.seat, **sheet})
    gm.set_up(key, name="Old")
    # Else the table answers the GM's questions first, and the same dice go to other rolls.
    group.gm.answer("settings", auto_rolls=False)
    group.gm.answer("add_ability", "Mira", **POTION)
    gm.submit("encounters/pause")
    idents = [gm.prepare(key, f"Fight {number}") for number in (1, 2, 3)]
    for ident, search in zip(idents, foes, strict=True):
        gm.submit(f"encounters/{ident}/add", {"q": search})
    gm.submit(f"encounters/{idents[2]}/rest", {"rest": rest})
    return gm, idents


def table_of(group):
    return tables.for_actor(actors.with_key(group.gm.key))


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("number", range(3))
def test_a_forecast_evening_is_the_one_that_the_table_plays_with_its_dice(
    group, key, number, monkeypatch
):
    rules = RULESETS[key]
    gm, idents = plan_an_evening(group, key)
    job = evening_odds.job_for(evening_odds.plan_of(table_of(group), key))
    legs = [evening.Leg(formats.load(rules, fight), *more) for fight, *more in job.legs]
    stops = list(evening.play_out(rules, Party(job.members), legs, die_for(jobs.SEED, number)))
    assert len(legs) == 3
    assert len(stops) > 1
    assert stops[1].after != stops[0].before

    monkeypatch.setattr(steps, "system_die", die_for(jobs.SEED, number))
    for ident, stop in zip(idents, stops, strict=False):
        gm.submit(f"encounters/{ident}/begin")
        group.gm.play_defaults()
        assert (group.gm.fight()["winner"] == "Heroes") == stop.is_won
        assert load_party(table_of(group).rows.table, rules).members == stop.after.members


def test_the_page_says_how_far_the_party_gets_and_follows_the_plan(group):
    gm, idents = plan_an_evening(group, "zones")
    gm.submit(f"encounters/{idents[1]}/add", {"q": "9 ogre"})
    text = settled(gm, "evening")
    assert "30 simulated evenings, ±" in text
    assert "gets through in 0%. Most often, the evening ends here: Fight 2." in text
    assert re.search(r"3 · Fight 2 (9\d|100)% – 4 · Fight 3 0% –", text), text[-900:]
    gm.submit(f"encounters/{idents[1]}/delete")
    assert "gets through" not in gm.read("evening")
    assert "gets through in 0%" not in settled(gm, "evening")


def test_a_running_fight_comes_first_as_it_stands_and_an_example_does_not_count(group):
    gm, idents = plan_an_evening(group, "zones")
    gm.submit("encounters", {"start": "zones/high-priest"})
    gm.submit(f"encounters/{idents[2]}/begin")
    plan = evening_odds.plan_of(table_of(group), "zones")
    assert [one.encounter.ident for one in plan] == [idents[2], *idents[:2]]
    assert "▸ · Fight 3" in settled(gm, "evening")


def test_a_single_fight_is_no_evening(group):
    gm, idents = plan_an_evening(group, "zones")
    for ident in idents[1:]:
        gm.submit(f"encounters/{ident}/delete")
    assert "The whole evening" not in gm.read("evening")
