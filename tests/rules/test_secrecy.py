"""A rule set that slips gets an error, and never writes a secret out."""

from dataclasses import dataclass
from typing import Annotated

import pytest
from msgspec import Struct

from rules.api import Card, Slot
from rules.basics.figures import PUBLIC
from rules.basics.text import Text
from rules.engine.editable import Editable
from rules.engine.fields import ChoicesField
from rules.engine.mechanics.roster import blueprint_of
from rules.engine.views.prompt_views import field_view
from rules.engine.views.secrecy import NotAView
from rules.engine.views.voice import Voice
from rules.registry import RULESETS
from rules.testing.table import ANNA, BEN, SEATS, Table
from tests.rules.toy import TOY, Snowballs


class Drawn(Struct):
    anything: object


@dataclass
class Held:
    anything: object


def running(rules):
    table = Table(rules, "schoolyard")
    table.answer("begin")
    return table


SLIPS = {
    "a figure": lambda fight, figure: figure,
    "a figure deep inside": lambda fight, figure: {"rows": [Drawn((Held(figure),))]},
    "a blueprint": lambda fight, figure: [blueprint_of(figure)],
    "a sheet": lambda fight, figure: {"sheet": figure.sheet},
    "health": lambda fight, figure: [figure.health],
    "the state": lambda fight, figure: fight.state,
    "the fight": lambda fight, figure: fight,
    "a sheet in a text": lambda fight, figure: Text("{sheet}", sheet=figure.sheet),
}


@pytest.mark.parametrize("slip", SLIPS.values(), ids=SLIPS)
@pytest.mark.parametrize("place", ["board", "order", "card"])
def test_what_is_stored_cannot_be_shown(place, slip, monkeypatch):
    table = running(Snowballs())
    leak = slip(table.fight, table.figure("Snowman 1"))
    given = {"board": leak, "order": [Slot(leak, "active")], "card": Card([], [leak])}
    monkeypatch.setattr(table.rules, place, lambda *arguments: given[place])
    with pytest.raises(NotAView):
        table.view(ANNA)


def test_a_rule_sets_own_view_structs_pass(monkeypatch):
    table = running(Snowballs())
    named = Text("{figure}", figure=table.figure("Pia"))
    monkeypatch.setattr(table.rules, "board", lambda *arguments: Drawn([Held(named)]))
    assert table.view(ANNA)["board"] == {"anything": [{"anything": "Pia"}]}


@pytest.mark.parametrize(("key", "inner"), [("melee", "Engagement"), ("zones", "Stance")])
def test_the_structs_inside_a_state_count_as_stored(key, inner):
    assert {inner, "Condition"} <= {kind.__name__ for kind in RULESETS[key].stored_types}


def test_a_figure_cannot_be_a_fields_default():
    field = ChoicesField("figures", Text("Figures"), [running(TOY).figure("Snowman 1")])
    with pytest.raises(NotAView):
        field_view(field, Voice(PUBLIC))


def test_a_sheet_cannot_take_a_name_from_the_gms_form():
    class Noted(Struct, frozen=True):
        notes: Annotated[str, Editable(Text("Notes"))] = ""

    with pytest.raises(TypeError, match="notes"):
        type("Leaky", (Snowballs,), {"sheet_type": Noted})


def test_a_foe_of_a_removed_seat_is_the_gms_again_until_another_seat_gets_it():
    table = Table(TOY, "schoolyard", foe_values="none")
    table.answer("begin")
    table.answer("give_figure", "Snowman 1", seat=BEN)

    def snowman():
        seen = table.view(ANNA)["figures"]
        return next((figure for figure in seen if figure["name"] == "Snowman 1"), None)

    assert snowman()["sheet"]
    table.reseat(SEATS[:2])
    assert snowman()["sheet"] is None
    table.answer("hide_figure", "Snowman 1")
    assert snowman() is None
    table.answer("give_figure", "Snowman 1", seat=ANNA)
    assert snowman()["sheet"]
