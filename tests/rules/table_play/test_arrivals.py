"""Reserves, allies, and the GM's notes."""

import pytest

from rules.basics.text import Refusal
from rules.engine.danger import forecast
from rules.testing.table import ANNA, BEN
from tests.rules.table_play.fights import Skirmish, each_game, each_ruleset
from tests.rules.zones.scene import Scene


def with_riders(key, arrives=3, **options):
    fight = Skirmish(key, **options)
    fight.answer("add_figures", name="Rider", side="Foes", count=2, arrives=arrives)
    return fight


def fell_the_orcs(fight):
    for name in ("Orc 1", "Orc 2", "Orc 3"):
        fight.answer("remove_figure", name)
    fight.play_defaults(until=lambda: fight.prompts("last_reserves"))


@each_ruleset
def test_reserves_arrive_when_their_round_begins_or_wait_for_the_next(key):
    fight = with_riders(key).begin()
    fight.until_clock(3)
    assert [prompt.kind for prompt in fight.required()] == ["reserves"]
    fight.answer("reserves", answer="wait")
    fight.until_clock(4)
    assert "Rider" not in str([fight.view(ANNA), fight.log(ANNA)])
    fight.answer("reserves")
    assert fight.names(ANNA)[-2:] == ["Rider 1", "Rider 2"]


@each_ruleset
def test_a_fight_that_would_end_first_asks_the_gm(key):
    fight = with_riders(key, arrives=50).begin()
    fell_the_orcs(fight)
    assert not fight.told("The fight is over")
    held = fight.fight
    fight.answer("last_reserves")
    assert (fight.fight.phase, fight.names()[-1]) == ("running", "Rider 2")
    fight.fight = held
    fight.answer("last_reserves", answer="end")
    assert fight.fight.winner == "Heroes"


@each_ruleset
def test_the_winners_own_reserves_hold_up_nothing(key):
    fight = Skirmish(key)
    fight.answer("add_figures", name="Cavalry", side="Heroes", arrives=50)
    fell_the_orcs(fight.begin())
    assert fight.fight.winner == "Heroes"


@each_game
def test_the_forecast_includes_reserves_even_if_they_are_the_only_foes(key):
    fight = with_riders(key, orcs=0)
    forecast.check(fight.fight)
    ended = forecast.play_out(fight.rules, fight.fight, fight.die)
    assert [figure.name for figure in ended.figures.values()].count("Rider") == 2


@pytest.mark.parametrize("zone_is_kept", [True, False])
def test_they_arrive_at_their_place_if_it_is_still_there(zone_is_kept):
    scene = Scene().foe(at="Hall")
    scene.answer("add_figures", name="Rider", side="Foes", arrives=9, zone=scene.zone("Crypt"))
    if not zone_is_kept:
        scene.answer("remove_zone", zone=scene.zone("Crypt"))
    scene.answer("reserve", answer="bring")
    assert scene.where("Rider") == ("Crypt" if zone_is_kept else "Hall")


def test_reserves_count_against_the_limit_of_figures():
    fight = Skirmish("toy")
    fight.answer("add_figures", name="Horde", count=195, arrives=2)
    with pytest.raises(Refusal, match="at most 200"):
        fight.answer("add_figures", name="One more")


@each_ruleset
def test_a_summoned_ally_takes_a_heros_side_and_seat_and_leaves_on_time(key):
    fight = Skirmish(key).begin()
    fight.answer("add_figures", name="Wolf", ally_of=fight.id("Bo"), stays=2)
    wolf = fight.figure("Wolf")
    assert (wolf.side, wolf.seat, wolf.player) == ("Heroes", BEN, False)
    fight.until_clock(2)
    assert "Wolf" in fight.names()
    fight.until_clock(3)
    assert "Wolf" not in fight.names()


@each_ruleset
def test_a_befriended_foe_changes_sides_and_changes_back(key):
    fight = Skirmish(key).begin()
    fight.answer("befriend", "Orc 3", ally_of=fight.id("Ada"), stays=1)
    assert (fight.figure("Orc 3").side, fight.figure("Orc 3").seat) == ("Heroes", ANNA)
    fight.until_clock(2)
    assert (fight.figure("Orc 3").side, fight.figure("Orc 3").seat) == ("Foes", None)
    assert len(fight.told("Orc 3 changes sides", BEN)) == 2


def test_an_edited_side_is_told_as_a_change_of_sides():
    fight = Skirmish("zones").begin()
    fight.answer("edit_figure", "Orc 3", side="Heroes")
    assert fight.log()[-1] == "Orc 3 changes sides, and joins: Heroes."


@each_ruleset
def test_a_reminder_comes_in_its_round_and_to_the_gm_alone(key):
    fight = Skirmish(key)
    fight.answer("notes", notes="Rain", reminders="1: Dusk\n2. The bridge gives way")
    fight.begin()
    assert fight.told("Reminder:") == ["Reminder: Dusk"]
    fight.until_clock(2)
    assert fight.told("Reminder: The bridge")
    assert not fight.told("Reminder", ANNA)
    with pytest.raises(Refusal):
        fight.answer("notes", reminders="soon: thunder")


@each_game
def test_a_held_end_gives_way_when_the_gm_adds_another_foe(key):
    fight = with_riders(key, arrives=50).begin()
    fell_the_orcs(fight)
    clock = fight.fight.clock
    fight.answer("free_roll")
    assert (fight.prompt("last_reserves").required, fight.fight.clock) == (True, clock)
    fight.answer("add_figures", name="Troll", side="Foes")
    assert not fight.prompts("last_reserves")


@pytest.mark.parametrize("side", ["Heroes", "Foes"])
def test_reserves_that_never_come_save_none_of_the_dying(side):
    fight = Skirmish("zones", orcs=1)
    fight.answer("add_figures", name="Rider", side=side, arrives=50)
    fight.begin().answer("set_health", "Orc", stamina=0, fate="dying")
    fight.play_defaults(until=lambda: fight.prompts("last_reserves"))
    if side == "Foes":
        fight.answer("last_reserves", answer="end")
    assert (fight.fight.winner, fight.figure("Orc").health.fate) == ("Heroes", "dead")


def test_by_default_a_stalemate_is_no_draw_while_reserves_are_to_come():
    fight = with_riders("melee", arrives=15, time_limit=10).begin()
    fight.play_defaults()
    assert "Rider 1" in fight.names()


def test_a_reserves_side_is_a_side_like_any_other():
    fight = Skirmish("zones", orcs=0)
    fight.answer("add_figures", name="Wolf", side="Wald", arrives=2)
    fight.answer("add_figures", name="Guard", side="heroes", arrives=2)
    fight.answer("add_figures", name="Bear")
    assert fight.fight.all_sides() == ["Heroes", "Wald"]
