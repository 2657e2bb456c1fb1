import json
import subprocess
import sys
from dataclasses import replace

import pytest

from combat.forecast import series
from combat.forecast.series import seeded_die
from rules.engine import play
from rules.engine.danger import forecast
from rules.engine.mechanics import roster
from rules.engine.storage import formats
from rules.registry import RULESETS
from rules.testing.table import ANNA, SEATS, Table
from tests.rules.crowds import BOLT, CURE, STORM, all_abilities

FORECAST = {key: rules for key, rules in RULESETS.items() if rules.plays_itself}
EXAMPLES = [(rules, name) for rules in FORECAST.values() for name in rules.examples]
examples = pytest.mark.parametrize(("rules", "name"), EXAMPLES, ids=[name for _, name in EXAMPLES])
rulesets = pytest.mark.parametrize("rules", FORECAST.values(), ids=FORECAST)


def tally_of(rules, fight, fights, seed=1):
    return series.tally_of(rules, fight, seed, range(fights))


def skirmish(rules, heroes, foes):
    table = Table(rules, seats=SEATS[:1])
    for side, count in (("Left", heroes), ("Right", foes)):
        table.amend(
            lambda draft, side=side, count=count: roster.add_sample(
                rules, draft, rules.samples[0], side=side, count=count, player=True
            )
        )
    return table.fight


@pytest.mark.slow
@examples
def test_the_same_seed_gives_the_same_forecast_and_leaves_the_fight_alone(rules, name):
    fight = Table(rules, name).fight
    saved = formats.dump(fight)
    assert tally_of(rules, fight, 20, seed=7) == tally_of(rules, fight, 20, seed=7)
    assert tally_of(rules, fight, 20, seed=7) != tally_of(rules, fight, 20, seed=8)
    assert formats.dump(fight) == saved


@pytest.mark.slow
@rulesets
def test_a_mirrored_fight_comes_out_even_within_its_margin(rules):
    tally = tally_of(rules, skirmish(rules, 2, 2), 300)
    left, right = tally.wins.values()
    assert left + right > 200
    assert abs(left - right) / tally.fights <= tally.margin(left) + tally.margin(right)


@pytest.mark.slow
@rulesets
def test_more_foes_never_help_the_party(rules):
    fewer, same, more = (tally_of(rules, skirmish(rules, 2, n), 80).party_wins for n in (1, 2, 3))
    assert fewer > same > more


@examples
def test_a_forecast_plays_the_same_fight_as_a_table_that_takes_every_default(rules, name):
    table = Table(rules, name, auto_rolls=False)
    ended = forecast.play_out(rules, table.fight, seeded_die("same"))
    table.die = seeded_die("same")
    table.play_defaults()
    assert (ended.winner, ended.clock) == (table.fight.winner, table.fight.clock)
    assert ended.figures == table.fight.figures


@pytest.mark.slow
@rulesets
@pytest.mark.parametrize("seed", range(6))
def test_the_usual_fields_give_the_same_fight_as_the_whole_form(rules, seed, monkeypatch):
    table = Table(rules, next(iter(rules.examples)))
    abilities = [all_abilities(one)[index] for index, one in enumerate((BOLT, CURE, STORM))]
    for name, seat in (("Mage", ANNA), ("Hag", None)):
        side = table.fight.sides()[seat is None]
        table.add(name, side, seat=seat, abilities=abilities)
    quickly = forecast.play_out(rules, table.fight, seeded_die(seed))
    resolve = play.resolve

    def with_the_whole_form(rules, draft, prompt, sent):
        resolve(rules, draft, replace(prompt, usual_fields=None), sent)

    monkeypatch.setattr(play, "resolve", with_the_whole_form)
    assert forecast.play_out(rules, table.fight, seeded_die(seed)) == quickly


def test_the_margin_is_about_three_points_for_an_even_thousand():
    assert forecast.Tally(fights=1000).margin(500) == pytest.approx(0.031, abs=0.001)


def run(*words):
    command = [sys.executable, "-m", "combat", "forecast", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_the_command_prints_the_same_json_for_the_same_seed_on_any_number_of_cores():
    words = [
        "--ruleset",
        "zones",
        "--example",
        "high-priest",
        "--fights",
        "50",
        "--seed",
        "3",
        "--json",
    ]
    first, second = run(*words, "--cores", "1"), run(*words, "--cores", "3")
    result = json.loads(first.stdout)
    assert first.stdout == second.stdout
    assert result["fights"] == sum(result["wins"].values()) == 50
    assert set(result["wins"]) == {"Heroes", "Cult", "draw"}
    assert (result["verdict"], "proposals" in result) == ("hard", False)
    fight = play.start(RULESETS["zones"], SEATS[:1], "forecast", example="high-priest")
    assert result["wins"]["Heroes"] == tally_of(RULESETS["zones"], fight, 50, seed=3).party_wins


@pytest.mark.slow
def test_the_command_proposes_changes_for_an_aim_that_the_encounter_lacks():
    words = ["--example", "five-orcs", "--fights", "60", "--seed", "1", "--json", "--aim"]
    proposals = json.loads(run(*words, "deadly").stdout)["proposals"]
    assert proposals[0]["changes"] == ["6 × Orc in place of 5"]
    assert all(one["verdict"] == "deadly" and one["win"] < 0.65 for one in proposals)
    assert json.loads(run(*words, "hard").stdout)["proposals"] == []


@pytest.mark.slow
def test_the_command_names_the_examples_that_there_are():
    refused = run("--ruleset", "melee", "--example", "dragon")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "five-orcs" in refused.stderr
