"""What the board draws: zones in ranks, the borders between them, and outnumbered figures.

The attributes of these structs are the keys that `assets/board.html` reads.
"""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from rules.api import Label, Text, Viewer, counted, group_drawing
from rules.zones.display import map_layout
from rules.zones.flow import declaring, turns
from rules.zones.gm import warnings
from rules.zones.mechanics import ground, outnumbered
from rules.zones.mechanics.standing import has_action_left
from rules.zones.state import Border, Fight, Figure, Zone

TINTS = 5
"""Zones differ in colour, so that they are easy to find again."""


class BorderView(Struct):
    """A border as it is drawn. `key` names it in the prompt that edits it."""

    key: str
    ends: tuple[str, str]
    names: tuple[Label, Label]
    obstacle: Label
    demands: list[Text]
    guards: list[str]


class ZoneView(Struct):
    """A zone as it is drawn. `signposts` are its borders that cannot be drawn as a line."""

    id: str
    name: Label
    tint: int
    cover: Text | None
    figures: list[str]
    rings: list["ZoneView"]
    signposts: list[BorderView]


class Rank(Struct):
    """A column of zones, the border or none `between` each two, and those `onwards` to the next.

    A tall screen draws ranks as rows.
    """

    zones: list[ZoneView]
    between: list[BorderView | None]
    onwards: list[BorderView]
    weight: int
    """Its share of the board's width."""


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
    views = {zone.id: _zone_view(zone, number % TINTS) for number, zone in enumerate(state.zones)}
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
        acting=_acting(fight, seen, viewer),
        away=away,
        declared=_declared(fight, viewer),
        presses=list(_group_drawings(fight, viewer)),
        warnings=list(warnings.of_field(state)) if viewer.is_gm else [],
    )


def _acting(fight: Fight, seen: Sequence[Figure], viewer: Viewer) -> list[str]:
    """Return the ids of the figures whose turn it is, and who have an action left."""
    if fight.phase != "running" or fight.state.closing:
        return []
    in_turn = [figure for figure in seen if turns.turn_of(figure) == fight.state.active]
    able = [figure for figure in in_turn if not figure.stopped_by(viewer)]
    return [figure.id for figure in able if has_action_left(fight, figure)]


def _zone_view(zone: Zone, tint: int) -> ZoneView:
    cover = None if zone.cover == "none" else ground.COVERS[zone.cover]
    return ZoneView(zone.id, zone.label, tint, cover, [], [], [])


def _ranks(fight: Fight, views: Mapping[str, ZoneView]) -> list[Rank]:
    """Lay the zones out, and add each border as a line or as signposts."""
    state = fight.state
    layout = map_layout.of_field(state)
    ranks = []
    spots = {}
    for position, zone_ids in enumerate(layout):
        zones = [views[zone_id] for zone_id in zone_ids]
        ranks.append(Rank(zones, [None] * (len(zones) - 1), [], _weight(zones)))
        for lane, zone_id in enumerate(zone_ids):
            spots[zone_id] = position, lane
    # A ring is in no rank, and so comes last.
    nowhere = len(layout), 0
    for border in state.borders:
        start_id, end_id = sorted(border.ends, key=lambda end: spots.get(end, nowhere))
        start, end = views[start_id], views[end_id]
        # A ring is drawn inside its zone, and the template takes its border from its signposts.
        if end_id not in spots:
            end.signposts.append(_border_view(fight, border, end, start))
            continue
        position, lane = spots[start_id]
        line = _border_view(fight, border, start, end)
        if spots[end_id] == (position, lane + 1):
            ranks[position].between[lane] = line
        elif spots[end_id][0] == position + 1:
            ranks[position].onwards.append(line)
        else:
            start.signposts.append(line)
            end.signposts.append(_border_view(fight, border, end, start))
    for rank in ranks:
        rank.onwards.sort(key=lambda line: sum(spots[end][1] for end in line.ends))
    return ranks


def _weight(zones: Sequence[ZoneView]) -> int:
    """Count pieces. Each further heading takes height, which the rank has to make up in width."""
    rings = [ring for zone in zones for ring in zone.rings]
    pieces = sum(len(zone.figures) for zone in (*zones, *rings))
    headings = len(zones) + len(rings)
    return 1 + pieces + (headings - 1) * (1 + pieces // 4)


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
    return BorderView(
        ":".join(border.ends), (start.id, end.id), names, border.label, demands, guard_ids
    )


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
    shapes = fight.side_shapes()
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
