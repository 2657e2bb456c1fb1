"""The two jobs of a forecast's worker process, and the progress that they add up to."""

import time
from hashlib import blake2b

import msgspec
from msgspec import structs

from combat.forecast.series import FIGHTS, play_next, seeded_die
from rules.basics.figures import GM
from rules.engine.fight import AnyFight, FightSeat
from rules.engine.storage import formats
from rules.engine.tools import forecast
from rules.engine.tools.forecast import Tally
from rules.registry import ruleset

BATCH_SECONDS = 0.3
"""A batch goes by time, since one fight can take a thousand times as long as another."""


class Progress(msgspec.Struct):
    """Tallies by their change in the number of foes, and the names that go with them."""

    tallies: dict[int, Tally]
    names: dict[str, str]
    foe: str
    source: str = ""
    """The `digest` of the fight that is played."""
    reported_at: float = 0


def digest(fight: AnyFight) -> str:
    """Of a seat, only its place among those that play a figure bears on the outcome."""
    playing = {GM, *(figure.seat for figure in fight.figures_and_reserves())}
    seats = [FightSeat(seat.id, "") for seat in fight.seats if seat.id in playing]
    snapshot = formats.dump(structs.replace(fight, seats=seats))
    return blake2b(snapshot, digest_size=8).hexdigest()


def prepare(key: str, snapshot: bytes, seed: int) -> tuple[Progress, dict[int, bytes]]:
    """The progress before the first fight, and a snapshot for each of its tallies."""
    rules = ruleset(key)
    fight = formats.load(rules, snapshot)
    foe = forecast.common_foe(fight)
    progress = Progress({}, forecast.heroes(fight), foe.name if foe else "", digest(fight))
    snapshots = {}
    for change, variant in forecast.variants(rules, fight, seeded_die(str(seed))).items():
        progress.tallies[change] = Tally.of(variant)
        snapshots[change] = formats.dump(variant)
    return progress, snapshots


def play_batch(key: str, snapshot: bytes, seed: int, tally: Tally) -> Tally:
    """The tally with the next few fights of its series."""
    rules = ruleset(key)
    fight = formats.load(rules, snapshot)
    # The first batch is short, so that the page soon has something to show.
    end = time.monotonic() + (BATCH_SECONDS if tally.fights else BATCH_SECONDS / 3)
    while True:
        play_next(rules, fight, seed, tally)
        if tally.fights >= FIGHTS or time.monotonic() >= end:
            return tally
