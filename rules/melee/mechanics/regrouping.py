"""What outlasts a new forming of the groups: the GM's moves (M7), and a second's order (M10)."""

from rules.melee.state import Engagement, Group, State


def move(state: State, engagement: Engagement, fighter_id: str, new_group: Group) -> None:
    """Put one of the many into a group, where he ranks by his standing result."""
    old_group = engagement.group_of(fighter_id)
    if old_group is new_group:
        return
    old_group.members.remove(fighter_id)
    new_group.members.append(fighter_id)
    # Equal results keep roster order (M4), and the sort is stable.
    new_group.members = engagement.unranked_members(new_group)
    new_group.members.sort(key=lambda member_id: -state.results[member_id].total)
    # The sums that formed these two groups no longer describe them.
    old_group.terms = ()
    new_group.terms = ()


def add_empty_group(engagement: Engagement) -> Group:
    """Add a group at the end of the lone fighter's order, for the GM to move a fighter into."""
    group = Group(max(engagement.order) + 1, [])
    engagement.groups.append(group)
    engagement.order.append(group.number)
    return group


def repeat_moves(state: State, engagement: Engagement) -> None:
    """Put those whom the GM has moved back with the fighters that they stood with."""
    for former_ids in engagement.former_groups:
        moved_ids = [member_id for member_id in former_ids if member_id in engagement.moved]
        if not moved_ids:
            continue
        companion_ids = set(former_ids).intersection(engagement.many).difference(moved_ids)
        # If only moved fighters are left, there is nobody to keep them with, or apart from.
        if not companion_ids and len(engagement.former_groups) == 1:
            continue
        group = _group_with_most(engagement, companion_ids)
        for moved_id in moved_ids:
            move(state, engagement, moved_id, group)


def _group_with_most(engagement: Engagement, fighter_ids: set[str]) -> Group:
    """The group that holds most of these fighters, or a new one if there are none."""
    if not fighter_ids:
        return add_empty_group(engagement)
    return max(engagement.groups, key=lambda group: len(fighter_ids.intersection(group.members)))


def keep_order(engagement: Engagement) -> None:
    """Order the new groups as the lone fighter had ordered their members."""
    former_index = {}
    for index, member_ids in enumerate(engagement.former_groups):
        former_index.update(dict.fromkeys(member_ids, index))
    lone_blow = engagement.lone_blow
    # He cannot have his back to the one whom he has just struck at (M14).
    if lone_blow:
        former_index[lone_blow.target] = -1
    last = len(engagement.former_groups)

    def earliest(group: Group) -> int:
        return min((former_index.get(member_id, last) for member_id in group.members), default=last)

    engagement.order = [group.number for group in sorted(engagement.groups, key=earliest)]
