"""What the GM is told of a field that is allowed, but probably not meant (Z3)."""

from functools import lru_cache

from rules.api import Saying, Text, folded
from rules.zones.mechanics import ground
from rules.zones.state import Border, Draft, State, Zone

NAMED_ALIKE = Saying("zones.named_alike", "Several zones are called “{zone}”.", "Z3")
SPLIT = Saying("zones.split", "The field is split: no way leads from “{zone}” to {zones}.", "Z3")

_SPLITS = Text("splits the field")


def of_field(state: State) -> tuple[Text, ...]:
    return _warnings(state.zones, state.borders)


@lru_cache(maxsize=128)
def _warnings(zones: tuple[Zone, ...], borders: tuple[Border, ...]) -> tuple[Text, ...]:
    # All rings have one name, and are told apart by the zone that they are drawn in.
    outer = [zone for zone in zones if not zone.inside]
    by_name: dict[str, list[Zone]] = {}
    for zone in outer:
        by_name.setdefault(folded(zone.name), []).append(zone)
    found = [NAMED_ALIKE(zone=alike[0].label) for alike in by_name.values() if len(alike) > 1]
    reachable = ground.steps_from(borders, outer[0].id)
    cut_off = [zone.label for zone in outer if zone.id not in reachable]
    if cut_off:
        found.append(SPLIT(zone=outer[0].label, zones=cut_off))
    return tuple(found)


def log_new(draft: Draft, before: tuple[Text, ...]) -> None:
    """Log the warnings that a change has brought. The board shows them while they hold."""
    known = [(warning.kind, warning.facts) for warning in before]
    for warning in of_field(draft.fight.state):
        if (warning.kind, warning.facts) not in known:
            draft.log(warning, gm_only=True)


def before_removing_zone(state: State, zone_id: str) -> Text | None:
    """Warn if the zone is the only link between two of its neighbours."""
    rest = tuple(border for border in state.borders if zone_id not in border.ends)
    ring_ids = {zone.id for zone in state.zones if zone.inside}
    ends = [end for end in ground.neighbours(state, zone_id) if end not in ring_ids]
    return None if _are_joined(rest, ends) else _SPLITS


def before_removing_border(state: State, border: Border) -> Text | None:
    """Warn if the border is the only link between its two zones."""
    rest = tuple(other for other in state.borders if other != border)
    return None if _are_joined(rest, list(border.ends)) else _SPLITS


def _are_joined(borders: tuple[Border, ...], zone_ids: list[str]) -> bool:
    return all(zone_id in ground.steps_from(borders, zone_ids[0]) for zone_id in zone_ids)
