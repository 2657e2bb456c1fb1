"""An attack: the roll against the AC, and the damage of a hit (I11)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from rules.api import (
    PUBLIC,
    Effect,
    Formula,
    Roll,
    Saying,
    Sum,
    Text,
    Values,
    Veiled,
    effects,
    harm,
)
from rules.initiative.fifth import d20, outcomes, typed_dice
from rules.initiative.fifth.block import Action, Damage
from rules.initiative.state import Draft, Figure, RolledDamage

HITS = Saying("initiative.5e.hits", "{figure} hits {target} for {amount} damage: {action}.", "I11")
HITS_CRITICALLY = Saying(
    "initiative.5e.hits_critically",
    "{figure} hits {target} critically, for {amount} damage: {action}.",
    "I11",
)
MISSES = Saying("initiative.5e.misses", "{figure} misses {target}: {action}.", "I11")
_AGAINST = Saying("initiative.5e.against", "{sum} = {total} against AC {armour_class}")
_NATURAL = Saying("initiative.5e.natural", "{working}, a natural {face}")
_WITH_DAMAGE = Saying("initiative.5e.with_damage", "{attack}. Damage: {damage}")


class Typed(NamedTuple):
    """Real dice. `damage` has a roll for each part, and says whether they hold a critical hit's."""

    attack: Roll | None = None
    damage: Sequence[Roll] | None = None
    is_doubled: bool = False


def damage_parts(user: Figure, damage: Sequence[Damage], mode: str = "plain") -> list[Damage]:
    is_bloodied = 2 * user.health.hit_points <= user.sheet.maximum
    applying = ("always", "bloodied" if is_bloodied else "not_bloodied", mode)
    return [part for part in damage if part.when in applying]


def typed(
    values: Values, user: Figure, target: Figure, action: Action, roll: d20.AttackRoll
) -> Typed:
    """Whoever types a critical hit types twice the dice, or leaves the second set to the server."""
    attack = typed_dice.d20(values, "attack", roll.die.formula)
    parts = damage_parts(user, action.outcome.damage, roll.die.mode)
    formulas = [part.dice for part in parts]
    usual_count = len(sum(formulas, Formula()).dice)
    is_critical = attack is not None and (attack.total == 20 or roll.any_hit_is_critical)
    count = typed_dice.number_of_dice(values)
    is_doubled = is_critical and (count == 1 or count != usual_count)
    if is_doubled:
        formulas = [formula.doubled() for formula in formulas]
    as_one = treats_alike(user, [target], parts, is_mundane=not action.is_magical)
    return Typed(attack, typed_dice.parts(values, formulas, as_one=as_one), is_doubled)


def treats_alike(
    user: Figure, targets: Sequence[Figure], parts: Sequence[Damage], *, is_mundane: bool = False
) -> bool:
    """Whether one sum will do for all parts. A player must not learn of a foe's guards by this."""
    if len({part.type for part in parts}) < 2:
        return True
    for target in targets:
        is_known = not user.with_players or target.with_players
        guarded = [outcomes.guards(target, part.type, is_mundane=is_mundane) for part in parts]
        if not is_known or any(guarded):
            return False
    return True


def attack(
    draft: Draft, user: Figure, target: Figure, action: Action, plan: d20.AttackRoll, dice: Typed
) -> bool:
    """Return whether it hits."""
    roll = dice.attack or draft.roll_for(plan.die.formula, by=user.mover)
    plan = plan._replace(check=plan.check.rolled(draft.roll_effect))
    is_known = draft.fight.knows(PUBLIC, target)
    working = _AGAINST(
        sum=plan.check.told(lambda told: told.terms(roll)),
        total=plan.check.told(lambda told: told.total(roll)),
        armour_class=plan.armour_class if is_known else Veiled(plan.armour_class, "?"),
    )
    if roll.total in (1, 20):
        working = _NATURAL(working=working, face=roll.total)
    working = plan.die.explained(working)
    facts = {"figure": user, "target": target, "action": action.name}
    # A foe's stat block is the GM's alone, whatever players may know of its values.
    is_foes = not user.with_players
    if not plan.hits(roll):
        draft.log(MISSES(**facts), working, secret=is_foes)
        return False

    is_critical = roll.total == 20 or plan.any_hit_is_critical
    parts = _rolled_parts(draft, user, target, action, plan, dice, is_critical=is_critical)
    on_damage = effects.rolled(effects.on(user, "damage") if parts else (), draft.roll_effect)

    def total(counted: Sequence[Effect]) -> tuple[int, Text]:
        return harm.total_of([*_with_effects(parts[:1], counted), *parts[1:]])

    if parts:
        damage = effects.told(on_damage, lambda counted: total(counted)[1])
        working = _WITH_DAMAGE(attack=working, damage=damage)
    amount = effects.told(on_damage, lambda counted: total(counted)[0])
    line = (HITS_CRITICALLY if is_critical else HITS)(amount=amount, **facts)
    draft.log(line, working, secret=is_foes)
    outcomes.land(draft, user, target, total(on_damage)[0], critical=is_critical)
    return True


def _rolled_parts(
    draft: Draft,
    user: Figure,
    target: Figure,
    action: Action,
    plan: d20.AttackRoll,
    dice: Typed,
    *,
    is_critical: bool,
) -> list[harm.Part]:
    rolled, sums = [], []
    for index, part in enumerate(damage_parts(user, action.outcome.damage, plan.die.mode)):
        if dice.damage is None:
            formula = part.dice.doubled() if is_critical else part.dice
            rolls = [draft.roll_for(formula, by=user.mover)]
        else:
            rolls = [dice.damage[index]]
            if is_critical and not dice.is_doubled and part.dice.pools:
                rolls.append(draft.roll_for(Formula(part.dice.pools), by=user.mover))
        rolled.append(RolledDamage(sum(roll.total for roll in rolls), part.type))
        sums.append(_as_sum(rolls, part.dice))
    parts = outcomes.parts_for(draft, target, rolled, is_mundane=not action.is_magical)
    return [part._replace(working=one) for part, one in zip(parts, sums, strict=True)]


def _as_sum(rolls: Sequence[Roll], formula: Formula) -> Sum:
    """The first roll holds the formula's constant, which the log shows apart."""
    if not formula.pools:
        return Sum(formula.constant)
    dice_alone = structs.replace(rolls[0], total=rolls[0].total - formula.constant)
    return Sum(dice_alone, *rolls[1:], (formula.constant, d20.BONUS()))


def _with_effects(parts: Sequence[harm.Part], counted: Sequence[Effect]) -> list[harm.Part]:
    listed = []
    for part in parts:
        assert isinstance(part.working, Sum)
        working = Sum(*part.working.terms, *(effect.term for effect in counted))
        listed.append(part._replace(amount=part.amount + effects.total(counted), working=working))
    return listed
