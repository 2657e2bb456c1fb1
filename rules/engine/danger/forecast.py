"""Fights played to their end on default answers, and what many of them add up to."""

from collections.abc import Mapping
from math import sqrt

from msgspec import Struct, field, structs

from rules.basics.figures import GM_VIEWER
from rules.basics.text import Refusal, Text
from rules.dice import Die
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import Draft
from rules.engine.fight import AnyFight
from rules.engine.storage import formats

MAX_ANSWERS = 20_000
"""In one fight. A fight that needs more counts as a draw."""

NONE_IN_THIS_GAME = Text("This rule set resolves no attacks, so it has no forecast.")

_Z = 1.96
"""Standard deviations for 95% confidence."""


class Tally(Struct):
    """`falls` and `deaths` go by the keys of `heroes`, `lengths` by second or round.

    A hero falls who is out when the fight ends. Being maimed counts among the `deaths`.
    """

    fights: int = 0
    draws: int = 0
    wins: dict[str, int] = field(default_factory=dict)
    falls: dict[str, int] = field(default_factory=dict)
    deaths: dict[str, int] = field(default_factory=dict)
    lengths: dict[int, int] = field(default_factory=dict)
    party_wins: int = 0
    anyone_falls: int = 0
    anyone_dies: int = 0

    @classmethod
    def of(cls, fight: AnyFight) -> "Tally":
        nobody = dict.fromkeys(heroes(fight), 0)
        return cls(wins=dict.fromkeys(fight.all_sides(), 0), falls=nobody, deaths=dict(nobody))

    def add(self, rules: AnyRuleSet, start: AnyFight, ended: AnyFight) -> None:
        self.fights += 1
        if ended.winner is None:
            self.draws += 1
        else:
            self.wins[ended.winner] = self.wins.get(ended.winner, 0) + 1
        self.party_wins += ended.winner == party_side(start)
        self.lengths[ended.clock] = self.lengths.get(ended.clock, 0) + 1

        has_fallen = has_died = False
        for figure in ended.figures.values():
            key = figure.id if figure.id in self.falls else figure.origin
            if key not in self.falls:
                continue
            before = start.figures.get(figure.id)
            falls = rules.is_out(ended, figure) and not (before and rules.is_out(start, before))
            health = before.health if before else rules.fresh_health(figure.sheet)
            dies = rules.is_maimed_or_killed(health, figure.health)
            self.falls[key] += falls
            self.deaths[key] += dies
            has_fallen, has_died = has_fallen or falls, has_died or dies
        self.anyone_falls += has_fallen
        self.anyone_dies += has_died

    def include(self, other: "Tally") -> None:
        """Add the tally of further fights."""
        for name in self.__struct_fields__:
            own, further = getattr(self, name), getattr(other, name)
            if isinstance(own, int):
                setattr(self, name, own + further)
            else:
                for key, count in further.items():
                    own[key] = own.get(key, 0) + count

    @property
    def counts(self) -> tuple[int, int, int]:
        """What a verdict rests on."""
        return self.party_wins, self.anyone_falls, self.anyone_dies

    @property
    def shares(self) -> list[float]:
        """The `counts`, each from 0 to 1."""
        return [count / self.fights for count in self.counts]

    def margin(self, count: int) -> float:
        return margin(count, self.fights)

    @property
    def widest_margin(self) -> float:
        return max(self.margin(count) for count in self.counts)


def margin(count: int, trials: int) -> float:
    """Half the width of the 95% interval round count / trials, after Agresti and Coull."""
    padded = trials + _Z**2
    share = (count + _Z**2 / 2) / padded
    return _Z * sqrt(share * (1 - share) / padded)


def quantile(counts: Mapping[int, int], share: float) -> int:
    """Of values and how often each came up, the one that this share of them does not exceed."""
    wanted = share * sum(counts.values())
    for value, count in sorted(counts.items()):
        wanted -= count
        if wanted <= 0:
            return value
    return 0


def heroes(fight: AnyFight) -> dict[str, str]:
    """The player figures' names by their ids. A member in reserve has only its origin yet."""
    names = {one.id: one.label(GM_VIEWER) for one in fight.figures.values() if one.player}
    for reserve in fight.challengers():
        if reserve.blueprint.player and reserve.blueprint.origin:
            names[reserve.blueprint.origin] = reserve.blueprint.name
    return names


def party_side(fight: AnyFight) -> str:
    """That of the first hero. Without heroes, it is the first side."""
    sides = (one.side for one in fight.figures_and_reserves() if one.player)
    return next(sides, fight.all_sides()[0])


def check(fight: AnyFight, rules: AnyRuleSet | None = None) -> None:
    if rules and not rules.edition(fight.options).plays_itself:
        raise Refusal(NONE_IN_THIS_GAME)
    if fight.phase == "finished" or len(fight.all_sides()) < 2:
        raise Refusal(Text("A forecast needs a fight with two sides that is not over yet."))


def play_out(rules: AnyRuleSet, fight: AnyFight, die: Die) -> AnyFight:
    """One draft serves the whole fight: nobody needs the steps in between."""
    draft = Draft(rules, formats.copy(rules, fight), die, silent=True)
    draft.plays_on = True
    draft.fight.options = structs.replace(fight.options, odds=False)
    for _ in range(MAX_ANSWERS):
        prompt = next(play.required(rules, draft.fight), None)
        if prompt is None:
            break
        play.resolve(rules, draft, prompt, {})
    return draft.fight
