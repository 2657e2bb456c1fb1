"""Using an action of a stat block: what it costs, and all that follows (I11 to I13)."""

from collections.abc import Sequence

from rules.api import GM, Condition, Formula, Refusal, Roll, Saying, Text, Values, conditions
from rules.initiative import health
from rules.initiative.fifth import attacks, d20, outcomes, typed_dice, uses
from rules.initiative.fifth.block import Action, Damage, Outcome
from rules.initiative.fifth.figures import counter_for, is_up, left
from rules.initiative.moves import concentration
from rules.initiative.state import Draft, Fight, Figure, Mode, OpenSave, RolledDamage, Turn

USES = Saying("initiative.5e.uses", "{figure} uses {action}.", "I13")
USES_ON = Saying("initiative.5e.uses_on", "{figure} uses {action} on {targets}.", "I13")
_ROLLED = Saying("initiative.5e.rolled", "{formulas}: {rolls}")

_USED_UP = Refusal(Text("It has no uses left."), "I13")
_NOT_RECHARGED = Refusal(Text("It has not recharged."), "I13")
_NO_SLOT = Refusal(Text("No spell slot of its level is left."), "I13")
_NOT_NOW = Refusal(Text("Only after another figure's turn."), "I13")
_TOO_FEW = Refusal(Text("Too few legendary actions are left."), "I13")
_ONCE = Refusal(Text("Not again before its next turn."), "I13")


def turn_of(fight: Fight, figure: Figure) -> Turn:
    return fight.state.turns.get(figure.id) or Turn()


def objection(fight: Fight, figure: Figure, action: Action) -> Refusal | None:
    """Only what runs out is refused. Whether a turn has room for it is for the table to say."""
    if action.section == "legendary":
        if is_up(fight, figure):
            return _NOT_NOW
        if left(figure, uses.LEGENDARY_ACTIONS) < action.cost:
            return _TOO_FEW
    if action.once_a_round and action.name in turn_of(fight, figure).others:
        return _ONCE
    if action.limit and not left(figure, counter_for(figure, action.limit)):
        return {"slot": _NO_SLOT, "recharge": _NOT_RECHARGED}.get(action.limit.kind, _USED_UP)
    return None


def main_dice(user: Figure, action: Action) -> list[Formula]:
    """What the field `damage` stands for."""
    if action.outcome.healing and not action.attack:
        return [action.outcome.healing]
    return [part.dice for part in _main_damage(user, action)]


def use(
    draft: Draft, user: Figure, action: Action, targets: Sequence[Figure], values: Values
) -> None:
    """Typed dice are checked first, since nothing may be refused once the server has rolled."""
    mode = values["mode"] if values.typed("mode") else d20.BY_THE_BOOK
    if action.attack:
        [target] = targets
        plan = d20.attack_roll(user, target, action.attack, mode)
        dice = attacks.typed(values, user, target, action, plan)
        _pay(draft, user, action, targets)
        if attacks.attack(draft, user, target, action, plan, dice):
            _leave(draft, user, target, action)
            call_for_saves(draft, user, action, targets)
        return

    formulas = main_dice(user, action)
    as_one = attacks.treats_alike(user, targets, _main_damage(user, action))
    rolls = typed_dice.parts(values, formulas, as_one=as_one) if formulas else None
    _pay(draft, user, action, targets)
    rolls = rolls or [draft.roll_for(formula, by=user.mover) for formula in formulas]
    line = USES_ON(figure=user, action=action.name, targets=targets)
    if targets in ([], [user]):
        line = USES(figure=user, action=action.name)
    working = _ROLLED(formulas=formulas, rolls=rolls) if rolls else None
    draft.log(line, working, secret=not user.with_players)
    for target in targets:
        if action.outcome.healing:
            draft.change_health(target, max(0, rolls[0].total), by=user)
        elif action.outcome.damage:
            outcomes.take(draft, user, target, action.name, _typed(user, action.outcome, rolls))
        _leave(draft, user, target, action)
    is_for_the_save = not action.outcome.healing and not action.outcome.damage
    call_for_saves(draft, user, action, targets, mode, rolls if is_for_the_save else None)


def call_for_saves(
    draft: Draft,
    user: Figure | None,
    action: Action,
    targets: Sequence[Figure],
    mode: Mode = d20.BY_THE_BOOK,
    rolls: Sequence[Roll] | None = None,
) -> None:
    """The damage is rolled once for all, unless its `rolls` are given."""
    save = action.save
    if save is None or not targets:
        return
    if rolls is None:
        parts = attacks.damage_parts(user or targets[0], save.failure.damage)
        rolls = [draft.roll_for(part.dice, by=user.mover if user else GM) for part in parts]
    for target in targets:
        opened = OpenSave(
            draft.new_id(),
            target.id,
            "action",
            save.stat,
            save.dc,
            name=action.name,
            by=user.id if user else "",
            mode=mode,
            is_spell=action.is_spell,
            damage=_typed(user or targets[0], save.failure, rolls),
            halves=save.halves,
            conditions=outcomes.conditions_for(draft, user, target, action, save.failure),
        )
        draft.fight.state.saves.append(opened)


def _main_damage(user: Figure, action: Action) -> list[Damage]:
    damage = action.outcome.damage
    if action.save and not damage and not action.attack:
        damage = action.save.failure.damage
    return attacks.damage_parts(user, damage)


def _typed(user: Figure, outcome: Outcome, rolls: Sequence[Roll]) -> list[RolledDamage]:
    parts = attacks.damage_parts(user, outcome.damage)
    return [RolledDamage(roll.total, part.type) for roll, part in zip(rolls, parts, strict=False)]


def _leave(draft: Draft, user: Figure, target: Figure, action: Action) -> None:
    left_on_it = outcomes.conditions_for(draft, user, target, action, action.outcome)
    outcomes.inflict(draft, target, left_on_it)


def _pay(draft: Draft, user: Figure, action: Action, targets: Sequence[Figure]) -> None:
    fight = draft.fight
    if any(target is not user for target in targets):
        draft.reveal(user)
    if action.limit:
        health.spend(user, counter_for(user, action.limit))
    if action.section == "legendary":
        health.spend(user, uses.LEGENDARY_ACTIONS, action.cost)
    turn = fight.state.turns.setdefault(user.id, Turn())
    is_its_action = action.section == "action" and is_up(fight, user)
    (turn.actions if is_its_action else turn.others).append(action.name)
    if action.name not in turn.in_this_fight:
        turn.in_this_fight.append(action.name)
    if len(targets) == 1 and targets[0].side != user.side:
        turn.target = targets[0].id
    if action.concentration:
        _begin_concentrating(draft, user, action)


def _begin_concentrating(draft: Draft, user: Figure, action: Action) -> None:
    """What leaves no condition to keep up is noted on its user."""
    concentration.end(draft, user)
    results = [action.outcome, action.save.failure] if action.save else [action.outcome]
    if not any(outcome.conditions or outcome.bonus for outcome in results):
        conditions.inflict(draft, user, Condition(action.name, kept_by=user.id))
