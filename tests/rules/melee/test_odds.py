"""Each exact chance equals a count of all throws, played through the rules themselves."""

from fractions import Fraction
from itertools import permutations, product

import pytest

from rules.basics.figures import Viewer
from rules.engine.views.voice import Voice
from rules.melee.display import chances as odds
from rules.melee.parry import needed_parries
from rules.testing.table import ANNA
from tests.rules.melee.field import MISS, Field

DICE = "2d3*300"
THROWS = [{"faces": list(faces)} for faces in product((1, 2, 3), repeat=2)]
VIEWER = Viewer(ANNA)


def share(field, rolls, happens):
    """Of all throws of so many rolls, each played from the fight as it stands."""
    start, count = field.fight, 0
    for throws in product(THROWS, repeat=rolls):
        count += happens(*throws)
        field.fight = start
    return Fraction(count, len(THROWS) ** rolls)


def test_the_chances_that_a_blow_is_on_target_and_that_it_lands():
    field = Field(1, dice=DICE, hero={"attack": 600}, orc={"parry": 700}).begin("Heroes")
    field.answer("stance", 1, standing_fast=True)

    def on_target(attack):
        field.answer("attack", attack=attack)
        return bool(field.prompts("parry"))

    def lands(attack, parry):
        if on_target(attack):
            field.answer("parry", **{field.id("Trantor"): parry})
        return field.condition(1) < 1000

    hero, orc = field.figure("Trantor"), field.figure(1)
    assert 0 < odds.on_target(field.fight, hero).value == share(field, 1, on_target) < 1
    assert 0 < odds.lands(field.fight, VIEWER, hero, orc).value == share(field, 2, lands) < 1


def test_the_chance_that_a_parry_holds():
    field = Field(2, dice=DICE).begin().form("Trantor", 100, 600, 500)
    field.type("blows", {1: 1300, 2: 1400})

    def holds(parry):
        field.answer("parry", **{field.id(1): {"total": 1300}, field.id(2): parry})
        return field.condition("Trantor") == 5000

    chance = odds.parry_holds(field.fight, VIEWER, field.engagement("Trantor").blows[1])
    assert 0 < chance.value == share(field, 1, holds) < 1
    hint = field.field("parry", "Trantor", field.id(2)).help
    assert Voice(VIEWER)(hint) == f"1400 + 1300, holds {chance}"


def test_the_chances_of_one_two_and_more_groups():
    field = Field(3, dice=DICE, hero={"formation": 1200}).begin()
    field.answer("steer_figure", 3)
    field.type("formation", {1: 2200, 2: 600})

    def makes(count):
        def happens(hero, orc):
            field.answer("formation", "Trantor", **{field.id("Trantor"): hero})
            field.answer("formation", 3, **{field.id(3): orc})
            return len(field.groups()) == count

        return share(field, 2, happens)

    chances = odds.group_counts(field.fight, VIEWER, field.engagement("Trantor"))
    assert [one.value for one in chances] == [makes(1), makes(2), makes(3)]
    assert not chances[0].sampled
    assert 0 < chances[1].value < 1


def test_many_open_rolls_are_sampled_and_marked_so():
    field = Field(hero={"formation": 3000}).begin()
    chances = odds.group_counts(field.fight, VIEWER, field.engagement("Trantor"))
    assert sum(one.value for one in chances) == 1
    assert str(chances[1]).endswith("±2")


def test_the_chance_of_a_position_check():
    field = Field(2, dice=DICE).begin("Heroes", wall=True).form("Trantor", 9000, 1700, 100)
    field.answer("attack", action="wall")

    def passes(check):
        field.answer("position_check", **{field.id("Trantor"): check})
        return bool(field.positions())

    (note,) = field.prompt("position_check").notes()
    assert note.facts["chance"].value == share(field, 1, passes) == Fraction(1, 3)


@pytest.mark.parametrize("attacks", [(1500, 300, 900), (200, 2000, 500), (900, 800, 100)])
def test_the_safest_order_lets_the_fewest_blows_through(attacks):
    field = Field(0, dice=DICE, hero={"parry": 2500})
    for attack in attacks:
        field.add("Orc", "Foes", sheet={"attack": attack, "force_share": 0})
    field.begin().type("formation", {"Trantor": MISS, 1: 700, 2: 600, 3: 500})
    totals = [300 * sum(throw["faces"]) for throw in THROWS]

    def through(order):
        count = 0
        for dice in product(totals, repeat=3):
            rolled = [attacks[int(group) - 1] + die for group, die in zip(order, dice, strict=True)]
            needed = needed_parries([[one if one >= 1200 else None] for one in rolled])
            count += sum(2500 + die < need for (need,) in needed if need for die in totals)
        return count

    counts = [through(order) for order in permutations("123")]
    assert through(field.field("parry_order", "Trantor", "order").default) == min(counts)
    assert min(counts) < max(counts)


@pytest.mark.parametrize(
    ("options", "shown"), [({}, True), ({"odds": False}, False), ({"foe_values": "words"}, False)]
)
def test_a_chance_that_rests_on_a_foes_values_is_shown_only_if_he_is_known(options, shown):
    field = Field(1, **options).begin("Heroes")
    choice = field.field("attack", "Trantor", "action").offered()[0]
    assert (choice.detail is not None) == shown
