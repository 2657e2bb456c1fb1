"""Absent players, playing on, and rolls that need not be asked for."""

import pytest

from rules.basics.figures import GM_VIEWER
from rules.engine.tools import playing_on
from rules.engine.views.prompt_views import default_in_words
from rules.engine.views.voice import Voice
from rules.registry import RULESETS
from rules.testing.table import ANNA, BEN, SEATS, Table
from tests.rules.melee.field import Field
from tests.rules.table_play.fights import Skirmish, each_game, each_ruleset
from tests.rules.zones.scene import Scene


def seats_asked(fight, until_clock):
    seats = set()
    while fight.fight.clock < until_clock:
        seats.update(prompt.seat for prompt in fight.required())
        fight.send(fight.required()[0])
    return seats


@each_ruleset
def test_a_seat_on_automatic_is_never_asked_until_it_takes_over_again(key):
    fight = Skirmish(key).begin()
    fight.send(fight.prompt("automatic", seat=BEN), by="gm")
    assert BEN not in seats_asked(fight, 5)
    assert "automatic" in fight.view(ANNA)["figures"][1]["marks"]
    fight.answer("by_hand")
    assert BEN in seats_asked(fight, 8)


@each_game
def test_a_figure_on_automatic_is_never_asked(key):
    fight = Skirmish(key).begin()
    fight.answer("absent_figure", "Bo", mode="automatic")
    while fight.fight.clock < 5:
        assert fight.id("Bo") not in [prompt.figure for prompt in fight.required()]
        fight.send(fight.required()[0])


@each_ruleset
def test_one_who_sits_out_leaves_the_board_and_comes_back_as_he_left(key):
    fight = Skirmish(key).begin()
    fight.answer("adjust", figures=fight.ids("Bo"), amount="3")
    before = fight.id("Bo"), fight.health("Bo")
    fight.answer("absent_seats", **{BEN: "sits_out"})
    assert "Bo" not in fight.names()
    fight.until_clock(3)
    fight.answer("absent_seats", **{BEN: "by_hand"})
    assert (fight.id("Bo"), fight.health("Bo")) == before


@each_ruleset
def test_playing_on_to_the_end_of_a_round(key):
    fight = Skirmish(key).begin()
    fight.answer("play_on", until="round")
    assert fight.fight.clock == 2


@pytest.mark.parametrize(("key", "example"), [("melee", "five-orcs"), ("zones", "high-priest")])
def test_playing_on_to_the_end_is_the_fight_that_defaults_would_make(key, example):
    def begun():
        table = Table(RULESETS[key], example, seed=3)
        table.answer("begin")
        return table

    at_once, by_hand = begun(), begun()
    at_once.answer("play_on", until="end")
    by_hand.answer("settings", auto_rolls=False)
    by_hand.play_defaults()
    assert at_once.fight.phase == "finished"
    assert at_once.fight.figures == by_hand.fight.figures


def test_playing_on_stops_at_the_blow_that_puts_a_hero_in_danger():
    scene = Scene().foe(count=4, stamina=99, skill=9, damage="3").begin()
    scene.answer("play_on", until="danger")
    assert min(scene.health("Ada").stamina, scene.health("Bo").stamina) == 8
    assert "is in danger" in scene.log(ANNA)[-1]


def test_playing_on_is_bounded(monkeypatch):
    monkeypatch.setattr(playing_on, "MAX_WORK", 50)
    fight = Skirmish("zones").begin()
    fight.answer("play_on")
    assert fight.log()[-1] == "Playing on stops after 10 answers."


def test_each_default_says_what_it_is():
    def said(prompt):
        return default_in_words(prompt, Voice(GM_VIEWER))

    scene = Scene().foe().begin()
    assert said(scene.prompt("action")) == "Attack Orc"
    assert said(Scene().foe(at="Crypt").begin().prompt("action")) == "Go to Hall"
    assert said(Field(1).begin("Heroes").prompt("attack")) == "Strike Orc"
    assert said(Field(2).begin().prompt("formation")) == "Roll for formation"


def attacked(parry, **options):
    field = Field(2, hero={"parry": parry}, orc={"attack": 1400}, **{"auto_rolls": True} | options)
    return field.begin()


@pytest.mark.parametrize(("parry", "is_asked"), [(9000, False), (1500, True)])
def test_a_parry_that_is_certain_is_made_at_once_and_shown(parry, is_asked):
    field = attacked(parry).one_group("Trantor")
    assert bool(field.prompts("parry", "Trantor")) == is_asked
    assert any("Trantor parries" in line for line in field.log(ANNA)) != is_asked


def test_the_player_and_the_gm_can_each_turn_that_off():
    field = attacked(9000)
    field.answer("certain_rolls")
    assert field.one_group("Trantor").prompts("parry", "Trantor")
    field = attacked(9000, auto_rolls=False).one_group("Trantor")
    field.answer("blows")
    assert field.prompts("parry", "Trantor")


def test_a_need_that_is_secret_is_always_asked_for():
    assert attacked(9000, secret_rolls=True).one_group("Trantor").prompts("parry", "Trantor")


def test_a_poison_check_that_cannot_fail_is_made_at_once():
    scene = Scene(ada={"save": 6}).foe().begin()
    scene.answer("deal_harm", figures=[scene.id("Ada"), scene.id("Bo")], harm="poison")
    assert [prompt.figure for prompt in scene.required()] == [scene.id("Bo")]


@each_game
def test_sitting_out_refills_no_potion_and_prolongs_no_friendship(key):
    fight = Skirmish(key).begin()
    fight.answer("add_ability", "Ada", name="Potion", targets="self", health="+5", uses=1)
    fight.answer("use_ability", "Ada")
    fight.answer("befriend", "Orc 1", stays=2)
    fight.answer("absent_seats", **{ANNA: "sits_out"})
    while fight.fight.reserves:
        fight.answer("reserve")
    assert not fight.prompts("use_ability", "Ada")
    fight.until_clock(3)
    assert fight.figure("Orc 1").side == "Foes"


@each_game
def test_automatic_ends_for_whatever_the_gm_takes_over(key):
    fight = Skirmish(key).begin()
    fight.answer("befriend", "Orc 1", stays=1)
    fight.answer("absent_figure", "Orc 1", mode="automatic")
    fight.answer("absent_seats", **{BEN: "automatic"})
    fight.reseat(SEATS[:2])
    assert BEN in seats_asked(fight, 6)
    assert "automatic" not in str(fight.view()["figures"])
