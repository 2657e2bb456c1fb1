"""The roll to hit, and all that modifies it (Z10). Every kind of attack makes it through here."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from rules.api import PUBLIC, Chance, Effect, Formula, Modifier, Saying, Text, effects, ways
from rules.zones.mechanics import checks, outnumbered, reach
from rules.zones.mechanics.checks import Result
from rules.zones.mechanics.standing import runners, viewer_for
from rules.zones.mechanics.weapons import Weapon
from rules.zones.moves.base import Attempt
from rules.zones.state import Fight, Order

ALWAYS_HITS = 12
NEVER_HITS = 2

STEPS_IN = Saying("zones.steps_in", "{figure} takes the attack on {ward}.", "Z13")
TO_HIT = Saying("zones.to_hit", "{sum}, needs {needed}")
NATURAL = Saying("zones.natural", "{sum}; a natural {natural} decides")
_ARMOUR = Saying("zones.term.armour", "armour")()
_PARRY = Saying("zones.term.parry", "parry")()
_COVER = Saying("zones.term.cover", "cover")()
_FLANK = Saying("zones.term.flank", "flank")()
BACKSTAB = Saying("zones.term.backstab", "backstab")()
_ROUT = Saying("zones.term.rout", "rout")()
_GROUPS = Saying("zones.term.groups", "other groups")()


@lru_cache(maxsize=1024)
def _chance_to_hit(added: Formula, needed: int) -> Chance | None:
    """Whatever is added, a natural 12 hits and a natural 2 misses (Z10)."""
    naturals = ways(checks.TWO_DICE)
    bonuses = ways(added)
    if naturals is None or bonuses is None:
        return None
    hits = 0
    for natural, throws in naturals.items():
        for bonus, count in bonuses.items():
            if natural == ALWAYS_HITS or (natural != NEVER_HITS and natural + bonus >= needed):
                hits += throws * count
    return Chance(Fraction(hits, sum(naturals.values()) * sum(bonuses.values())))


class Blow:
    """One figure's attack on another, before any dice.

    It is aimed at `target` and lands on `foe`, who is the target's protector if it has one (Z13).
    """

    __slots__ = ("backstab", "fight", "figure", "foe", "melee", "target", "weapon")

    def __init__(self, fight: Fight, order: Order, weapon: Weapon) -> None:
        self.fight = fight
        self.weapon = weapon
        self.figure = fight.figures[order.figure]
        self.target = fight.figures[order.aim]
        self.foe = reach.recipient(fight, self.target)
        self.melee = reach.is_melee(fight, self.figure, self.target, weapon)
        unseen = order.from_hiding or self.figure.hidden
        # An attack from hiding, or on a foe who is marked unaware, is a backstab (Z17).
        self.backstab = unseen or fight.state.stances[self.foe.id].unaware

    def modifiers(self, *, armour: bool = True) -> list[Modifier]:
        """Return the modifiers to hit. Without `armour`, parrying goes too, but not cover."""
        fight = self.fight
        figure = self.figure
        foe = self.foe
        options = fight.options
        stance = fight.state.stances[foe.id]
        found = [Modifier(figure.sheet.skill, checks.SKILL)]
        if armour:
            found.append(Modifier(-foe.sheet.armour, _ARMOUR))
            if self.melee and stance.parrying:
                found.append(Modifier(-options.parry_bonus, _PARRY))
        if reach.has_partial_cover(fight, foe, figure):
            found.append(Modifier(-options.cover_bonus, _COVER))
        if self.melee and fight.state.flanks:
            found.append(Modifier(self._flank_bonus(), _FLANK))
        if self.melee and options.outnumbered:
            # Groups form round the target, even if a protector takes the blow.
            groups = outnumbered.groups_that_hit(fight, figure, self.target.id)
            found.append(Modifier(groups * options.group_bonus, _GROUPS))
        if self.backstab:
            found.append(Modifier(options.backstab_bonus, BACKSTAB))
        # Flight carries a penalty only if the whole side runs (Z25).
        if stance.presence == "fleeing" and runners(fight, foe.side):
            found.append(Modifier(options.rout_bonus, _ROUT))
        return found

    def odds(self, *, armour: bool = True, needs_success: bool = False) -> Text | None:
        """Word the chance to hit, if the attacker's player may know it."""
        fight = self.fight
        if not fight.shows_odds(viewer_for(self.figure), self.figure, self.foe):
            return None
        check = checks.check_of(fight, self.figure, self.modifiers(armour=armour), self.effects())
        added = check.known_to(viewer_for(self.figure)).added
        chance = _chance_to_hit(added, self._total_needed(needs_success))
        return Text("{chance} to hit", chance=chance) if chance else None

    def effects(self) -> list[Effect]:
        """Only the attacker rolls, so an effect on the foe's defence counts against that roll."""
        defences = [effect.reversed() for effect in effects.on(self.foe, "defence")]
        return [*effects.on(self.figure, "attack"), *defences]

    def roll(self, attempt: Attempt, *, armour: bool = True) -> Result:
        """Roll to hit, with natural 12s and 2s applied, and record the blow."""
        if self.foe is not self.target:
            attempt.draft.log(STEPS_IN(figure=self.foe, ward=self.target))
        result = attempt.check(self.modifiers(armour=armour), self.effects())
        if result.roll.total == ALWAYS_HITS:
            result = result._replace(grade="success")
        elif result.roll.total == NEVER_HITS:
            result = result._replace(grade="failure")
        self.record(hit=result.grade != "failure")
        return result

    def record(self, *, hit: bool) -> None:
        """Note that the foe is no longer unaware (Z17), and that a place is used up (Z32)."""
        fight = self.fight
        fight.state.stances[self.foe.id].unaware = False
        if self.melee:
            outnumbered.record_blow(fight, self.figure, self.target.id, self.weapon.size, hit=hit)

    def working(self, result: Result, *, needs_success: bool = False) -> Text:
        """Word the roll to hit for the log."""
        if result.roll.total in (ALWAYS_HITS, NEVER_HITS):
            return NATURAL(sum=result.sum, natural=result.roll.total)
        return TO_HIT(sum=result.sum, needed=self._total_needed(needs_success))

    def damage_as_told(
        self, bonuses: Sequence[Effect], reckon: Callable[[Sequence[Effect]], int]
    ) -> object:
        """Players read the true damage only where the foe's stamina shows it to them anyway."""
        if self.fight.knows(PUBLIC, self.foe):
            return reckon(bonuses)
        return effects.told(bonuses, reckon)

    def log(self, attempt: Attempt, line: Saying, working: Text | None, **facts: object) -> None:
        """Log a line about the attacker and the foe. A silent draft is spared building it."""
        if not attempt.draft.silent:
            told = line(figure=self.figure, foe=self.foe, **facts)
            attempt.draft.log(told, working, uses=[self.figure, self.foe])

    def _total_needed(self, needs_success: bool) -> int:
        """A partial success hits (Z10), unless the attack needs a full one."""
        options = self.fight.options
        return options.success if needs_success else options.partial

    def _flank_bonus(self) -> int:
        """Return the bonus for flanking the foe, or for an ally's doing so (Z11)."""
        fight = self.fight
        if fight.state.flanks.get(self.figure.id) == self.foe.id:
            return fight.options.flank_bonus
        for flanker_id, flanked_id in fight.state.flanks.items():
            if flanked_id == self.foe.id and fight.figures[flanker_id].side == self.figure.side:
                return fight.options.flank_ally_bonus
        return 0
