"""An engagement's groups and places (M3-M7). The arithmetic is in `rules.grouping`."""

from collections.abc import Iterator

from rules.api import (
    GM_VIEWER,
    PUBLIC,
    Prompt,
    Saying,
    Text,
    Veiled,
    Viewer,
    grouping,
    what_is_better,
)
from rules.melee.display import chances
from rules.melee.mechanics import checks, positions, regrouping, series
from rules.melee.mechanics.fighters import exchange_key
from rules.melee.state import Engagement, Group, Melee, MeleeDraft, State

FORMED = Saying("melee.group.formed", "One group against {lone}: {members}.", "M3")
SUM = Saying("melee.working.group", "{sum}")


def formation_prompts(fight: Melee, engagement: Engagement) -> Iterator[Prompt]:
    """Ask for the formation checks that the engagement still needs to form its groups."""

    def notes(viewer: Viewer) -> list[Text]:
        lone, *many = fight.named(engagement.fighters)
        purpose = Text("The higher {lone} rolls, the fewer groups the opponents form.", lone=lone)
        better = what_is_better(viewer.seat, lone, many)
        return [chances.formation_note(fight, viewer, engagement) or purpose, better]

    about = exchange_key(fight, engagement)
    return checks.formation_prompts(fight, engagement.fighters, fight.state.results, about, notes)


def form_when_ready(draft: MeleeDraft, engagement: Engagement) -> None:
    """Form the groups and give out the places, unless a formation result is still missing."""
    state = draft.fight.state
    # A duel needs no check (M4).
    if engagement.is_duel:
        engagement.groups = [Group(1, list(engagement.many))]
        engagement.order = [1]
    else:
        checks.excuse_the_stopped(draft.fight, engagement.fighters)
        if not state.has_results(engagement.fighters):
            return
        _form_many(draft, engagement)
    state.formations += 1
    engagement.formed = state.formations
    engagement.formed_in = draft.fight.clock
    engagement.seen = state.formations
    engagement.former_groups = []
    engagement.order_chosen = False
    engagement.places_overruled = False
    engagement.last_group = 0
    rearrange(draft, engagement)


def _form_many(draft: MeleeDraft, engagement: Engagement) -> None:
    """Form and log the groups of several opponents."""
    state = draft.fight.state
    engagement.groups = _form_from_results(state, engagement)
    engagement.order = [group.number for group in engagement.groups]
    if engagement.moved:
        regrouping.repeat_moves(state, engagement)
    # He knows the attacks, so he gets no new choice before the next second (M10).
    if engagement.blows:
        regrouping.keep_order(engagement)
    if draft.silent:
        return
    for group in engagement.groups:
        if group.members:
            _log_group(draft, engagement, group)


def dissolve(engagement: Engagement) -> None:
    """Clear the groups. They form anew from the standing results and any missing checks."""
    if engagement.groups:
        engagement.former_groups = [group.members for group in engagement.ordered_groups]
    engagement.groups = []
    engagement.order = []
    engagement.next_order = []
    engagement.places = []


def require_new_checks(fight: Melee, engagement: Engagement) -> None:
    """Clear the groups and the standing results, so that everyone makes a new formation check."""
    for fighter_id in engagement.fighters:
        fight.state.results.pop(fighter_id, None)
    engagement.moved = []
    dissolve(engagement)


def move_to_group(
    draft: MeleeDraft, engagement: Engagement, fighter_id: str, new_group: Group
) -> None:
    """Move one of the many into another group, until the next formation checks (M7)."""
    regrouping.move(draft.fight.state, engagement, fighter_id, new_group)
    if fighter_id not in engagement.moved:
        engagement.moved.append(fighter_id)
    _log_group(draft, engagement, new_group)
    rearrange(draft, engagement)


def rearrange(draft: MeleeDraft, engagement: Engagement) -> None:
    """Follow up a change of the groups: drop empty ones, test the front, give out the places."""
    engagement.groups = [group for group in engagement.groups if group.members]
    numbers = {group.number for group in engagement.groups}
    engagement.order = [number for number in engagement.order if number in numbers]
    # A broken front raises the limit of its other members too (M26).
    if positions.break_overrun_front(draft, engagement):
        give_all_places(draft.fight)
    give_places(draft.fight, engagement)


def give_all_places(fight: Melee) -> None:
    """Give out the places in every engagement, after a limit may have changed."""
    for engagement in fight.state.engagements:
        # Where someone has acted already, the new limit counts from the next second.
        if not engagement.acted:
            give_places(fight, engagement)


def give_all_places_at_once(fight: Melee) -> None:
    """Like `give_all_places`, but after an overrule, which reaches the second under way (M7)."""
    for engagement in fight.state.engagements:
        if engagement.step != "done":
            give_places(fight, engagement)


def give_places(fight: Melee, engagement: Engagement) -> None:
    """Decide which of the many may strike (M5, M6), and keep their series in step with that."""
    if not engagement.groups:
        return
    engagement.places = _not_stopped(fight, engagement.places)
    # The GM's choice of places stands for as long as one of its holders is left.
    overrule_stands = engagement.places_overruled and engagement.places
    if not overrule_stands:
        engagement.places_overruled = False
        engagement.places = _places_by_rule(fight, engagement)
    if engagement.initiative == "many":
        engagement.series = _series_of_place_holders(fight, engagement)


def _series_of_place_holders(fight: Melee, engagement: Engagement) -> dict[str, int]:
    """Whoever keeps his place keeps his series, even an ended one. The others start one (M13)."""
    blows_left = {}
    for fighter_id in engagement.places:
        if fighter_id in engagement.series:
            blows_left[fighter_id] = engagement.series[fighter_id]
        else:
            blows_left[fighter_id] = series.length(fight, fighter_id)
    return blows_left


def _places_by_rule(fight: Melee, engagement: Engagement) -> list[str]:
    """The ids of those who get a place under the lone fighter's limit."""
    many_ids = engagement.many
    if engagement.is_duel:
        return _not_stopped(fight, many_ids)
    # `rules.grouping` knows each fighter by his index among the many.
    index_groups = []
    for group in engagement.groups:
        member_ids = _not_stopped(fight, group.members)
        index_groups.append([many_ids.index(member_id) for member_id in member_ids])
    weapons = [fighter.sheet.weapon for fighter in fight.named(many_ids)]
    limit = positions.limit_of(positions.position_of(fight.state, engagement.lone))
    return [many_ids[index] for index in grouping.take_places(index_groups, weapons, limit)]


def _not_stopped(fight: Melee, fighter_ids: list[str]) -> list[str]:
    return [fighter_id for fighter_id in fighter_ids if not fight.figures[fighter_id].is_stopped]


def _form_from_results(state: State, engagement: Engagement) -> list[Group]:
    """Sort the many into groups by the standing results (M3)."""
    results = state.results
    lone_result = results[engagement.lone]
    totals = [results[fighter_id].total for fighter_id in engagement.many]
    groups = []
    for number, indexes in enumerate(grouping.form_groups(totals, lone_result.total), 1):
        member_ids = [engagement.many[index] for index in indexes]
        terms = tuple(totals[index] for index in indexes)
        secret = lone_result.secret or any(results[member_id].secret for member_id in member_ids)
        group = Group(number, member_ids, terms, lone_result.total, secret)
        shown_terms = tuple(results[member_id].seen_by(PUBLIC) for member_id in member_ids)
        if lone_result.unseen or shown_terms != terms:
            group.shown_sum = shown_terms, lone_result.seen_by(PUBLIC)
        groups.append(group)
    return groups


def _log_group(draft: MeleeDraft, engagement: Engagement, group: Group) -> None:
    fight = draft.fight
    # In roster order: the order of rank would betray secret results.
    members = fight.named(engagement.unranked_members(group))
    line = FORMED(lone=fight.figures[engagement.lone], members=members)
    if group.terms:
        real = group.sum_for(GM_VIEWER)
        told = Veiled(real, group.sum_for(PUBLIC)) if group.shown_sum else real
        draft.log(line, SUM(sum=told), secret=group.secret)
    else:
        draft.log(line)
