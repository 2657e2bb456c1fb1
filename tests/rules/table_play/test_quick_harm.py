"""Harming and healing several figures by one amount."""

import pytest

from rules.basics.text import Refusal
from rules.testing.table import ANNA
from tests.rules.table_play.fights import HEALTH, Skirmish, each_game, each_ruleset
from tests.rules.zones.scene import Scene


@each_ruleset
@pytest.mark.parametrize("amount", ["7", "-7", "\u2212 7", "-2d6", "2W6", "-1d6+4"])
def test_an_amount_harms_everyone_alike_and_half_is_rounded_down(key, amount):
    fight = Skirmish(key).begin()
    fight.faces = [3, 4]
    picked = fight.ids("Orc 1", "Orc 2")
    fight.answer("adjust", figures=picked, halved=picked[1:], amount=amount)
    lost = [fight.full - fight.health(f"Orc {number}") for number in (1, 2, 3)]
    assert lost == [7, 3, 0]
    assert fight.told(f"Orc 1 takes 7 damage ({fight.full} → {fight.full - 7})", ANNA)


@each_ruleset
@pytest.mark.parametrize("phase", ["setup", "running", "finished"])
def test_healing_works_in_any_phase_and_stops_at_the_maximum(key, phase):
    fight = Skirmish(key)
    if phase != "setup":
        fight.begin()
    if phase == "finished":
        fight.answer("end_fight")
    ada = fight.ids("Ada")
    fight.answer("adjust", figures=ada, amount="6")
    fight.answer("adjust", figures=ada, amount="+2")
    assert fight.health("Ada") == fight.full - 4
    fight.answer("adjust", figures=ada, amount="+999")
    assert fight.health("Ada") == fight.full


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"amount": "3"}, "figures"),
        ({"figures": ["Ada"]}, "amount"),
        ({"figures": ["Ada"], "amount": "0"}, "amount"),
        ({"figures": ["Ada"], "amount": "lots"}, "amount"),
        ({"figures": ["Ada"], "amount": "--3"}, "amount"),
        ({"figures": ["Ada"], "halved": ["Bo"], "amount": "1d6"}, "halved"),
    ],
)
def test_a_refusal_names_its_field_and_rolls_nothing(values, field):
    fight = Skirmish("zones")
    sent = {name: fight.ids(*one) if isinstance(one, list) else one for name, one in values.items()}
    with pytest.raises(Refusal) as refusal:
        fight.answer("adjust", **sent)
    assert (refusal.value.field, fight.dice_rolled) == (field, 0)


def test_a_low_roll_does_not_turn_harm_into_healing():
    fight = Skirmish("zones")
    fight.answer("adjust", figures=fight.ids("Ada"), amount="5")
    fight.answer("adjust", figures=fight.ids("Ada"), amount="-1d4-9")
    assert fight.health("Ada") == fight.full - 5


def test_in_zones_it_ignores_armour_and_calls_for_death_dice_and_morale():
    scene = Scene(ada={"armour": 4}, morale_rolls="ask", auto_rolls=False)
    scene.foe(count=3, stamina=3, minor=True).begin()
    scene.answer("adjust", figures=[scene.id("Ada"), scene.id("Orc 1")], amount="20")
    assert scene.waiting() == ["death_roll"]
    assert scene.log()[-2:] == ["Orc 1 takes 20 damage (3 → 0).", "Orc 1 is beaten."]
    scene.answer("death_roll", roll={"total": 1})
    scene.idle()
    assert "morale_roll" in scene.waiting()


@pytest.mark.parametrize(
    ("fate", "after"),
    [("unconscious", (5, "standing")), ("dying", (5, "dying")), ("dead", (0, "dead"))],
)
def test_in_zones_healing_wakes_but_does_not_raise(fate, after):
    scene = Scene().foe().begin()
    scene.answer("set_health", "Bo", stamina=0, fate=fate)
    scene.answer("adjust", figures=[scene.id("Bo")], amount="+5")
    assert (scene.health("Bo").stamina, scene.health("Bo").fate) == after


def test_players_learn_no_numbers_of_a_foe_whose_values_are_secret():
    fight = Skirmish("melee", foe_values="none").begin()
    fight.answer("adjust", figures=fight.ids("Orc 1"), amount="700")
    assert fight.told("Orc 1", ANNA)[-1] == "Orc 1 is harmed."


def test_a_player_adjusts_only_their_own_figure_and_only_if_the_gm_allows_it():
    fight = Skirmish("zones").begin()
    assert not fight.prompts("adjust", seat=ANNA)
    fight.answer("settings", self_harm=True)
    own = fight.prompt("adjust", seat=ANNA)
    with pytest.raises(Refusal):
        fight.send(own, {"figures": fight.ids("Bo"), "amount": "3"})
    fight.send(own, {"amount": "3"})
    assert fight.health("Ada") == fight.full - 3


@each_game
def test_healing_also_heals_harm_that_a_lowered_maximum_had_no_room_for(key):
    fight = Skirmish(key)
    fight.answer("set_health", "Ada", **{HEALTH[key]: 2})
    fight.answer("edit_figure", "Ada", **{HEALTH[key]: 10})
    fight.answer("adjust", figures=fight.ids("Ada"), amount="+99")
    fight.answer("edit_figure", "Ada", **{HEALTH[key]: 11})
    assert fight.health("Ada") == 11
