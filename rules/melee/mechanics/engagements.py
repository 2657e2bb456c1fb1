"""Fighters entering and leaving engagements."""

from collections.abc import Sequence

from rules.api import Saying
from rules.melee.mechanics import groups, positions
from rules.melee.mechanics.fighters import discard, engagement_of, in_roster_order
from rules.melee.state import Engagement, Fighter, MeleeDraft, Position, State, other_role

ENGAGED = Saying("melee.engagement.opens", "{lone} faces {many}.", "M19")
LEAVES = Saying("melee.fighter.leaves", "{figure} has left the fight.", "M18")


def engage(draft: MeleeDraft, lone_id: str, many_ids: Sequence[str]) -> Engagement:
    """Open a new engagement. The many have the initiative, but a duel rolls for it (M8)."""
    fight = draft.fight
    state = fight.state
    state.engagements_made += 1
    engagement = Engagement(state.engagements_made, lone_id, in_roster_order(fight, many_ids))
    state.engagements.append(engagement)
    groups.require_new_checks(fight, engagement)
    draft.log(ENGAGED(lone=fight.figures[lone_id], many=fight.named(engagement.many)))
    if not engagement.is_duel:
        engagement.initiative = "many"
        _end_positions_and_retreats(draft, engagement)
    return engagement


def add_opponents(
    draft: MeleeDraft, engagement: Engagement, lone_id: str, newcomer_ids: Sequence[str]
) -> None:
    """Give a lone fighter more opponents. The groups form anew from the standing results (M20)."""
    # In a duel both stand alone, and he may be the one who is stored as `many`.
    if engagement.lone != lone_id:
        swap_roles(engagement)
    engagement.many = in_roster_order(draft.fight, [*engagement.many, *newcomer_ids])
    if engagement.initiative is None:
        engagement.initiative = "many"
    groups.dissolve(engagement)
    _end_positions_and_retreats(draft, engagement)


def swap_roles(duel: Engagement) -> None:
    """Make the other duellist the `lone` one. The same fighter keeps the initiative."""
    former_lone_id = duel.lone
    duel.lone = duel.many[0]
    duel.many = [former_lone_id]
    if duel.initiative:
        duel.initiative = other_role(duel.initiative)
    duel.struck = []
    duel.moved = []
    groups.dissolve(duel)


def withdraw(draft: MeleeDraft, fighter_id: str) -> None:
    """Take a fighter out of his engagement, which ends if that leaves one side empty."""
    state = draft.fight.state
    engagement = engagement_of(state, fighter_id)
    if engagement is None:
        return
    if engagement.stands_alone(fighter_id):
        _drop_results_and_retreats(state, engagement.fighters)
        state.engagements.remove(engagement)
    else:
        _drop_results_and_retreats(state, [fighter_id])
        _remove_from_many(draft, engagement, fighter_id)


def forget(draft: MeleeDraft, fighter_id: str) -> None:
    """Drop all that counts on a fighter who has fallen, left, hidden or changed sides."""
    positions.leave(draft, fighter_id)
    withdraw(draft, fighter_id)
    _drop_plans(draft.fight.state, fighter_id)
    groups.give_all_places(draft.fight)


def follow_hold(draft: MeleeDraft, fighter: Fighter) -> None:
    """A pinned fighter goes nowhere. A stopped one also loses place, series and position (T9)."""
    state = draft.fight.state
    engagement = engagement_of(state, fighter.id)
    if fighter.is_pinned:
        discard(state.retreating, fighter.id)
        state.take_overs.pop(fighter.id, None)
        state.calls = [call for call in state.calls if fighter.id not in call.position.members]
    if fighter.is_stopped:
        state.aims.pop(fighter.id, None)
        if fighter.id not in state.joins:
            discard(state.joining, fighter.id)
        if positions.position_of(state, fighter.id):
            positions.leave(draft, fighter.id)
        if engagement and engagement.lone == fighter.id and engagement.initiative == "lone":
            engagement.series[fighter.id] = 0
    groups.give_all_places_at_once(draft.fight)


def mark_gone(draft: MeleeDraft, fighter_id: str) -> None:
    """Note that a fighter has left the fight. He stays in his engagement until `forget`."""
    draft.fight.state.gone.append(fighter_id)
    draft.log(LEAVES(figure=draft.fight.figures[fighter_id]))


def take_position(draft: MeleeDraft, position: Position) -> None:
    """Set up a position. The sheltered, and members who stood among many, lose their opponents."""
    state = draft.fight.state
    for member_id in position.members:
        engagement = engagement_of(state, member_id)
        if engagement and not engagement.stands_alone(member_id):
            withdraw(draft, member_id)
    for sheltered_id in position.sheltered:
        withdraw(draft, sheltered_id)
        _drop_plans(state, sheltered_id)
    positions.take(draft, position)
    for member_id in position.members:
        engagement = engagement_of(state, member_id)
        if engagement:
            groups.rearrange(draft, engagement)
    groups.give_all_places(draft.fight)


def _drop_results_and_retreats(state: State, fighter_ids: Sequence[str]) -> None:
    for fighter_id in fighter_ids:
        state.results.pop(fighter_id, None)
        discard(state.retreating, fighter_id)


def _remove_from_many(draft: MeleeDraft, engagement: Engagement, fighter_id: str) -> None:
    """Take one of the many out of an engagement that goes on without him."""
    for ids in (engagement.many, engagement.places, engagement.struck, engagement.fleeing):
        discard(ids, fighter_id)
    for group in engagement.groups:
        discard(group.members, fighter_id)
    discard(engagement.moved, fighter_id)
    engagement.series.pop(fighter_id, None)
    # Blows that have been concluded stay, since the board goes on showing them.
    if engagement.step != "done":
        engagement.blows = [blow for blow in engagement.blows if not blow.involves(fighter_id)]
    groups.rearrange(draft, engagement)


def _end_positions_and_retreats(draft: MeleeDraft, engagement: Engagement) -> None:
    """Whoever sets on a foe together with others holds no position, and is not retreating."""
    for fighter_id in engagement.many:
        positions.leave(draft, fighter_id)
        discard(draft.fight.state.retreating, fighter_id)


def _drop_plans(state: State, fighter_id: str) -> None:
    """Remove a fighter's standing result, and his part in all that waits for the second's end."""
    state.results.pop(fighter_id, None)
    state.joins.pop(fighter_id, None)
    state.take_overs.pop(fighter_id, None)
    discard(state.joining, fighter_id)
    discard(state.attempts, fighter_id)
    for foe_ids in state.take_overs.values():
        discard(foe_ids, fighter_id)
    # A call goes on without one who was to shelter, but not without one of its members.
    for call in state.calls:
        discard(call.position.sheltered, fighter_id)
    state.calls = [call for call in state.calls if fighter_id not in call.position.members]
    state.back_strikes = [blow for blow in state.back_strikes if not blow.involves(fighter_id)]
    state.shots = [shot for shot in state.shots if not shot.involves(fighter_id)]
    state.aims = {one: aim for one, aim in state.aims.items() if fighter_id not in (one, aim)}
    state.onslaughts.pop(fighter_id, None)
