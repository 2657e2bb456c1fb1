"""Holds the gauge against fights that are played to their end through the real prompts."""

from statistics import mean
from typing import NamedTuple

from combat.forecast.jobs import ChanceToWin, snapshot_of
from combat.forecast.series import seeded_die
from rules.engine.danger import forecast
from rules.engine.mechanics import roster
from rules.testing.table import ANNA, BEN, Table
from tests.encounters import PLAYING_THEMSELVES

BANDS = (0.2, 0.5, 0.8)
_WITHIN = 0.12


class Band(NamedTuple):
    fights: int
    forecast: float
    won: float
    margin: float


def played_to_the_end(job):
    batch = job.play_batch(None)
    while not batch.is_last:
        batch = job.play_batch(batch.result)
    return batch.result


def readings(number, each_side, after_answers):
    """Of one fight: the first reading near each band, and whether the party won.

    Both sides are alike but for their wounds, so that the fights are short, close and different.
    """
    rules = PLAYING_THEMSELVES[number % len(PLAYING_THEMSELVES)]
    table = Table(rules)
    table.die = seeded_die(f"table {number}")
    sample = rules.samples[0]

    def enter(draft):
        for seat in (ANNA, BEN)[:each_side]:
            roster.add_sample(rules, draft, sample, seat=seat)
        roster.add_sample(rules, draft, sample, side="Rivals", count=each_side, player=False)
        for figure in draft.fight.figures.values():
            full = rules.health_meter(draft.fight, figure).maximum
            draft.change_health(figure, -full * (40 + table.die(50)) // 100)

    table.amend(enter)
    found, answers = {}, 0
    while table.fight.phase != "finished":
        if answers in after_answers:
            tally = played_to_the_end(ChanceToWin(rules.key, snapshot_of(table.fight)))
            chance = tally.party_wins / tally.fights
            for band in BANDS:
                if abs(chance - band) <= _WITHIN:
                    found.setdefault(band, chance)
        table.send(table.required()[0])
        answers += 1
    return found, table.fight.winner == forecast.party_side(table.fight)


def bands(fights):
    """A fight counts once in a band, so that the margins hold."""
    result = {}
    for band in BANDS:
        near = [(found[band], is_won) for found, is_won in fights if band in found]
        chances, outcomes = zip(*near, strict=True)
        margin = forecast.margin(sum(outcomes), len(near))
        result[band] = Band(len(near), mean(chances), mean(outcomes), margin)
    return result
