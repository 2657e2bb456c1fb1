"""The log says what happened, also when the GM has made it happen."""

import pytest

from rules.basics.figures import GM
from rules.testing.table import ANNA
from tests.rules.zones.scene import Scene
from tests.rules.zones.test_harm import injured


@pytest.mark.parametrize(
    ("minor", "health", "line"),
    [
        (True, {"stamina": 0}, "Orc is beaten."),
        (False, {"stamina": 0}, "Orc has no stamina left."),
        (False, {"fate": "unconscious"}, "Orc is knocked out."),
        (False, {"fate": "out"}, "Orc is beaten."),
        (False, {"fate": "dying"}, "Orc is dying."),
        (False, {"fate": "dead"}, "Orc is killed."),
    ],
)
def test_everyone_reads_what_the_gm_has_made_of_a_figure(minor, health, line):
    scene = Scene().foe(minor=minor).begin()
    scene.answer("set_health", "Orc", **health)
    assert scene.log(ANNA)[-1] == line


def test_everyone_reads_that_a_beaten_figure_is_up_again():
    scene = Scene().foe(minor=True).begin()
    for stamina in (0, 3):
        scene.answer("set_health", "Orc", stamina=stamina)
    assert scene.log(ANNA)[-1] == "Orc gets back up."


def test_such_lines_give_away_no_secret():
    scene = Scene(foe_values="none").foe().foe("Lurker", hidden=True, minor=True).begin()
    before = scene.log(ANNA)
    for name in ("Orc", "Lurker"):
        scene.answer("set_health", name, stamina=0)
    assert scene.log(ANNA) == before
    assert scene.told("Orc has no stamina left.")


@pytest.mark.parametrize(
    ("presence", "line"),
    [("fleeing", "Ada flees."), ("gone", "Ada is gone."), ("surrendered", "Ada surrenders.")],
)
def test_a_hero_whom_the_gm_takes_out_of_the_fight_has_a_line(presence, line):
    scene = Scene().foe().begin()
    scene.mark("Ada", presence=presence)
    assert scene.log(ANNA)[-1] == line


def test_fixed_damage_is_not_called_a_roll():
    scene = Scene(ada={"damage": "3"}, strangle_damage="2").foe().begin()
    scene.act("Ada", "attack", "Orc", roll=9)
    assert scene.log()[-1] == "Ada hits Orc: 3 damage. [9 (typed), needs 6; fixed damage 3]"
    scene.act("Bo", "strangle", "Orc", roll=9)
    assert scene.log()[-1].endswith("; fixed damage 2]")
    scene.idle("Bo")
    scene.act("Bo", "strangle", "Orc")
    assert scene.log()[-1] == "Bo strangles Orc: 2 damage."


def test_the_second_die_of_a_death_roll_says_what_it_is_for():
    assert injured(9, pool=2, maiming=5).log()[-1].endswith("; where maimed: 5 (typed)]")
    assert injured(12, pool=2, rounds=3).log()[-1].endswith("; rounds left to live: 3 (typed)]")
    fixed = Scene(dying_rounds="2").foe().begin()
    assert injured(12, pool=2, scene=fixed).log()[-1].endswith("; rounds left to live: 2]")


def test_nobody_delays_or_parries_once_the_fight_is_over():
    scene = Scene().foe().begin(GM)
    scene.act("Orc", "surrender")
    scene.act("Ada", "delay")
    scene.act("Bo", "parry")
    assert (scene.fight.phase, scene.marks("Ada"), scene.marks("Bo")) == ("finished", [], [])
