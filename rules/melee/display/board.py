"""Builds the board of `board_data` from what one viewer may know."""

from collections.abc import Iterable

from rules.api import Viewer, group_drawing
from rules.melee import parry
from rules.melee.display import position_drawing
from rules.melee.display.board_data import (
    BlowView,
    Board,
    CallView,
    EngagementView,
    Outcome,
    PositionView,
)
from rules.melee.display.chances import may_read
from rules.melee.flow import facing
from rules.melee.mechanics import positions
from rules.melee.mechanics.fighters import busy_ids, engagement_of, in_roster_order, is_standing
from rules.melee.moves import attack
from rules.melee.state import (
    Blow,
    Call,
    Engagement,
    Group,
    Melee,
    Position,
    PositionKind,
    Result,
    Role,
    other_role,
)

CROWD = 4
"""More engagements than these are drawn compactly."""

_COVERS: dict[PositionKind, group_drawing.Cover] = {
    "back_to_back": "ally",
    "wall": "wall",
    "circle": "ring",
    "open_front": "line",
    "confined_front": "line",
}


def build_board(fight: Melee, viewer: Viewer) -> Board:
    state = fight.state
    builder = _ViewBuilder(fight, viewer)
    return Board(
        engagements=[builder.engagement_view(engagement) for engagement in state.engagements],
        positions=[builder.position_view(position) for position in state.positions],
        calls=[_call_view(call) for call in state.calls],
        unengaged=_unengaged_by_side(fight, viewer),
        fallen=_fallen(fight, viewer),
        crowded=builder.is_crowded,
        wall=state.wall,
        confined=state.confined,
    )


def _call_view(call: Call) -> CallView:
    return CallView(positions.NAMES[call.position.kind](), call.position.members, call.ready)


def _unengaged_by_side(fight: Melee, viewer: Viewer) -> list[list[str]]:
    busy = busy_ids(fight.state)
    by_side: dict[str, list[str]] = {}
    for fighter in fight.seen_by(viewer):
        if fighter.id not in busy and is_standing(fight, fighter):
            by_side.setdefault(fighter.side, []).append(fighter.id)
    return list(by_side.values())


def _fallen(fight: Melee, viewer: Viewer) -> list[str]:
    """They stay in their engagement until the second ends."""
    busy = busy_ids(fight.state)
    fallen = [fighter for fighter in fight.seen_by(viewer) if not fighter.health.condition]
    return [fighter.id for fighter in fallen if fighter.id not in busy]


class _ViewBuilder:
    """Builds the views of positions and engagements, without what is secret from the viewer."""

    def __init__(self, fight: Melee, viewer: Viewer) -> None:
        self.fight = fight
        self.viewer = viewer
        self.is_crowded = len(fight.state.engagements) > CROWD
        self.shapes = fight.side_shapes()
        self.visible_ids = {fighter.id for fighter in fight.seen_by(viewer)}

    def position_view(self, position: Position) -> PositionView:
        members = self._drawn_fighters(position.members)
        sheltered = self._drawn_fighters(position.sheltered)
        state = self.fight.state
        are_engaged = all(engagement_of(state, member_id) for member_id in position.members)
        return PositionView(
            kind=position.kind,
            name=positions.NAMES[position.kind](),
            members=position.members,
            sheltered=position.sheltered,
            limit=positions.limit_of(position),
            drawing=position_drawing.draw(position.kind, members, sheltered),
            all_are_engaged=are_engaged and not sheltered,
        )

    def engagement_view(self, engagement: Engagement) -> EngagementView:
        lone_id, many_ids, initiative = self._roles_as_drawn(engagement)
        position = positions.position_of(self.fight.state, lone_id)
        groups = self._groups_as_drawn(engagement, many_ids)
        behind = []
        if initiative == "lone" and not positions.has_covered_back(self.fight, lone_id):
            behind = list(range(facing.IN_FRONT, len(groups)))
        blows = self._blow_views(engagement)
        named = {lone_id, *many_ids}
        for blow in blows:
            named |= {blow.attacker, blow.target}
        places = _places_as_drawn(self.fight, engagement, many_ids)
        cover = _COVERS[position.kind] if position else ""
        lone, many = self._drawn_fighter(lone_id), self._drawn_fighters(many_ids)
        if groups:
            # The drawing knows each fighter by his index among the many.
            index_of = {fighter_id: index for index, fighter_id in enumerate(many_ids)}
            drawing = group_drawing.draw(
                lone,
                many,
                [[index_of[member_id] for member_id in member_ids] for member_ids in groups],
                {index_of[fighter_id] for fighter_id in places},
                behind=behind,
                arrows=_arrows(self.fight, engagement, initiative),
                cover=cover,
                sums=[self._sum_line(engagement, group) for group in engagement.ordered_groups],
                compact=self.is_crowded,
            )
        else:
            drawing = group_drawing.draw_crowd(lone, many, cover=cover, compact=self.is_crowded)
        return EngagementView(
            number=engagement.number,
            lone=lone_id,
            many=many_ids,
            initiative=initiative,
            fleeing=lone_id in engagement.fleeing,
            limit=positions.limit_of(position),
            position=positions.NAMES[position.kind]() if position else None,
            apart=engagement.apart,
            done=engagement.step == "done",
            has_new_groups=engagement.formed_in + 1 >= self.fight.clock,
            groups=groups,
            area=engagement.area(),
            group_areas=[engagement.area(group) for group in engagement.ordered_groups],
            places=places,
            behind=behind,
            results=self._readable_results([lone_id, *many_ids]),
            due=[one for one in (lone_id, *many_ids) if one not in self.fight.state.results],
            drawing=drawing,
            blows=blows,
            blows_are_past=not engagement.blows,
            named=sorted(named),
        )

    def _roles_as_drawn(self, engagement: Engagement) -> tuple[str, list[str], Role | None]:
        """The lone fighter's id, the ids of the many, and which of these has the initiative."""
        # A duel's roles swap with every change of the initiative, but its drawing should not.
        if not engagement.is_duel or self._duel_centre_id(engagement) == engagement.lone:
            return engagement.lone, engagement.many, engagement.initiative
        initiative = other_role(engagement.initiative) if engagement.initiative else None
        return engagement.many[0], [engagement.lone], initiative

    def _duel_centre_id(self, duel: Engagement) -> str:
        """The duellist to draw as the lone one: in a position, else a player's, else the first."""

        def rank(fighter_id: str) -> tuple[bool, bool]:
            holds_position = positions.position_of(self.fight.state, fighter_id) is not None
            return holds_position, self.fight.figures[fighter_id].with_players

        return max(in_roster_order(self.fight, duel.fighters), key=rank)

    def _groups_as_drawn(self, engagement: Engagement, many_ids: list[str]) -> list[list[str]]:
        """The ids of each group's members, with the groups in the lone fighter's order."""
        groups = []
        for group in engagement.ordered_groups:
            if engagement.is_duel:
                groups.append(many_ids)
            elif len(self._readable_results(group.members)) == len(group.members):
                groups.append(group.members)
            else:
                # Members stand best first, and that order would betray secret results.
                groups.append(engagement.unranked_members(group))
        return groups

    def _drawn_fighters(self, fighter_ids: Iterable[str]) -> list[group_drawing.Fighter]:
        return [self._drawn_fighter(fighter_id) for fighter_id in fighter_ids]

    def _drawn_fighter(self, fighter_id: str) -> group_drawing.Fighter:
        fighter = self.fight.figures[fighter_id]
        return group_drawing.Fighter(
            fighter.id,
            fighter.label(self.viewer),
            self.shapes[fighter.side],
            fallen=not fighter.health.condition,
        )

    def _sum_line(self, engagement: Engagement, group: Group) -> str:
        """The sum of the group's results, or nothing if there is none that the viewer may read."""
        is_readable = self.viewer.is_gm or not group.secret
        if not group.terms or not is_readable:
            return ""
        if len(group.terms) == len(group.members):
            return group.sum_for(self.viewer)
        # Some have fallen or left since the group was formed.
        results = self.fight.state.results
        terms = [results[member_id].seen_by(self.viewer) for member_id in group.members]
        return group_drawing.sum_line(terms, results[engagement.lone].seen_by(self.viewer))

    def _readable_total(self, result: Result | None) -> int | None:
        if result and may_read(self.viewer, result):
            return result.seen_by(self.viewer)
        return None

    def _readable_results(self, fighter_ids: Iterable[str]) -> dict[str, int]:
        """The standing formation results of these fighters, as far as the viewer may read them."""
        totals = {}
        for fighter_id in fighter_ids:
            total = self._readable_total(self.fight.state.results.get(fighter_id))
            if total is not None:
                totals[fighter_id] = total
        return totals

    def _blow_views(self, engagement: Engagement) -> list[BlowView]:
        """The blows of this second or, while there are none, the last ones that were struck."""
        views = []
        for blow in engagement.blows or engagement.last_blows:
            if blow.attacker in self.visible_ids and blow.target in self.visible_ids:
                views.append(self._blow_view(engagement, blow))
        return views

    def _blow_view(self, engagement: Engagement, blow: Blow) -> BlowView:
        concluded = not engagement.blows or engagement.step == "done"
        awaits_gm = self.fight.options.typed_hits and engagement.step in ("strike", "judge")
        outcome: Outcome = "pending"
        needed = None
        # Until the GM has said which blows are on target, misses and needed parries are guesses.
        if concluded or not awaits_gm:
            outcome = _outcome(blow, concluded=concluded)
            # The needs of a second under way are open again while its groups form anew (M7).
            is_settled = concluded or bool(engagement.groups)
            if is_settled and self._readable_total(blow.needed) is not None:
                needed = parry.needed_sum(blow, self.viewer)
        return BlowView(
            attacker=blow.attacker,
            target=blow.target,
            outcome=outcome,
            parryable=blow.parryable,
            attack=self._readable_total(blow.attack),
            needed=needed,
            parry=self._readable_total(blow.parry),
        )


def _places_as_drawn(fight: Melee, engagement: Engagement, many_ids: list[str]) -> list[str]:
    """The place-holders among `many_ids`. A duellist has a place unless he is stopped."""
    if engagement.is_duel:
        return [fighter_id for fighter_id in many_ids if not fight.figures[fighter_id].is_stopped]
    return [fighter_id for fighter_id in many_ids if fighter_id in engagement.places]


def _outcome(blow: Blow, *, concluded: bool) -> Outcome:
    if not blow.on_target:
        return "miss"
    if blow.parried:
        # Before the exchange is concluded, the GM's verdict may still change `breaks` (M12).
        return "broken" if blow.breaks and concluded else "parried"
    if blow.parry or concluded:
        return "hit"
    return "pending"


def _arrows(
    fight: Melee, engagement: Engagement, initiative: Role | None
) -> dict[int, group_drawing.Arrow]:
    """The arrow for each group's index: `in` at the lone fighter, or `out` from him."""
    if engagement.is_duel:
        return {0: "out" if initiative == "lone" else "in"}
    # Once blows are struck, the arrow shows where his last one went, and not where the next may.
    if engagement.lone in engagement.fleeing:
        aimed_at = []
    elif engagement.blows:
        aimed_at = [group for group in engagement.groups if group.number == engagement.last_group]
    else:
        aimed_at = attack.due_groups(fight, engagement)
    arrows: dict[int, group_drawing.Arrow] = {}
    for index, group in enumerate(engagement.ordered_groups):
        has_place = not set(group.members).isdisjoint(engagement.places)
        if initiative == "many":
            if any(engagement.series.get(member_id) for member_id in group.members):
                arrows[index] = "in"
        elif group in aimed_at:
            arrows[index] = "out"
        elif index >= facing.IN_FRONT and has_place:
            arrows[index] = "in"
    return arrows
