"""I5: a hidden figure's turn tells players nothing."""

import re
from itertools import product

import pytest

from rules.figures import GM
from tests.rules.initiative.scene import Scene
from tests.rules.table import ANNA, BEN


def as_players_see(scene):
    """Without ids, which differ between two tables."""
    asked = [(one.kind, one.seat) for one in scene.prompts() if one.seat != GM]
    waiting_for = {one.seat for one in scene.required()}
    seen = [scene.view(ANNA), scene.log(ANNA), asked, waiting_for, scene.outcome.harmless]
    return re.sub(r"x[0-9a-f]{10}", "id", str(seen))


def all_that_players_see(scene, rounds=2):
    moments = [as_players_see(scene)]
    while scene.fight.clock <= rounds:
        scene.turns(1)
        if as_players_see(scene) != moments[-1]:
            moments.append(as_players_see(scene))
    return moments


@pytest.mark.parametrize("options", [{}, {"turns": "sides"}], ids=["figures", "sides"])
@pytest.mark.parametrize("lurking_at", [17, 14, 12, 7, 1])
def test_beside_one_of_the_gms_figures_players_see_what_they_would_without_it(options, lurking_at):
    results = {"Ada": 20, "Orc": 15, "Wolf": 13, "Bo": 10, "Bat": 5}
    haunted = Scene(options, hidden=["Lurker"], **results, Lurker=lurking_at)
    plain = Scene(options, **results)
    for scene in (haunted, plain):
        for name, ends_at in product(("Orc", "Wolf", "Bat"), ("start", "end")):
            scene.answer(
                "add_condition", name, text=ends_at, counted_in=scene.id(name), ends_at=ends_at
            )
    assert all_that_players_see(haunted) == all_that_players_see(plain)


def test_stepping_in_during_a_hidden_turn_looks_as_it_would_without_it():
    seen = []
    for lurker in ({"Lurker": 15}, {}):
        scene = Scene(hidden=["Lurker"], Ada=20, Wolf=13, Bo=10, **lurker)
        scene.answer("wait", "Ada")
        scene.answer("step_in", "Ada")
        seen.append(all_that_players_see(scene))
    assert seen[0] == seen[1]


def test_a_disguised_figure_rolls_with_those_that_it_passes_for():
    scene = Scene({"kinds_together": True}, begin=False)
    scene.enter("Goblin", count=2)
    scene.enter("Demon", initiative=9)
    scene.answer("edit_figure", "Demon", shown_name="Goblin")
    scene.answer("begin")
    assert len(set(scene.fight.state.results.values())) == 1


def test_a_hidden_figures_roll_does_not_take_a_players_undo_away():
    scene = Scene({"roll_each_round": True}, hidden=["Lurker"], Lurker=20, Ada=15)
    scene.turns(2)
    assert scene.outcome.harmless


def test_a_hidden_figure_does_not_overrule_who_was_picked_to_begin():
    scene = Scene({"turns": "picked"}, hidden=["Lurker"], Ada=20, Bo=10, Lurker=5)
    scene.turns(1)
    scene.answer("end_turn", "Bo", next=scene.id("Bo"))
    assert scene.turns(2) == "Lurker | Bo"


def test_between_two_players_it_gets_its_turn_and_nobody_seems_to_be_up():
    scene = Scene(hidden=["Lurker"], Ada=20, Lurker=15, Bo=10, Orc=5)
    scene.turns(1)
    assert (scene.up(), scene.seems_up(GM), scene.seems_up(BEN)) == (["Lurker"], ["Lurker"], [])
    assert "Lurker" not in as_players_see(scene)
    scene.answer("reveal_figure", "Lurker")
    assert scene.seems_up(BEN) == ["Lurker"]


def test_a_player_picks_the_next_only_among_those_in_sight():
    scene = Scene({"turns": "picked"}, hidden=["Lurker"], Ada=20, Lurker=15, Bo=10, Orc=5)
    choices = scene.prompt("end_turn").form[0].listed()
    assert scene.names(choice.value for choice in choices) == ["Bo", "Orc"]
    assert scene.turns(2) == "Ada Bo"


def test_a_dragged_figure_does_not_take_a_hidden_ones_number():
    scene = Scene(hidden=["Lurker"], Ada=20, Lurker=15, Bo=10)
    scene.drag("Ada", "Lurker")
    assert 15 not in [row["result"] for row in scene.view(ANNA)["board"]["rows"]]


def test_with_only_hidden_foes_left_the_gm_is_asked_as_if_there_were_none():
    scene = Scene(hidden=["Lurker"], Ada=20, Lurker=15, Orc=5)
    scene.adjust("99", "Orc")
    assert "Still hidden" in str(scene.prompt("one_side_left").notes()[0])
