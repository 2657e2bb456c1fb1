"""Ready-made fields. The party starts in a layout's first zone, everyone else in its last."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.api import Text
from rules.zones.mechanics import ground
from rules.zones.state import Border, Cover, Draft, Zone


class ZonePlan(NamedTuple):
    """A zone of a layout, before it has an id."""

    name: Text
    cover: Cover = "none"


class BorderPlan(NamedTuple):
    """A border between two positions in a layout's zones. An obstacle needs a check."""

    start: int
    end: int
    obstacle: Text | None = None
    actions: int = 1


class Layout(NamedTuple):
    title: Text
    zones: Sequence[ZonePlan]
    borders: Sequence[BorderPlan] = ()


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


def named_zone(draft: Draft, name: Text, cover: Cover = "none", inside: str = "") -> Zone:
    """Make a zone with a name of the app's."""
    source = draft.name.source("name", name)
    return Zone(draft.new_id(), source.stored, cover, inside, (source,))


def lay_out(draft: Draft, layout: Layout) -> list[str]:
    """Replace the field, and return the ids of its new zones."""
    fight = draft.fight
    zones = [named_zone(draft, plan.name, plan.cover) for plan in layout.zones]
    borders = []
    for plan in layout.borders:
        ends = (zones[plan.start].id, zones[plan.end].id)
        if plan.obstacle:
            obstacle = draft.name.source("obstacle", plan.obstacle)
            borders.append(
                Border(ends, obstacle.stored, plan.actions, check=True, app_names=(obstacle,))
            )
        else:
            borders.append(Border(ends, actions=plan.actions))
    fight.state.guards = {}
    fight.state.zones = tuple(zones)
    fight.state.borders = tuple(borders)
    # The party's side comes first.
    sides = fight.sides()
    for figure in fight.figures.values():
        start = zones[0] if figure.side == sides[0] else zones[-1]
        ground.move_to(draft, figure, start.id)
    return [zone.id for zone in zones]
