"""I4: where the round stands does not depend on where its active figure has been put."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.basics.text import Refusal
from tests.properties import seeded
from tests.rules.initiative.scene import Scene


def four(options=None):
    return Scene(options, Ada=20, Orc=15, Bo=10, Wolf=5)


@pytest.mark.parametrize(
    ("meddle", "turns"),
    [
        (lambda scene: scene.drag("Orc", "Wolf"), "Orc Bat Bo Wolf |"),
        (lambda scene: scene.answer("set_initiative", "Orc", result=1), "Orc Bat Bo Wolf |"),
        (lambda scene: scene.answer("give_turn", "Wolf"), "Wolf Orc Bat Bo |"),
    ],
    ids=["dragged", "set", "given"],
)
def test_a_newcomer_whose_place_has_not_come_up_acts_in_this_round(meddle, turns):
    scene = four()
    scene.turns(1)
    meddle(scene)
    scene.enter("Bat", 12)
    assert scene.turns(4) == turns


def test_so_does_one_whose_side_was_interrupted():
    scene = four({"turns": "sides"})
    scene.answer("give_turn", "Wolf")
    scene.add("Dog", "Heroes", entry={"result": "30"})
    assert scene.turns(5) == "Wolf Dog Ada Bo Orc |"


def test_a_fallen_foe_that_is_healed_and_dragged_down_acts_there():
    scene = four()
    scene.adjust("99", "Orc")
    scene.turns(1)
    scene.answer("give_turn", "Wolf")
    scene.adjust("+3", "Orc")
    scene.drag("Orc", "Bo")
    assert scene.turns(3) == "Wolf Bo Orc |"


def test_an_ally_that_is_summoned_for_one_round_acts_in_it():
    scene = four()
    scene.turns(1)
    scene.answer("add_figures", name="Owl", result="30", ally_of=scene.id("Ada"), stays=1)
    assert scene.turns(4) == "Orc Owl Bo Wolf |"


@pytest.mark.parametrize(
    "place",
    [
        lambda scene: scene.drag("Ada", "Bo"),
        lambda scene: scene.answer("set_initiative", "Ada", result=7),
    ],
    ids=["dragged", "set"],
)
@pytest.mark.parametrize("has_stepped_in", [False, True])
def test_a_waiting_figure_acts_at_the_later_place_that_it_is_given(place, has_stepped_in):
    scene = four()
    scene.answer("wait", "Ada")
    if has_stepped_in:
        scene.answer("step_in", "Ada")
    place(scene)
    assert scene.prompts("step_in") == []
    assert scene.turns(4) == "Orc Bo Ada Wolf |"


def test_at_an_earlier_place_it_goes_on_waiting():
    scene = four()
    scene.turns(1)
    scene.answer("wait", "Orc")
    scene.drag("Orc", "Ada")
    assert scene.turns(3) == "Bo Wolf Orc |"


@pytest.mark.slow
@seeded(60)
@given(random=st.randoms(use_true_random=False))
def test_whoever_comes_in_below_the_count_that_the_round_has_reached_acts_in_it_once(random):
    """The count is that of the last figure whose turn came by itself, as it was at the time."""
    scene = Scene(Ada=50, Orc=40, Bo=30, Wolf=20, Bat=10)
    owed, had = set(scene.order()), []
    count = 50
    out_of_turn = set()
    for number in range(40):
        up, others = scene.up()[0], scene.order()
        deed = random.choice(["end", "end", "drag", "set", "give", "wait", "add", "add"])
        with suppress(Refusal):
            if deed == "end":
                had.append(up)
                scene.turns(1)
            elif deed == "drag":
                scene.drag(random.choice([up, *had]), random.choice(others))
            elif deed == "set":
                result = random.randrange(0, 60)
                scene.answer("set_initiative", random.choice([up, *had]), result=result)
            elif deed == "give" and scene.prompts("give_turn"):
                scene.send(random.choice(scene.prompts("give_turn")))
                out_of_turn.add(scene.up()[0])
            elif deed == "wait" and scene.prompts("wait"):
                scene.answer("wait")
            elif deed == "add":
                result = random.randrange(0, 60)
                scene.enter(f"Imp{number}", result)
                owed |= {f"Imp{number}"} if result < count else set()
        if scene.fight.clock > 1:
            break
        if scene.up()[0] not in (up, *out_of_turn):
            count = min(count, scene.fight.state.results[scene.id(scene.up()[0])])
    while scene.fight.clock == 1:
        had.append(scene.up()[0])
        scene.turns(1)
    assert len(had) == len(set(had)), "a second turn"
    assert owed <= set(had), "passed over"
