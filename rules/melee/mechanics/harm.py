"""What an exchange of blows costs: condition and stamina (M28, M29)."""

from collections.abc import Callable, Mapping, Sequence

from rules.api import GM, PUBLIC, Effect, NumberField, Prompt, Saying, Sum, Text, Values, effects
from rules.melee.mechanics import checks, engagements, series
from rules.melee.sheet import MAX_VALUE, Health
from rules.melee.state import Blow, Engagement, Fighter, Melee, MeleeDraft

HARMS = Saying("melee.harm.dealt", "{attacker} hits {target} for {harm}.", "M28")
HITS = Saying("melee.harm.hit", "{attacker} hits {target}.", "M28")
FORCE = Saying("melee.working.force", "force")
ARMOUR = Saying("melee.working.armour", "armour")
FALLS = Saying("melee.harm.falls", "{figure} is out of the fight.", "M28")
RISES = Saying("melee.harm.rises", "{figure} is no longer out of the fight.", "M28")
SPENT = Saying("melee.harm.spent", "{figure} has no stamina left and loses {harm}.", "M29")


def usual_harm(fight: Melee, blow: Blow) -> int:
    """The harm of a blow unless the GM types another: its force, less the target's armour."""
    return _harm_with(fight, blow, blow.damage_effects)


def _harm_with(fight: Melee, blow: Blow, counted: Sequence[Effect]) -> int:
    return max(0, blow.force + effects.total(counted) - fight.figures[blow.target].sheet.armour)


def harm_field(fight: Melee, name: str, blow: Blow) -> NumberField:
    """The field in which the GM types the harm of a blow."""
    attacker = fight.figures[blow.attacker]
    target = fight.figures[blow.target]
    return NumberField(
        name,
        Text("Harm by {attacker} to {target}", attacker=attacker, target=target),
        default=usual_harm(fight, blow) if blow.lands else 0,
        minimum=0,
        maximum=2 * MAX_VALUE,
        help=Text("Force {force}, armour {armour}", force=blow.force, armour=target.sheet.armour),
    )


def effect_prompt(
    fight: Melee,
    blow: Blow,
    kind: str,
    title: Text,
    rule: str,
    resolve: Callable[[MeleeDraft, Values], None],
) -> Prompt:
    """Ask the GM for the `harm` of a blow that belongs to no engagement."""
    return Prompt(
        kind,
        GM,
        title,
        resolve,
        lambda: [harm_field(fight, "harm", blow)],
        figure=blow.attacker,
        about=str(fight.clock),
        notes=lambda: [Text("Attack {total}", total=blow.attack.total)],
        submit=Text("Deal the harm"),
        rule=rule,
    )


def deal(draft: MeleeDraft, blow: Blow, harm: int) -> None:
    """Count and log a hit, and take its harm off the target's condition."""
    attacker = draft.fight.figures[blow.attacker]
    target = draft.fight.figures[blow.target]
    draft.count_hit(attacker, target)
    if not draft.silent:
        _log_hit(draft, blow, harm)
    _reduce_health(draft, target, condition=harm, stamina=0)


def conclude_exchange(
    draft: MeleeDraft, engagement: Engagement, typed_harm: Mapping[str, int]
) -> None:
    """End the engagement's second. All blows fall together, so one who is felled has still struck.

    `typed_harm` holds the harm that the GM has typed, by the id of the attacker.
    """
    fight = draft.fight
    for blow in engagement.blows:
        if blow.lands:
            deal(draft, blow, typed_harm.get(blow.attacker, usual_harm(fight, blow)))
        series.count_blow(draft, engagement, blow)
        # Those who strike at the lone fighter become his legal targets (M16).
        if engagement.initiative == "many" and blow.attacker not in engagement.struck:
            engagement.struck.append(blow.attacker)
    for fighter_id in _who_struck_or_parried(engagement):
        pay_stamina(draft, fight.figures[fighter_id])
    for fighter_id in engagement.fleeing:
        # One who is felled as he flees does not get away.
        if fight.figures[fighter_id].health.condition:
            engagements.mark_gone(draft, fighter_id)
    engagement.step = "done"


def pay_stamina(draft: MeleeDraft, fighter: Fighter) -> None:
    """Charge a second of fighting. What stamina cannot pay for comes off condition (M29)."""
    cost = draft.fight.options.stamina_cost
    paid = min(cost, fighter.health.stamina)
    unpaid = cost - paid
    if unpaid and fighter.health.condition and not draft.silent:
        known = draft.fight.knows(PUBLIC, fighter)
        draft.log(SPENT(figure=fighter, harm=unpaid), gm_only=not known)
    _reduce_health(draft, fighter, condition=unpaid, stamina=paid)
    draft.turn_taken(fighter)


def log_fall_or_rise(draft: MeleeDraft, fighter: Fighter, before: Health) -> None:
    """Say so if a change of health has put the fighter out of the fight, or back into it."""
    if before.condition and not fighter.health.condition:
        draft.log(FALLS(figure=fighter))
    elif fighter.health.condition and not before.condition:
        draft.log(RISES(figure=fighter))


def _who_struck_or_parried(engagement: Engagement) -> list[str]:
    """The ids in the order of the blows, each only once: stamina is paid by the second (M29)."""
    fighter_ids = []
    for blow in engagement.blows:
        if blow.attacker not in fighter_ids:
            fighter_ids.append(blow.attacker)
        if blow.parry and blow.target not in fighter_ids:
            fighter_ids.append(blow.target)
    return fighter_ids


def _log_hit(draft: MeleeDraft, blow: Blow, harm: int) -> None:
    fight = draft.fight
    attacker = fight.figures[blow.attacker]
    target = fight.figures[blow.target]

    def terms(known: Sequence[Effect]) -> Sum:
        added = [effect.term for effect in known]
        return Sum((blow.force, FORCE()), *added, (-target.sheet.armour, ARMOUR()))

    working = None
    # The sum would not add up to a different harm that the GM has typed.
    if harm == usual_harm(fight, blow):
        total = effects.told(blow.damage_effects, lambda known: _harm_with(fight, blow, known))
        working = checks.ROLLED(sum=effects.told(blow.damage_effects, terms), total=total)
    line_without_harm = None
    if not fight.knows(PUBLIC, target):
        line_without_harm = HITS(attacker=attacker, target=target)
    draft.log(
        HARMS(attacker=attacker, target=target, harm=harm),
        working,
        uses=[attacker, target],
        instead=line_without_harm,
    )


def _reduce_health(draft: MeleeDraft, fighter: Fighter, *, condition: int, stamina: int) -> None:
    """Take these amounts off the fighter's health, and log it if that fells him."""
    before = fighter.health
    fighter.health = Health(max(0, before.condition - condition), before.stamina - stamina)
    log_fall_or_rise(draft, fighter, before)
