"""What an exchange of blows costs: condition and stamina (M28, M29)."""

from collections.abc import Mapping

from rules.engine.events import Sum
from rules.engine.fields import NumberField
from rules.figures import PUBLIC
from rules.melee.mechanics import checks, engagements, series
from rules.melee.sheet import MAX_VALUE, Health
from rules.melee.state import Blow, Engagement, Fighter, Melee, MeleeDraft
from rules.text import Saying, Text

HARMS = Saying("melee.harm.dealt", "{attacker} hits {target} for {harm}.", "M28")
HITS = Saying("melee.harm.hit", "{attacker} hits {target}.", "M28")
FORCE = Saying("melee.working.force", "force")
ARMOUR = Saying("melee.working.armour", "armour")
FALLS = Saying("melee.harm.falls", "{figure} is out of the fight.", "M28")
SPENT = Saying("melee.harm.spent", "{figure} has no stamina left and loses {harm}.", "M29")


def usual_harm(fight: Melee, blow: Blow) -> int:
    return max(0, blow.force - fight.figures[blow.target].sheet.armour)


def harm_field(fight: Melee, name: str, blow: Blow) -> NumberField:
    attacker, target = fight.figures[blow.attacker], fight.figures[blow.target]
    return NumberField(
        name,
        Text("Harm by {attacker} to {target}", attacker=attacker, target=target),
        usual_harm(fight, blow) if blow.lands else 0,
        0,
        2 * MAX_VALUE,
        help=Text("Force {force}, armour {armour}", force=blow.force, armour=target.sheet.armour),
    )


def deal(draft: MeleeDraft, blow: Blow, harm: int) -> None:
    fight = draft.fight
    attacker, target = fight.figures[blow.attacker], fight.figures[blow.target]
    draft.count_hit(attacker, target)
    if not draft.silent:
        terms = Sum((blow.force, FORCE()), (-target.sheet.armour, ARMOUR()))
        hit = HITS(attacker=attacker, target=target)
        draft.log(
            HARMS(attacker=attacker, target=target, harm=harm),
            checks.ROLLED(sum=terms, total=harm) if harm == usual_harm(fight, blow) else None,
            uses=[attacker, target],
            instead=None if fight.knows(PUBLIC, target) else hit,
        )
    _weaken(draft, target, harm, 0)


def conclude_exchange(draft: MeleeDraft, engagement: Engagement, typed: Mapping[str, int]) -> None:
    """All blows of a second fall together, so one who is felled has still struck."""
    fight = draft.fight
    busy = {}
    for blow in engagement.blows:
        busy[blow.attacker] = True
        if blow.parry:
            busy[blow.target] = True
        if blow.lands:
            deal(draft, blow, typed.get(blow.attacker, usual_harm(fight, blow)))
        series.count_blow(draft, engagement, blow)
        if engagement.initiative == "many" and blow.attacker not in engagement.struck:
            engagement.struck.append(blow.attacker)
    for one in busy:
        pay_stamina(draft, fight.figures[one])
    for one in engagement.fleeing:
        if fight.figures[one].health.condition:
            engagements.mark_gone(draft, one)
    engagement.step = "done"


def pay_stamina(draft: MeleeDraft, fighter: Fighter) -> None:
    """What stamina cannot pay for comes off condition."""
    cost = draft.fight.options.stamina_cost
    paid = min(cost, fighter.health.stamina)
    if paid < cost and fighter.health.condition and not draft.silent:
        known = draft.fight.knows(PUBLIC, fighter)
        draft.log(SPENT(figure=fighter, harm=cost - paid), gm_only=not known)
    _weaken(draft, fighter, cost - paid, paid)
    draft.turn_taken(fighter)


def _weaken(draft: MeleeDraft, fighter: Fighter, condition: int, stamina: int) -> None:
    before = fighter.health
    fighter.health = Health(max(0, before.condition - condition), before.stamina - stamina)
    if before.condition and not fighter.health.condition:
        draft.log(FALLS(figure=fighter))
