"""Fighters entering and leaving engagements."""

from collections.abc import Sequence

from rules.melee import parry
from rules.melee.mechanics import groups, positions
from rules.melee.mechanics.fighters import discard, engagement_of, in_roster_order
from rules.melee.state import Engagement, Melee, MeleeDraft, Position
from rules.text import Saying

ENGAGED = Saying("melee.engagement.opens", "{lone} faces {many}.", "M19")
LEAVES = Saying("melee.fighter.leaves", "{figure} has left the fight.", "M18")


def engage(draft: MeleeDraft, lone: str, many: Sequence[str]) -> Engagement:
    """The many have the initiative; a duel rolls for it (M8)."""
    fight, state = draft.fight, draft.fight.state
    state.engagements_made += 1
    engagement = Engagement(state.engagements_made, lone, in_roster_order(fight, many))
    state.engagements.append(engagement)
    groups.require_new_checks(fight, engagement)
    draft.log(ENGAGED(lone=fight.figures[lone], many=fight.named(engagement.many)))
    if not engagement.is_duel:
        engagement.initiative = "many"
        _close_in(draft, engagement)
    return engagement


def add_opponents(
    draft: MeleeDraft, engagement: Engagement, lone: str, newcomers: Sequence[str]
) -> None:
    """More opponents for one who stands alone. The groups form anew from the standing results."""
    if engagement.lone != lone:
        swap_roles(engagement)
    engagement.many = in_roster_order(draft.fight, [*engagement.many, *newcomers])
    engagement.initiative = engagement.initiative or "many"
    groups.dissolve(engagement)
    _close_in(draft, engagement)


def swap_roles(duel: Engagement) -> None:
    """The same duel, seen from the other fighter."""
    duel.lone, duel.many = duel.many[0], [duel.lone]
    if duel.initiative:
        duel.initiative = "lone" if duel.initiative == "many" else "many"
    duel.struck = []
    groups.dissolve(duel)


def withdraw(draft: MeleeDraft, fighter: str) -> None:
    """Take a fighter out of his engagement, which ends if that leaves one side empty."""
    state = draft.fight.state
    engagement = engagement_of(state, fighter)
    if engagement is None:
        return
    ends = engagement.stands_alone(fighter)
    for one in engagement.fighters if ends else [fighter]:
        state.results.pop(one, None)
        discard(state.retreating, one)
    if ends:
        state.engagements.remove(engagement)
        return
    lists = engagement.many, engagement.places, engagement.struck, engagement.fleeing
    for ids in (*lists, *(group.members for group in engagement.groups)):
        discard(ids, fighter)
    engagement.series.pop(fighter, None)
    if engagement.step != "done":
        blows = engagement.blows
        engagement.blows = [one for one in blows if fighter not in (one.attacker, one.target)]
    groups.rearrange(draft, engagement)
    if engagement.step == "parry" and engagement.groups:
        parry.work_out(engagement)


def forget(draft: MeleeDraft, fighter: str) -> None:
    """He has fallen, left, hidden or changed sides: nothing may count on him any longer."""
    positions.leave(draft, fighter)
    withdraw(draft, fighter)
    _drop_plans(draft.fight, fighter)
    groups.give_all_places(draft.fight)


def mark_gone(draft: MeleeDraft, fighter: str) -> None:
    draft.fight.state.gone.append(fighter)
    draft.log(LEAVES(figure=draft.fight.figures[fighter]))


def take_position(draft: MeleeDraft, position: Position) -> None:
    """Those who shelter, and members who stood among many, lose their opponents."""
    state = draft.fight.state
    for one in position.members:
        if (engagement := engagement_of(state, one)) and not engagement.stands_alone(one):
            withdraw(draft, one)
    for one in position.sheltered:
        withdraw(draft, one)
        _drop_plans(draft.fight, one)
    positions.take(draft, position)
    for one in position.members:
        if engagement := engagement_of(state, one):
            groups.rearrange(draft, engagement)
    groups.give_all_places(draft.fight)


def _close_in(draft: MeleeDraft, engagement: Engagement) -> None:
    """Whoever sets on a foe together with others holds no position, and is not retreating."""
    for one in engagement.many:
        positions.leave(draft, one)
        discard(draft.fight.state.retreating, one)


def _drop_plans(fight: Melee, fighter: str) -> None:
    state = fight.state
    for plans in (state.results, state.joins, state.take_overs):
        plans.pop(fighter, None)
    sheltering = (call.position.sheltered for call in state.calls)
    for ids in (state.joining, state.attempts, *state.take_overs.values(), *sheltering):
        discard(ids, fighter)
    state.calls = [call for call in state.calls if fighter not in call.position.members]
    state.back_strikes = [
        blow for blow in state.back_strikes if fighter not in (blow.attacker, blow.target)
    ]
