"""The field as a graph of zones: distances, obstacles, guards and rings (Z3, Z4)."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.engine.fields import Choice
from rules.text import Saying, Text
from rules.zones.state import Border, Draft, Fight, Figure, State, Zone

MAX_ZONES = 50
MAX_BORDERS = 150
UNREACHABLE = 999

COVERS = {"none": Text("No cover"), "partial": Text("Partial cover"), "full": Text("Full cover")}

RING_BREAKS = Saying("zones.ring_breaks", "The ring in “{zone}” is broken.", "Z4")


class Crossing(NamedTuple):
    actions: int
    check: bool


def zone_of(state: State, zone_id: str) -> Zone:
    return next(zone for zone in state.zones if zone.id == zone_id)


def zone_choices(state: State, *, rings: bool = True) -> list[Choice]:
    return [Choice(zone.id, zone.name) for zone in state.zones if rings or not zone.inside]


def border_between(state: State, one: str, other: str) -> Border | None:
    pairs = ((one, other), (other, one))
    return next((border for border in state.borders if border.ends in pairs), None)


def neighbours(state: State, zone: str) -> list[str]:
    return [other for other, count in steps_from(state.borders, zone).items() if count == 1]


@lru_cache(maxsize=512)
def steps_from(borders: tuple[Border, ...], start: str) -> Mapping[str, int]:
    """How many borders lie between `start` and each zone that can be reached, nearest first."""
    joined: dict[str, list[str]] = {}
    for one, other in (border.ends for border in borders):
        joined.setdefault(one, []).append(other)
        joined.setdefault(other, []).append(one)
    steps, queue = {start: 0}, [start]
    for zone in queue:
        for other in joined.get(zone, ()):
            if other not in steps:
                steps[other] = steps[zone] + 1
                queue.append(other)
    return steps


def steps(state: State, start: str, goal: str) -> int:
    return 0 if start == goal else steps_from(state.borders, start).get(goal, UNREACHABLE)


def distance(state: State, figure: Figure, other: Figure) -> int:
    """In zones. A guard stands on both sides of its border; who flees is one zone further off."""
    here, there = state.stances[figure.id].zone, state.stances[other.id]
    count = steps(state, here, there.zone)
    if count and (figure.id in state.guards or other.id in state.guards):
        starts = {here, state.guards.get(figure.id, here)}
        goals = {there.zone, state.guards.get(other.id, there.zone)}
        count = min(steps(state, start, goal) for start in starts for goal in goals)
    return count + (there.presence == "fleeing")


def step_towards(state: State, start: str, goal: str) -> str | None:
    left = steps_from(state.borders, goal)
    if not left.get(start):
        return None
    return next(zone for zone in neighbours(state, start) if left[zone] < left[start])


def guards_of(fight: Fight, one: str, other: str) -> list[Figure]:
    state = fight.state
    return [
        fight.figures[guard]
        for guard, faced in state.guards.items()
        if (state.stances[guard].zone, faced) in ((one, other), (other, one))
    ]


def is_guarded_against(fight: Fight, figure: Figure, goal: str) -> bool:
    guards = guards_of(fight, fight.state.stances[figure.id].zone, goal)
    return any(guard.side != figure.side for guard in guards)


def crossing(fight: Fight, figure: Figure, goal: str) -> Crossing:
    """What it takes this figure to get into a neighbouring zone."""
    border = border_between(fight.state, fight.state.stances[figure.id].zone, goal)
    assert border, "only neighbours are crossed to"
    check = border.check or figure.id in fight.state.hems.values()
    if is_guarded_against(fight, figure, goal):
        return Crossing(max(border.actions, border.guarded_actions), check or border.guarded_check)
    return Crossing(border.actions, check)


def is_behind_guards(fight: Fight, figure: Figure, attacker: Figure) -> bool:
    """Whether the attack has to come across a border that the figure's side holds."""
    state = fight.state
    if not state.guards or figure.id in state.guards:
        return False
    zone, origin = state.stances[figure.id].zone, state.stances[attacker.id].zone
    return any(
        state.stances[guard].zone == zone
        and fight.figures[guard].side == figure.side
        and steps(state, origin, faced) < steps(state, origin, zone)
        for guard, faced in state.guards.items()
    )


def release_ties(draft: Draft, figure: Figure) -> None:
    """End all that ties the figure to its spot or to others, as when it leaves or falls."""
    state = draft.fight.state
    for ties in (state.flanks, state.hems, state.holds, state.protects, state.engaged):
        if ties:
            for maker in [one for one, other in ties.items() if figure.id in (one, other)]:
                del ties[maker]
    state.presses.pop(figure.id, None)
    for engagement in state.presses.values():
        engagement.results.pop(figure.id, None)
        engagement.sizes.pop(figure.id, None)
    if state.guards.pop(figure.id, None):
        break_empty_rings(draft)


def move_to(draft: Draft, figure: Figure, zone: str) -> None:
    stance = draft.fight.state.stances[figure.id]
    if stance.zone != zone:
        stance.zone, stance.cover, stance.crossing, stance.progress = zone, "none", "", 0
        release_ties(draft, figure)


def break_empty_rings(draft: Draft) -> None:
    state = draft.fight.state
    manned = {state.stances[guard].zone for guard in state.guards}
    for ring in [zone for zone in state.zones if zone.inside and zone.id not in manned]:
        draft.log(RING_BREAKS(zone=zone_of(state, ring.inside).name))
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
    state.borders = tuple(one for one in state.borders if one != border)
    state.guards = {
        guard: faced
        for guard, faced in state.guards.items()
        if border_between(state, state.stances[guard].zone, faced)
    }
    for stance in state.stances.values():
        if stance.crossing and not border_between(state, stance.zone, stance.crossing):
            stance.crossing, stance.progress = "", 0
