import pytest

from rules.basics.figures import GM
from rules.basics.text import Refusal
from tests.rules.zones.scene import Scene


def test_the_gm_can_give_an_action_back_and_take_one_away():
    scene = Scene().foe().begin()
    scene.act("Ada", "wait")
    scene.mark("Ada", actions_left=1)
    scene.mark("Bo", actions_left=0)
    scene.act("Orc", "wait")
    assert (scene.fight.clock, scene.actors()) == (1, ["Ada"])


def test_the_gm_can_make_and_undo_a_tie_between_figures():
    scene = Scene().foe().begin()
    scene.mark("Orc", holds=scene.id("Ada"))
    on_holder = [scene.value(attack, "Orc") for attack in ("attack", "unarmed")]
    assert set(scene.offered("Ada")) == {"break_free", *on_holder}
    scene.mark("Orc", holds="-")
    assert scene.default("Ada") == scene.value("attack", "Orc")
    assert "break_free" not in scene.offered("Ada")


def test_a_figure_cannot_be_moved_and_tied_to_its_old_place_at_once():
    scene = Scene().foe().begin()
    with pytest.raises(Refusal, match="Move the figure first"):
        scene.mark("Orc", zone=scene.zone("Crypt"), flanks=scene.id("Ada"))


def test_the_gm_can_bring_back_a_figure_that_broke_and_ran():
    scene = Scene().foe(count=2).begin(GM)
    scene.mark("Orc 1", broken=True)
    scene.act("Orc 1", "flee")
    scene.mark("Orc 1", presence="fighting")
    scene.idle()
    assert scene.default("Orc 1").startswith("attack")


def test_the_gm_can_shorten_the_time_of_the_dying():
    scene = Scene().foe().begin()
    scene.answer("set_health", "Ada", fate="dying")
    scene.idle()
    scene.mark("Ada", rounds=1)
    scene.idle()
    assert scene.health("Ada").fate == "dying"
    scene.idle()
    assert scene.health("Ada").fate == "dead"


def test_the_gm_moves_several_figures_at_once_and_their_ties_end():
    scene = Scene().foe(count=2).begin()
    scene.act("Ada", "flank", "Orc 1")
    scene.answer(
        "place_figures", figures=[scene.id("Orc 1"), scene.id("Bo")], zone=scene.zone("Crypt")
    )
    assert [scene.where(name) for name in ("Orc 1", "Orc 2", "Bo")] == ["Crypt", "Yard", "Crypt"]
    assert scene.marks("Ada") == []


def test_the_gm_can_take_back_a_declared_action():
    scene = Scene().foe().begin()
    scene.mark("Orc", holds_delay=True)
    scene.act("Ada", "attack", "Orc")
    scene.answer("call_off")
    assert (scene.actors(), scene.dice_rolled) == (["Ada"], 0)


def test_hiding_the_last_guard_ends_the_ring():
    scene = Scene().foe("Guard").foe("Priest")
    scene.answer("form_ring", guards=[scene.id("Guard")], sheltered=[scene.id("Priest")])
    scene.begin().answer("hide_figure", "Guard")
    assert scene.where("Priest") == "Yard"


def test_separating_two_zones_ends_the_guard_and_the_crossing_between_them():
    scene = Scene().foe(at="Hall")
    scene.answer("set_border", start=scene.zone("Yard"), end=scene.zone("Hall"), actions=2)
    scene.mark("Orc", guards=scene.zone("Yard"))
    scene.begin().act("Ada", "move", "Hall")
    assert (scene.marks("Ada"), scene.marks("Orc")) == (["on the way to “Hall”"], ["on guard"])
    scene.answer("remove_border")
    assert (scene.marks("Ada"), scene.marks("Orc")) == ([], [])
    assert scene.log()[-2] == "The border Yard – Hall is removed."


def injured(pool):
    """Ada has to roll her death dice."""
    scene = Scene().foe().begin()
    scene.answer("set_health", "Ada", stamina=0, death_dice=pool - 1)
    scene.answer("adjust", figures=[scene.id("Ada")], amount="1")
    return scene


def death_dice_asked(scene):
    return scene.shown(scene.prompt("death_roll"))["fields"][0]["formula"]


@pytest.mark.parametrize("pool", [1, 5])
def test_z26_an_open_death_roll_follows_the_pool_that_the_gm_sets(pool):
    scene = injured(3)
    scene.answer("set_health", "Ada", death_dice=pool)
    assert death_dice_asked(scene) == f"{pool}d6"


def test_z26_two_open_death_rolls_stay_one_die_apart():
    scene = injured(3)
    scene.answer("adjust", figures=[scene.id("Ada")], amount="1")
    scene.answer("set_health", "Ada", death_dice=2)
    assert death_dice_asked(scene) == "1d6"
    scene.answer("death_roll", roll=1)
    assert death_dice_asked(scene) == "2d6"


@pytest.mark.parametrize(
    ("kind", "values"), [("set_health", {"death_dice": 0}), ("edit_figure", {"minor": True})]
)
def test_z26_a_figure_left_without_death_dice_rolls_none(kind, values):
    scene = injured(3)
    scene.answer(kind, "Ada", **values)
    assert "death_roll" not in scene.waiting()


@pytest.mark.parametrize("edited", ["Orc 1", "Orc 2"])
def test_z23_a_figure_whose_morale_is_edited_gets_a_roll_of_its_own(edited):
    scene = Scene(morale_rolls="ask").foe(count=2).begin()
    scene.answer("call_morale", figures=[scene.id("Orc 1"), scene.id("Orc 2")])
    scene.answer("edit_figure", edited, morale=10)
    while scene.prompts("morale_roll"):
        scene.answer("morale_roll", roll=9)
    for orc in ("Orc 1", "Orc 2"):
        assert scene.marks(orc) == ([] if orc == edited else ["morale broken"])


def test_a_fleeing_figure_shows_what_counts_in_an_attack_on_it():
    scene = Scene().foe().begin()
    scene.mark("Orc", presence="fleeing", cover="partial", invisible=True, unaware=True)
    assert scene.marks("Orc") == ["fleeing", "partial cover", "invisible", "unaware"]


@pytest.mark.parametrize(
    ("situation", "mark"),
    [({"helpless": True}, "helpless"), ({"presence": "surrendered"}, "surrendered")],
)
def test_z18_a_figure_that_is_out_shows_why_it_can_be_stabbed(situation, mark):
    scene = Scene(ada={"piercing": True}).foe().foe("Ogre").begin()
    scene.mark("Orc", **situation)
    scene.answer("set_health", "Orc", fate="out")
    scene.idle()
    assert scene.value("heart_stab", "Orc") in scene.offered("Ada")
    assert scene.marks("Orc") == ["out of the fight", mark]


def test_z7_the_dead_show_their_wounds_while_these_weigh_on_a_last_action():
    scene = Scene().foe()
    scene.answer("set_health", "Ada", wounds=1)
    scene.begin().answer("set_health", "Ada", fate="dead")
    assert scene.marks("Ada") == ["beaten, still acts", "dead", "1 wound"]
    scene.act("Ada", "wait")
    assert scene.marks("Ada") == ["dead", "1 wound"], "she could still pre-empt"
    scene.idle()
    assert scene.marks("Ada") == ["dead"]
