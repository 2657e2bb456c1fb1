"""What the board draws: zones in ranks, the borders between them, and outnumbered figures.

The attributes of these structs are the keys that `assets/board.html` reads.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from rules import group_drawing
from rules.engine.views import side_shapes
from rules.figures import Viewer
from rules.text import Text, counted
from rules.zones.display import map_layout
from rules.zones.flow import declaring, turns
from rules.zones.gm import warnings
from rules.zones.mechanics import ground, outnumbered
from rules.zones.mechanics.standing import has_action
from rules.zones.state import Border, Fight, Figure, Zone

CROWD = 4
"""A zone with this many figures makes its rank crowded."""

Fuller = Literal["", "first", "second"]
Lane = Literal["left", "middle", "right", "falling", "rising"]


class BorderView(Struct):
    """A border as it is drawn. `lane` is where its line runs between two ranks."""

    ends: tuple[str, str]
    names: tuple[str, str]
    lane: Lane
    obstacle: str
    demands: list[Text]
    guards: list[str]


class ZoneView(Struct):
    """A zone as it is drawn. `signposts` are its borders that cannot be drawn as a line."""

    id: str
    name: str
    cover: Text | None
    figures: list[str]
    rings: list["ZoneView"]
    signposts: list[BorderView]


class Rank(Struct):
    """A row of one or two zones, the border `between` them, and those `onwards` to the next row.

    A `crowded` rank gets more room than the others, and so does the `fuller` of two zones.
    """

    zones: list[ZoneView]
    crowded: bool
    fuller: Fuller
    between: BorderView | None
    onwards: list[BorderView]


class Board(Struct):
    """`acting` are the figures whose turn it is, `away` those who have left the field."""

    ranks: list[Rank]
    acting: list[str]
    away: list[str]
    declared: Text | None
    presses: list[group_drawing.Drawing]
    warnings: list[Text]


def board(fight: Fight, viewer: Viewer) -> Board:
    """Build the board from what this viewer may know."""
    state = fight.state
    seen = fight.seen_by(viewer)
    views = {zone.id: _zone_view(zone) for zone in state.zones}
    away = []
    sides = fight.sides()
    for figure in sorted(seen, key=lambda figure: sides.index(figure.side)):
        stance = state.stances[figure.id]
        if stance.presence == "gone":
            away.append(figure.id)
        else:
            views[stance.zone].figures.append(figure.id)
    for zone in state.zones:
        if zone.inside:
            views[zone.inside].rings.append(views[zone.id])
    return Board(
        ranks=_ranks(fight, views),
        acting=_acting(fight, seen),
        away=away,
        declared=_declared(fight, viewer),
        presses=list(_group_drawings(fight, viewer)),
        warnings=list(warnings.of_field(state)) if viewer.is_gm else [],
    )


def _acting(fight: Fight, seen: Sequence[Figure]) -> list[str]:
    """Return the ids of the figures whose turn it is, and who have an action left."""
    if fight.phase != "running" or fight.state.closing:
        return []
    in_turn = [figure for figure in seen if turns.turn_of(figure) == fight.state.active]
    return [figure.id for figure in in_turn if has_action(fight, figure)]


def _zone_view(zone: Zone) -> ZoneView:
    cover = None if zone.cover == "none" else ground.COVERS[zone.cover]
    return ZoneView(zone.id, zone.name, cover, [], [], [])


def _ranks(fight: Fight, views: Mapping[str, ZoneView]) -> list[Rank]:
    """Lay the zones out, and add each border as a line or as signposts."""
    state = fight.state
    outer_ids = tuple(zone.id for zone in ground.outer_zones(state))
    layout = map_layout.ranks(outer_ids, state.borders)
    ranks = []
    rank_of = {}
    for position, zone_ids in enumerate(layout):
        ranks.append(_rank([views[zone_id] for zone_id in zone_ids]))
        for zone_id in zone_ids:
            rank_of[zone_id] = position
    for border in state.borders:
        # The upper zone comes first. A ring is in no rank, and so comes last.
        start_id, end_id = sorted(border.ends, key=lambda end: rank_of.get(end, len(layout)))
        start, end = views[start_id], views[end_id]
        # A ring is drawn inside its zone, and the template takes its border from its signposts.
        if end_id not in rank_of:
            end.signposts.append(_border_view(fight, border, end, start))
            continue
        upper, lower = rank_of[start_id], rank_of[end_id]
        line = _border_view(fight, border, start, end)
        if upper == lower:
            ranks[upper].between = line
        elif upper + 1 == lower:
            line.lane = _lane(layout[upper], start_id, layout[lower], end_id)
            ranks[upper].onwards.append(line)
        else:
            start.signposts.append(line)
            end.signposts.append(_border_view(fight, border, end, start))
    return ranks


def _rank(zones: list[ZoneView]) -> Rank:
    loads = [_load(zone) for zone in zones]
    crowded = max(loads) >= CROWD
    fuller: Fuller = ""
    if crowded and loads[0] > loads[-1] + 1:
        fuller = "first"
    elif crowded and loads[-1] > loads[0] + 1:
        fuller = "second"
    return Rank(zones, crowded, fuller, between=None, onwards=[])


def _load(zone: ZoneView) -> int:
    """Measure the room that a zone needs, in figures. A ring counts as one more."""
    in_rings = sum(len(ring.figures) + 1 for ring in zone.rings)
    return len(zone.figures) + in_rings


def _lane(upper: Sequence[str], start_id: str, lower: Sequence[str], end_id: str) -> Lane:
    """Say where the line runs from a zone of the upper rank to one of the lower."""
    # A zone that is alone in its rank spans both columns, so it has no say.
    columns = []
    if len(upper) > 1:
        columns.append(upper.index(start_id))
    if len(lower) > 1:
        columns.append(lower.index(end_id))
    if not columns:
        return "middle"
    starts_left = columns[0] == 0
    if columns[0] == columns[-1]:
        return "left" if starts_left else "right"
    return "falling" if starts_left else "rising"


def _border_view(fight: Fight, border: Border, start: ZoneView, end: ZoneView) -> BorderView:
    guard_ids = [guard.id for guard in ground.guards_of(fight, start.id, end.id)]
    actions = border.actions
    demands = []
    if guard_ids:
        actions = max(actions, border.guarded_actions)
        demands.append(counted("{count} guard", "{count} guards", len(guard_ids)))
    if actions > 1:
        demands.append(counted("{count} action", "{count} actions", actions))
    if border.check or (guard_ids and border.guarded_check):
        demands.append(Text("Check"))
    names = (start.name, end.name)
    return BorderView((start.id, end.id), names, "middle", border.obstacle, demands, guard_ids)


def _declared(fight: Fight, viewer: Viewer) -> Text | None:
    """Announce the action that waits for a pre-empt, if there is one."""
    order = fight.state.declared
    if order is None or fight.phase != "running":
        return None
    holders = fight.named(fight.state.offers or ())
    # If only secret figures are asked, the announcement would betray them to the players.
    if any(viewer.is_gm or not holder.secret for holder in holders):
        return declaring.announcement(fight, order)
    return None


def _group_drawings(fight: Fight, viewer: Viewer) -> Iterator[group_drawing.Drawing]:
    """Draw the groups round each outnumbered figure (Z32)."""
    if not fight.options.outnumbered:
        return
    shapes = side_shapes(fight)
    for lone_id, engagement in fight.state.presses.items():
        formed = outnumbered.formation(fight, lone_id)
        if formed is None:
            continue
        figures = fight.named([lone_id, *formed.foe_ids])
        # A result gives away its figure's skill, or a secret roll.
        shows_results = viewer.is_gm or (fight.knows(viewer, *figures) and not engagement.secret)
        fighters = []
        for figure in figures:
            result = engagement.result_for(viewer, figure.id) if shows_results else None
            name = figure.label(viewer)
            fighters.append(group_drawing.Fighter(figure.id, name, shapes[figure.side], result))
        yield group_drawing.draw(fighters[0], fighters[1:], formed.groups, formed.places)
