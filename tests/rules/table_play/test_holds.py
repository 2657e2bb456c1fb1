"""Conditions that stop or pin a figure, and what ends them, alike in every rule set (T9)."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest

from rules.basics.figures import GM, Viewer
from rules.basics.text import Refusal
from rules.engine import play
from rules.engine.danger import forecast
from rules.engine.mechanics.abilities import form
from rules.engine.views.prompt_views import prompt_view
from rules.engine.views.voice import Voice
from rules.testing.random_play import check_invariants, random_step
from rules.testing.table import ANNA, BEN
from tests.rules.enumeration import outcomes
from tests.rules.table_play.fights import Skirmish, each_game, each_of_ours

NEVER = 99_999
"""No check comes to this."""
ORCS = ("Orc 1", "Orc 2", "Orc 3")
SLEEP = {"name": "Sleep", "targets": "several", "range": 1, "text": "asleep", "stops": True}


def stop(fight, label, **how):
    fight.answer("add_condition", label, **{"text": "asleep", "stops": True} | how)


def deeds_of(fight, label):
    """The lines of the log that tell of an attack or a turn of this figure."""
    deeds = ("strikes", "misses", "hits", "moves", "delays")
    return [line for line in fight.log() if line.startswith(tuple(f"{label} {d}" for d in deeds))]


def is_asked_to_act(fight, label):
    return any(
        one.figure == fight.id(label) and one.kind != "shake_off" for one in fight.required()
    )


@each_game
def test_a_stopped_foe_does_nothing_until_its_time_is_up(key):
    fight = Skirmish(key)
    stop(fight, "Orc 1", duration=8)
    fight.begin().until_clock(8)
    assert fight.figure("Orc 1").is_stopped
    fight.until_clock(9)
    assert not deeds_of(fight, "Orc 1")
    assert deeds_of(fight, "Orc 2")
    assert not fight.figure("Orc 1").is_stopped
    fight.play_defaults(until=lambda: deeds_of(fight, "Orc 1"))
    assert fight.fight.clock < 30


@each_of_ours
def test_a_stopped_hero_is_not_asked_for_anything(key):
    fight = Skirmish(key).begin()
    fight.until_clock(2)
    stop(fight, "Ada")
    while fight.fight.clock < 6:
        assert not is_asked_to_act(fight, "Ada")
        fight.send(fight.required()[0])
    fight.answer("lift_condition", "Ada")
    fight.play_defaults(until=lambda: is_asked_to_act(fight, "Ada"), limit=40)
    assert is_asked_to_act(fight, "Ada")


@each_of_ours
@pytest.mark.parametrize(
    ("how", "ends"),
    [
        ({"ends_on": "time"}, False),
        ({"ends_on": "harm"}, True),
        ({"ends_on": "check", "needs": NEVER}, False),
        ({"ends_on": "check", "needs": NEVER, "harm_too": True}, True),
        ({"ends_on": "time", "harm_too": True}, False),
    ],
)
def test_harm_ends_only_a_condition_that_says_so(key, how, ends):
    fight = Skirmish(key, foe_values="exact").begin()
    stop(fight, "Orc 1", **how)
    fight.answer("adjust", figures=fight.ids("Orc 1"), amount="+1")
    assert fight.conditions("Orc 1") == ["asleep"]
    fight.answer("adjust", figures=fight.ids("Orc 1"), amount="1")
    assert ("asleep" not in fight.conditions("Orc 1")) == ends
    if ends:
        hurt, woken = fight.log(ANNA)[-2:]
        assert (hurt[:13], woken) == ("Orc 1 takes 1", "Orc 1 loses a condition: asleep.")


@each_game
def test_where_all_act_at_once_a_woken_figure_acts_from_the_next_round(key):
    fight = Skirmish(key).begin()
    stop(fight, "Orc 1", ends_on="harm")
    fight.answer("adjust", figures=fight.ids("Orc 1"), amount="1")
    assert fight.conditions("Orc 1") == ["startled"]
    fight.until_clock(2)
    assert not deeds_of(fight, "Orc 1")
    assert not fight.conditions("Orc 1")


@each_game
def test_a_blow_wakes_a_sleeper(key):
    fight = Skirmish(key, orcs=1)
    stop(fight, "Orc", ends_on="harm")
    fight.begin().play_defaults(until=lambda: fight.figure("Orc").hits_taken)
    assert "asleep" not in fight.conditions("Orc")


@each_game
def test_one_who_is_slain_asleep_is_not_said_to_wake(key):
    fight = Skirmish(key, orcs=0)
    fight.add("Rat", "Foes", count=2, sheet={"minor": True} if key == "zones" else {})
    stop(fight.begin(), "Rat 1", ends_on="harm")
    fight.answer("adjust", figures=fight.ids("Rat 1"), amount="5000" if key == "melee" else "50")
    (rat,) = [one for one in fight.view(ANNA)["figures"] if one["name"] == "Rat 1"]
    assert (rat["stopped"], "startled" in str(rat["marks"])) == (False, False)
    fight.until_clock(2)
    assert not fight.told("loses a condition")


@each_of_ours
def test_a_check_comes_once_in_each_round_and_can_be_typed(key):
    fight = Skirmish(key)
    stop(fight, "Ada", ends_on="check")
    fight.begin()
    for clock, face in (1, min), (2, max):
        fight.play_defaults(until=lambda: fight.prompts("shake_off", seat=ANNA))
        prompt = fight.prompt("shake_off", seat=ANNA)
        (field,) = prompt.form
        assert fight.fight.clock in (clock, clock + (key == "initiative"))
        fight.send(prompt, {field.name: {"faces": [face(1, one) for one in field.formula.dice]}})
    assert len(fight.told("Ada fails to shake off: asleep.", BEN)) == 1
    assert fight.told("Ada shakes off a condition: asleep.", BEN)
    assert not fight.figure("Ada").is_stopped


@each_of_ours
def test_the_gms_figures_check_by_themselves_and_none_is_forgotten(key):
    fight = Skirmish(key)
    stop(fight, "Orc 1", ends_on="check", needs=NEVER, whole_side=True)
    fight.begin().play_defaults(until=lambda: len(fight.told("fails to shake off")) >= 9)
    assert [len(fight.told(f"{orc} fails to shake off")) for orc in ORCS] == [3, 3, 3]
    assert fight.fight.clock in (3, 4)


@each_of_ours
def test_the_chance_to_shake_a_condition_off_is_that_of_the_real_rule(key):
    fight = Skirmish(key)
    fight.answer("add_condition", "Ada", text="blessed", modifies="checks", amount="+1d2")
    stop(fight, "Ada", ends_on="check", **fight.named_check)
    fight.begin().play_defaults(until=lambda: fight.prompts("shake_off", seat=ANNA))
    fight.fight.options = type(fight.fight.options)(auto_rolls=False)
    prompt = fight.prompt("shake_off", seat=ANNA)

    def wakes(die):
        outcome = play.apply(fight.rules, fight.fight, play.Answer(prompt.key, ANNA, {}), die)
        return not outcome.fight.figures[fight.id("Ada")].is_stopped

    real = outcomes(wakes)[True]
    assert 0 < real < 1
    assert shown_chances(prompt.form[0].help) == [real]


def shown_chances(text):
    """The exact chances in a text, and in the texts within it."""
    found = []
    for fact in text.facts.values():
        for one in fact if isinstance(fact, list) else [fact]:
            if isinstance(getattr(one, "value", None), Fraction):
                found.append(one.value)
            elif hasattr(one, "facts"):
                found += shown_chances(one)
    return found


@each_of_ours
def test_each_targets_chance_to_resist_is_that_of_the_real_rule(key):
    fight = Skirmish(key, auto_rolls=False, foe_values="exact")
    fight.answer("add_ability", "Ada", **SLEEP, check="avoids", **fight.named_check)
    fight.answer("add_condition", "Orc 2", text="cursed", modifies="checks", amount="-1d2")
    prompt = fight.begin().turn_of("Ada")
    aim = next(field for field in prompt.form if field.name == "ability_0_aim")
    (shown,) = [
        shown_chances(one.detail) for one in aim.offered() if one.value == fight.id("Orc 2")
    ]
    fight.send(prompt, {"action": "ability:0", "ability_0_aim": fight.ids("Orc 2")})
    answer = play.Answer(fight.prompt("ability_check").key, GM, {})

    def resists(die):
        events = play.apply(fight.rules, fight.fight, answer, die).events
        return events[0].line.kind == "ability.resisted"

    assert shown == [outcomes(resists)[True]]


@each_game
def test_where_all_act_at_once_a_spell_holds_from_the_next_round_for_its_whole_time(key):
    fight = Skirmish(key)
    fight.answer("add_ability", "Ada", **SLEEP, duration=2, uses=1)
    prompt = fight.begin().turn_of("Ada")
    cast_in = fight.fight.clock
    fight.send(prompt, {"action": "ability:0", "ability_0_aim": fight.ids(*ORCS)})
    stopped_in = set()
    while fight.fight.clock < cast_in + 4:
        if fight.figure("Orc 3").is_stopped:
            stopped_in.add(fight.fight.clock)
        fight.send(fight.required()[0])
    assert stopped_in == {cast_in + 1, cast_in + 2}


def test_no_chance_to_resist_is_shown_where_a_foes_values_are_secret():
    fight = Skirmish("zones", foe_values="words")
    fight.answer("add_ability", "Ada", **SLEEP, check="avoids")
    aim = next(one for one in fight.begin().turn_of("Ada").form if one.name == "ability_0_aim")
    assert [choice.detail for choice in aim.offered()] == [None] * 3


def test_with_turns_a_spell_holds_at_once_and_does_not_end_the_casters_turn():
    fight = Skirmish("initiative")
    fight.answer("add_ability", "Ada", **SLEEP)
    prompt = fight.begin().turn_of("Ada")
    fight.send(prompt, {"action": "ability:0", "ability_0_aim": fight.ids("Orc 1")})
    assert fight.figure("Orc 1").is_stopped
    assert not fight.prompt("end_turn", "Ada").form
    fight.until_clock(3)
    assert fight.told("Orc 1 cannot act: asleep.", BEN)


@each_game
def test_defaults_cast_sleep_on_those_who_are_awake_and_strike_sleepers_last(key):
    fight = Skirmish(key, orcs=4)
    fight.answer("add_ability", "Ada", **SLEEP, most=2, uses=1)
    fight.answer("adjust", figures=fight.ids("Orc 1"), amount="5")
    stop(fight, "Orc 1", text="bound")
    fight.send(fight.begin().turn_of("Ada"))
    assert [len(fight.conditions(f"Orc {number}")) for number in range(1, 5)].count(1) == 3
    assert fight.conditions("Orc 1") == ["bound"]
    if key == "zones":
        fight.until_clock(fight.fight.clock + 3)
        assert not fight.figure("Orc 1").hits_taken


@each_of_ours
@pytest.mark.parametrize("secret", [False, True])
def test_with_everyone_stopped_the_gm_lets_time_pass(key, secret):
    fight = Skirmish(key).begin()
    fight.until_clock(2)
    for label in ("Ada", "Orc 1"):
        stop(fight, label, duration=5, whole_side=True, secret=secret)
    fight.play_defaults(until=lambda: fight.prompts("standstill"), limit=3)
    asked_in = []
    while fight.prompts("standstill"):
        assert [prompt.kind for prompt in fight.required()] == ["standstill"]
        asked_in.append(fight.fight.clock)
        fight.answer("standstill")
    assert asked_in == list(range(asked_in[0], asked_in[-1] + 1))
    assert 6 <= asked_in[-1] <= 7
    assert fight.log().count("Time passes.") == len(asked_in)
    fight.until_clock(10)
    assert not fight.figure("Ada").is_stopped


@each_game
def test_a_forecast_and_playing_on_honour_it(key):
    fight = Skirmish(key, orcs=6)
    stop(fight, "Orc 1", whole_side=True)
    dice = random.Random(1)
    ended = forecast.play_out(fight.rules, fight.fight, lambda sides: dice.randint(1, sides))
    assert ended.winner == "Heroes"
    assert not any(figure.hits_taken for figure in ended.figures.values() if figure.player)
    fight.begin().answer("play_on", until="end")
    assert fight.figure("Orc 1").hits_taken
    assert not fight.figure("Ada").hits_taken


def seen_by_anna(fight):
    voice = Voice(Viewer(ANNA))
    asked = [(prompt_view(one, "", voice), one.key, one.basis) for one in fight.prompts(seat=ANNA)]
    waiting_for = [prompt.seat for prompt in fight.required() if not prompt.unseen]
    return fight.view(ANNA), asked, fight.log(ANNA), waiting_for


@each_of_ours
def test_of_a_secret_one_players_learn_no_more_than_that_the_figure_does_nothing(key):
    first, second = Skirmish(key).begin(), Skirmish(key).begin()
    stop(first, "Orc 1", secret=True, duration=40)
    stop(second, "Orc 1", secret=True, text="petrified", pins=True, ends_on="check", needs=NEVER)
    for step in range(40):
        assert seen_by_anna(first) == seen_by_anna(second)
        for fight in first, second:
            # Secret checks come last in a step, so with this both have the same other dice.
            fight.random.seed(step)
            fight.send(fight.required()[0])
    assert second.told("fails to shake off")
    assert not any(figure["stopped"] for figure in first.view(ANNA)["figures"])
    assert bool(first.told("Orc 1 does nothing.", ANNA)) == (key != "melee")


@pytest.mark.parametrize("key", ["zones", "initiative"])
def test_a_secret_one_does_not_show_before_the_figures_turn(key):
    first, second = Skirmish(key), Skirmish(key)
    for fight in first, second:
        if key == "zones":
            fight.answer("edit_figure", "Ada", piercing=True)
        fight.begin().play_defaults(until=lambda fight=fight: is_asked_to_act(fight, "Ada"))
    stop(first, "Orc 1", secret=True)
    assert seen_by_anna(first) == seen_by_anna(second)


@each_of_ours
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_random_play_with_many_holds_never_gets_stuck(key, seed):
    chance = random.Random(seed)
    fight = Skirmish(key, orcs=chance.randint(1, 5), seed=seed, auto_rolls=seed % 3 > 0)
    fight.answer("add_ability", "Ada", **SLEEP, check="avoids", ends_on="check", harm_too=True)
    if key == "melee":
        fight.add("Yrsa", "Heroes", seat=BEN, sheet={"missile_force": 700})
        fight.add("Slinger", "Foes", sheet={"missile_force": 400})
    fight.begin()
    for _ in range(70):
        if fight.fight.phase == "finished":
            break
        if chance.random() < 0.25 and (prompts := fight.prompts("add_condition")):
            values = {name: chance.random() < 0.5 for name in ("pins", "secret", "harm_too")}
            values |= {"stops": chance.random() < 0.7, "whole_side": chance.random() < 0.4}
            values |= {"ends_on": chance.choice(["time", "harm", "check"])}
            with suppress(Refusal):
                fight.send(chance.choice(prompts), values | {"duration": chance.randint(0, 4)})
        else:
            random_step(fight, chance, optional=0.15)
        check_invariants(fight)
    if fight.rules.plays_itself and fight.required():
        ended = forecast.play_out(fight.rules, fight.fight, fight.die)
        assert ended.phase == "finished"


@pytest.mark.parametrize("how", [{"stops": True}, {"pins": True}, {"ends_on": "check"}])
def test_a_condition_that_holds_needs_a_name_in_an_ability(how):
    with pytest.raises(Refusal) as refused:
        Skirmish("zones").answer("add_ability", "Ada", name="Sleep", **how)
    assert refused.value.field == "text"


@pytest.mark.parametrize(("word", "stops"), [("yes", True), ("Ja", True), ("nein", False)])
def test_a_roster_says_in_either_language_that_an_ability_stops(word, stops):
    (ability,) = form.from_lines(f"name=Sleep text=asleep stops={word} ends_on=harm")
    assert (ability.stops, ability.ends_on) == (stops, "harm")


def test_a_roster_with_another_word_for_it_is_refused():
    with pytest.raises(Refusal):
        form.from_lines("name=Sleep text=asleep stops=sometimes")
