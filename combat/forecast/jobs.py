"""What a forecast's worker process does."""

import time
from hashlib import blake2b
from typing import NamedTuple

from msgspec import structs

from combat.forecast.series import FIGHTS, play_next
from rules.basics.figures import GM
from rules.engine.fight import AnyFight, FightSeat
from rules.engine.storage import formats
from rules.engine.tools.forecast import Tally
from rules.registry import ruleset

BATCH_SECONDS = 0.3
"""A batch goes by time, since one fight can take a thousand times as long as another."""
SEED = 1
"""Always the same, so that an encounter has one verdict in every process and on every day."""


class Job(NamedTuple):
    """The forecast of one fight. Fights that play alike have the same `digest`."""

    digest: str
    ruleset: str
    snapshot: bytes


def job_for(fight: AnyFight) -> Job:
    """Of a seat, only its place among those that play a figure bears on the outcome."""
    playing = {GM, *(figure.seat for figure in fight.figures_and_reserves())}
    seats = [FightSeat(seat.id, "", seat.gone) for seat in fight.seats if seat.id in playing]
    snapshot = formats.dump(structs.replace(fight, seats=seats))
    return Job(blake2b(snapshot, digest_size=16).hexdigest(), fight.ruleset, snapshot)


def play_batch(job: Job, tally: Tally | None) -> Tally:
    """The tally with the next few fights of its series."""
    rules = ruleset(job.ruleset)
    fight = formats.load(rules, job.snapshot)
    tally = tally or Tally.of(fight)
    end = time.monotonic() + BATCH_SECONDS
    while True:
        play_next(rules, fight, SEED, tally)
        if tally.fights >= FIGHTS or time.monotonic() >= end:
            return tally
