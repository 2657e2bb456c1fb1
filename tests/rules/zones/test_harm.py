import pytest

from rules.basics.figures import GM
from rules.basics.text import Refusal
from rules.zones.sheet import Health
from tests.rules.zones.scene import Scene


def injured(total, pool=1, scene=None, **rolls):
    """Ada has just been hit at 0 stamina, and rolled `total` on her death dice."""
    scene = scene or Scene().foe().begin()
    scene.answer("set_health", "Ada", stamina=0, death_dice=pool - 1)
    scene.answer("adjust", figures=[scene.id("Ada")], amount="1")
    scene.answer("death_roll", "Ada", roll=total, **rolls)
    return scene


def test_z26_stamina_absorbs_damage_and_the_hit_that_empties_it_is_the_first_injury():
    scene = Scene(ada={"stamina": 5}).foe(actions=3).begin(GM)
    scene.act("Orc", "attack", "Ada", roll=9, damage=4)
    assert scene.health("Ada") == Health(1)
    for pool in ("1d6", "2d6"):
        scene.act("Orc", "attack", "Ada", roll=9, damage=1)
        assert scene.shown(scene.prompt("death_roll"))["fields"][0]["formula"] == pool
        scene.answer("death_roll", roll=2)
    assert scene.health("Ada") == Health(0, death_dice=2)


@pytest.mark.parametrize(
    ("totals", "effect", "fate"),
    [
        ((3,), "graze", "standing"),
        ((4, 5), "staggered", "standing"),
        ((6, 8), "wound", "standing"),
        ((9, 11), "maimed", "out"),
        ((12, 14), "dying", "dying"),
        ((15, 18), "dead", "dead"),
    ],
)
def test_z27_the_total_picks_a_band_of_the_death_table(totals, effect, fate):
    for total in totals:
        scene = injured(total, pool=3)
        assert (scene.kinds()[-1], scene.health("Ada").fate) == (f"zones.death.{effect}", fate)


def test_z27_being_staggered_costs_one_in_the_next_round_only():
    scene = injured(4)
    for _ in range(3):
        scene.idle("Ada")
        scene.act("Ada", "attack", "Orc", roll=6, damage=1)
    assert ["hits" in line for line in scene.told("typed) ") if "Orc" in line] == [False]
    assert scene.health("Orc").stamina == 18


def test_z27_wounds_cost_two_at_most():
    scene = Scene().foe()
    scene.answer("set_health", "Ada", wounds=3)
    scene.begin().act("Ada", "attack", "Orc", roll=7)
    assert "− 2 wounds = 5" in scene.log()[-1]


def test_z27_a_maiming_is_rolled_and_lasts():
    assert injured(9, pool=2, maiming=5).health("Ada").maimings == "eye"


def test_z27_the_dying_die_when_their_rounds_are_up():
    scene, fates = injured(12, pool=2, rounds=2), []
    for _ in range(3):
        scene.idle()
        fates.append(scene.health("Ada").fate)
    assert fates == ["dying", "dying", "dead"]


@pytest.mark.parametrize(("roll", "fate"), [(6, "out"), (5, "dying")])
def test_z27_an_ally_saves_the_dying_with_a_partial_success(roll, fate):
    scene = injured(12, pool=2)
    scene.idle("Bo")
    scene.act("Bo", "tend", "Ada", roll=roll)
    assert scene.health("Ada").fate == fate


def test_z27_a_milder_result_does_not_cure_the_dying():
    scene = injured(12, pool=2)
    assert injured(9, pool=3, scene=scene).health("Ada").fate == "dying"


def test_z27_the_gm_edits_bands_effects_and_wording():
    scene = Scene().foe().begin()
    rows = {"to_1": 1, "from_7": 2, "to_7": 3, "effect_7": "dead", "wording_7": "Squashed flat."}
    scene.answer("death_table", **rows)
    scene.answer("settings", odds=False)
    injured(2, scene=scene)
    assert scene.health("Ada").fate == "dead"
    assert scene.told("Ada: Squashed flat.")


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ({"to_1": 2}, "No row covers a total of 3"),
        ({"from_1": 2}, "No row covers a total of 1"),
        ({"to_6": 20}, "No row covers a total of 21"),
        ({"effect_2": "unused"}, "No row covers a total of 4"),
        ({"to_2": 6}, "6 is in two rows"),
        ({"to_2": 3}, "cannot end before"),
    ],
)
def test_z27_gaps_and_overlaps_are_refused(rows, reason):
    with pytest.raises(Refusal, match=reason):
        Scene().answer("death_table", **rows)


def test_z28_a_minor_figure_is_out_at_no_stamina_without_a_roll():
    scene = Scene(auto_rolls=False).foe(stamina=2, minor=True).foe("Ogre", stamina=2).begin()
    scene.answer("adjust", figures=[scene.id("Orc"), scene.id("Ogre")], amount="2")
    assert [prompt.figure for prompt in scene.required()] == [scene.id("Ogre")]
    assert "beaten, still acts" in scene.marks("Orc")


@pytest.mark.parametrize(
    ("poison", "roll", "damage", "health"),
    [
        ("poison", 7, 6, Health(9)),
        ("poison", 6, 6, Health(3)),
        ("deadly", 2, 8, Health(1)),
        ("deadly", 2, 18, Health(0, death_dice=1)),
    ],
)
def test_z29_poison_costs_stamina_and_gives_a_death_die_only_at_none(poison, roll, damage, health):
    scene = Scene(ada={"save": 1, "stamina": 10}).foe(poison=poison).begin(GM)
    scene.act("Orc", "attack", "Ada", roll=9, damage=1)
    scene.answer("poison_check", "Ada", roll=roll, damage=damage)
    assert scene.health("Ada") == health
    assert ("death_roll" in scene.waiting()) == bool(health.death_dice)


def test_z30_a_short_rest_refills_stamina_a_night_clears_dice_and_wounds_stay():
    scene = injured(6)
    scene.answer("end_fight")
    scene.answer("rest", rest="short")
    assert scene.health("Ada") == Health(20, death_dice=1, wounds=1)
    scene.answer("rest", rest="night")
    assert scene.health("Ada") == Health(20, wounds=1)


def test_z30_the_fight_ends_with_the_round_and_not_before():
    scene = Scene().foe().begin(GM)
    scene.act("Orc", "surrender")
    assert scene.fight.phase == "running"
    scene.idle()
    assert (scene.fight.phase, scene.fight.winner) == ("finished", "Heroes")


def test_z30_the_fight_goes_on_until_the_dying_are_settled():
    scene = injured(12, pool=2, rounds=6)
    scene.mark("Orc", presence="gone")
    scene.mark("Bo", zone=scene.zone("Hall"))
    scene.idle()
    scene.faces = [6, 6]
    scene.play_defaults()
    assert (scene.health("Ada").fate, scene.fight.clock) == ("out", 3)


def test_z30_a_draw_is_offered_after_ten_rounds_without_harm_and_is_the_default():
    scene = Scene().foe(at="Crypt")
    scene.answer("remove_zone", zone=scene.zone("Cellar"))
    scene.begin().play_defaults()
    assert (scene.fight.winner, scene.fight.clock) == (None, 10)


def test_z30_the_gm_is_asked_when_the_only_foes_are_hidden():
    scene = Scene().foe(hidden=True).begin()
    scene.answer("hidden_foes", answer="stay")
    scene.idle()
    assert scene.figure("Orc").hidden
    scene.answer("hidden_foes")
    assert (scene.figure("Orc").hidden, scene.fight.clock) == (False, 2)


@pytest.mark.parametrize(("roll", "left"), [(7, 17), (8, 15)])
def test_z31_a_partial_hit_does_half_damage_rounded_up(roll, left):
    scene = Scene(partial_results=True).foe().begin()
    scene.act("Ada", "attack", "Orc", roll=roll, damage=5)
    assert scene.health("Orc").stamina == left


def test_z31_a_partial_poison_check_only_weakens():
    scene = Scene(partial_results=True).foe().begin()
    scene.answer("deal_harm", figures=[scene.id("Ada")], harm="deadly")
    scene.answer("poison_check", roll=6)
    scene.act("Ada", "attack", "Orc", roll=6)
    assert scene.health("Ada") == Health(20)
    assert "− 1 poisoned = 5" in scene.log()[-1]


def test_the_gm_deals_one_roll_of_damage_to_several_figures():
    scene = Scene().foe(count=2).begin()
    scene.faces = [3, 4]
    scene.answer("adjust", figures=[scene.id("Orc 1"), scene.id("Bo")], amount="2W6")
    assert [scene.health(name).stamina for name in ("Orc 1", "Orc 2", "Bo")] == [13, 20, 13]


def test_the_gm_can_call_off_a_death_roll():
    scene = Scene().foe().begin()
    scene.answer("adjust", figures=[scene.id("Ada")], amount="20")
    scene.answer("call_off")
    assert scene.waiting() == ["action"]


def test_a_figure_that_the_gm_heals_is_back_in_the_fight():
    scene = injured(9, pool=2)
    scene.idle()
    scene.answer("set_health", "Ada", stamina=3, fate="standing")
    scene.idle("Ada")
    assert (scene.fight.clock, scene.actors()) == (2, ["Ada"])
