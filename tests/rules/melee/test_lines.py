"""The log, the strip and the board say what has happened."""

from rules.testing.table import ANNA
from tests.rules.melee.field import Field, example_of_the_source


def test_a_fighter_whom_the_gm_sets_to_zero_is_said_to_be_out_once():
    field = example_of_the_source()
    field.fell(1)
    field.answer("set_health", 1, stamina=5)
    assert field.log(ANNA).count("Orc 1 is out of the fight.") == 1


def test_a_fallen_fighter_whom_the_gm_heals_is_said_to_be_back():
    field = example_of_the_source()
    field.fell(1)
    field.answer("set_health", 1, condition=5)
    assert field.log(ANNA)[-1] == "Orc 1 is no longer out of the fight."


def test_players_read_nothing_of_a_hidden_fighter_who_is_set_to_zero():
    field = example_of_the_source()
    field.add("Lurker", "Foes", hidden=True)
    before = field.log(ANNA)
    field.fell("Lurker")
    assert (field.log(ANNA), field.log()[-1]) == (before, "Lurker is out of the fight.")


def test_one_who_flees_is_not_said_to_attack():
    field = example_of_the_source("Heroes")
    field.answer("attack", action="flee")
    view = field.view(ANNA)
    assert "Trantor flees" in str(view)
    assert "Trantor attacks" not in str(view)
    assert "blows left" not in str(view)
    assert view["board"]["engagements"][0]["fleeing"]


def test_nobody_has_blows_left_once_the_fight_is_over():
    field = Field(1).begin("Heroes")
    assert "blows left" in str(field.view(ANNA))
    field.answer("end_fight")
    assert "blows left" not in str(field.view(ANNA))
