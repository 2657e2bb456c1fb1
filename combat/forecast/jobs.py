"""What a worker process plays: one fight, a whole evening, or the tuner's variants.

A job is played in short batches, each of which goes on from the result of the last. Where a batch
ends has no bearing on the final result.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from hashlib import blake2b
from typing import Generic, NamedTuple, TypeVar

import msgspec
from msgspec import structs

from combat.forecast.series import FIGHTS, die_for, play_next, seeded_die
from rules.basics.figures import GM, Blueprint
from rules.engine import play
from rules.engine.danger import evening, forecast, tuner, variants, ways_out
from rules.engine.danger.evening import EveningTally, Leg, LegTally
from rules.engine.danger.forecast import Tally
from rules.engine.danger.tuner import Proposal, Series
from rules.engine.danger.variants import Changes, Ladders
from rules.engine.danger.verdict import VERDICTS
from rules.engine.fight import AnyFight, FightSeat
from rules.engine.storage import formats
from rules.engine.tools.party import Party
from rules.registry import ruleset

BATCH_SECONDS = 0.3
"""A batch goes by time, since one fight can take a thousand times as long as another."""
SEED = 1
"""Always the same, so that a fight has one forecast in every process and on every day."""
FEWEST_FIGHTS = 20
"""With fewer, a figure would be a guess."""
VERDICT_MARGIN = 0.03
CHANCE_MARGIN = 0.05
_FIGHTS_TO_SEE_A_RARE_END = 100

Result = TypeVar("Result")


class Batch(NamedTuple, Generic[Result]):
    result: Result
    is_last: bool


@dataclass(frozen=True)
class Job(ABC, Generic[Result]):
    ruleset: str

    @cached_property
    def _identity(self) -> tuple[str, int]:
        packed = msgspec.msgpack.encode((type(self).__name__, self))
        return blake2b(packed, digest_size=16).hexdigest(), len(packed)

    @property
    def digest(self) -> str:
        """Jobs that play alike have the same."""
        return self._identity[0]

    @property
    def size(self) -> int:
        return self._identity[1]

    @abstractmethod
    def play_batch(self, so_far: Result | None) -> Batch[Result]: ...


def snapshot_of(fight: AnyFight) -> bytes:
    """Of a seat, only its place among those that play a figure bears on the outcome."""
    playing = {GM, *(figure.seat for figure in fight.figures_and_reserves())}
    seats = [FightSeat(seat.id, "", seat.gone) for seat in fight.seats if seat.id in playing]
    return formats.dump(structs.replace(fight, seats=seats))


def _play_for_a_while(play_one: Callable[[], int], is_enough: Callable[[], bool]) -> bool:
    """Returns whether it is enough. `play_one` says how many there are by then."""
    started = time.monotonic()
    while True:
        played = play_one()
        if played >= FIGHTS or (played >= FEWEST_FIGHTS and is_enough()):
            return True
        # The first batch aims at the first figures. On a busy server, it may be the only one.
        seconds = BATCH_SECONDS if played > FEWEST_FIGHTS else 5 * BATCH_SECONDS
        if played == FEWEST_FIGHTS or time.monotonic() - started >= seconds:
            return False


@dataclass(frozen=True)
class Forecast(Job[Tally]):
    """For a verdict, which rests on three figures."""

    snapshot: bytes

    def play_batch(self, so_far: Tally | None) -> Batch[Tally]:
        rules, fight = ruleset(self.ruleset), self._fight()
        tally = so_far or Tally.of(fight)

        def play_one() -> int:
            play_next(rules, fight, SEED, tally)
            return tally.fights

        return Batch(tally, _play_for_a_while(play_one, lambda: self._is_enough(tally)))

    def _fight(self) -> AnyFight:
        return formats.load(ruleset(self.ruleset), self.snapshot)

    def _is_enough(self, tally: Tally) -> bool:
        return tally.widest_margin <= VERDICT_MARGIN


@dataclass(frozen=True)
class ChanceToWin(Forecast):
    """For the gauge, which needs many of them and each less exactly. It may try a `way_out`."""

    way_out: str = ""

    def _fight(self) -> AnyFight:
        rules, fight = ruleset(self.ruleset), super()._fight()
        if not self.way_out:
            return fight
        change = partial(ways_out.take, rules, key=self.way_out)
        return play.settled(rules, fight, change, seeded_die(self.way_out)).fight

    def _is_enough(self, tally: Tally) -> bool:
        is_exact = tally.margin(tally.party_wins) <= CHANCE_MARGIN
        return is_exact and tally.fights >= _FIGHTS_TO_SEE_A_RARE_END


@dataclass(frozen=True)
class Evening(Job[EveningTally]):
    """Each of the `legs` is a `Leg` whose fight is a snapshot."""

    members: Mapping[str, Blueprint]
    former_members: tuple[str, ...]
    legs: tuple[tuple[bytes, str, bool], ...]

    def play_batch(self, so_far: EveningTally | None) -> Batch[EveningTally]:
        rules, party = ruleset(self.ruleset), Party(self.members, self.former_members)
        legs = [Leg(formats.load(rules, fight), rest, joins) for fight, rest, joins in self.legs]
        tally = so_far or EveningTally([LegTally() for _ in legs])

        def play_one() -> int:
            tally.add(rules, evening.play_out(rules, party, legs, die_for(SEED, tally.evenings)))
            return tally.evenings

        def is_enough() -> bool:
            return forecast.margin(tally.got_through, tally.evenings) <= CHANCE_MARGIN

        return Batch(tally, _play_for_a_while(play_one, is_enough))


@dataclass
class Tuned:
    proposals: list[Proposal] = field(default_factory=list)
    tallies: dict[tuple[str, Series], Tally] = field(default_factory=dict)
    """Of each variant that has been played, by its changes."""


class _OutOfTime(Exception):
    pass


@dataclass(frozen=True)
class Tuning(Job[Tuned]):
    """`aim` is the key of a verdict, which is `harder` than the fight's own or else easier."""

    snapshot: bytes
    aim: str
    harder: bool
    seed: int = SEED

    def play_batch(self, so_far: Tuned | None) -> Batch[Tuned]:
        """Each batch searches from the start, which takes no time where the tallies are known."""
        rules = ruleset(self.ruleset)
        fight = formats.load(rules, self.snapshot)
        tuned = Tuned(tallies=so_far.tallies if so_far else {})
        end = time.monotonic() + BATCH_SECONDS

        def measure(changes: Changes, series: Series, is_enough: Callable[[Tally], bool]) -> Tally:
            tally = tuned.tallies.get((repr(changes), series))
            if tally and is_enough(tally):
                return tally
            change = partial(variants.apply, rules, changes=changes)
            variant = play.settled(rules, fight, change, seeded_die(series)).fight
            tally = tuned.tallies.setdefault((repr(changes), series), Tally.of(variant))
            # The check begins with the fights of the verdict that the GM will see next.
            seed = self.seed if series == "check" else f"{self.seed}:{series}"
            while not is_enough(tally):
                play_next(rules, variant, seed, tally)
                if time.monotonic() >= end:
                    raise _OutOfTime
            return tally

        ladders = Ladders(rules, fight, harder=self.harder)
        with suppress(_OutOfTime):
            for proposal in tuner.proposals(ladders, VERDICTS[self.aim], measure):
                tuned.proposals.append(proposal)
            return Batch(tuned, is_last=True)
        return Batch(tuned, is_last=False)
