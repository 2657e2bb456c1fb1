"""The tuner, the ways out, and whether the gauge tells the truth."""

import random
from functools import partial

import pytest

from combat.forecast import jobs, series
from combat.forecast.series import seeded_die
from rules.basics.figures import GM_VIEWER
from rules.basics.text import Refusal
from rules.engine import play
from rules.engine.danger import forecast, tuner, variants, ways_out
from rules.engine.danger.forecast import Tally
from rules.engine.danger.verdict import VERDICTS, severity
from rules.engine.storage import formats
from rules.engine.tools import arrivals, kinds
from rules.engine.views.voice import Voice
from rules.registry import RULESETS
from rules.testing import play_randomly
from rules.testing.table import Table
from tests import calibration
from tests.encounters import PLAYING_THEMSELVES, generated

say = Voice(GM_VIEWER)
MELEE, ZONES = RULESETS["melee"], RULESETS["zones"]
EXAMPLES = [(rules, name) for rules in PLAYING_THEMSELVES for name in rules.examples]
EXAMPLES.append((RULESETS["initiative"], "ash-wyrm"))
examples = pytest.mark.parametrize(("rules", "name"), EXAMPLES, ids=[name for _, name in EXAMPLES])


def changed(rules, fight, changes):
    change = partial(variants.apply, rules, changes=changes)
    return play.settled(rules, fight, change, seeded_die("")).fight


def every_ladder(rules, fight):
    for harder in (True, False):
        ladders = variants.Ladders(rules, fight, harder=harder)
        counts = ladders.of_all_counts()
        yield from (*ladders.of_one_change(), counts)
        yield from ladders.finer_than(counts[-1] if counts else {})


@pytest.mark.parametrize("number", range(-len(EXAMPLES), 8))
def test_every_variant_can_be_built_and_told_and_keeps_its_heroes_its_boss_and_a_foe(number):
    if number < 0:
        rules, name = EXAMPLES[number]
        fight = Table(rules, name).fight
    else:
        rules, fight = generated(number)
    bosses = {one.name for one in fight.figures_and_reserves() if one.is_boss}
    for ladder in every_ladder(rules, fight):
        for changes in ladder[:2] + ladder[-1:]:
            variant = changed(rules, fight, changes)
            assert variant != fight
            assert forecast.heroes(variant) == forecast.heroes(fight)
            assert {one.name for one in variant.figures_and_reserves() if one.is_boss} == bosses
            assert variants.foes(variant)
            assert len(variants.in_words(rules, fight, changes)) == sum(map(len, changes.values()))


def test_guards_can_be_sent_into_reserve_although_their_ring_goes_with_them():
    fight = Table(ZONES, "high-priest").fight
    rings = {zone.id for zone in fight.state.zones if zone.inside}
    [guards] = [
        one
        for one in kinds.listed(fight, ())
        if one.id in fight.state.guards and fight.state.stances[one.id].zone in rings
    ]
    variant = changed(ZONES, fight, {guards.id: {"arrives": 3}})
    assert [reserve.blueprint.count for reserve in variant.reserves] == [guards.blueprint.count]


def tuned_with(win_of, aim, harder=False):
    """The proposals for `five-orcs`, if `win_of(lines, series)` were a variant's chance."""
    fight = Table(MELEE, "five-orcs").fight

    def told(changes):
        return [say(line) for line in variants.in_words(MELEE, fight, changes)]

    def measure(changes, series, is_enough):
        tally = Tally(fights=1000, party_wins=round(1000 * win_of(told(changes), series)))
        assert is_enough(tally)
        return tally

    ladders = variants.Ladders(MELEE, fight, harder=harder)
    return [(told(one.changes), one.tally) for one in tuner.proposals(ladders, aim, measure)]


def test_the_smallest_change_is_proposed_with_the_figure_of_the_fresh_fights():
    def win_of(lines, series):
        orcs = int(lines[0][0]) if lines[0][0].isdigit() and len(lines) == 1 else 5
        return {5: 0.5, 4: 0.6, 3: 0.8, 2: 0.85, 1: 1}[orcs] + (0.01 if series == "check" else 0)

    [(lines, tally)] = tuned_with(win_of, VERDICTS["hard"])
    assert (lines, tally.party_wins) == (["3 × Orc in place of 5"], 810)


def test_what_fresh_fights_do_not_bear_out_is_not_proposed():
    assert tuned_with(lambda _, series: 0.8 if series == "search" else 0.5, VERDICTS["hard"]) == []


def test_a_variant_that_the_rules_refuse_is_passed_over():
    def win_of(lines, series):
        if "×" in lines[0]:
            raise Refusal(lines[0])
        return 0.8

    assert tuned_with(win_of, VERDICTS["hard"])[0][0] == [
        "Orc: Overall condition 1100 in place of 1200"
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("number", "aim", "harder"), [(2, "hard", True), (13, "easy", False)])
def test_a_proposal_holds_with_other_dice_wherever_the_batches_end(
    number, aim, harder, monkeypatch
):
    rules, fight = generated(number)
    job = jobs.Tuning(rules.key, formats.dump(fight), aim, harder)
    proposals = calibration.played_to_the_end(job).proposals
    tally = series.tally_of(rules, changed(rules, fight, proposals[0].changes), 99, range(200))
    assert int(severity(tally, -1)) <= VERDICTS[aim].level <= int(severity(tally, 1))
    if not harder:
        monkeypatch.setattr(jobs, "BATCH_SECONDS", 100)
        assert job.play_batch(None).result.proposals == proposals


@pytest.mark.slow
@examples
def test_every_way_out_can_be_taken_at_any_time_and_play_goes_on(rules, name):
    draw, taken = random.Random(name), set()
    for answers in range(1, 40, 6):
        table = Table(rules, name)
        table.die = seeded_die(answers)
        table.add("Wolf", table.fight.sides()[1])
        table.amend(
            lambda draft: kinds.change(
                rules, draft, (), kinds.listed(draft.fight, ())[-1].id, {"arrives": 30}
            )
        )
        for _ in range(answers):
            if table.fight.phase != "finished":
                table.send(table.required()[0])
        before = table.fight
        for way in ways_out.offered(rules, before):
            table.fight = before
            table.amend(partial(ways_out.take, rules, key=way.key))
            assert table.fight != before
            assert forecast.play_out(rules, table.fight, seeded_die("on")).phase == "finished"
            taken.add(way.key)
        play_randomly(table, draw, 10)
    # Two come from the engine, and each of the German games has two of its own.
    assert len(taken) == (2 if rules.key == "initiative" else 4)


def test_help_that_is_prepared_comes_in_place_of_an_ally():
    table = Table(ZONES, "high-priest")
    table.answer("begin")
    hero = next(one for one in table.fight.figures.values() if one.player)
    table.amend(lambda draft: arrivals.sit_out(ZONES, draft, draft.fight.figures[hero.id]))
    assert say(list(ways_out.offered(ZONES, table.fight))[-1].title) == "Help arrives now: Fighter"
    table.amend(partial(ways_out.take, ZONES, key="friends"))
    assert hero.id in table.fight.figures


@pytest.mark.slow
def test_fights_are_won_as_often_as_the_gauge_says(monkeypatch):
    monkeypatch.setattr(jobs, "FIGHTS", 60)
    fights = [calibration.readings(number, 1, (2, 5)) for number in range(150)]
    for band in calibration.bands(fights).values():
        assert band.margin < 0.2
        assert abs(band.won - band.forecast) <= band.margin
