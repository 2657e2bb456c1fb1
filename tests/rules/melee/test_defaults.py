"""Play on defaults: fair, sensible, and cheap in taps."""

import random
from collections import Counter

import pytest

from rules.basics.figures import GM
from rules.basics.text import Saying
from rules.engine import play
from rules.engine.draft import Draft
from rules.engine.mechanics import roster
from rules.engine.storage import formats
from rules.engine.views.rulebook import HOUSE, READING, SOURCE
from rules.melee.ruleset import MELEE
from rules.melee.samples import ORC, TRANTOR
from rules.melee.sheet import Sheet
from rules.testing.table import Table

# Trantor has to stand a chance against six of them, or the counts could not be told apart.
WEAK_ORC = ORC._replace(
    sheet=Sheet(
        formation=200,
        attack=600,
        force_share=200,
        parry=500,
        weapon_force=350,
        armour=150,
        stamina=400,
        condition=1000,
    )
)


def wins_of_the_first(first, second, fights):
    table, dice, wins = Table(MELEE, odds=False), random.Random(1), 0
    for side, (sample, count) in (("First", first), ("Second", second)):
        changes = {"side": side, "count": count}
        table.amend(lambda draft, s=sample, c=changes: roster.add_sample(MELEE, draft, s, **c))
    for _ in range(fights):
        fight = formats.copy(MELEE, table.fight)
        draft = Draft(MELEE, fight, lambda sides: dice.randint(1, sides), silent=True)
        while fight.phase != "finished":
            play.resolve(MELEE, draft, next(play.required(MELEE, fight)), {})
        wins += fight.winner == "First"
    return wins / fights


@pytest.mark.slow
@pytest.mark.parametrize("count", [1, 2])
def test_a_mirrored_fight_comes_out_even(count):
    assert wins_of_the_first((ORC, count), (ORC, count), 300) == pytest.approx(0.5, abs=0.075)


@pytest.mark.slow
def test_more_orcs_never_help_trantor():
    four, five, six = (
        wins_of_the_first((TRANTOR, 1), (WEAK_ORC, count), 100) for count in (4, 5, 6)
    )
    assert four > five > six


@pytest.mark.parametrize("orcs", [5, 25])
def test_a_second_without_regrouping_takes_each_seat_one_answer(orcs):
    table, plain_seconds = Table(MELEE, "five-orcs"), 0
    if orcs > 5:
        table.amend(lambda draft: roster.add_sample(MELEE, draft, ORC, count=orcs - 5))
    table.answer("begin")
    while table.fight.phase == "running":
        second, formations, answers = table.fight.clock, table.fight.state.formations, Counter()
        while table.fight.clock == second and table.fight.phase == "running":
            prompt = table.required()[0]
            answers[prompt.seat] += 1
            formations -= prompt.kind == "join"
            table.send(prompt)
        if table.fight.state.formations == formations:
            plain_seconds += 1
            assert answers[GM] <= 1
            assert max(answers.values()) == 1
    assert plain_seconds


def test_the_rulebook_has_every_rule_that_the_log_links_to():
    rules = [rule for chapter in MELEE.rulebook.chapters for rule in chapter.rules]
    assert [rule.id for rule in rules] == [f"M{number}" for number in range(1, 38)]
    assert {one.origin for rule in rules for one in rule.clauses} == {SOURCE, READING, HOUSE}
    linked = {one.rule for kind, one in Saying.known.items() if kind.startswith("melee.")}
    assert linked - {""} <= {rule.id for rule in rules}


def test_back_to_back_begins_with_the_heroes_in_their_position():
    table = Table(MELEE, "back-to-back")
    table.answer("begin")
    table.answer("spread")
    cards = table.view()["board"]["engagements"]
    shown = [(card["position"], card["limit"], len(card["many"])) for card in cards]
    assert shown == [("Back to back", 3, 4)] * 2
