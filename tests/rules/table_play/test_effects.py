"""Conditions that change rolls, chances and health."""

import pytest

from rules.basics.chance import Chance
from rules.basics.text import Refusal, Text
from rules.engine import play
from rules.engine.danger import forecast
from rules.testing.table import ANNA, BEN
from tests.rules.enumeration import outcomes
from tests.rules.melee.field import Field
from tests.rules.table_play.fights import Skirmish, each_ruleset
from tests.rules.zones.scene import Scene


def affect(table, label, modifies, amount, **values):
    values.setdefault("text", "charmed")
    table.answer("add_condition", label, modifies=modifies, amount=amount, **values)


def chances_in(fact):
    if isinstance(fact, Chance):
        return [fact.value]
    parts = (
        fact.facts.values() if isinstance(fact, Text) else fact if isinstance(fact, list) else ()
    )
    return [chance for part in parts for chance in chances_in(part)]


def enumerated(play_with):
    """The chance that `play_with(die)` is true."""
    return outcomes(lambda die: bool(play_with(die)))[True]


def answered(table, fight, prompt, values, die):
    return play.apply(table.rules, fight, play.Answer(prompt.key, "gm", values), die).fight


EFFECTS = [
    [("hero", "attack", "+{2}")],
    [("hero", "attack", "-{d}"), ("hero", "checks", "+{2}"), ("foe", "defence", "+{2}")],
    [("hero", "checks", "+{d}"), ("foe", "defence", "-{d}"), ("foe", "checks", "-{2}")],
    [("hero", "attack", "+{2}*9")],
]


def affect_all(table, effects, labels, amounts):
    for who, modifies, amount in effects:
        for placeholder, value in amounts.items():
            amount = amount.replace(placeholder, value)
        affect(table, labels[who], modifies, amount)


@pytest.mark.parametrize("effects", EFFECTS)
def test_the_chance_to_hit_in_zones_is_that_of_the_real_rule(effects):
    scene = Scene().foe(armour=2).begin()
    affect_all(scene, effects, {"hero": "Ada", "foe": "Orc"}, {"{2}": "2", "{d}": "1d3"})
    prompt, orc = scene.prompt("action", "Ada"), scene.id("Orc")
    attack = prompt.form[0].offered()[0]

    def hits(die):
        values = {"action": attack.value, "damage": {"total": 1}}
        return answered(scene, scene.fight, prompt, values, die).figures[orc].hits_taken

    assert chances_in(attack.detail) == [enumerated(hits)]


@pytest.mark.parametrize("effects", EFFECTS)
def test_the_chance_to_hit_in_a_melee_is_that_of_the_real_rule(effects):
    field = Field(1, dice="1d4*300", hit_threshold=1600, orc={"parry": 1100}).begin("Heroes")
    affect_all(field, effects, {"hero": "Trantor", "foe": 1}, {"{2}": "200", "{d}": "1d2*150"})
    prompt, orc = field.prompt("attack", "Trantor"), field.id(1)

    def strike(die):
        fight = answered(field, field.fight, prompt, {}, die)
        parries = [one for one in play.required(field.rules, fight) if one.kind == "parry"]
        return fight, parries

    def lands(die):
        fight, parries = strike(die)
        return parries and answered(field, fight, parries[0], {}, die).figures[orc].hits_taken

    assert chances_in(prompt.form[0].offered()[0].detail) == [enumerated(lands)]
    roll = next(one for one in prompt.form if one.name == "attack")
    assert chances_in(roll.help) == [enumerated(lambda die: strike(die)[1])]


@pytest.mark.parametrize("amount", ["+300", "-1d2*300"])
def test_the_chances_of_groups_and_parries_are_those_of_the_real_rule(amount):
    field = Field(2, dice="1d3*300", hero={"formation": 700, "parry": 900}).begin()
    affect(field, "Trantor", "checks", amount)
    affect(field, 1, "checks", "+1d2*100")

    def one_group(die):
        fight = field.fight
        for prompt in field.prompts("formation"):
            fight = answered(field, fight, prompt, {}, die)
        return len(fight.state.engagements[0].groups) == 1

    shown = chances_in(field.prompt("formation", "Trantor").notes()[0])
    assert shown[0] == enumerated(one_group)

    field.one_group("Trantor").type("blows", {1: 100, 2: 1300})
    parry, hero = field.prompt("parry", "Trantor"), field.id("Trantor")

    def holds(die):
        return not answered(field, field.fight, parry, {}, die).figures[hero].hits_taken

    assert chances_in(parry.form[0].help) == [enumerated(holds)]


@pytest.mark.parametrize("amount", ["+2", "-1d4"])
def test_the_chances_of_other_checks_are_those_of_the_real_rule(amount):
    scene = Scene().foe().begin()
    affect(scene, "Bo", "checks", amount)
    scene.answer("add_ability", "Ada", name="Hex", affects="allies", check="avoids", health="1")
    scene.act("Ada", "ability:0", ability_0_aim=scene.id("Bo"))
    prompt, bo = scene.prompt("ability_check", "Bo"), scene.id("Bo")

    def resists(die):
        return not answered(scene, scene.fight, prompt, {}, die).figures[bo].hits_taken

    assert chances_in(prompt.form[0].help) == [enumerated(resists)]


def test_effects_stack_and_show_in_the_working():
    scene = Scene().foe().begin()
    affect(scene, "Ada", "attack", "+2", text="blessed")
    affect(scene, "Ada", "damage", "1d4", text="flaming")
    affect(scene, "Orc", "defence", "+1", text="shielded")
    scene.faces = [3]
    scene.act("Ada", "attack", "Orc", roll={"total": 7}, damage={"total": 2})
    (line,) = scene.told("Ada hits", BEN)
    assert "7 (typed) + 2 blessed − 1 shielded = 8" in line
    assert "2 (typed) + 3 flaming (1d4)" in line
    assert scene.health("Orc").stamina == 15
    assert "blessed (+2 on attacks)" in scene.marks("Ada", BEN)


def test_in_a_melee_a_typed_result_gets_its_effect_added():
    field = Field(1).begin("Heroes")
    affect(field, "Trantor", "attack", "+300", text="blessed")
    affect(field, "Trantor", "damage", "+50", text="flaming")
    field.strike("Trantor", 1, total=1000, parry=1299)
    assert field.condition(1) == 1000 - 700
    assert "1000 (typed) + 300 blessed = 1300" in "".join(field.log(ANNA))


def test_a_secret_effect_counts_but_players_read_sums_without_it():
    field = Field(2).begin().one_group("Trantor")
    affect(field, 1, "attack", "+250", text="possessed", secret=True)
    field.type("blows", {1: 1300, 2: 100})
    assert field.prompt("parry", "Trantor").form[0].label.facts["needed"] == 1300
    field.type("parry", {1: 1500})
    assert field.figure("Trantor").hits_taken == 1
    assert "secret: possessed (+250 on attacks)" in field.view()["figures"][1]["marks"]
    for hidden in ("possessed", "250", "1550"):
        assert hidden in "".join(field.log())
        assert hidden not in str([field.log(ANNA), field.view(ANNA)])


@each_ruleset
def test_health_changes_at_the_end_of_each_round_for_as_long_as_it_lasts(key):
    fight = Skirmish(key).begin()
    affect(fight, "Orc 3", "health", "-1", text="bleeding", duration=2)
    fight.until_clock(4)
    assert len(fight.told("[bleeding: 1]")) == 2
    assert fight.conditions("Orc 3") == []


def test_one_who_bleeds_out_in_zones_does_not_act_in_the_next_round():
    scene = Scene().foe(count=2, stamina=1, minor=True).begin()
    affect(scene, "Orc 1", "health", "-1")
    scene.idle()
    assert scene.stance("Orc 1").out


@pytest.mark.parametrize(
    ("modifies", "amount"), [("attack", ""), ("health", "1d6"), ("damage", "x")]
)
def test_an_effect_needs_an_amount_and_health_a_sign(modifies, amount):
    with pytest.raises(Refusal) as refusal:
        affect(Skirmish("zones"), "Ada", modifies, amount)
    assert refusal.value.field == "amount"


def test_several_figures_get_it_at_once_and_it_is_offered_again():
    fight = Skirmish("zones")
    affect(fight, "Ada", "attack", "2", also=fight.ids("Bo"), duration=3)
    fight.answer("add_condition", "Orc 1", recent="0", whole_side=True)
    conditions = {figure.conditions for figure in fight.fight.figures.values()}
    assert [(one.amount, one.remaining) for (one,) in conditions] == [("+2", 3)]


@pytest.mark.parametrize(("key", "amount"), [("melee", "+3000"), ("zones", "+30")])
def test_the_forecast_honours_an_effect(key, amount):
    def winner(side):
        fight = Skirmish(key, orcs=2)
        affect(fight, side, "damage", amount, whole_side=True)
        return forecast.play_out(fight.rules, fight.fight, fight.die).winner

    assert (winner("Ada"), winner("Orc 1")) == ("Heroes", "Foes")


def test_secret_damage_cannot_be_read_off_a_foe_whose_values_are_secret():
    scene = Scene(foe_values="none").foe().begin()
    affect(scene, "Ada", "damage", "+5", secret=True)
    scene.act("Ada", "attack", "Orc", roll={"total": 12}, damage={"total": 3})
    assert scene.health("Orc").stamina == 12
    assert scene.told("hits", ANNA) == ["Ada hits Orc: 3 damage."]
