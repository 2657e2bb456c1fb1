import random
from collections import Counter

import pytest

from rules.basics.figures import GM
from rules.engine import play
from rules.engine.draft import Draft
from rules.engine.storage import formats
from rules.testing.table import Table
from rules.zones.ruleset import ZONES
from tests.rules.zones.scene import Scene


def winners(table, fights):
    dice, wins = random.Random(1), Counter()
    for _ in range(fights):
        draft = Draft(
            ZONES, formats.copy(ZONES, table.fight), lambda n: dice.randint(1, n), silent=True
        )
        while draft.fight.phase != "finished":
            play.resolve(ZONES, draft, next(play.required(ZONES, draft.fight)), {})
        wins[draft.fight.winner] += 1
    return wins


def test_the_default_is_to_attack_the_weakest_foe_in_reach_who_still_stands():
    scene = Scene().foe().foe("Rat", stamina=3).foe("Gnat", stamina=1, at="Hall")
    scene.foe("Corpse", minor=True).begin().answer("set_health", "Corpse", stamina=0)
    assert scene.default("Ada") == scene.value("attack", "Rat")


def test_with_nobody_in_reach_the_default_is_to_tend_and_else_to_close_in():
    scene = Scene().foe(at="Crypt").begin()
    assert scene.default("Ada") == scene.value("move", "Hall")
    scene.answer("set_health", "Bo", fate="dying")
    assert scene.default("Ada") == scene.value("tend", "Bo")


def test_with_no_way_to_the_foe_the_default_is_to_delay():
    scene = Scene().foe(at="Crypt")
    scene.answer("remove_zone", zone=scene.zone("Cellar"))
    assert scene.begin().default("Ada") == "delay"


def test_guards_keep_their_post_at_first():
    scene = Scene().foe(at="Crypt")
    scene.mark("Orc", guards=scene.zone("Cellar"))
    assert scene.begin(GM).default("Orc") == "delay"


@pytest.mark.slow
@pytest.mark.parametrize("outnumbered", [False, True])
def test_a_mirrored_fight_comes_out_even(outnumbered):
    table = Table(ZONES, outnumbered=outnumbered)
    for side in ("Red", "Blue"):
        table.add(side, side, count=3, sheet={"stamina": 4, "minor": True, "armour": 1})
    wins = winners(table, 400)
    # Three standard deviations of the difference.
    assert abs(wins["Red"] - wins["Blue"]) < 3 * (wins["Red"] + wins["Blue"]) ** 0.5


@pytest.mark.slow
def test_more_foes_do_not_help_the_party():
    hero = {"stamina": 6}
    scenes = [
        Scene(ada=hero, bo=hero, morale_rolls="roll").foe(count=count, stamina=4, minor=True)
        for count in (2, 4, 6)
    ]
    few, some, many = (winners(scene, 80)["Heroes"] for scene in scenes)
    assert few > some > many


@pytest.mark.slow
def test_the_example_on_defaults_is_a_fight_that_either_side_can_win():
    wins = winners(Table(ZONES, "high-priest"), 100)
    assert wins["Heroes"] > wins["Cult"] > 0
    assert wins[None] <= 3


def test_the_examples_heroes_have_porters_to_rally():
    table = Table(ZONES, "high-priest")
    table.answer("begin", first=table.figure("Fighter").seat)
    table.answer("situation", "Porter 1", presence="fleeing")
    table.answer("action", "Fighter", action="rally", roll=8)
    assert table.log()[-1].startswith("Fighter stops the flight of: Porter 1.")


def test_figures_under_one_order_spread_their_attacks_as_proposed():
    scene = Scene(ada={"stamina": 50}, bo={"stamina": 99}).foe(count=4).begin(GM)
    assert scene.shown(scene.prompt("order_many"))["notes"] == [
        "Orc 1, Orc 3 – Attack: Ada",
        "Orc 2, Orc 4 – Attack: Bo",
    ]
    scene.faces = [1] * 8
    scene.answer("order_many")
    assert [len(scene.told(f"misses {name}")) for name in ("Ada", "Bo")] == [2, 2]


def test_an_order_to_attack_a_foe_in_full_cover_has_the_first_flank_him():
    scene = Scene().foe(count=2).begin(GM)
    scene.mark("Ada", cover="full")
    scene.faces = [1, 1]
    scene.answer("order_many", order=scene.value("attack", "Ada"))
    assert scene.kinds()[-2:] == ["zones.flanks", "zones.misses"]


def test_nobody_delays_for_a_round_that_will_not_come():
    scene = Scene().foe(stamina=1, minor=True).begin()
    scene.act("Ada", "attack", "Orc", roll=9)
    assert scene.default("Bo") == "wait"
    scene.idle("Orc")
    scene.mark("Orc", zone=scene.zone("Crypt"))
    assert scene.default("Orc") == "wait"
