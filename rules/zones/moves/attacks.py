"""The attack, armed or unarmed: one roll to hit and one for damage (Z10, Z20)."""

import math
from collections.abc import Sequence
from functools import lru_cache

from rules.api import Effect, Field, Refusal, Roll, RollField, Saying, Sum, Text, dice, effects
from rules.zones.mechanics import checks, harm, holds, morale, outnumbered, poison, reach
from rules.zones.mechanics.checks import Result
from rules.zones.mechanics.weapons import Weapon
from rules.zones.moves.base import Action, Attempt
from rules.zones.moves.blow import BACKSTAB, Blow
from rules.zones.sheet import Sheet, weapons_of
from rules.zones.state import Fight, Figure, Order

MISSES = Saying("zones.misses", "{figure} misses {foe}.", "Z10")
HITS = Saying("zones.hits", "{figure} hits {foe}: {damage} damage.", "Z10")
GLANCES = Saying("zones.glances", "{figure} half hits {foe}: {damage} damage.", "Z31")
BACKSTABS = Saying("zones.backstabs", "{figure} backstabs {foe}: {damage} damage.", "Z17")
MENACES = Saying("zones.menaces", "{figure} hits {foe} with a morale weapon: no damage.", "Z21")
WITH_DAMAGE = Saying("zones.with_damage", "{to_hit}; damage {formula}: {sum}")
WITH_FIXED_DAMAGE = Saying("zones.with_fixed_damage", "{to_hit}; fixed damage {sum}")
_HALVED = Saying("zones.term.halved", "partial hit")()
_LEAST = Saying("zones.term.least", "up to the least damage")()

_DAMAGE = Text("Damage")


class Assault(Action):
    """The base of all that deals a `Blow`: strikes, strangling and the stab to the heart."""

    aimed_at = "foe"
    leaves_cover = True

    def weapon(self, fight: Fight, figure: Figure, order: Order) -> Weapon:
        """Return what the figure attacks with: its bare hands, unless a subclass arms it."""
        return Weapon("", fight.options.unarmed_damage)

    def blow(self, fight: Fight, order: Order) -> Blow:
        weapon = self.weapon(fight, fight.figures[order.figure], order)
        return Blow(fight, order, weapon)

    def objection(
        self, fight: Fight, figure: Figure, order: Order, *, exposed: bool = False
    ) -> Refusal | None:
        foe = fight.figures[order.aim]
        weapon = self.weapon(fight, figure, order)
        objection = reach.strike_objection(fight, figure, foe, weapon, exposed=exposed)
        if objection:
            return objection
        if fight.options.outnumbered and reach.is_melee(fight, figure, foe, weapon):
            # A pre-empt strikes at once, with no time for a formation check.
            in_turn = fight.state.declared is None or fight.state.declared.figure == figure.id
            return outnumbered.place_objection(fight, figure, foe.id, weapon.size, may_roll=in_turn)
        return None


class Strike(Assault):
    """The base of the two plain attacks: a roll to hit, and on a hit one for damage."""

    def damage_field(self, order: Order) -> str:
        """Name the field that takes the damage dice of this order."""
        raise NotImplementedError

    def field_names(self, fight: Fight, figure: Figure, order: Order) -> tuple[str, ...]:
        return "roll", self.damage_field(order)

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        blow = self.blow(fight, order)
        parts = []
        odds = blow.odds()
        if odds:
            parts.append(odds)
        if blow.backstab:
            parts.append(BACKSTAB)
        if blow.foe is not blow.target:
            parts.append(Text("{figure} steps in", figure=blow.foe))
        return Text("{parts}", parts=parts) if parts else None

    def perform(self, attempt: Attempt) -> None:
        self.strike(attempt)

    def strike(self, attempt: Attempt) -> bool:
        """Make the attack, and return whether it hit."""
        draft = attempt.draft
        blow = self.blow(attempt.fight, attempt.order)
        result = blow.roll(attempt)
        if result.grade == "failure":
            if not draft.silent:
                blow.log(attempt, MISSES, blow.working(result))
            return False
        draft.count_hit(blow.figure, blow.foe)
        # Against armour, a morale weapon causes a morale roll instead of damage (Z21).
        if blow.weapon.morale_weapon and blow.foe.sheet.armour:
            blow.log(attempt, MENACES, blow.working(result))
            morale.frighten(draft, blow.foe, blow.figure)
        else:
            amount = self._roll_damage(attempt, blow, result)
            harm.deal_damage(draft, blow.foe, amount, unarmed=self is UNARMED)
            poison.expose(attempt.fight, blow.foe, blow.weapon.poison)
        holds.shake(draft, blow.foe)
        return True

    def _roll_damage(self, attempt: Attempt, blow: Blow, result: Result) -> int:
        """Roll and log the damage of a hit, and return it."""
        options = attempt.fight.options
        weapon = blow.weapon
        notation = options.morale_weapon_damage if weapon.morale_weapon else weapon.damage
        formula = dice.parse(notation)
        roll = attempt.roll(self.damage_field(attempt.order), formula)
        halved = result.grade == "partial" and options.partial_results
        bonuses = damage_effects(attempt)

        def reckon(counted: Sequence[Effect]) -> tuple[int, list[tuple[int, Text]]]:
            # Each step keeps its own name, because the log shows what each has changed.
            rolled = roll.total + effects.total(counted)
            raised = max(rolled, options.least_damage)
            multiplied = raised * options.backstab_factor if blow.backstab else raised
            amount = multiplied
            # A partial hit does half damage, rounded up (Z31).
            if halved:
                amount = max(math.ceil(multiplied / 2), options.least_damage)
            changes = (
                *(effect.term for effect in counted),
                (raised - rolled, _LEAST),
                (multiplied - raised, BACKSTAB),
                (amount - multiplied, _HALVED),
            )
            return amount, [(change, reason) for change, reason in changes if change]

        amount, _ = reckon(bonuses)
        if not attempt.draft.silent:
            terms = effects.told(
                bonuses, lambda known: Sum(harm.as_logged(roll), *reckon(known)[1])
            )
            working = with_damage(blow.working(result), roll, terms)
            told = blow.damage_as_told(bonuses, lambda known: reckon(known)[0])
            blow.log(attempt, _line_for_hit(blow, halved=halved), working, damage=told)
        return amount


def damage_effects(attempt: Attempt) -> Sequence[Effect]:
    return effects.rolled(effects.on(attempt.figure, "damage"), attempt.draft.roll_effect)


def with_damage(to_hit: Text, roll: Roll, terms: object) -> Text:
    """Word the working of a hit: the roll to hit, then the sum of the damage."""
    formula = dice.parse(roll.formula)
    if not formula.dice:
        return WITH_FIXED_DAMAGE(to_hit=to_hit, sum=terms)
    return WITH_DAMAGE(to_hit=to_hit, formula=formula, sum=terms)


def _line_for_hit(blow: Blow, *, halved: bool) -> Saying:
    if blow.backstab:
        return BACKSTABS
    return GLANCES if halved else HITS


class Unarmed(Strike):
    key = "unarmed"
    rule = "Z20"
    label = Text("Attack unarmed")
    deed = Text("Attack {aim} unarmed")

    def damage_field(self, order: Order) -> str:
        return "damage_unarmed"


class Attack(Strike):
    key = "attack"
    rule = "Z10"
    label = Text("Attack")
    deed = Text("Attack {aim}")
    rare = False
    listed_when_closed = True

    def weapon(self, fight: Fight, figure: Figure, order: Order) -> Weapon:
        return weapons_of(figure.sheet)[order.weapon]

    def damage_field(self, order: Order) -> str:
        return _field_name(order.weapon)


ATTACK = Attack()
UNARMED = Unarmed()
STRIKES: dict[str, Strike] = {ATTACK.key: ATTACK, UNARMED.key: UNARMED}


def best_strike(
    fight: Fight, figure: Figure, foe: Figure, *, exposed: bool = False
) -> Order | None:
    """Return an attack on the foe with the first weapon that can hit, or None if none can.

    Morale weapons and bare hands come last.
    """
    weapons = weapons_of(figure.sheet)
    indexes = sorted(range(len(weapons)), key=lambda index: weapons[index].morale_weapon)
    for index in indexes:
        order = Order(figure.id, ATTACK.key, foe.id, index)
        if not ATTACK.objection(fight, figure, order, exposed=exposed):
            return order
    # A figure with a melee weapon gets nowhere with its fists that it could not get with that.
    if all(weapon.range for weapon in weapons):
        order = Order(figure.id, UNARMED.key, foe.id)
        if not UNARMED.objection(fight, figure, order, exposed=exposed):
            return order
    return None


def dice_fields(fight: Fight, figure: Figure) -> tuple[Field, ...]:
    """Return a field for each roll that the figure could need. A choice shows its own."""
    options = fight.options
    return _dice_fields(
        figure.sheet, options.morale_weapon_damage, options.unarmed_damage, options.strangle_damage
    )


@lru_cache(maxsize=256)
def _dice_fields(
    sheet: Sheet, morale_weapon_damage: str, unarmed_damage: str, strangle_damage: str
) -> tuple[Field, ...]:
    notations = {}
    for index, weapon in enumerate(weapons_of(sheet)):
        notation = morale_weapon_damage if weapon.morale_weapon else weapon.damage
        notations[_field_name(index)] = notation
    notations["damage_unarmed"] = unarmed_damage
    notations["damage_strangle"] = strangle_damage
    fields = [checks.check_field(shown=False)]
    for name, notation in notations.items():
        fields.append(RollField(name, _DAMAGE, formula=dice.parse(notation), conditional=True))
    return tuple(fields)


def _field_name(weapon_index: int) -> str:
    return f"damage_{weapon_index}" if weapon_index else "damage"
