"""I2 to I5: who is up, and when."""

import pytest

from rules.basics.figures import GM
from rules.basics.text import Refusal
from rules.testing.table import ANNA, BEN
from tests.rules.initiative.scene import Scene


def four(options=None, **how):
    return Scene(options, Ada=20, Orc=15, Bo=10, Wolf=5, **how)


def unrolled(options=None):
    scene = Scene(options, begin=False)
    scene.enter("Ada", initiative="+2")
    scene.enter("Bo", initiative=-3)
    scene.enter("Orc", count=2, initiative="1d4+1")
    return scene


def test_players_roll_at_once_and_the_gms_figures_by_themselves():
    scene = unrolled()
    scene.faces = [10, 2, 3, 4]
    scene.answer("begin")
    assert scene.required_kinds() == [("roll_initiative", ANNA), ("roll_initiative", BEN)]
    scene.answer("roll_initiative", "Bo", **{scene.id("Bo"): {"total": -2}})
    assert scene.up() == []
    scene.answer("roll_initiative", "Ada", **{scene.id("Ada"): {"faces": [9]}})
    assert scene.order() == ["Orc 1", "Ada", "Orc 2", "Bo"]
    assert [row["result"] for row in scene.view()["board"]["rows"]] == [13, 11, 8, -2]
    assert "Ada has initiative 11. [9 (typed 9) + 2 bonus]" in scene.log(BEN)
    assert scene.up() == ["Orc 1"]


@pytest.mark.parametrize(("typed", "results"), [({}, [12, 12]), ({"Orc 2": 7}, [7, 7])])
def test_figures_of_one_kind_can_roll_together(typed, results):
    scene = unrolled({"kinds_together": True, "auto_rolls": False})
    scene.answer("begin")
    scene.faces = [10, 1]
    values = {scene.id(name): {"total": total} for name, total in typed.items()}
    scene.send(scene.prompt("roll_initiative", seat=GM), values)
    assert [scene.fight.state.results[scene.id(f"Orc {n}")] for n in (1, 2)] == results


@pytest.mark.parametrize("lowest_first", [False, True])
def test_ties_go_to_the_higher_bonus_and_then_by_the_roster(lowest_first):
    scene = Scene({"lowest_first": lowest_first}, begin=False)
    for name, bonus in [("Orc", 1), ("Wolf", 3), ("Bat", 1)]:
        scene.enter(name, 10, initiative=bonus)
    scene.enter("Ada", 11)
    scene.answer("begin")
    tied = ["Wolf", "Orc", "Bat"]
    assert scene.order() == ([*tied, "Ada"] if lowest_first else ["Ada", *tied])


def test_without_dice_nobody_is_asked_to_roll():
    scene = Scene({"formula": "0"}, begin=False)
    scene.enter("Ada", initiative=12)
    scene.enter("Orc", initiative=14)
    scene.answer("begin")
    assert scene.turns(3) == "Orc Ada | Orc"


def test_rolling_again_each_round():
    scene = Scene({"roll_each_round": True}, Ada=20, Orc=15)
    scene.faces = [19]
    assert scene.turns(2) == "Ada Orc |"
    assert scene.required_kinds() == [("roll_initiative", ANNA)]
    scene.answer("roll_initiative", **{scene.id("Ada"): 3})
    assert scene.up() == ["Orc"]


def test_a_whole_side_is_up_at_once_and_ends_its_turns_in_any_order():
    scene = four({"turns": "sides"})
    assert (scene.order(), scene.up()) == (["Ada", "Bo", "Orc", "Wolf"], ["Ada", "Bo"])
    annas = scene.prompt("end_turn", "Ada")
    scene.answer("end_turn", "Bo")
    scene.send(annas)
    scene.enter("Bat", 30)
    assert scene.up() == ["Orc", "Wolf", "Bat"]
    assert scene.turns(3) == "Orc Wolf Bat |"
    assert scene.up() == ["Ada", "Bo"]


def test_the_gm_can_end_a_whole_sides_turn():
    scene = four({"turns": "sides"})
    scene.answer("end_side")
    assert scene.up() == ["Orc", "Wolf"]


def test_whoever_ends_a_turn_picks_the_next_and_the_last_who_begins():
    scene = four({"turns": "picked"})
    scene.answer("end_turn", next=scene.id("Wolf"))
    with pytest.raises(Refusal):
        scene.answer("end_turn", next=scene.id("Ada"))
    scene.answer("end_turn", next=scene.id("Bo"))
    assert scene.turns(1) == "Bo"
    scene.answer("end_turn", "Orc", next=scene.id("Bo"))
    assert (scene.fight.clock, scene.up()) == (2, ["Bo"])


def test_a_preset_or_a_setting_takes_effect_in_the_middle_of_a_round():
    scene = four()
    scene.turns(1)
    scene.answer("settings", lowest_first=True)
    assert scene.turns(4) == "Orc Wolf Bo | Wolf"
    scene.answer("preset", preset="sides")
    assert scene.order() == ["Ada", "Bo", "Orc", "Wolf"]


def test_whoever_waits_steps_in_after_the_present_turn_and_keeps_that_place():
    scene = four()
    scene.answer("wait", "Ada")
    assert scene.turns(1) == "Orc"
    scene.answer("step_in", "Ada")
    assert scene.turns(7) == "Bo Ada Wolf | Orc Bo Ada Wolf |"


def test_whoever_never_steps_in_comes_last_and_cannot_wait_again():
    scene = four()
    scene.answer("wait", "Ada")
    assert scene.turns(3) == "Orc Bo Wolf"
    assert scene.prompts("wait") == []
    assert scene.turns(2) == "Ada | Ada"


@pytest.mark.parametrize(
    ("dragged", "place", "turns"),
    [
        ("Ada", "Wolf", "Orc Bo Wolf | Orc Bo Wolf Ada |"),
        ("Wolf", "Ada", "Orc Wolf Bo | Wolf Ada Orc Bo |"),
        ("Orc", "Wolf", "Orc Bo Wolf | Ada Bo Wolf Orc |"),
    ],
)
def test_dragging_gives_no_second_turn_and_takes_none_away(dragged, place, turns):
    scene = four()
    scene.turns(1)
    scene.drag(dragged, place)
    results = [row["result"] for row in scene.view()["board"]["rows"]]
    assert results == sorted(results, reverse=True)
    assert scene.turns(7) == turns


def test_the_gm_can_hand_someone_the_turn_and_the_interrupted_one_goes_on():
    scene = four()
    scene.answer("give_turn", "Wolf")
    assert scene.turns(4) == "Wolf Ada Orc Bo |"


@pytest.mark.parametrize(
    ("result", "turns"), [(18, "Orc Bo Wolf | Ada Bat Orc"), (12, "Orc Bat Bo Wolf | Ada Orc")]
)
def test_a_newcomer_is_sorted_in_and_acts_when_its_place_comes_up(result, turns):
    scene = four()
    scene.turns(1)
    scene.faces = [result]
    scene.answer("add_figures", name="Bat")
    assert scene.turns(6) == turns


def test_reserves_arrive_before_the_first_turn_of_their_round():
    scene = Scene(Ada=20, Orc=15)
    scene.answer("add_figures", name="Bat", result="25", arrives=2)
    scene.turns(2)
    scene.answer("reserves")
    assert scene.turns(3) == "Bat Ada Orc |"


@pytest.mark.parametrize(
    ("removed", "turns"),
    [("Ada", "Bo Wolf | Orc"), ("Wolf", "Bo | Ada Orc"), ("Bo", "Wolf | Ada Orc")],
)
def test_removing_a_figure_leaves_the_turn_where_it_belongs(removed, turns):
    scene = four()
    scene.turns(2)
    scene.answer("remove_figure", removed)
    assert scene.turns(3) == turns


def test_removing_the_last_of_the_round_in_its_turn_begins_the_next_round_once():
    scene = four()
    scene.turns(3)
    scene.answer("remove_figure", "Wolf")
    assert (scene.fight.clock, scene.up()) == (2, ["Ada"])


def test_a_hero_who_sits_out_and_returns_has_its_place_and_no_second_turn():
    scene = four()
    scene.turns(3)
    scene.answer("absent_figure", "Bo", mode="sits_out")
    scene.answer("reserve")
    scene.drag("Bo", "Wolf")
    assert scene.turns(2) == "Wolf | Ada"


def test_a_fallen_foe_is_skipped_and_a_fallen_hero_and_a_fire_keep_their_turns():
    scene = four()
    scene.enter("Fire", 1, hit_points="0")
    scene.adjust("99", "Orc", "Bo", "Fire")
    assert scene.turns(2) == "Ada Bo"
    scene.adjust("+3", "Orc")
    assert scene.turns(4) == "Wolf Fire | Ada Orc"


def test_with_everyone_down_nothing_loops():
    scene = Scene(Orc=15)
    scene.adjust("99", "Orc")
    scene.turns(1)
    assert (scene.fight.clock, scene.required_kinds()) == (1, [("nobody_left", GM)])
    scene.answer("nobody_left")
    assert scene.fight.clock == 2


def test_an_automatic_seat_passes_its_turns_but_not_once_nobody_else_has_any():
    scene = Scene(Ada=20, Orc=15)
    scene.answer("automatic")
    assert scene.turns(2) == "Orc | Orc |"
    scene.adjust("99", "Orc")
    scene.turns(1)
    scene.answer("free_roll")
    assert (scene.fight.clock, scene.up()) == (4, ["Ada"])


def test_a_lair_keeps_its_count_when_all_others_roll_again():
    scene = Scene({"roll_each_round": True}, Orc=15)
    scene.enter("Lair", 0, hit_points=0)
    scene.turns(2)
    assert (scene.fight.clock, scene.fight.state.results[scene.id("Lair")]) == (2, 0)


def test_a_foe_that_falls_in_its_sides_turn_is_skipped():
    scene = four({"turns": "sides"})
    scene.turns(2)
    scene.adjust("99", "Orc")
    assert scene.up() == ["Wolf"]


def test_an_ally_whose_time_is_up_has_gone_back_before_the_next_round_begins():
    scene = four({"turns": "sides"})
    scene.answer("befriend", "Wolf", stays=1)
    assert scene.turns(4) == "Ada Bo Wolf Orc |"
    assert scene.up() == ["Ada", "Bo"]


@pytest.mark.parametrize("part", ["order", "results"])
def test_a_stored_fight_whose_order_and_results_differ_is_refused(part):
    scene = four()
    getattr(scene.fight.state, part).clear()
    with pytest.raises(Refusal, match="damaged"):
        scene.reload()


@pytest.mark.parametrize("begin", [False, True])
def test_a_figure_that_has_yet_to_roll_can_be_set_to_0_and_an_untouched_form_sets_nothing(begin):
    scene = Scene(Ada=None, Orc=5, begin=begin)
    scene.answer("set_initiative", "Ada")
    assert scene.id("Ada") not in scene.fight.state.results
    scene.answer("set_initiative", "Ada", result=0)
    assert scene.fight.state.results[scene.id("Ada")] == 0
