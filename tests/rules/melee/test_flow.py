"""A player is asked when there is something to decide (T6, M32, M33)."""

from collections import Counter

import pytest
from msgspec import structs

from rules.melee.options import PRESETS
from rules.melee.ruleset import MELEE
from rules.testing.table import ANNA, BEN, Table
from tests.rules.melee.field import HIT, MISS, Field, example_of_the_source, pair

FIGHTS = 20


def has_a_choice(prompt):
    fields = [one for one in prompt.form if hasattr(one, "offered") and not one.conditional]
    return any(len(field.offered()) > 1 for field in fields)


def taps_of_a_fight(seed, *, app_rolls):
    """Each question to a player, and whether it had a choice. The switch is a tap too."""
    table = Table(MELEE, "five-orcs", seed=seed)
    taps = Counter()
    while table.fight.phase != "finished":
        prompt = table.required()[0]
        switches = table.prompts("roll_for_me", seat=prompt.seat) if app_rolls else []
        if switches and prompt.is_only_a_roll:
            table.send(switches[0])
            taps[prompt.seat, True] += 1
        else:
            taps[prompt.seat, has_a_choice(prompt)] += 1
            table.send(prompt)
    return taps


@pytest.mark.slow
def test_who_lets_the_app_roll_taps_half_as_often_and_never_without_a_choice():
    by_hand = sum((taps_of_a_fight(seed, app_rolls=False) for seed in range(FIGHTS)), Counter())
    spared = sum((taps_of_a_fight(seed, app_rolls=True) for seed in range(FIGHTS)), Counter())
    for seat in ANNA, BEN:
        assert spared[seat, False] == 0 < by_hand[seat, False]
        assert 2 * spared[seat, True] <= by_hand[seat, True] + by_hand[seat, False]


def test_the_switch_makes_the_open_roll_and_holds_until_it_is_taken_back():
    field = Field(2).begin()
    field.answer("roll_for_me")
    assert field.asked("formation") == [1, 2]
    field.type("formation", {1: 0, 2: 0})
    field.type("blows", {1: 9000, 2: MISS})
    assert (field.waiting(), field.condition("Trantor")) == (["blows"], 4600)
    field.answer("roll_myself")
    field.type("blows", {1: HIT})
    assert field.waiting() == ["parry"]


def test_by_the_book_every_die_is_still_typed():
    field = Field(2, **PRESETS["by_the_book"].options)
    field.reseat([structs.replace(seat, app_rolls=seat.id == ANNA) for seat in field.fight.seats])
    field.begin("Heroes")
    assert field.asked("formation") == ["Trantor", 1, 2]
    field.one_group("Trantor")
    assert not field.prompts("roll_for_me") + field.prompts("roll_myself")
    assert "keep_on" not in [one.name for one in field.prompt("attack").form]
    assert field.dice_rolled == 0


def keep_striking(field, target=2):
    field.answer("attack", "Trantor", action=field.blow_at(target), attack=HIT, keep_on=True)


def targets_struck(field):
    return [line.split()[4][:-1] for line in field.log() if line.startswith("Trantor strikes at")]


def test_an_attacker_keeps_striking_his_target_until_it_falls():
    field = Field(3, orc={"condition": 1900}).begin("Heroes").one_group("Trantor")
    keep_striking(field)
    for _ in range(3):
        assert field.waiting() == ["parry"]
        field.type("parry", {"Trantor": 0})
    assert (field.waiting(), targets_struck(field)) == (["attack"], ["2", "2", "2"])


def test_he_is_asked_again_with_a_new_series():
    field = Field(1, hero={"stamina": 200}, orc={"condition": 9000}).begin("Heroes")
    keep_striking(field, "Orc")
    for _ in range(2):
        field.type("parry", {"Trantor": 0})
    field.answer("attack", "Orc", attack=MISS)
    assert [(one.kind, one.seat) for one in field.required()] == [("attack", ANNA)]


@pytest.mark.parametrize(
    "change",
    [
        lambda field: field.answer("adjust", figures=field.ids("Trantor"), amount="1"),
        lambda field: field.answer("add_condition", 1, stops=True),
        lambda field: field.answer("attack", "Gloron", action="back_to_back"),
        lambda field: field.answer("stop_striking"),
        lambda field: field.fell("Gloron"),
    ],
    ids=["hurt", "a foe is stopped", "called", "taken back", "an ally falls"],
)
def test_he_is_asked_again_when_something_changes(change):
    field = pair().one_group("Trantor", "Gloron")
    keep_striking(field)
    change(field)
    field.type("parry", {"Trantor": HIT})
    field.play_defaults(until=lambda: field.prompts("attack", "Trantor"), limit=9)
    assert targets_struck(field) == ["2"]


def test_one_of_many_keeps_striking_too():
    field = Field(1, heroes=("Trantor", "Gloron"), orc={"condition": 9000}).begin()
    field.one_group("Orc")
    field.answer("blows", "Trantor", keep_on=True)
    field.answer("blows", "Gloron")
    field.type("parry", {"Trantor": 0, "Gloron": 0})
    assert field.asked("blows") == ["Gloron"]


def test_a_defender_is_offered_the_order_and_standing_fast_below_his_question():
    field = example_of_the_source()
    field.type("blows", dict.fromkeys((1, 2, 3, 4), HIT))

    def below():
        return [one.kind for one in field.prompts(seat=ANNA) if one.place == "question"]

    assert below() == ["parry_order", "stand_fast"]
    field.answer("stand_fast")
    assert below() == ["parry_order", "give_ground"]
    assert field.fight.state.standing_fast == field.ids("Trantor")


def test_a_defender_can_drink_in_place_of_his_parries():
    field = Field(2).begin().one_group("Trantor")
    field.answer("add_ability", "Trantor", name="Potion", targets="self", health="+1000", uses=1)
    field.answer("adjust", figures=field.ids("Trantor"), amount="2000")
    field.type("blows", {1: HIT, 2: MISS})
    assert field.offered("parry", "Trantor", "action") == ["parry", "ability:0"]
    assert "every blow lands" in str(field.prompt("parry").notes()[-1])
    field.answer("parry", action="ability:0")
    assert (field.condition("Trantor"), field.fight.clock) == (3000 + 1000 - 400, 2)
    field.type("blows", {1: HIT})
    assert field.asked("parry") == [1]


@pytest.mark.parametrize(("harm", "is_asked"), [("1", False), ("3000", True)])
def test_the_app_does_not_parry_for_one_who_had_better_drink(harm, is_asked):
    field = Field(2).begin().one_group("Trantor")
    field.answer("add_ability", "Trantor", name="Potion", targets="self", health="+1000", uses=1)
    field.answer("adjust", figures=field.ids("Trantor"), amount=harm)
    field.answer("roll_for_me")
    field.type("blows", {1: HIT, 2: MISS})
    assert ("parry" in field.waiting()) == is_asked
