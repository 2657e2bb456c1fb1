"""The field as a graph of zones: distances, obstacles, guards and rings (Z3, Z4)."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.api import Choice, Saying, Text
from rules.zones.state import Border, Cover, Draft, Fight, Figure, State, Zone

MAX_ZONES = 50
MAX_BORDERS = 150
UNREACHABLE = 999

COVERS = {"none": Text("No cover"), "partial": Text("Partial cover"), "full": Text("Full cover")}

RING_BREAKS = Saying("zones.ring_breaks", "The ring in “{zone}” is broken.", "Z4")


class Crossing(NamedTuple):
    """What it takes to cross a border: a number of actions, and perhaps a check."""

    actions: int
    check: bool


def zone_of(state: State, zone_id: str) -> Zone:
    return next(zone for zone in state.zones if zone.id == zone_id)


def outer_zones(state: State) -> list[Zone]:
    """Return all zones but the rings of guards, which lie inside others."""
    return [zone for zone in state.zones if not zone.inside]


def zone_choices(state: State, *, rings: bool = True) -> list[Choice]:
    return [
        Choice(zone.id, zone.label, area=zone.id)
        for zone in state.zones
        if rings or not zone.inside
    ]


def border_between(state: State, zone_id: str, other_id: str) -> Border | None:
    either_way = ((zone_id, other_id), (other_id, zone_id))
    for border in state.borders:
        if border.ends in either_way:
            return border
    return None


def neighbours(state: State, zone_id: str) -> list[str]:
    """Return the ids of the zones that border on this one."""
    steps_to = steps_from(state.borders, zone_id)
    return [other_id for other_id, count in steps_to.items() if count == 1]


class _Ways(dict[str, Mapping[str, int]]):
    """`steps_from` for one set of borders, by the zone to start from. Each is searched once."""

    def __init__(self, borders: tuple[Border, ...]) -> None:
        self.borders = borders
        self._joined: dict[str, list[str]] = {}
        for border in borders:
            first_id, second_id = border.ends
            self._joined.setdefault(first_id, []).append(second_id)
            self._joined.setdefault(second_id, []).append(first_id)

    def __missing__(self, start_id: str) -> Mapping[str, int]:
        steps_to = {start_id: 0}
        # A breadth-first search: the queue grows while the loop walks through it.
        queue = [start_id]
        for zone_id in queue:
            for other_id in self._joined.get(zone_id, ()):
                if other_id not in steps_to:
                    steps_to[other_id] = steps_to[zone_id] + 1
                    queue.append(other_id)
        self[start_id] = steps_to
        return steps_to


_latest_ways = _Ways(())


def steps_from(borders: tuple[Border, ...], start_id: str) -> Mapping[str, int]:
    """Count the borders between one zone and each that can be reached from it, nearest first."""
    # No `lru_cache`: to hash and compare the borders would take as long as the search itself.
    global _latest_ways
    ways = _latest_ways
    if ways.borders is not borders:
        ways = _latest_ways = _Ways(borders)
    return ways[start_id]


def steps(state: State, start_id: str, goal_id: str) -> int:
    """Count the borders on the shortest way between two zones."""
    if start_id == goal_id:
        return 0
    return steps_from(state.borders, start_id).get(goal_id, UNREACHABLE)


def steps_to_zone(state: State, figure: Figure, goal_id: str) -> int:
    """Count the borders between the figure and a zone."""
    return min(steps(state, start_id, goal_id) for start_id in footing(state, figure))


def distance(state: State, figure: Figure, other: Figure) -> int:
    """Count how many zones away from the figure the other one is."""
    here = state.stances[figure.id]
    there = state.stances[other.id]
    if here.zone == there.zone:
        count = 0
    elif figure.id not in state.guards and other.id not in state.guards:
        count = steps_from(state.borders, here.zone).get(there.zone, UNREACHABLE)
    else:
        # A guard stands on both sides of its border (Z4).
        count = UNREACHABLE
        goal_ids = footing(state, other)
        for start_id in footing(state, figure):
            steps_to = steps_from(state.borders, start_id)
            for goal_id in goal_ids:
                count = min(count, steps_to.get(goal_id, UNREACHABLE))
    # A fleeing figure counts as one zone further off (Z25).
    if there.presence == "fleeing":
        count += 1
    return count


def footing(state: State, figure: Figure) -> list[str]:
    """Return the ids of the zones that the figure fights in: two for a guard (Z4)."""
    zone_id = state.stances[figure.id].zone
    if figure.id in state.guards:
        return [zone_id, state.guards[figure.id]]
    return [zone_id]


def step_towards(state: State, start_id: str, goal_id: str) -> str | None:
    """Return the id of the next zone on the way. None at the goal, or if no way leads there."""
    steps_left = steps_from(state.borders, goal_id)
    if not steps_left.get(start_id):
        return None
    for zone_id in neighbours(state, start_id):
        if steps_left[zone_id] < steps_left[start_id]:
            return zone_id
    return None


def guards_of(fight: Fight, zone_id: str, other_id: str) -> list[Figure]:
    """Return the guards of the border between two zones, from both of its sides."""
    either_way = ((zone_id, other_id), (other_id, zone_id))
    guards = []
    for guard_id, faced_id in fight.state.guards.items():
        if (fight.state.stances[guard_id].zone, faced_id) in either_way:
            guards.append(fight.figures[guard_id])
    return guards


def is_guarded_against(fight: Fight, figure: Figure, goal_id: str) -> bool:
    """Whether a foe guards the border between the figure and a neighbouring zone."""
    guards = guards_of(fight, fight.state.stances[figure.id].zone, goal_id)
    return any(guard.side != figure.side for guard in guards)


def crossing(fight: Fight, figure: Figure, goal_id: str) -> Crossing:
    """Work out what it takes this figure to get into a neighbouring zone."""
    border = border_between(fight.state, fight.state.stances[figure.id].zone, goal_id)
    assert border, "only neighbours are crossed to"
    # For a figure that is hemmed in, getting out is an obstacle (Z5).
    check = border.check or figure.id in fight.state.hems.values()
    if is_guarded_against(fight, figure, goal_id):
        return Crossing(max(border.actions, border.guarded_actions), check or border.guarded_check)
    return Crossing(border.actions, check)


def actions_to_cross(fight: Fight, figure: Figure, goal_id: str) -> int:
    """Count the actions that the figure still needs to get into a neighbouring zone."""
    done = fight.state.stances[figure.id].crossings.get(goal_id, 0)
    # A crossing can get cheaper on the way, as when its guards fall, but never free.
    return max(1, crossing(fight, figure, goal_id).actions - done)


def lower_cover(state: State, zone: Zone, cover: Cover) -> None:
    """If the zone is to offer less cover than it does, nobody in it keeps more (Z14)."""
    rank = list(COVERS).index
    if rank(cover) >= rank(zone.cover):
        return
    for stance in state.stances.values():
        if stance.zone == zone.id:
            stance.cover = min(stance.cover, cover, key=rank)


def is_behind_guards(fight: Fight, figure: Figure, attacker: Figure) -> bool:
    """Whether the attack has to come across a border that the figure's side holds."""
    state = fight.state
    # Guards give cover to those behind them, and get none themselves (Z4).
    if not state.guards or figure.id in state.guards:
        return False
    zone_id = state.stances[figure.id].zone
    origin_id = state.stances[attacker.id].zone
    for guard_id, faced_id in state.guards.items():
        in_same_zone = state.stances[guard_id].zone == zone_id
        if not in_same_zone or fight.figures[guard_id].side != figure.side:
            continue
        if steps(state, origin_id, faced_id) < steps(state, origin_id, zone_id):
            return True
    return False


def end_ties_to(ties: dict[str, str], figure: Figure) -> None:
    """End the ties of one kind, such as flanks or holds, that others have made to the figure."""
    for maker_id, other_id in list(ties.items()):
        if other_id == figure.id:
            del ties[maker_id]


def release_ties(draft: Draft, figure: Figure) -> None:
    """End all that ties the figure to its spot or to others, as when it leaves or falls."""
    state = draft.fight.state
    for ties in (state.flanks, state.hems, state.holds, state.protects, state.engaged):
        if ties:
            end_ties_to(ties, figure)
    state.presses.pop(figure.id, None)
    release_own_ties(draft, figure)


def release_own_ties(draft: Draft, figure: Figure) -> None:
    """End what the figure does to others, but not what they do to it."""
    state = draft.fight.state
    for ties in (state.flanks, state.hems, state.holds, state.protects, state.engaged):
        ties.pop(figure.id, None)
    for lone_id, engagement in state.presses.items():
        if lone_id != figure.id:
            engagement.results.pop(figure.id, None)
            engagement.sizes.pop(figure.id, None)
    # A ring goes with the last of its guards (Z4).
    if state.guards.pop(figure.id, None):
        break_empty_rings(draft)


def move_to(draft: Draft, figure: Figure, zone_id: str) -> None:
    """Put the figure in a zone. It leaves its cover, its ties and a begun crossing behind."""
    stance = draft.fight.state.stances[figure.id]
    if stance.zone == zone_id:
        return
    stance.zone = zone_id
    stance.cover = "none"
    stance.crossings = {}
    stance.left_zones = []
    release_ties(draft, figure)


def break_empty_rings(draft: Draft) -> None:
    """Dissolve each ring without a guard. Whoever is inside joins the zone around it (Z4)."""
    state = draft.fight.state
    manned_ids = {state.stances[guard_id].zone for guard_id in state.guards}
    empty_rings = [zone for zone in state.zones if zone.inside and zone.id not in manned_ids]
    for ring in empty_rings:
        around = zone_of(state, ring.inside)
        draft.log(RING_BREAKS(zone=around.label))
        lower_cover(state, ring, around.cover)
        for stance in state.stances.values():
            if stance.zone == ring.id:
                stance.zone = ring.inside
        drop_zone(state, ring.id)


def drop_zone(state: State, zone_id: str) -> None:
    """Take away an empty zone with its borders."""
    state.zones = tuple(zone for zone in state.zones if zone.id != zone_id)
    for border in state.borders:
        if zone_id in border.ends:
            drop_border(state, border)


def drop_border(state: State, border: Border) -> None:
    """Take away a border, and end the guarding and crossing of any that no longer exists."""
    state.borders = tuple(other for other in state.borders if other != border)
    for guard_id, faced_id in list(state.guards.items()):
        if not border_between(state, state.stances[guard_id].zone, faced_id):
            del state.guards[guard_id]
    for stance in state.stances.values():
        for goal_id in list(stance.crossings):
            if not border_between(state, stance.zone, goal_id):
                del stance.crossings[goal_id]
