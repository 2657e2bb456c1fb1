"""What a stopped or a pinned fighter is worth in a melee (T9)."""

import pytest

from rules.basics.figures import PUBLIC
from rules.engine import play
from rules.melee.display import chances
from rules.testing.table import ANNA
from tests.rules.enumeration import outcomes
from tests.rules.melee.field import HIT, MISS, Field, example_of_the_source, pair


def hold(field, label, **how):
    field.answer("add_condition", label, **{"text": "held", "stops": True} | how)


def test_his_place_goes_to_the_next_of_his_group():
    field = example_of_the_source()
    assert field.places() == [1, 2, 3, 4]
    hold(field, 3)
    assert field.places() == field.asked("blows") == [1, 2, 4, 5]


def test_a_blow_that_is_not_yet_parried_is_dropped():
    field = Field(2).begin().one_group("Trantor")
    field.type("blows", {1: HIT, 2: HIT})
    hold(field, 1)
    assert field.needed() == {2: HIT}


def test_he_makes_no_formation_check_and_forms_no_group_of_his_own():
    field = Field(3).begin()
    hold(field, 1)
    assert field.asked("formation") == ["Trantor", 2, 3]
    field.type("formation", {"Trantor": 2000, 2: 1000, 3: 900})
    assert (field.groups(), field.places()) == ([[2, 3, 1]], [2, 3])


def test_one_who_is_stopped_from_the_start_is_left_lying():
    field = Field(3)
    hold(field, 1)
    assert field.begin().opponents("Trantor") == [2, 3]


def test_he_has_no_parry():
    field = Field(2).begin("Heroes").one_group("Trantor")
    hold(field, 1)
    field.strike("Trantor", 1)
    assert field.condition(1) == 1000 - 650
    assert not [line for line in field.log() if "from behind" in line]


def test_a_stopped_lone_fighter_loses_the_initiative_and_takes_every_blow():
    field = Field(2).begin("Heroes").one_group("Trantor")
    hold(field, "Trantor")
    field.type("formation", {1: 500, 2: 500})
    field.type("blows", {1: HIT, 2: HIT})
    assert field.condition("Trantor") == 5000 - 2 * 400
    assert {prompt.seat for prompt in field.required()} == {"gm"}


def test_an_attacker_keeps_the_initiative_against_those_who_are_all_stopped():
    field = Field(2).begin("Heroes").one_group("Trantor")
    hold(field, 1, whole_side=True)
    field.strike("Trantor", 1, MISS)
    assert (field.waiting(), field.series("Trantor")) == (["attack"], 7)


def test_nobody_has_to_alternate_with_a_group_that_sleeps():
    field = Field(2).begin("Heroes").form("Trantor", 400, 500, 500)
    hold(field, 2)
    field.strike("Trantor", 1, parry=HIT)
    assert field.targets() == [1, 2]
    assert field.field("attack", "Trantor", "action").default == field.blow_at(1)


def test_he_drops_out_of_his_position():
    field = pair().one_group("Trantor", "Gloron")
    field.answer("set_position", position="back_to_back", members=field.ids("Trantor", "Gloron"))
    hold(field, "Gloron")
    assert field.positions() == []


def test_a_pinned_fighter_strikes_but_makes_no_manoeuvre():
    field = pair().one_group("Trantor", "Gloron")
    hold(field, "Trantor", stops=False, pins=True)
    offered = field.offered("attack", "Trantor", "action")
    assert offered == [*map(field.blow_at, (1, 2, 3)), "other"]
    assert field.refusal("attack", "Trantor", action="flee") == "T9"
    assert field.refusal("attack", "Gloron", action="back_to_back") == "T9"


@pytest.mark.parametrize("secret", [False, True])
def test_a_pinned_fighter_parries_as_if_he_stood_fast(secret):
    field = Field(2).begin().one_group("Trantor")
    hold(field, "Trantor", stops=False, pins=True, secret=secret)
    field.type("blows", {1: HIT, 2: MISS})
    field.type("parry", {1: HIT + 400})
    assert field.condition("Trantor") == 5000 - 400
    assert any("held" in line for line in field.log(ANNA)) == (not secret)


@pytest.mark.parametrize("how", [{}, {"stops": False, "pins": True}])
def test_the_chance_to_hit_him_is_that_of_the_real_rule(how):
    field = Field(2, hero={"attack": 900}, dice="1d8*300", auto_rolls=True)
    field.begin("Heroes").one_group("Trantor")
    usual = chances.lands(field.fight, PUBLIC, field.figure("Trantor"), field.figure(1)).value
    hold(field, 1, **how)
    answer = play.Answer(field.prompt("attack").key, ANNA, {"action": field.blow_at(1)})

    def hits(die):
        return (
            play.apply(field.rules, field.fight, answer, die).fight.figures[field.id(1)].hits_taken
        )

    shown = chances.lands(field.fight, PUBLIC, field.figure("Trantor"), field.figure(1)).value
    assert usual < shown == outcomes(hits)[1] < 1


def test_a_secret_stop_does_not_raise_the_chance_that_players_see():
    field = Field(2).begin("Heroes").one_group("Trantor")
    before = chances.lands(field.fight, PUBLIC, field.figure("Trantor"), field.figure(1)).value
    hold(field, 1, secret=True)
    assert (
        chances.lands(field.fight, PUBLIC, field.figure("Trantor"), field.figure(1)).value == before
    )


def test_old_blows_leave_the_board_while_nobody_can_strike():
    field = Field(1).begin("Heroes")
    field.strike("Trantor", "Orc", MISS)
    assert field.view()["board"]["engagements"][0]["blows"]
    for label in ("Orc", "Trantor"):
        field.answer("add_condition", label, text="asleep", stops=True)
    field.answer("standstill")
    assert not field.view()["board"]["engagements"][0]["blows"]
