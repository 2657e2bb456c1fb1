"""Terms say what they mean where they stand."""

import json

import pytest

from rules.basics.figures import GM, Viewer
from rules.engine.views.prompt_views import prompt_view
from rules.engine.views.voice import Voice
from rules.registry import RULESETS
from rules.testing.table import ANNA, Table
from tests.rules.melee.field import Field, pair
from tests.rules.zones.scene import Scene


def shown(prompt):
    return prompt_view(prompt, "", Voice(Viewer(prompt.seat)))


def closed(scene, label):
    action = shown(scene.prompt("action", label))["fields"][0]
    return {choice["label"]: choice["reason"] for choice in action["closed"]}


def test_a_formation_check_says_what_is_better_for_the_seat_that_is_asked():
    field = Field().begin()
    notes = {one.seat: shown(one)["notes"][-1] for one in field.prompts("formation")}
    assert notes == {
        ANNA: "Fewer groups are better for you.",
        GM: "More groups are better for you.",
    }
    field.answer("give_figure", "Trantor", seat=GM)
    assert shown(field.prompt("formation"))["notes"][-1] == "Fewer groups are better for Trantor."


def test_so_does_one_in_a_zone_fight():
    scene = Scene(outnumbered=True).foe(count=2).begin(GM)
    scene.act("Orc 1", "attack", "Ada")
    scene.act("Orc 2", "attack", "Ada")
    assert (
        "Fewer groups are better for you." in shown(scene.prompt("formation", seat=ANNA))["notes"]
    )


def test_a_position_says_how_many_can_reach_its_members():
    field = pair()
    field.answer("set_position", position="back_to_back")
    assert "Back to back: Trantor, Gloron. At most 3 can reach each." in field.log()


@pytest.mark.parametrize(
    ("key", "example", "unit"),
    [("melee", "five-orcs", "second"), ("zones", "high-priest", "round")],
)
def test_time_is_counted_in_the_rule_sets_own_word(key, example, unit):
    table = Table(RULESETS[key], example)
    table.answer("begin")
    burning = {"text": "burning", "modifies": "health", "amount": "-1"}
    table.answer("add_condition", **burning)
    table.answer("add_ability", name="Ignite", **burning)
    words = json.dumps([table.view(), table.log(), [shown(one) for one in table.prompts()]])
    assert f"health each {unit}" in words
    assert "round or second" not in words
    assert "second or round" not in words


def test_the_question_where_to_join_names_who_joins():
    field = pair()
    field.add("Wolf", "Foes", count=2)
    field.play_defaults(until=lambda: field.prompts("join"))
    assert shown(field.prompt("join"))["title"] == "Where do Wolf 1, Wolf 2 join the fight?"


def test_a_figure_that_is_hemmed_in_is_told_why_it_cannot_flee():
    scene = Scene().foe().begin()
    scene.mark("Orc", hems=scene.id("Ada"))
    assert "hemmed in" in closed(scene, "Ada")["Flee"]


def test_a_figure_that_is_held_is_told_why_it_cannot_do_what_is_usual():
    scene = Scene().foe().begin()
    scene.mark("Orc", holds=scene.id("Ada"))
    assert {"Flee", "Go to", "Parry blows", "Delay", "Take cover"} <= closed(scene, "Ada").keys()


def test_a_second_delay_and_a_move_without_a_way_are_closed_with_their_reasons():
    scene = Scene().foe().begin()
    scene.mark("Ada", delayed=True)
    scene.answer("remove_border")
    assert closed(scene, "Ada")["Delay"] == "A figure holds one delay at most."
    assert closed(scene, "Ada")["Go to"] == "No zone borders on this one."
