import pytest

from rules.basics.figures import GM
from rules.basics.text import Refusal
from rules.engine.fight import FightSeat
from rules.engine.tokens import Tokens
from rules.testing.table import ANNA, BEN, SEATS
from tests.rules.zones.scene import Scene


def roll_off(scene, seat, total):
    scene.send(scene.prompt("roll_off", seat=seat), {"roll": total})


def test_z6_turns_go_clockwise_from_the_aggressor():
    scene, order = Scene().foe().begin(BEN), []
    for _ in range(4):
        order += scene.actors()
        scene.act(order[-1], "wait")
    assert order == ["Bo", "Orc", "Ada", "Bo"]


def test_z6_the_highest_roll_begins_and_only_those_tied_roll_again():
    scene = Scene(auto_rolls=False).foe().begin("roll_off")
    for seat, total in ((BEN, 9), (GM, 4), (ANNA, 9)):
        roll_off(scene, seat, total)
    assert [prompt.seat for prompt in scene.required()] == [ANNA, BEN]
    roll_off(scene, ANNA, 3)
    roll_off(scene, BEN, 5)
    assert scene.strip() == {"Ben": "active", "GM": "next", "Anna": "waiting"}


def test_z6_a_roll_off_token_lasts_while_the_others_roll():
    scene = Scene().foe().begin("roll_off")
    tokens = Tokens("secret", {})
    before = tokens.token(scene.prompt("roll_off", seat=BEN))
    roll_off(scene, ANNA, 7)
    assert tokens.token(scene.prompt("roll_off", seat=BEN)) == before


def test_z6_a_seat_moves_its_figures_in_any_order():
    scene = Scene().foe(count=3).begin(GM)
    scene.act("Orc 3", "parry")
    assert scene.actors() == ["Orc 1", "Orc 2"]


def test_z6_a_player_figure_without_a_seat_has_its_own_turn_which_the_gm_plays():
    scene = Scene().foe()
    scene.add("Cy", "Heroes", player=True)
    scene.begin(BEN).act("Bo", "wait")
    assert [(prompt.kind, prompt.seat) for prompt in scene.required()] == [("action", GM)]
    assert scene.strip() == {"Ben": "done", "Cy": "active", "GM": "next", "Anna": "waiting"}


def test_z7_a_figure_beaten_before_its_action_acts_that_round_and_never_after():
    scene = Scene().foe(count=2, stamina=1, minor=True).begin()
    scene.idle()
    scene.act("Ada", "attack", "Orc 1", roll=9)
    scene.idle("Orc 1")
    assert (scene.fight.clock, scene.marks("Orc 1")) == (2, ["beaten, still acts"])
    scene.idle()
    scene.idle("Orc 2")
    assert (scene.fight.clock, scene.actors()) == (3, ["Orc 2"])


def test_z7_both_sides_can_fall_together_and_nothing_loops():
    frail = {"stamina": 1, "minor": True}
    scene = Scene(ada=frail, bo=frail).foe(count=2, **frail).begin()
    for attacker, target in (("Ada", "Orc 1"), ("Bo", "Orc 2"), ("Orc 1", "Ada"), ("Orc 2", "Bo")):
        scene.act(attacker, "attack", target, roll=9)
    assert (scene.fight.phase, scene.fight.winner, scene.fight.clock) == ("finished", None, 1)


def test_z7_a_wound_weighs_from_the_next_round():
    scene = Scene().foe().begin()
    scene.answer("set_health", "Ada", wounds=1)
    for _ in range(2):
        scene.idle("Ada")
        scene.act("Ada", "attack", "Orc", roll=6, damage=1)
    assert len(scene.told("Ada hits")) == len(scene.told("− 1 wounds")) == 1


def test_z8_a_figure_has_as_many_actions_as_its_sheet_says():
    scene = Scene(ada={"actions": 2}).foe().begin()
    scene.act("Ada", "move", "Hall")
    assert scene.actors() == ["Ada"]
    scene.act("Ada", "move", "Cellar")
    assert scene.actors() == ["Bo"]


def test_z8_one_action_holds_all_of_a_figures_attacks():
    scene = Scene(ada={"attacks": 2}).foe(count=2).begin()
    scene.act("Ada", "attack", "Orc 1", roll=9, damage=1)
    assert scene.refused("Ada", "parry") == "Z8"
    scene.act("Ada", "attack", "Orc 2", roll=9, damage=2)
    assert (scene.health("Orc 2").stamina, scene.actors()) == (18, ["Bo"])


def test_z9_removing_the_last_figure_of_a_round_begins_the_next_round_once():
    scene = Scene().foe().begin(BEN)
    scene.add("Cy", "Heroes", seat=BEN)
    scene.idle("Ada")
    scene.answer("remove_figure", "Ada")
    assert (scene.fight.clock, scene.actors()) == (2, ["Bo", "Cy"])


@pytest.mark.parametrize("removed", ["Ada", "Orc 1"])
def test_z9_removing_a_figure_before_or_after_the_active_one_leaves_the_turn(removed):
    scene = Scene().foe(count=2).begin()
    scene.idle("Bo")
    scene.answer("remove_figure", removed)
    assert (scene.fight.clock, scene.actors()) == (1, ["Bo"])


def test_z9_removing_the_seatless_figure_that_goes_first_keeps_the_order():
    scene = Scene().foe()
    scene.add("Cy", "Heroes", player=True)
    scene.begin(scene.id("Cy")).answer("remove_figure", "Cy")
    assert list(scene.strip().items())[0:2] == [("GM", "active"), ("Anna", "next")]


def test_z9_a_figure_handed_to_another_seat_neither_acts_twice_nor_loses_its_action():
    scene = Scene().foe(count=2).begin()
    scene.act("Ada", "wait")
    scene.answer("give_figure", "Ada", seat=BEN)
    scene.answer("give_figure", "Orc 1", seat=ANNA)
    for actor in ("Bo", "Orc 2", "Orc 1"):
        assert (scene.fight.clock, scene.actors()) == (1, [actor])
        scene.act(actor, "wait")
    assert scene.fight.clock == 2


def test_z9_new_seats_newcomers_and_hiding_do_not_move_the_turn():
    scene = Scene().foe().begin()
    scene.idle("Bo")
    scene.reseat([FightSeat("s3", "Cleo"), *reversed(SEATS)])
    scene.add("Cy", "Heroes", seat="s3")
    scene.answer("hide_figure", "Orc")
    for actor in ("Bo", "Orc", "Cy"):
        assert (scene.fight.clock, scene.actors()) == (1, [actor])
        scene.act(actor, "wait")


def test_z9_an_action_whose_target_is_removed_before_it_lands_is_kept():
    scene = Scene().foe(count=2).begin()
    scene.mark("Orc 2", holds_delay=True)
    scene.act("Ada", "attack", "Orc 1")
    scene.answer("remove_figure", "Orc 1")
    assert scene.actors() == ["Ada"]


def test_the_gm_can_give_the_turn_to_any_seat():
    scene = Scene().foe().begin()
    scene.answer("set_order", active=GM)
    scene.act("Orc", "wait")
    assert (scene.fight.clock, scene.actors()) == (1, ["Ada"])


def test_a_condition_tied_to_a_turn_ends_once_all_actions_are_spent():
    scene = Scene(ada={"actions": 2}).foe().begin()
    scene.answer("add_condition", "Bo", text="blessed", duration=1, counted_in=scene.id("Ada"))
    scene.act("Ada", "wait")
    assert scene.figure("Bo").conditions
    scene.act("Ada", "wait")
    assert not scene.figure("Bo").conditions


def test_one_order_moves_eight_goblins_in_one_step():
    scene = Scene(bo={"stamina": 99}).foe("Goblin", count=8).begin(GM)
    assert scene.waiting() == ["order_many", "action"]
    scene.answer("order_many", order=scene.value("attack", "Bo"))
    assert len(scene.told("hits Bo") + scene.told("misses Bo")) == 8
    assert scene.actors() == ["Ada"]


def test_one_order_can_go_to_one_kind_and_those_too_far_away_close_in():
    scene = Scene().foe("Goblin", at="Cellar", count=2).foe().begin(GM)
    kind = scene.figure("Goblin 1").kind
    scene.answer("order_many", who=kind, order=scene.value("attack", "Bo"))
    assert (scene.where("Goblin 2"), scene.actors()) == ("Hall", ["Orc"])


def test_an_order_that_nobody_can_follow_is_refused_with_its_rule():
    scene = Scene().foe(count=2).begin(GM)
    with pytest.raises(Refusal) as refusal:
        scene.answer("order_many", order="cover")
    assert refusal.value.rule == "Z14"


def test_an_order_waits_for_a_players_death_roll_and_then_goes_on():
    scene = Scene(ada={"stamina": 1}).foe(count=2).begin(GM)
    scene.faces = [6, 6, 1, 1, 1]
    scene.answer("order_many")
    scene.answer("death_roll", roll=1)
    assert (len(scene.told("Orc 2 misses")), scene.actors()) == (1, ["Ada"])


def test_without_automatic_rolls_the_gm_types_each_ordered_figures_dice():
    scene = Scene(auto_rolls=False).foe(count=2).begin(GM)
    scene.answer("order_many", order=scene.value("attack", "Bo"))
    for name in ("Orc 1", "Orc 2"):
        scene.answer("ordered_action", name, roll=9, damage=3)
    assert (scene.health("Bo").stamina, scene.dice_rolled) == (14, 0)
