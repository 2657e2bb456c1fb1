"""The GM's forms open with present values, and warn of a field that will not work."""

import random

import pytest

from rules.basics.figures import GM
from rules.basics.text import Refusal
from rules.testing.random_play import random_step
from rules.testing.table import ANNA, Table
from rules.zones.ruleset import ZONES
from rules.zones.state import Border
from tests.rules.zones.scene import Scene

EDITING = (
    "layout",
    "edit_zone",
    "set_border",
    "edit_border",
    "situation",
    "set_order",
    "death_table",
    "watch",
)


def defaults(prompt):
    """What a browser sends for a form that nobody has touched."""
    return {field.name: field.default for field in prompt.fields()}


def save_untouched(table, prompt):
    before = table.fight
    table.send(prompt, defaults(prompt))
    assert (table.fight, table.outcome.events) == (before, []), prompt.kind


@pytest.mark.parametrize("kind", EDITING)
def test_saving_a_form_untouched_changes_nothing_and_logs_nothing(kind):
    table = Table(ZONES, "high-priest")
    table.answer("begin")
    table.answer("situation", "Ranger", holds_delay=True)
    save_untouched(table, table.prompt(kind))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_no_form_changes_anything_untouched_at_any_moment_of_random_play(seed):
    table, dice = Table(ZONES, "high-priest", seed=seed, outnumbered=True), random.Random(seed)
    for _ in range(40):
        random_step(table, dice)
        for prompt in table.prompts():
            # With no border at all, that form can only add one.
            adds = prompt.kind == "set_border" and not table.prompts("remove_border")
            if prompt.kind in EDITING and not prompt.required and not adds:
                save_untouched(table, prompt)


def palisade():
    scene = Scene()
    ends = {"start": scene.zone("Yard"), "end": scene.zone("Hall")}
    scene.answer("set_border", obstacle="Palisade", actions=2, check=True, **ends)
    return scene, ends


def test_the_border_form_opens_with_the_border_that_was_last_set():
    scene, ends = palisade()
    scene.answer("set_border", **defaults(scene.prompt("set_border")) | {"actions": 3})
    assert scene.fight.state.borders[0] == Border(tuple(ends.values()), "Palisade", 3, check=True)


def test_what_an_answer_leaves_out_stays_as_that_border_has_it():
    scene, ends = palisade()
    scene.answer("set_border", start=scene.zone("Cellar"), end=scene.zone("Crypt"), actions=4)
    scene.answer("set_border", actions=3, **ends)
    first, _, last = scene.fight.state.borders
    assert (first.obstacle, first.actions, first.check) == ("Palisade", 3, True)
    assert (last.obstacle, last.actions, last.check) == ("", 4, False)


def test_each_obstacle_has_a_form_of_its_own():
    scene, ends = palisade()
    scene.answer("set_border", start=scene.zone("Cellar"), end=scene.zone("Crypt"), actions=4)
    first, _, last = scene.prompts("edit_border")
    assert scene.shown(last)["title"] == "Change the obstacle: Cellar – Crypt"
    scene.send(first, defaults(first) | {"actions": 3})
    assert scene.fight.state.borders[0] == Border(tuple(ends.values()), "Palisade", 3, check=True)


def test_moving_a_figure_to_where_it_is_logs_nothing():
    scene = Scene()
    scene.answer("place_figures", figures=[scene.id("Ada")], zone=scene.zone("Yard"))
    assert scene.outcome.events == []


def warnings(scene, seat=GM):
    return scene.view(seat)["board"]["warnings"]


@pytest.mark.parametrize("kind", ["add_zone", "edit_zone"])
def test_the_gm_is_warned_of_zones_named_alike(kind):
    scene = Scene().foe().begin()
    scene.answer(kind, name="HALL")
    [warning] = warnings(scene)
    assert warning.startswith("Several zones are called")
    assert scene.log()[-1] == warning
    assert (warnings(scene, ANNA), scene.told("Several", ANNA)) == ([], [])


@pytest.mark.parametrize("kind", ["add_zone", "edit_zone"])
def test_a_zones_name_may_be_as_long_as_any_other(kind):
    scene = Scene()
    scene.answer(kind, name="x" * 60)
    assert "x" * 60 in [zone.name for zone in scene.fight.state.zones]
    with pytest.raises(Refusal, match="60"):
        scene.answer(kind, name="x" * 61)


def test_a_zone_without_a_name_gets_one_that_is_free():
    scene = Scene()
    scene.answer("add_zone")
    scene.answer("remove_zone", zone=scene.zone("Yard"))
    scene.answer("add_zone")
    assert [zone.name for zone in scene.fight.state.zones][-2:] == ["Zone 5", "Zone 6"]


def test_the_gm_is_warned_before_and_after_a_removal_splits_the_field():
    scene = Scene()
    choices = scene.shown(scene.prompt("remove_zone"))["fields"][0]["choices"]
    assert [one["label"] for one in choices if one["detail"]] == ["Hall", "Cellar"]
    scene.answer("remove_zone", zone=scene.zone("Hall"))
    assert warnings(scene) == [scene.log()[-1]]
    assert warnings(scene) == ["The field is split: no way leads from “Yard” to Cellar, Crypt."]
    scene.answer("set_border", start=scene.zone("Yard"), end=scene.zone("Crypt"))
    assert warnings(scene) == []


def test_separating_zones_warns_only_where_no_other_way_is_left():
    scene = Scene()
    scene.answer("set_border", start=scene.zone("Yard"), end=scene.zone("Cellar"))
    choices = scene.shown(scene.prompt("remove_border"))["fields"][0]["choices"]
    [bridge] = [one for one in choices if one["detail"]]
    scene.answer("remove_border", border=bridge["value"])
    assert scene.log()[-1] == "The field is split: no way leads from “Yard” to Crypt."
