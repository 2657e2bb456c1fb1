"""Fights played to their end on default answers, and what many of them add up to."""

from math import sqrt

from msgspec import Struct, field, structs

from rules.basics.figures import GM_VIEWER, AnyFigure
from rules.basics.text import Refusal, Text
from rules.dice import Die
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import Draft
from rules.engine.fight import AnyFight
from rules.engine.mechanics import roster
from rules.engine.storage import formats

MAX_ANSWERS = 20_000
"""In one fight. A fight that needs more counts as a draw."""

_Z = 1.96
"""Standard deviations for 95% confidence."""


class Tally(Struct):
    """`falls` goes by the keys of `heroes`, `lengths` by second or round."""

    fights: int = 0
    draws: int = 0
    wins: dict[str, int] = field(default_factory=dict)
    falls: dict[str, int] = field(default_factory=dict)
    lengths: dict[int, int] = field(default_factory=dict)

    @classmethod
    def of(cls, fight: AnyFight) -> "Tally":
        return cls(wins=dict.fromkeys(fight.all_sides(), 0), falls=dict.fromkeys(heroes(fight), 0))

    def add(self, rules: AnyRuleSet, ended: AnyFight) -> None:
        self.fights += 1
        if ended.winner is None:
            self.draws += 1
        else:
            self.wins[ended.winner] = self.wins.get(ended.winner, 0) + 1
        for figure in ended.figures.values():
            key = figure.id if figure.id in self.falls else figure.origin
            if key in self.falls:
                self.falls[key] += rules.is_out(ended, figure)
        self.lengths[ended.clock] = self.lengths.get(ended.clock, 0) + 1

    def margin(self, count: int) -> float:
        """Half the width of the 95% interval round count / fights, after Agresti and Coull."""
        trials = self.fights + _Z**2
        share = (count + _Z**2 / 2) / trials
        return _Z * sqrt(share * (1 - share) / trials)

    def length_at(self, share: float) -> int:
        """The length within which this share of the fights was over."""
        over = 0
        for length, count in sorted(self.lengths.items()):
            over += count
            if over >= share * self.fights:
                return length
        return 0


def heroes(fight: AnyFight) -> dict[str, str]:
    """The player figures' names by their ids. A member in reserve has only its origin yet."""
    names = {one.id: one.label(GM_VIEWER) for one in fight.figures.values() if one.player}
    for reserve in fight.challengers():
        if reserve.blueprint.player and reserve.blueprint.origin:
            names[reserve.blueprint.origin] = reserve.blueprint.name
    return names


def check(fight: AnyFight, rules: AnyRuleSet | None = None) -> None:
    if rules and not rules.plays_itself:
        raise Refusal(Text("This rule set resolves no attacks, so it has no forecast."))
    if fight.phase == "finished" or len(fight.all_sides()) < 2:
        raise Refusal(Text("A forecast needs a fight with two sides that is not over yet."))


def play_out(rules: AnyRuleSet, fight: AnyFight, die: Die) -> AnyFight:
    """One draft serves the whole fight: nobody needs the steps in between."""
    draft = Draft(rules, formats.copy(rules, fight), die, silent=True)
    draft.fight.options = structs.replace(fight.options, odds=False)
    for _ in range(MAX_ANSWERS):
        prompt = next(play.required(rules, draft.fight), None)
        if prompt is None:
            break
        play.resolve(rules, draft, prompt, {})
    return draft.fight


def common_foe(fight: AnyFight) -> AnyFigure | None:
    """The last figure of the most numerous kind that is not on the party's side."""
    party = fight.all_sides()[0]
    foes = [figure for figure in fight.figures.values() if figure.side != party]
    kinds = [foe.kind for foe in foes]
    return max(reversed(foes), key=lambda foe: kinds.count(foe.kind), default=None)


def variants(rules: AnyRuleSet, fight: AnyFight, die: Die) -> dict[int, AnyFight]:
    """The fight by its change in the number of foes: 0, and +1 and -1 where there is room."""
    made = {0: fight}
    foe = common_foe(fight)
    if foe is None or fight.phase != "setup":
        return made
    if roster.room(fight):
        twin = structs.replace(roster.blueprint_of(foe), origin="", player=False, seat=None)
        made[1] = play.amend(
            rules, fight, lambda draft: roster.add(rules, draft, twin, like=foe), die
        ).fight
    fewer = play.amend(
        rules, fight, lambda draft: roster.remove(rules, draft, draft.fight.figures[foe.id]), die
    ).fight
    if len(fewer.all_sides()) > 1:
        made[-1] = fewer
    return made
