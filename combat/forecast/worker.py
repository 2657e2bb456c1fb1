"""`python -m combat.forecast.worker RULESET SEED`: a snapshot in, a line of progress out every
so often. It ends when nobody reads any more."""

import sys
import time
from hashlib import blake2b

import msgspec
from msgspec import structs

from combat import workers
from combat.forecast.series import FIGHTS, seeded_die, tallies
from rules.basics.figures import GM
from rules.engine.fight import AnyFight, FightSeat
from rules.engine.storage import formats
from rules.engine.tools import forecast
from rules.engine.tools.forecast import Tally
from rules.registry import ruleset

REPORT_SECONDS = 0.3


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


def main(key: str, seed: int) -> None:
    workers.stay_in_background(niceness=15)
    rules = ruleset(key)
    fight = formats.load(rules, sys.stdin.buffer.read())
    variants = forecast.variants(rules, fight, seeded_die(str(seed)))
    foe = forecast.common_foe(fight)
    progress = Progress(
        {change: Tally.of(variant) for change, variant in variants.items()},
        forecast.heroes(fight),
        foe.name if foe else "",
        source=digest(fight),
    )
    # The first report comes early, so that the page has something to show.
    due = time.monotonic() + REPORT_SECONDS / 3
    for change, variant in variants.items():
        for tally in tallies(rules, variant, FIGHTS, seed):
            progress.tallies[change] = tally
            if time.monotonic() >= due:
                due = time.monotonic() + REPORT_SECONDS
                _report(progress)
    _report(progress)


def _report(progress: Progress) -> None:
    progress.reported_at = time.time()
    sys.stdout.buffer.write(msgspec.json.encode(progress) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
