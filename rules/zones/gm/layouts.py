"""Ready-made fields. The party starts in a layout's first zone, everyone else in its last."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.text import Text
from rules.zones.mechanics import ground
from rules.zones.state import Border, Cover, Draft, Zone


class ZonePlan(NamedTuple):
    name: Text
    cover: Cover = "none"


class BorderPlan(NamedTuple):
    """Between two positions in a layout's areas. An obstacle needs a check."""

    start: int
    end: int
    obstacle: Text | None = None
    actions: int = 1


class Layout(NamedTuple):
    title: Text
    areas: Sequence[ZonePlan]
    paths: Sequence[BorderPlan] = ()


LAYOUTS = {
    "single": Layout(Text("A single zone"), [ZonePlan(Text("Battlefield"))]),
    "open_field": Layout(
        Text("Open field"),
        [
            ZonePlan(Text("Forest edge"), "partial"),
            ZonePlan(Text("Meadow")),
            ZonePlan(Text("Boulders"), "partial"),
            ZonePlan(Text("Hilltop")),
        ],
        [BorderPlan(0, 1), BorderPlan(0, 2), BorderPlan(1, 2), BorderPlan(1, 3), BorderPlan(2, 3)],
    ),
    "corridor": Layout(
        Text("Corridor"),
        [
            ZonePlan(Text("Entrance")),
            ZonePlan(Text("Passage")),
            ZonePlan(Text("Alcove"), "full"),
            ZonePlan(Text("Chamber"), "partial"),
        ],
        [BorderPlan(0, 1), BorderPlan(1, 2), BorderPlan(1, 3, Text("Jammed door"))],
    ),
    "bridge": Layout(
        Text("Bridge"),
        [
            ZonePlan(Text("Near bank")),
            ZonePlan(Text("Bridge")),
            ZonePlan(Text("River")),
            ZonePlan(Text("Far bank"), "partial"),
        ],
        [
            BorderPlan(0, 1),
            BorderPlan(0, 2),
            BorderPlan(1, 3),
            BorderPlan(2, 3, Text("Strong current"), 2),
        ],
    ),
    "shrine": Layout(
        Text("Shrine"),
        [
            ZonePlan(Text("Bank")),
            ZonePlan(Text("Clearing")),
            ZonePlan(Text("Ledge"), "full"),
            ZonePlan(Text("Shrine")),
        ],
        [BorderPlan(0, 1, Text("Stream")), BorderPlan(1, 3), BorderPlan(1, 2)],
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
        ground.move_to(draft, figure, zones[0 if figure.side in party else -1].id)
    return [zone.id for zone in zones]
