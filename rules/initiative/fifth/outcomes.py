"""What a hit or a failed save leaves on its target: typed damage and conditions (I11, I15)."""

from collections.abc import Sequence

from msgspec import structs

from rules.api import GM, Condition, Saying, conditions, harm, names
from rules.initiative import harming, health
from rules.initiative.fifth import words
from rules.initiative.fifth.block import Action, DamageType, Inflicted, Outcome
from rules.initiative.fifth.figures import STOPPING, block_of, conditions_of, usual_name
from rules.initiative.state import Draft, Figure, OpenSave, Proposal, RolledDamage
from rules.initiative.usual_conditions import USUAL_BY_NAME

TAKES = Saying("initiative.5e.takes", "{target} takes {amount} damage: {action}.", "I12")
IMMUNE = Saying("initiative.5e.immune", "{figure} is immune: {condition}.", "I15")
PROPOSED = Saying("initiative.5e.proposed", "The GM has the last word on this damage.", "I16")


def guards(target: Figure, key: DamageType | None, *, is_mundane: bool = False) -> set[harm.Guard]:
    """`is_mundane` goes for an attack that is not magical."""
    found: set[harm.Guard] = set()
    for guard in block_of(target).guards:
        if guard.type == key and (is_mundane or not guard.only_nonmagical_attacks):
            found.add(guard.effect)
    if "petrified" in conditions_of(target):
        found.add("resistant")
    return found


def parts_for(
    draft: Draft, target: Figure, rolled: Sequence[RolledDamage], *, is_mundane: bool = False
) -> list[harm.Part]:
    """The table sees what the target shrugs off, and so defaults may know it from now on."""
    parts = []
    for amount, key in map(structs.astuple, rolled):
        against = guards(target, key, is_mundane=is_mundane)
        if "immune" in against and key not in draft.fight.state.shrugged_off.get(target.id, ()):
            draft.fight.state.shrugged_off.setdefault(target.id, []).append(key)
        parts.append(harm.Part(amount, amount, words.type_name(key), against))
    return parts


def take(
    draft: Draft,
    by: Figure | None,
    target: Figure,
    action: str | names.AppName,
    rolled: Sequence[RolledDamage],
    *,
    halved: bool = False,
) -> None:
    """Damage that comes with no attack roll."""
    if rolled:
        amount, working = harm.total_of(parts_for(draft, target, rolled), halved=halved)
        known = by if by and not by.secret else target
        draft.log(TAKES(figure=known, target=target, action=action, amount=amount), working)
        land(draft, by, target, amount)


def land(
    draft: Draft, by: Figure | None, target: Figure, amount: int, *, critical: bool = False
) -> None:
    if not amount:
        return
    if by and by.mover != GM and draft.fight.options.proposes_harm:
        draft.log(PROPOSED())
        draft.fight.state.proposals.append(
            Proposal(draft.new_id(), by.id, [target.id], f"-{amount}")
        )
    else:
        draft.count_hit(by, target)
        harming.harm(draft, target, amount, critical=critical)


def heal(draft: Draft, figure: Figure, amount: int) -> None:
    """Whoever wakes is still lying on the ground."""
    was_down = health.has_fallen(figure)
    health.heal(draft, figure, amount)
    if was_down and draft.fight.phase == "running":
        lying = _condition(draft, figure, figure, Action("", ""), Inflicted("prone"))
        inflict(draft, figure, [lying])


def failure_matters(save: OpenSave, target: Figure) -> bool:
    """Whether failing it would do anything to the target."""
    harms = any("immune" not in guards(target, part.type) for part in save.damage)
    binds = any(usual_name(one) not in block_of(target).immune_to for one in save.conditions)
    return harms or binds or not (save.damage or save.conditions)


def conditions_for(
    draft: Draft, user: Figure | None, target: Figure, action: Action, outcome: Outcome
) -> list[Condition]:
    listed = []
    for inflicted in outcome.conditions:
        if block_of(target).size <= inflicted.largest:
            listed.append(_condition(draft, user or target, target, action, inflicted))
    if outcome.bonus:
        rounds = outcome.bonus_rounds or None
        listed.append(Condition(action.name, rounds, modifies="checks", amount=f"+{outcome.bonus}"))
    kept_by = user.id if user and action.concentration else None
    return [structs.replace(condition, kept_by=kept_by) for condition in listed]


def inflict(draft: Draft, target: Figure, listed: Sequence[Condition]) -> None:
    """One that the target has in just this way starts anew. Exhaustion adds up."""
    for condition in listed:
        name = usual_name(condition)
        ties = {condition.turn_of, condition.kept_by} - {None}
        if health.has_fallen(target) or not ties <= draft.fight.figures.keys():
            continue
        if name in block_of(target).immune_to:
            draft.log(IMMUNE(figure=target, condition=condition.label))
            continue
        if name != "exhausted":
            others = [one for one in target.conditions if not _is_like(one, condition)]
            draft.set_conditions(target, tuple(others))
        conditions.inflict(draft, target, condition)


def _is_like(first: Condition, second: Condition) -> bool:
    def traits(one: Condition) -> object:
        return one.label, one.turn_of, one.kept_by, one.secret, one.needs, one.remaining is None

    return traits(first) == traits(second)


def _condition(
    draft: Draft, user: Figure, target: Figure, action: Action, inflicted: Inflicted
) -> Condition:
    name = draft.name.source("text", USUAL_BY_NAME[inflicted.name])
    condition = Condition(
        name.stored, inflicted.rounds, app_names=(name,), stops=inflicted.name in STOPPING
    )
    until = inflicted.until
    if inflicted == Inflicted("prone", largest=inflicted.largest):
        # Standing up costs only movement, which is not counted here.
        until = "targets_start"
    if until:
        condition = structs.replace(
            condition,
            remaining=1,
            turn_of=user.id if until.startswith("users") else target.id,
            at_start=until.endswith("start"),
            skips_present_turn=until.endswith("end"),
        )
    if inflicted.save_ends and action.save:
        stat = draft.name.source("check_name", words.STATS[action.save.stat])
        return structs.replace(
            condition,
            ends_on="check",
            harm_too=inflicted.harm_ends,
            needs=action.save.dc,
            check_name=stat.stored,
            app_names=names.joined(condition.app_names, stat),
        )
    return structs.replace(condition, ends_on="harm") if inflicted.harm_ends else condition
