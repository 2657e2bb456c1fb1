"""What the board draws: zones in ranks, the paths between them, and groups under Outnumbered."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from rules import group_drawing
from rules.engine.views import side_shapes
from rules.figures import Viewer
from rules.text import Text, counted
from rules.zones.display import map_layout
from rules.zones.flow import declaring, turns
from rules.zones.mechanics import ground, outnumbered
from rules.zones.mechanics.standing import has_action
from rules.zones.state import Border, Fight, Zone

CROWD = 4

Lane = Literal["left", "middle", "right", "falling", "rising"]


class BorderView(Struct):
    """`lane` is where it runs between two ranks, or within one."""

    ends: tuple[str, str]
    names: tuple[str, str]
    lane: Lane
    obstacle: str
    demands: list[Text]
    guards: list[str]


class ZoneView(Struct):
    """`signposts` are the paths from here that cannot be drawn as a line."""

    id: str
    name: str
    cover: Text | None
    figures: list[str]
    rings: list["ZoneView"]
    signposts: list[BorderView]


class Rank(Struct):
    """A `crowded` rank gets more room than the others, and so does the `fuller` of two zones."""

    zones: list[ZoneView]
    crowded: bool
    fuller: Literal["", "first", "second"]
    between: BorderView | None
    onwards: list[BorderView]


class Board(Struct):
    """`acting` are the figures whose turn it is, `away` those who have left the field."""

    ranks: list[Rank]
    acting: list[str]
    away: list[str]
    declared: Text | None
    presses: list[group_drawing.Drawing]


def board(fight: Fight, viewer: Viewer) -> Board:
    state, seen = fight.state, fight.seen_by(viewer)
    areas = {zone.id: _area(zone) for zone in state.zones}
    away: list[str] = []
    sides = fight.sides()
    for figure in sorted(seen, key=lambda one: sides.index(one.side)):
        stance = state.stances[figure.id]
        (away if stance.presence == "gone" else areas[stance.zone].figures).append(figure.id)
    for zone in state.zones:
        if zone.inside:
            areas[zone.inside].rings.append(areas[zone.id])
    active = state.active if fight.phase == "running" and not state.closing else None
    acting = [one.id for one in seen if turns.turn_of(one) == active and has_action(fight, one)]
    presses = list(_presses(fight, viewer)) if fight.options.outnumbered else []
    return Board(_ranks(fight, areas), acting, away, _declared(fight, viewer), presses)


def _area(zone: Zone) -> ZoneView:
    cover = None if zone.cover == "none" else ground.COVERS[zone.cover]
    return ZoneView(zone.id, zone.name, cover, [], [], [])


def _ranks(fight: Fight, areas: Mapping[str, ZoneView]) -> list[Rank]:
    state = fight.state
    laid = map_layout.ranks(tuple(one.id for one in state.zones if not one.inside), state.borders)
    ranks = [_rank([areas[zone] for zone in zones]) for zones in laid]
    rank_of = {zone: position for position, zones in enumerate(laid) for zone in zones}
    for border in state.borders:
        start, end = sorted(border.ends, key=lambda zone: rank_of.get(zone, len(laid)))
        if end not in rank_of:
            areas[end].signposts.append(_path(fight, areas, border, end, start))
        elif rank_of[start] == rank_of[end]:
            ranks[rank_of[start]].between = _path(fight, areas, border, start, end)
        elif rank_of[start] + 1 == rank_of[end]:
            path = _path(fight, areas, border, start, end)
            path.lane = _lane(laid[rank_of[start]], start, laid[rank_of[end]], end)
            ranks[rank_of[start]].onwards.append(path)
        else:
            areas[start].signposts.append(_path(fight, areas, border, start, end))
            areas[end].signposts.append(_path(fight, areas, border, end, start))
    return ranks


def _rank(zones: list[ZoneView]) -> Rank:
    loads = [len(zone.figures) + sum(len(one.figures) + 1 for one in zone.rings) for zone in zones]
    crowded, lead = max(loads) >= CROWD, loads[0] - loads[-1]
    fuller: Literal["", "first", "second"] = "first" if lead > 0 else "second"
    return Rank(zones, crowded, fuller if crowded and abs(lead) > 1 else "", None, [])


def _lane(upper: Sequence[str], start: str, lower: Sequence[str], end: str) -> Lane:
    """A zone that is alone in its rank spans both lanes."""
    sides = [rank.index(zone) for rank, zone in ((upper, start), (lower, end)) if len(rank) > 1]
    if not sides:
        return "middle"
    if sides[0] == sides[-1]:
        return "right" if sides[0] else "left"
    return "rising" if sides[0] else "falling"


def _path(
    fight: Fight, areas: Mapping[str, ZoneView], border: Border, start: str, end: str
) -> BorderView:
    guards = [guard.id for guard in ground.guards_of(fight, start, end)]
    actions = max(border.actions, border.guarded_actions if guards else 1)
    demands = [counted("{count} guard", "{count} guards", len(guards))] if guards else []
    if actions > 1:
        demands.append(counted("{count} action", "{count} actions", actions))
    if border.check or (guards and border.guarded_check):
        demands.append(Text("Check"))
    names = areas[start].name, areas[end].name
    return BorderView((start, end), names, "middle", border.obstacle, demands, guards)


def _declared(fight: Fight, viewer: Viewer) -> Text | None:
    """The action that waits for a pre-empt, unless only hidden figures are asked."""
    order, holders = fight.state.declared, fight.named(fight.state.offers or ())
    if order and fight.phase == "running" and any(viewer.is_gm or not h.secret for h in holders):
        return declaring.announcement(fight, order)
    return None


def _presses(fight: Fight, viewer: Viewer) -> Iterator[group_drawing.Drawing]:
    shapes = side_shapes(fight)
    for lone, engagement in fight.state.presses.items():
        if formed := outnumbered.formation(fight, lone):
            figures = fight.named([lone, *formed.foes])
            known = viewer.is_gm or (fight.knows(viewer, *figures) and not engagement.secret)
            centre, *foes = (
                group_drawing.Fighter(
                    one.id,
                    one.label(viewer),
                    shapes[one.side],
                    engagement.results[one.id] if known else None,
                )
                for one in figures
            )
            yield group_drawing.draw(centre, foes, formed.groups, formed.places)
