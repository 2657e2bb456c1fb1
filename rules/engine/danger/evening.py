"""A whole evening on default answers: one party through several fights, and the rests between."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct, field

from rules.dice import Die
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.danger import forecast
from rules.engine.fight import AnyFight
from rules.engine.tools import party, resting, sheets
from rules.engine.tools.party import Party


class Leg(NamedTuple):
    """One fight of the evening, and the key of the rest before it, if there is one."""

    fight: AnyFight
    rest: str
    with_party: bool


class Stop(NamedTuple):
    """The party as it enters a fight, and as it leaves it."""

    before: Party
    after: Party
    is_won: bool


class LegTally(Struct):
    """Of the evenings that got this far. The party's health is counted by percent."""

    reached: int = 0
    won: int = 0
    health_before: dict[int, int] = field(default_factory=Counter)
    health_after: dict[int, int] = field(default_factory=Counter)
    """Only where the fight was won."""


class EveningTally(Struct):
    legs: list[LegTally]

    @property
    def evenings(self) -> int:
        return self.legs[0].reached

    @property
    def got_through(self) -> int:
        return self.legs[-1].won

    def add(self, rules: AnyRuleSet, stops: Iterator[Stop]) -> None:
        for leg, stop in zip(self.legs, stops, strict=False):
            leg.reached += 1
            leg.health_before[_health_percent(rules, stop.before)] += 1
            if stop.is_won:
                leg.won += 1
                leg.health_after[_health_percent(rules, stop.after)] += 1


def play_out(rules: AnyRuleSet, members: Party, legs: Sequence[Leg], die: Die) -> Iterator[Stop]:
    """It ends with the first fight that the party does not win."""
    for fight, rest, with_party in legs:
        if rest:
            members = resting.after_rests(rules, members, [rules.rests[rest]])
        if party.is_behind(rules, fight, members, with_party=with_party):
            catch_up = partial(party.catch_up, rules, party=members, with_party=with_party)
            fight = play.settled(rules, fight, catch_up, die).fight
        if with_party and fight.phase == "setup":
            members = party.with_recruits(members, fight)
        ended = forecast.play_out(rules, fight, die)
        changed = party.changed_members(rules, members, fight, ended)
        after = members._replace(members={**members.members, **changed})
        is_won = ended.winner == forecast.party_side(fight)
        yield Stop(members, after, is_won)
        if not is_won:
            return
        members = after


def _health_percent(rules: AnyRuleSet, members: Party) -> int:
    left = whole = 0
    for member in members.members.values():
        value, full = sheets.main_health(rules, member) or (0, 0)
        left += min(max(value, 0), full)
        whole += full
    return round(100 * left / whole) if whole else 0
