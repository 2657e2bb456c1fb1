"""After any step of random play, the sums for each figure are what it has lost and regained."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from rules.basics.figures import GM_VIEWER, PUBLIC
from rules.basics.text import Refusal
from rules.engine.views import summing_up
from rules.engine.views.voice import Voice
from rules.registry import RULESETS
from rules.testing.random_play import random_step
from rules.testing.table import ANNA, BEN, Table
from tests import captions
from tests.rules.table_play.test_random_play import use_an_ability
from tests.rules.test_summing_up import read

SEEDS = range(6)
STEPS = 60
SHEETS = {
    "melee": {"condition": 4000, "stamina": 30},
    "zones": {"stamina": 30, "piercing": True},
    "initiative": {"hit_points": "30"},
}
SIZES = {"melee": ["300", "2d4*100"], "zones": ["3", "2d4"], "initiative": ["3", "2d4"]}


def skirmish(key, chance):
    options = {"foe_values": "exact", "auto_rolls": chance.random() < 0.7}
    table = Table(RULESETS[key], seed=chance.random(), **options)
    table.add("Ada", "Heroes", seat=ANNA, sheet=SHEETS[key])
    table.add("Bo", "Heroes", seat=BEN, sheet=SHEETS[key])
    table.add("Orc", "Foes", count=5, sheet=SHEETS[key])
    for user in ("Ada", "Bo", "Orc 1", "Orc 2"):
        for name, sign in (("Blast", "-"), ("Balm", "+")):
            ability = {
                "name": name,
                "health": sign + chance.choice(SIZES[key]),
                "targets": chance.choice(["one", "several", "area"]),
                "check": chance.choice(["none", "user", "halves", "avoids"]),
                "uses": 3,
            }
            table.answer("add_ability", user, **ability)
    if key == "initiative":
        table.answer("set_health", "Ada", temporary=8)
    table.answer("begin")
    return table


def step(table, chance):
    """Any answer to what the fight waits for, or one of the tools that harm and heal."""
    amount = chance.choice("+--") + chance.choice(SIZES[table.rules.key])
    some = chance.sample(list(table.fight.figures), chance.randint(1, 4))
    way = chance.choice(["hand", "poison", "ability", "ability", "play on", *["answer"] * 9])
    if way == "hand":
        table.answer("adjust", figures=some, halved=some[2:], amount=amount)
    elif way == "poison":
        name = table.fight.figures[some[0]].label(GM_VIEWER)
        values = {"text": "poison", "modifies": "health", "amount": amount, "duration": 3}
        table.answer("add_condition", name, **values)
    elif way == "ability" and table.prompts("use_ability"):
        if not use_an_ability(table, chance):
            table.send(chance.choice(table.prompts("use_ability")))
    elif way == "play on" and table.rules.plays_itself:
        table.answer("play_on", until=chance.choice(["round", "round", "danger"]))
    else:
        random_step(table, chance, optional=0)


def health(table):
    left = {}
    for figure in table.fight.figures.values():
        temporary = getattr(figure.health, "temporary", 0)
        value = table.rules.health_meter(table.fight, figure).value
        left[figure.label(GM_VIEWER)] = value + temporary
    return left


def check_sums(table, before, viewer):
    events, voice = read(table, table.outcome.events, viewer), Voice(viewer)
    marked = {"hit": Counter(), "heal": Counter()}
    for total in summing_up.totals(events):
        if total.amount:
            marked[total.shown][table.fight.figures[total.on].label(viewer)] += total.amount
    captions.assert_explains(marked["hit"], marked["heal"], before, health(table))

    news = summing_up.last_news(events)
    whole = [one.text for one in summing_up.caption(news, voice, room=10_000)]
    assert captions.harm_in(whole) == marked["hit"], whole
    assert captions.healing_in(whole) == marked["heal"], whole
    # Without room it names fewer figures, but never with another amount.
    short = [one.text for one in summing_up.caption(news, voice, room=0)]
    assert captions.harm_in(short).items() <= marked["hit"].items(), short


@pytest.mark.slow
@pytest.mark.parametrize("key", SHEETS)
def test_board_and_caption_show_what_each_figure_has_lost(key):
    kinds = Counter()
    for seed in SEEDS:
        chance = random.Random(f"{key} {seed}")
        table = skirmish(key, chance)
        for _ in range(STEPS):
            if table.fight.phase != "running":
                break
            before, earlier = health(table), table.outcome
            with suppress(Refusal):
                step(table, chance)
            if table.outcome is not earlier:
                check_sums(table, before, GM_VIEWER)
                check_sums(table, before, PUBLIC)
        kinds.update(table.kinds())
    wanted = ["ability.resisted", "ability.works", "harm.taken", "harm.healed"]
    wanted += {
        "melee": ["play_on.begins", "melee.harm.dealt", "melee.harm.spent"],
        "zones": ["play_on.begins", "zones.hits"],
        "initiative": ["initiative.absorbed"],
    }[key]
    assert [kind for kind in wanted if not kinds[kind]] == []
