"""The GM's prompts for pointing at the board."""

import pytest

from rules.basics.text import Refusal
from rules.engine import play
from rules.registry import RULESETS
from rules.testing.table import ANNA, Table
from tests.rules.melee.field import Field, example_of_the_source, pair
from tests.rules.toy import TOY
from tests.rules.zones.scene import Scene


def about(table, kind, what):
    return next(prompt for prompt in table.prompts(kind) if prompt.about == what)


def defaults(prompt):
    return {field.name: field.default for field in prompt.form}


def test_each_zone_but_a_ring_has_a_form_with_its_present_values():
    table = Table(RULESETS["zones"], "high-priest")
    *zones, _ring = table.fight.state.zones
    assert [one.about for one in table.prompts("change_zone")] == [zone.id for zone in zones]
    ledge = about(table, "change_zone", zones[2].id)
    assert defaults(ledge) == {"name": "Ledge", "cover": "full", "remove": False}
    before = table.fight
    table.send(ledge, defaults(ledge))
    assert play.changes_nothing(before, table.outcome)
    table.send(ledge, {"cover": "none"})
    assert table.fight.state.zones[2].app_names
    assert table.log()[-1].endswith("Full cover → No cover")
    for kind in ("change_zone", "edit_zone", "remove_zone", "edit_border", "hide_figures"):
        assert table.prompt(kind).place == "board"


def test_a_zone_is_removed_from_its_form_unless_it_is_the_last():
    scene = Scene().foe(at="Crypt")
    for name in ("Crypt", "Cellar", "Hall"):
        scene.send(about(scene, "change_zone", scene.zone(name)), {"remove": True})
    assert scene.where("Orc") == "Yard"
    assert "remove" not in defaults(scene.prompt("change_zone"))


def test_every_border_has_a_form_that_can_remove_it():
    scene = Scene()
    assert len(scene.prompts("edit_border")) == 3
    ends = f"{scene.zone('Hall')}:{scene.zone('Cellar')}"
    scene.send(about(scene, "edit_border", ends), {"remove": True})
    assert len(scene.fight.state.borders) == 2
    assert "The field is split" in scene.log()[-1]


def test_figures_are_hidden_together_and_revealed_once_all_are_hidden():
    table = Table(TOY, "schoolyard")
    table.answer("begin")
    ids = [table.id("Snowman 1"), table.id("Snowman 2")]
    table.answer("hide_figure", "Snowman 1")
    for hidden in (True, False):
        table.answer("hide_figures", figures=ids)
        assert [figure.hidden for figure in table.fight.named(ids)] == [hidden, hidden]
    with pytest.raises(Refusal, match="at least one"):
        table.answer("hide_figures")


def test_a_fighter_changes_groups_at_once():
    field = example_of_the_source()
    areas = field.prompt("place_figures").form[1].offered()
    assert [one.value for one in areas] == ["fight-1", "group-1-1", "group-1-2"]
    assert all(one.area == one.value for one in areas)
    field.answer("place_figures", figures=field.ids(3, 4), area="group-1-1")
    assert field.groups() == [[1, 2, 3, 4], [5]]
    field.answer("place_figures", figures=field.ids(1), area="fight-1")
    assert field.groups() == [[2, 3, 4], [5], [1]]
    before = field.fight
    field.answer("place_figures", figures=field.ids(1), area="fight-1")
    assert play.changes_nothing(before, field.outcome)


@pytest.mark.parametrize("area", ["fight-2", "group-2-1"])
def test_a_fighter_joins_another_fight_with_the_next_second(area):
    field = pair().one_group("Trantor", "Gloron")
    field.answer("place_figures", figures=field.ids(1), area=area)
    assert field.log(ANNA)[-1].endswith("from the next second: Set on Gloron.")
    assert 1 in field.opponents("Trantor")
    field.play_defaults(until=lambda: field.fight.clock == 2)
    assert 1 in field.opponents("Gloron")


def test_a_hero_is_sent_to_help_an_ally():
    field = pair().one_group("Trantor", "Gloron")
    field.answer("place_figures", figures=field.ids("Gloron"), area="fight-1")
    assert field.log()[-1].endswith("Help Trantor.")


@pytest.mark.parametrize(("who", "reason"), [("Trantor", "stands alone"), (1, "yet to form")])
def test_an_impossible_move_is_refused_with_its_reason(who, reason):
    field = pair()
    with pytest.raises(Refusal, match=reason):
        field.answer("place_figures", figures=field.ids(who), area="fight-1")


def test_moving_is_not_offered_with_nowhere_to_go():
    assert not Field().prompts("place_figures")
    assert not Field(1).begin("Heroes").prompts("place_figures")
