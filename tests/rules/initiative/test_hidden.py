"""I5: a hidden figure's turn tells players nothing."""

import re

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
    assert all_that_players_see(haunted) == all_that_players_see(Scene(options, **results))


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
