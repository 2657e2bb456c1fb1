"""What `assets/board.html` draws, built from what the viewer may know."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rules import group_drawing
from rules.engine.views import side_shapes
from rules.figures import Viewer
from rules.group_drawing import Arrow, Cover, Drawing
from rules.melee import parry
from rules.melee.display import position_drawing
from rules.melee.display.chances import may_read
from rules.melee.flow import facing
from rules.melee.mechanics import positions
from rules.melee.mechanics.fighters import (
    engagements_by_fighter,
    in_roster_order,
    is_standing,
    sheltered,
)
from rules.melee.moves import attack
from rules.melee.state import Blow, Engagement, Group, Melee, Position, PositionKind, Result
from rules.text import Text

_COVERS: dict[PositionKind, Cover] = {
    "back_to_back": "ally",
    "wall": "wall",
    "circle": "ring",
    "open_front": "line",
    "confined_front": "line",
}


class BlowView(Struct):
    """Numbers that the viewer may not know are None."""

    attacker: str
    target: str
    outcome: Literal["pending", "miss", "parried", "broken", "hit"]
    parryable: bool
    attack: int | None
    needed: Text | int | None
    parry: int | None


class EngagementView(Struct, kw_only=True):
    """`initiative` names the attackers' role. A duel keeps the same fighter as its `lone` one."""

    number: int
    lone: str
    many: list[str]
    initiative: str | None
    limit: int
    position: Text | None
    apart: bool
    groups: list[list[str]]
    places: list[str]
    behind: list[int]
    results: dict[str, int]
    drawing: Drawing | None
    blows: list[BlowView]
    blows_are_past: bool


class PositionView(Struct):
    kind: PositionKind
    name: Text
    members: list[str]
    sheltered: list[str]
    limit: int
    drawing: position_drawing.PositionDrawing


class CallView(Struct):
    name: Text
    members: list[str]
    ready: list[str]


class Board(Struct):
    engagements: list[EngagementView]
    positions: list[PositionView]
    calls: list[CallView]
    unengaged: list[list[str]]
    """Side by side."""
    wall: bool
    confined: bool


def build_board(fight: Melee, viewer: Viewer) -> Board:
    state, painter = fight.state, _Painter(fight, viewer)
    busy = engagements_by_fighter(state).keys() | sheltered(state)
    unengaged: dict[str, list[str]] = {}
    for one in fight.seen_by(viewer):
        if one.id not in busy and is_standing(fight, one):
            unengaged.setdefault(one.side, []).append(one.id)
    return Board(
        [painter.engagement(one) for one in state.engagements],
        [painter.position(one) for one in state.positions],
        [
            CallView(positions.NAMES[call.position.kind](), call.position.members, call.ready)
            for call in state.calls
        ],
        list(unengaged.values()),
        state.wall,
        state.confined,
    )


class _Painter:
    def __init__(self, fight: Melee, viewer: Viewer) -> None:
        self.fight = fight
        self.viewer = viewer
        self.shapes = side_shapes(fight)
        self.in_sight = {one.id for one in fight.seen_by(viewer)}

    def position(self, position: Position) -> PositionView:
        members, inside = position.members, position.sheltered
        drawing = position_drawing.draw(position.kind, self._drawn(members), self._drawn(inside))
        name, limit = positions.NAMES[position.kind](), positions.limit_of(position)
        return PositionView(position.kind, name, members, inside, limit, drawing)

    def engagement(self, engagement: Engagement) -> EngagementView:
        state = self.fight.state
        lone, many, initiative = engagement.lone, engagement.many, engagement.initiative
        if engagement.is_duel and self._duel_centre(engagement) != lone:
            lone, many = many[0], [lone]
            initiative = initiative and ("many" if initiative == "lone" else "lone")
        position = positions.position_of(state, lone)
        groups = [
            many if engagement.is_duel else self._members(engagement, group)
            for group in engagement.ordered_groups
        ]
        exposed = initiative == "lone" and position is None
        view = EngagementView(
            number=engagement.number,
            lone=lone,
            many=many,
            initiative=initiative,
            limit=positions.limit_of(position),
            position=positions.NAMES[position.kind]() if position else None,
            apart=engagement.apart,
            groups=groups,
            places=[one for one in many if engagement.is_duel or one in engagement.places],
            behind=list(range(facing.IN_FRONT, len(groups))) if exposed else [],
            results={
                one: total
                for one in (lone, *many)
                if (total := self._read(state.results.get(one))) is not None
            },
            drawing=None,
            blows=self._blows(engagement),
            blows_are_past=not engagement.blows,
        )
        if groups:
            view.drawing = self._drawing(
                engagement, view, _COVERS[position.kind] if position else ""
            )
        return view

    def _members(self, engagement: Engagement, group: Group) -> list[str]:
        """Best first, unless that order would betray secret results."""
        results = self.fight.state.results
        if all(self._read(results.get(one)) is not None for one in group.members):
            return group.members
        return [one for one in engagement.many if one in group.members]

    def _duel_centre(self, duel: Engagement) -> str:
        """The roles swap with every initiative; the drawing should not."""
        state, figures = self.fight.state, self.fight.figures
        return max(
            in_roster_order(self.fight, duel.fighters),
            key=lambda one: (bool(positions.position_of(state, one)), figures[one].with_players),
        )

    def _drawing(self, engagement: Engagement, view: EngagementView, cover: Cover) -> Drawing:
        index = {one: at for at, one in enumerate(view.many)}
        return group_drawing.draw(
            self._drawn([view.lone])[0],
            self._drawn(view.many),
            [[index[one] for one in group] for group in view.groups],
            {index[one] for one in view.places},
            behind=view.behind,
            arrows=_arrows(engagement, view),
            cover=cover,
            sums=[self._sum(group) for group in engagement.ordered_groups],
        )

    def _drawn(self, ids: Iterable[str]) -> list[group_drawing.Fighter]:
        figures = (self.fight.figures[one] for one in ids)
        return [
            group_drawing.Fighter(
                one.id,
                one.label(self.viewer),
                self.shapes[one.side],
                fallen=not one.health.condition,
            )
            for one in figures
        ]

    def _sum(self, group: Group) -> str:
        readable = group.terms and (self.viewer.is_gm or not group.secret)
        return group_drawing.sum_line(group.terms, group.against) if readable else ""

    def _read(self, check: Result | None) -> int | None:
        return check.total if check and may_read(self.viewer, check) else None

    def _blows(self, engagement: Engagement) -> list[BlowView]:
        settled = not engagement.blows or engagement.step == "done"
        judged = not self.fight.options.typed_hits or engagement.step not in ("strike", "judge")
        return [
            BlowView(
                blow.attacker,
                blow.target,
                _outcome(blow, settled=settled) if settled or judged else "pending",
                blow.parryable,
                self._read(blow.attack),
                parry.needed_sum(blow)
                if (settled or judged) and self._read(blow.needed) is not None
                else None,
                self._read(blow.parry),
            )
            for blow in engagement.blows or engagement.last_blows
            if blow.attacker in self.in_sight and blow.target in self.in_sight
        ]


def _outcome(
    blow: Blow, *, settled: bool
) -> Literal["pending", "miss", "parried", "broken", "hit"]:
    if not blow.on_target:
        return "miss"
    if blow.parried:
        return "broken" if blow.breaks and settled else "parried"
    return "hit" if blow.parry or settled else "pending"


def _arrows(engagement: Engagement, view: EngagementView) -> dict[int, Arrow]:
    if engagement.is_duel:
        return {0: "out" if view.initiative == "lone" else "in"}
    arrows: dict[int, Arrow] = {}
    aimed_at = [group for group in engagement.groups if group.number == engagement.last_group]
    due = aimed_at if engagement.blows else attack.due_groups(engagement)
    for at, group in enumerate(engagement.ordered_groups):
        if view.initiative == "many":
            if any(map(engagement.series.get, group.members)):
                arrows[at] = "in"
        elif group in due:
            arrows[at] = "out"
        elif at >= facing.IN_FRONT and not set(group.members).isdisjoint(engagement.places):
            arrows[at] = "in"
    return arrows
