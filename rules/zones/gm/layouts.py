"""Ready-made fields. The party starts in a layout's first zone, everyone else in its last."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.text import Text
from rules.zones.mechanics import ground
from rules.zones.state import Border, Cover, Draft, Zone


class Area(NamedTuple):
    name: Text
    cover: Cover = "none"


class Path(NamedTuple):
    """Between two positions in a layout's areas. An obstacle needs a check."""

    start: int
    end: int
    obstacle: Text | None = None
    actions: int = 1


class Layout(NamedTuple):
    title: Text
    areas: Sequence[Area]
    paths: Sequence[Path] = ()


LAYOUTS = {
    "single": Layout(Text("A single zone"), [Area(Text("Battlefield"))]),
    "open_field": Layout(
        Text("Open field"),
        [
            Area(Text("Forest edge"), "partial"),
            Area(Text("Meadow")),
            Area(Text("Boulders"), "partial"),
            Area(Text("Hilltop")),
        ],
        [Path(0, 1), Path(0, 2), Path(1, 2), Path(1, 3), Path(2, 3)],
    ),
    "corridor": Layout(
        Text("Corridor"),
        [
            Area(Text("Entrance")),
            Area(Text("Passage")),
            Area(Text("Alcove"), "full"),
            Area(Text("Chamber"), "partial"),
        ],
        [Path(0, 1), Path(1, 2), Path(1, 3, Text("Jammed door"))],
    ),
    "bridge": Layout(
        Text("Bridge"),
        [
            Area(Text("Near bank")),
            Area(Text("Bridge")),
            Area(Text("River")),
            Area(Text("Far bank"), "partial"),
        ],
        [Path(0, 1), Path(0, 2), Path(1, 3), Path(2, 3, Text("Strong current"), 2)],
    ),
    "shrine": Layout(
        Text("Shrine"),
        [
            Area(Text("Bank")),
            Area(Text("Clearing")),
            Area(Text("Ledge"), "full"),
            Area(Text("Shrine")),
        ],
        [Path(0, 1, Text("Stream")), Path(1, 3), Path(1, 2)],
    ),
}


def lay_out(draft: Draft, layout: Layout) -> list[str]:
    """Replace the field. Returns the ids of its zones."""
    fight, state = draft.fight, draft.fight.state
    zones = [Zone(draft.new_id(), draft.name(area.name), area.cover) for area in layout.areas]
    state.guards, state.zones = {}, tuple(zones)
    state.borders = tuple(
        Border(
            (zones[path.start].id, zones[path.end].id),
            draft.name(path.obstacle or ""),
            path.actions,
            check=path.obstacle is not None,
        )
        for path in layout.paths
    )
    party = fight.sides()[:1]
    for figure in fight.figures.values():
        ground.put(draft, figure, zones[0 if figure.side in party else -1].id)
    return [zone.id for zone in zones]
