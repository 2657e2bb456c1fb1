"""Each chance that is shown, against every throw of the dice played through the rule itself."""

import copy
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.basics.chance import Chance
from rules.basics.figures import GM
from rules.basics.text import Text
from rules.testing.table import ANNA
from tests.rules.zones.scene import Scene

WAYS = Counter(map(sum, product(range(1, 7), repeat=2)))


def chances(fact):
    """The exact values inside a text."""
    if isinstance(fact, Chance):
        return [fact.value]
    parts = fact.facts.values() if isinstance(fact, Text) else fact if type(fact) is list else ()
    return [value for part in parts for value in chances(part)]


def on_choice(prompt, value):
    return chances(next(one.detail for one in prompt.fields()[0].choices() if one.value == value))


def branch(scene):
    twin = copy.copy(scene)
    twin.events = []
    return twin


def share(scene, prompt, values, kinds, dice=2):
    """In how many of all throws the answer leads to one of these events."""
    good = 0
    for total, ways in Counter(map(sum, product(range(1, 7), repeat=dice))).items():
        twin = branch(scene)
        twin.send(prompt, values | {"roll": total})
        good += ways * any(kind.removeprefix("zones.") in kinds for kind in twin.kinds())
    return Fraction(good, 6**dice)


@pytest.mark.parametrize(
    ("ada", "orc", "marks"),
    [
        ({}, {}, {}),
        ({"skill": 2}, {"armour": 3}, {"parrying": True}),
        ({"range": 2}, {"armour": 1}, {"cover": "partial", "unaware": True}),
        ({"skill": 12}, {}, {}),
        ({}, {"armour": 12}, {"invisible": True}),
    ],
)
def test_the_chance_to_hit_is_exact(ada, orc, marks):
    scene = Scene(ada=ada).foe(**orc).begin()
    scene.mark("Orc", **marks)
    scene.mark("Ada", staggered=True)
    prompt, value = scene.prompt("action"), scene.value("attack", "Orc")
    expected = share(scene, prompt, {"action": value}, {"hits", "backstabs"})
    assert on_choice(prompt, value) == [expected]


@pytest.mark.parametrize(
    ("action", "aim", "kinds"),
    [
        ("move", "Hall", {"gets_through", "stumbles"}),
        ("hem_in", "Orc", {"hems"}),
        ("strangle", "Orc", {"seizes", "strangles"}),
        ("heart_stab", "Orc", {"stabs_for"}),
        ("tend", "Page", {"saves"}),
        ("rally", None, {"rally.stands"}),
    ],
)
def test_the_chance_of_every_other_check_is_exact(action, aim, kinds):
    scene = Scene(ada={"piercing": True, "skill": 1}).foe(armour=2)
    scene.foe("Page", side="Heroes").foe("Squire", side="Heroes")
    scene.answer("set_border", start=scene.zone("Yard"), end=scene.zone("Hall"), check=True)
    scene.answer("set_health", "Ada", wounds=1)
    scene.answer("set_health", "Page", fate="dying")
    scene.begin().mark("Bo", holds=scene.id("Orc"))
    scene.mark("Squire", broken=True)
    prompt, value = scene.prompt("action"), scene.value(action, aim)
    assert on_choice(prompt, value) == [share(scene, prompt, {"action": value}, kinds)]


@pytest.mark.parametrize("answer", ["strike", "check"])
def test_the_chance_of_a_pre_empt_is_exact(answer):
    scene = Scene(ada={"range": 2}).foe(at="Hall", armour=1).begin(GM)
    scene.mark("Orc", cover="partial")
    scene.mark("Ada", holds_delay=True)
    scene.act("Orc", "move", "Yard")
    prompt = scene.prompt("preempt")
    assert on_choice(prompt, answer) == [share(scene, prompt, {"answer": answer}, {"cancelled"})]


@pytest.mark.parametrize("morale", [2, 7, 11, 12])
def test_the_chance_that_morale_fails_is_exact(morale):
    scene = Scene(morale_rolls="ask").foe(morale=morale).begin()
    scene.answer("call_morale", figures=[scene.id("Orc")])
    prompt = scene.prompt("morale_roll")
    assert chances(prompt.notes()) == [share(scene, prompt, {}, {"morale.breaks"})]


def test_the_chance_to_resist_poison_is_exact():
    scene = Scene(ada={"save": 2}).foe().begin()
    scene.answer("deal_harm", figures=[scene.id("Ada")], harm="poison")
    prompt = scene.prompt("poison_check")
    assert chances(prompt.notes()) == [share(scene, prompt, {}, {"poison.resists"})]


def test_the_chance_to_escape_is_exact():
    scene = Scene().foe(speed=1).begin()
    for name in ("Ada", "Bo"):
        scene.act(name, "flee")
    scene.idle()
    scene.answer("pursuit", pursuit="pursue")
    prompt = scene.prompt("escape_check")
    assert chances(prompt.notes()) == [share(scene, prompt, {}, {"escape.away", "escape.drops"})]


@pytest.mark.parametrize("pool", [1, 3, 4])
def test_the_chances_that_a_death_roll_fells_and_kills_are_exact(pool):
    scene = Scene().foe().begin()
    scene.answer("set_health", "Ada", stamina=0, death_dice=pool - 1)
    scene.answer("adjust", figures=[scene.id("Ada")], amount="1")
    prompt = scene.prompt("death_roll")
    felling = {"death.maimed", "death.dying", "death.dead"}
    expected = [share(scene, prompt, {}, kinds, pool) for kinds in (felling, {"death.dead"})]
    assert chances(prompt.notes()) == expected


def group_count(scene):
    return min(len(scene.view()["board"]["presses"][0]["groups"]), 3)


def pressed(count):
    scene = Scene(outnumbered=True, auto_rolls=False, ada={"skill": 1}).foe(count=count, skill=-1)
    scene.begin(GM)
    for name in ("Orc 1", "Orc 2"):
        scene.act(name, "attack", "Ada", roll=2)
    return scene


@pytest.mark.slow
def test_the_chances_of_the_first_groups_are_exact():
    scene, counts = pressed(2), Counter()
    for own in WAYS:
        rolled = branch(scene)
        rolled.answer("formation", "Ada", roll=own)
        prompt = rolled.prompt("formation")
        for first, second in product(WAYS, WAYS):
            twin = branch(rolled)
            twin.send(prompt, {"roll": first, "roll_2": second})
            counts[group_count(twin)] += WAYS[own] * WAYS[first] * WAYS[second]
    expected = [Fraction(counts[groups], 36**3) for groups in (1, 2, 3)]
    assert chances(scene.prompt("formation", seat=ANNA).notes()) == expected


def test_the_chances_of_a_new_formation_check_are_exact():
    scene, counts = pressed(3), Counter()
    scene.answer("formation", "Ada", roll=2)
    scene.answer("formation", roll=7, roll_2=6)
    scene.act("Orc 3", "attack", "Ada", roll=2)
    scene.answer("formation", roll=6)
    for total, ways in WAYS.items():
        twin = branch(scene)
        twin.act("Ada", "reform", roll=total)
        counts[group_count(twin)] += ways
    expected = [Fraction(counts[groups], 36) for groups in (1, 2, 3)]
    assert all(expected)
    assert on_choice(scene.prompt("action"), "reform") == expected


def test_the_gm_can_switch_chances_off():
    offered = Scene(odds=False).foe().begin().offered("Ada")
    assert not [detail for detail in offered.values() if detail and "%" in detail]
