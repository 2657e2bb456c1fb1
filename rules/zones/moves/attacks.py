"""The attack: one roll to hit and one for damage (Z10), with what modifies them."""

from functools import lru_cache

from rules import dice
from rules.chance import chance_to_reach
from rules.engine.checks import Modifier
from rules.engine.events import Sum
from rules.engine.fields import Field, RollField
from rules.text import Refusal, Saying, Text
from rules.zones.mechanics import checks, harm, morale, outnumbered, poison, reach
from rules.zones.mechanics.checks import Result
from rules.zones.mechanics.standing import runners, viewer_for
from rules.zones.mechanics.weapons import Weapon
from rules.zones.moves.base import Action, Attempt
from rules.zones.sheet import Sheet, weapons_of
from rules.zones.state import Fight, Figure, Order

ALWAYS_HITS = 12
NEVER_HITS = 2

MISSES = Saying("zones.misses", "{figure} misses {foe}.", "Z10")
HITS = Saying("zones.hits", "{figure} hits {foe}: {damage} damage.", "Z10")
GLANCES = Saying("zones.glances", "{figure} half hits {foe}: {damage} damage.", "Z31")
BACKSTABS = Saying("zones.backstabs", "{figure} backstabs {foe}: {damage} damage.", "Z17")
MENACES = Saying("zones.menaces", "{figure} hits {foe} with a morale weapon: no damage.", "Z21")
STEPS_IN = Saying("zones.steps_in", "{figure} takes the attack on {ward}.", "Z13")
TO_HIT = Saying("zones.to_hit", "{sum}, needs {needed}")
NATURAL = Saying("zones.natural", "{sum}; a natural {natural} decides")
WITH_DAMAGE = Saying("zones.with_damage", "{to_hit}; damage {formula}: {sum}")
_ARMOUR = Saying("zones.term.armour", "armour")()
_PARRY = Saying("zones.term.parry", "parry")()
_COVER = Saying("zones.term.cover", "cover")()
_FLANK = Saying("zones.term.flank", "flank")()
_BACKSTAB = Saying("zones.term.backstab", "backstab")()
_ROUT = Saying("zones.term.rout", "rout")()
_GROUPS = Saying("zones.term.groups", "other groups")()
_HALVED = Saying("zones.term.halved", "partial hit")()
_LEAST = Saying("zones.term.least", "up to the least damage")()

_DAMAGE = Text("Damage")


class Blow:
    """One figure's attack on another, before any dice. `foe` takes what is aimed at `target`."""

    __slots__ = ("backstab", "exposed", "fight", "figure", "foe", "melee", "target", "weapon")

    def __init__(self, fight: Fight, order: Order, weapon: Weapon, *, exposed: bool = False):
        self.fight = fight
        self.weapon = weapon
        self.exposed = exposed
        self.figure = fight.figures[order.figure]
        self.target = fight.figures[order.aim]
        self.foe = reach.recipient(fight, self.target)
        self.melee = reach.is_melee(fight, self.figure, self.target, weapon)
        unseen = order.from_hiding or self.figure.hidden
        self.backstab = unseen or fight.state.stances[self.foe.id].unaware

    def modifiers(self, *, armour: bool = True) -> list[Modifier]:
        fight, figure, foe = self.fight, self.figure, self.foe
        options, stance = fight.options, fight.state.stances[foe.id]
        found = [Modifier(figure.sheet.skill, checks.SKILL)]
        if armour:
            found.append(Modifier(-foe.sheet.armour, _ARMOUR))
            if self.melee and stance.parrying:
                found.append(Modifier(-options.parry_bonus, _PARRY))
            if reach.has_partial_cover(fight, foe, figure, melee=self.melee, exposed=self.exposed):
                found.append(Modifier(-options.cover_bonus, _COVER))
        if self.melee and fight.state.flanks:
            found.append(Modifier(self._flank_bonus(), _FLANK))
        if self.melee and options.outnumbered:
            groups = outnumbered.groups_that_hit(fight, figure, self.target.id)
            found.append(Modifier(groups * options.group_bonus, _GROUPS))
        if self.backstab:
            found.append(Modifier(options.backstab_bonus, _BACKSTAB))
        if stance.presence == "fleeing" and runners(fight, foe.side):
            found.append(Modifier(options.rout_bonus, _ROUT))
        return found

    def odds(self, *, armour: bool = True, full: bool = False) -> Text | None:
        fight = self.fight
        if not fight.shows_odds(viewer_for(self.figure), self.figure, self.foe):
            return None
        total = fight.options.success if full else fight.options.partial
        needed = total - checks.check_of(fight, self.figure, self.modifiers(armour=armour)).bonus
        chance = chance_to_reach(checks.TWO_DICE, min(max(needed, NEVER_HITS + 1), ALWAYS_HITS))
        return Text("{chance} to hit", chance=chance)

    def roll(self, attempt: Attempt, *, armour: bool = True) -> Result:
        """The roll to hit, with natural 12s and 2s applied."""
        if self.foe is not self.target:
            attempt.draft.log(STEPS_IN(figure=self.foe, ward=self.target))
        result = attempt.check(self.modifiers(armour=armour))
        if result.roll.total in (ALWAYS_HITS, NEVER_HITS):
            result = result._replace(
                grade="success" if result.roll.total > NEVER_HITS else "failure"
            )
        self.record(hit=result.grade != "failure")
        return result

    def record(self, *, hit: bool) -> None:
        """The foe has noticed it, and it has taken up a place."""
        fight = self.fight
        fight.state.stances[self.foe.id].unaware = False
        if self.melee:
            outnumbered.record_blow(fight, self.figure, self.target.id, self.weapon.size, hit=hit)

    def working(self, result: Result, *, full: bool = False) -> Text:
        if result.roll.total in (ALWAYS_HITS, NEVER_HITS):
            return NATURAL(sum=result.sum, natural=result.roll.total)
        needed = self.fight.options.success if full else self.fight.options.partial
        return TO_HIT(sum=result.sum, needed=needed)

    def log(self, attempt: Attempt, line: Saying, working: Text | None, **facts: object) -> None:
        if not attempt.draft.silent:
            told = line(figure=self.figure, foe=self.foe, **facts)
            attempt.draft.log(told, working, uses=[self.figure, self.foe])

    def _flank_bonus(self) -> int:
        fight, flanks = self.fight, self.fight.state.flanks
        if flanks.get(self.figure.id) == self.foe.id:
            return fight.options.flank_bonus
        sides = [fight.figures[one].side for one, foe in flanks.items() if foe == self.foe.id]
        return fight.options.flank_ally_bonus if self.figure.side in sides else 0


class Assault(Action):
    """An action that lays into a foe, and so needs a place under Outnumbered."""

    aimed_at = "foe"
    leaves_cover = True

    def weapon(self, fight: Fight, figure: Figure, order: Order) -> Weapon:
        return Weapon("", fight.options.unarmed_damage)

    def blow(self, fight: Fight, order: Order, *, exposed: bool = False) -> Blow:
        weapon = self.weapon(fight, fight.figures[order.figure], order)
        return Blow(fight, order, weapon, exposed=exposed)

    def objection(
        self, fight: Fight, figure: Figure, order: Order, *, exposed: bool = False
    ) -> Refusal | None:
        foe, weapon = fight.figures[order.aim], self.weapon(fight, figure, order)
        bar = reach.strike_objection(fight, figure, foe, weapon, exposed=exposed)
        if not bar and fight.options.outnumbered and reach.is_melee(fight, figure, foe, weapon):
            # A pre-empt strikes at once, with no time for a formation check.
            in_turn = fight.state.declared is None or fight.state.declared.figure == figure.id
            return outnumbered.place_objection(fight, figure, foe.id, weapon.size, may_roll=in_turn)
        return bar


class Strike(Assault):
    """A roll to hit, and on a hit one for damage."""

    def damage_field(self, order: Order) -> str:
        raise NotImplementedError

    def field_names(self, fight: Fight, figure: Figure, order: Order) -> tuple[str, ...]:
        return "roll", self.damage_field(order)

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        blow = self.blow(fight, order)
        parts = [
            blow.odds(),
            _BACKSTAB if blow.backstab else None,
            Text("{figure} steps in", figure=blow.foe) if blow.foe is not blow.target else None,
        ]
        return Text("{parts}", parts=list(filter(None, parts))) if any(parts) else None

    def perform(self, attempt: Attempt) -> None:
        self.strike(attempt)

    def strike(self, attempt: Attempt, *, exposed: bool = False) -> bool:
        """Whether it hit."""
        draft, blow = attempt.draft, self.blow(attempt.fight, attempt.order, exposed=exposed)
        result = blow.roll(attempt)
        if result.grade == "failure":
            blow.log(attempt, MISSES, blow.working(result))
            return False
        draft.count_hit(blow.figure, blow.foe)
        if blow.weapon.morale_weapon and blow.foe.sheet.armour:
            blow.log(attempt, MENACES, blow.working(result))
            morale.frighten(draft, blow.foe, blow.figure)
        else:
            amount = self._damage(attempt, blow, result)
            harm.deal_damage(draft, blow.foe, amount, unarmed=self is UNARMED)
            poison.expose(attempt.fight, blow.foe, blow.weapon.poison)
        return True

    def _damage(self, attempt: Attempt, blow: Blow, result: Result) -> int:
        options, weapon = attempt.fight.options, blow.weapon
        formula = dice.parse(
            options.morale_weapon_damage if weapon.morale_weapon else weapon.damage
        )
        roll = attempt.roll(self.damage_field(attempt.order), formula)
        halved = result.grade == "partial" and options.partial_results
        raised = max(roll.total, options.least_damage)
        multiplied = raised * options.backstab_factor if blow.backstab else raised
        amount = max(-(-multiplied // 2), options.least_damage) if halved else multiplied
        if not attempt.draft.silent:
            changes = (
                (raised - roll.total, _LEAST),
                (multiplied - raised, _BACKSTAB),
                (amount - multiplied, _HALVED),
            )
            total = Sum(roll, *(change for change in changes if change[0]))
            working = WITH_DAMAGE(to_hit=blow.working(result), formula=formula, sum=total)
            line = BACKSTABS if blow.backstab else GLANCES if halved else HITS
            blow.log(attempt, line, working, damage=amount)
        return amount


class Unarmed(Strike):
    key = "unarmed"
    rule = "Z20"
    label = Text("Attack unarmed")

    def damage_field(self, order: Order) -> str:
        return "damage_unarmed"


class Attack(Strike):
    key = "attack"
    rule = "Z10"
    label = Text("Attack")
    rare = False
    listed_when_closed = True

    def weapon(self, fight: Fight, figure: Figure, order: Order) -> Weapon:
        return weapons_of(figure.sheet)[order.weapon]

    def damage_field(self, order: Order) -> str:
        return _field_name(order.weapon)


ATTACK, UNARMED = Attack(), Unarmed()
STRIKES: dict[str, Strike] = {ATTACK.key: ATTACK, UNARMED.key: UNARMED}


def best_strike(
    fight: Fight, figure: Figure, foe: Figure, *, exposed: bool = False
) -> Order | None:
    """With the first weapon that can hit; morale weapons and bare hands come last."""
    weapons = weapons_of(figure.sheet)
    for index in sorted(range(len(weapons)), key=lambda one: weapons[one].morale_weapon):
        order = Order(figure.id, ATTACK.key, foe.id, index)
        if not ATTACK.objection(fight, figure, order, exposed=exposed):
            return order
    # A figure with a melee weapon gets nowhere with its fists that it could not get with that.
    if all(weapon.range for weapon in weapons):
        order = Order(figure.id, UNARMED.key, foe.id)
        return None if UNARMED.objection(fight, figure, order, exposed=exposed) else order
    return None


def dice_fields(fight: Fight, figure: Figure) -> tuple[Field, ...]:
    """All the dice that the figure could need. A choice shows those that go with it."""
    options = fight.options
    return _dice_fields(
        figure.sheet, options.morale_weapon_damage, options.unarmed_damage, options.strangle_damage
    )


@lru_cache(maxsize=256)
def _dice_fields(sheet: Sheet, scaring: str, unarmed: str, strangling: str) -> tuple[Field, ...]:
    formulas = {
        _field_name(index): scaring if weapon.morale_weapon else weapon.damage
        for index, weapon in enumerate(weapons_of(sheet))
    }
    formulas |= {"damage_unarmed": unarmed, "damage_strangle": strangling}
    damage = (
        RollField(name, _DAMAGE, formula=dice.parse(formula), conditional=True)
        for name, formula in formulas.items()
    )
    return checks.check_field(shown=False), *damage


def _field_name(weapon: int) -> str:
    return f"damage_{weapon}" if weapon else "damage"
