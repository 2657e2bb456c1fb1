"""What the attack form offers can be done, whatever the neighbours have rolled since it opened."""

from rules.basics.figures import Viewer
from rules.engine.tokens import Tokens
from rules.engine.views.prompt_views import prompt_view
from rules.engine.views.voice import Voice
from rules.testing.table import ANNA
from tests.rules.melee.field import Field, pair


def token(field, fighter="Trantor"):
    prompt = field.prompt("attack", fighter)
    return Tokens("secret", {}).token(prompt)


def closed(field, name, fighter="Trantor"):
    """The reason for each option of the field that is closed, by its label."""
    view = prompt_view(field.prompt("attack", fighter), "", Voice(Viewer(ANNA)))
    shown = next(one for one in view["fields"] if one["name"] == name)
    return {one["label"]: one["reason"] for one in shown["closed"]}


def test_back_to_back_closes_when_the_ally_turns_out_to_face_two_groups():
    field = pair().one_group("Trantor")
    before = token(field)
    field.form("Gloron", 100, 500, 500)
    assert closed(field, "action")["Back to back"] == "Everyone in it must face a single group."
    assert field.refusal("attack", "Trantor", action="back_to_back") == "M23"
    assert token(field) == before


def test_the_default_partner_is_one_who_can_still_join():
    field = Field(6, heroes=("Trantor", "Gloron", "Ada")).begin("Heroes").one_group("Trantor")
    before = token(field)
    field.form("Gloron", 100, 500, 500).one_group("Ada")
    assert (list(closed(field, "partner")), token(field)) == (["Gloron"], before)
    field.answer("attack", "Trantor", action="back_to_back")
    assert field.prompt("join_position").figure == field.id("Ada")


def test_a_take_over_closes_when_later_results_rule_it_out():
    field = pair().form("Trantor", 1500, 500, 500, 500)
    before = token(field)
    field.form("Gloron", 9000, 700, 700)
    assert closed(field, "action")["Take over opponents"] == "That would make a second group."
    assert token(field) == before


def test_a_foe_who_has_just_fallen_is_closed_to_a_back_strike():
    field = pair(orc={"condition": 1}).one_group("Trantor", "Gloron")
    before = token(field)
    field.strike("Gloron", 4, parry=0)
    assert closed(field, "victim") == {"Orc 4": "Orc 4 has just left the fight."}
    assert (field.field("attack", "Trantor", "victim").default, token(field)) == (
        field.id(5),
        before,
    )


def test_a_position_that_the_two_hold_already_is_closed():
    field = pair().one_group("Trantor", "Gloron")
    field.answer("set_position", position="back_to_back")
    assert closed(field, "action")["Back to back"] == "You hold this position already."
    assert "front" in field.offered("attack", "Trantor", "action")
