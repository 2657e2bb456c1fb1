"""I14: a hero at 0 hit points, and rests."""

import pytest

from rules.basics.figures import GM
from rules.testing.table import ANNA
from tests.rules.initiative.lair import Lair


@pytest.fixture
def lair():
    lair = Lair(Thug=20, Ada=15, Bo=10)
    lair.adjust("40", "Ada")
    return lair


def death_saves(lair, *faces):
    for face in faces:
        while not lair.prompts("death_save"):
            lair.answer("end_turn")
        lair.answer("death_save", roll=str(face))


def test_a_dying_hero_is_asked_for_nothing_but_her_death_save(lair):
    lair.answer("end_turn")
    assert lair.required_kinds() == [("death_save", ANNA)]
    assert not lair.prompts("use_action", "Ada")
    lair.answer("death_save", roll="10")
    assert (lair.up(), lair.marks("Ada")) == (["Bo"], ["dying ✓○○ ○○○"])


@pytest.mark.parametrize(
    ("faces", "fate"),
    [((10, 9, 19, 2, 11), "stable"), ((9, 15, 9, 9), "dead"), ((1, 5), "dead")],
)
def test_three_of_a_kind_decide_and_then_her_turns_are_skipped(lair, faces, fate):
    death_saves(lair, *faces)
    assert lair.marks("Ada") == [fate]
    assert lair.turns(3) == "Bo | Thug Bo |"


def test_a_20_wakes_her_for_that_very_turn(lair):
    death_saves(lair, 5, 20)
    assert (lair.hit_points("Ada"), lair.up(), lair.marks("Ada")) == (1, ["Ada"], [])


def test_damage_is_a_failure_and_a_blow_from_close_by_two(lair):
    lair.adjust("1", "Ada")
    assert lair.marks("Ada") == ["dying ○○○ ✗○○"]
    lair.use("Thug", "Club", "Ada", dice=[15, 2])
    assert lair.marks("Ada") == ["dead"]


def test_damage_ends_being_stable(lair):
    death_saves(lair, 10, 10, 10)
    lair.adjust("1", "Ada")
    assert lair.marks("Ada") == ["dying ○○○ ✗○○"]


@pytest.mark.parametrize(("damage", "mark"), [(59, "dying ○○○ ○○○"), (60, "dead")])
def test_massive_damage_kills_at_once(lair, damage, mark):
    lair.adjust(str(damage), "Bo")
    assert lair.marks("Bo") == [mark]


def test_healing_wakes_her_and_wipes_the_slate(lair):
    death_saves(lair, 1)
    assert lair.form("use_action", "Bo")["targets"]["default"] == [lair.id("Ada")]
    lair.faces = [3]
    lair.answer("use_action", "Bo")
    assert lair.hit_points("Ada") == 7
    lair.adjust("7", "Ada")
    assert lair.marks("Ada") == ["dying ○○○ ○○○", "prone (until Ada starts a turn)"]


def test_whoever_is_woken_lies_prone_until_her_turn(lair):
    lair.adjust("+5", "Ada")
    assert lair.conditions("Ada") == ["prone"]
    lair.answer("end_turn")
    assert (lair.up(), lair.conditions("Ada")) == (["Ada"], [])


def test_an_attack_that_may_be_melee_or_ranged_counts_as_melee():
    spear = "AC 12\nHP 20\nSpear. Melee or Ranged Attack Roll: +4. Hit: 1d6 Piercing damage."
    lair = Lair(texts={"Thug": spear}, Thug=20, Ada=15, Bo=10)
    lair.adjust("40", "Ada")
    lair.use("Thug", "Spear", "Ada", dice=[15, 2])
    assert lair.marks("Ada") == ["dying ○○○ ✗✗○"]


def test_a_beaten_party_rolls_its_death_saves_before_the_fight_can_end():
    lair = Lair(Thug=20, Ada=15)
    lair.adjust("40", "Ada")
    assert not lair.prompts("one_side_left")
    death_saves(lair, 1, 5)
    assert lair.required_kinds()[0] == ("one_side_left", GM)


def test_an_ally_stabilises_her_with_his_own_bonus():
    lair = Lair(Ada=20, Thug=15, Bo=10)
    lair.adjust("30", "Bo")
    for face, mark in ((6, "dying ○○○ ○○○"), (7, "stable")):
        lair.use("Ada", "Stabilise")
        lair.faces = [face]
        lair.answer("stabilise")
        assert lair.marks("Bo") == [mark]


def test_only_the_gm_brings_back_the_dead(lair):
    death_saves(lair, 1, 1)
    lair.adjust("+5", "Ada")
    lair.answer("end_fight")
    for rest in ("short", "full"):
        lair.answer("rest", rest=rest)
    assert lair.marks("Ada") == ["dead"]
    lair.answer("set_health", "Ada", hit_points=1)
    assert (lair.hit_points("Ada"), lair.figure("Ada").health.failures) == (1, 0)


def test_a_short_rest_spends_hit_dice_and_a_long_one_gives_all_back(lair):
    lair.use("Bo", "Mend", "Bo")
    lair.answer("end_fight")
    lair.answer("rest", rest="short")
    assert (lair.hit_points("Ada"), lair.counters("Ada")["Hit Dice"]) == (1 + 4 * 8, 1)
    assert lair.counters("Bo") == {"Level 1 slots": 1, "Level 2 slots": 1, "Hit Dice": 5}
    lair.answer("rest", rest="full")
    assert (lair.hit_points("Ada"), lair.counters("Ada")["Hit Dice"]) == (40, 5)
    assert lair.counters("Bo")["Level 1 slots"] == 2
