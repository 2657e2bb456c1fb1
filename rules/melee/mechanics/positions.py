"""Positions: what they limit, and when they break (M23, M26, M27)."""

from rules.api import Refusal, Saying, Text, grouping
from rules.melee.mechanics.fighters import discard
from rules.melee.state import Engagement, Melee, MeleeDraft, Position, PositionKind, State

GREAT_CIRCLE = 10
"""From this many members on, a circle has the limit of a front."""

NAMES: dict[PositionKind, Saying] = {
    "back_to_back": Saying("melee.position.back_to_back", "Back to back"),
    "wall": Saying("melee.position.wall", "Back to the wall"),
    "circle": Saying("melee.position.circle", "Circle"),
    "open_front": Saying("melee.position.open_front", "Front in the open"),
    "confined_front": Saying("melee.position.confined_front", "Front in a confined space"),
}
FEWEST: dict[PositionKind, int] = {
    "back_to_back": 2,
    "wall": 1,
    "circle": 3,
    "open_front": 2,
    "confined_front": 2,
}
SHELTERING = ("circle", "confined_front")

TAKEN = Saying(
    "melee.position.taken", "{position}: {members}. At most {limit} can reach each.", "M23"
)
SHELTER = Saying("melee.position.shelter", "Sheltered: {figures}.", "M23")
ENDS = Saying("melee.position.ends", "The position of {members} dissolves.", "M27")
CALLED_OFF = Saying(
    "melee.call.off", "The position that {members} were to take is called off.", "M23"
)
FRONT_BREAKS = Saying(
    "melee.position.front_breaks", "The front breaks: {figure} faces {groups} groups.", "M26"
)


def position_of(state: State, fighter_id: str) -> Position | None:
    """The position that the fighter holds. One who only shelters in it holds none."""
    for position in state.positions:
        if fighter_id in position.members:
            return position
    return None


def stands_fast(fight: Melee, fighter_id: str) -> bool:
    """Whether the fighter gives no ground: by choice, or by an option for all positions (M30)."""
    if fighter_id in fight.state.standing_fast:
        return True
    return fight.options.positions_stand_fast and position_of(fight.state, fighter_id) is not None


def has_covered_back(fight: Melee, fighter_id: str) -> bool:
    """Whether the fighter's position keeps foes from his back (M15, M24)."""
    position = position_of(fight.state, fighter_id)
    if position is None:
        return False
    # Nobody gets past a confined front (M23), so it needs no house rule for this.
    return position.kind == "confined_front" or fight.options.positions_cover_back


def limit_of(position: Position | None) -> int:
    """How many normal weapons reach each member of the position, or a fighter who holds none."""
    if position is None:
        return grouping.OPEN_LIMIT
    is_front = position.kind in ("open_front", "confined_front")
    if is_front or len(position.members) >= GREAT_CIRCLE:
        return 2
    return 3


def check_size(position: Position) -> None:
    """Refuse a position whose members and sheltered fighters do not suit its kind."""
    count = len(position.members)
    fewest = FEWEST[position.kind]
    if position.kind in ("wall", "back_to_back") and count != fewest:
        raise Refusal(Text("This position is for exactly {count}.", count=fewest), "M23")
    if count < fewest:
        raise Refusal(Text("This position takes at least {count} fighters.", count=fewest), "M23")
    if position.sheltered and position.kind not in SHELTERING:
        raise Refusal(Text("Only a circle or a confined front gives shelter."), "M23")
    if set(position.members) & set(position.sheltered):
        raise Refusal(Text("Nobody can hold a position and shelter in it too."), "M23")


def take(draft: MeleeDraft, position: Position) -> None:
    """Add a position to the fight. Everyone in it leaves the position that he was in before."""
    _leave_all(draft, {*position.members, *position.sheltered})
    draft.fight.state.positions.append(position)
    _announce(draft, position)
    if position.sheltered:
        draft.log(SHELTER(figures=draft.fight.named(position.sheltered)))


def leave(draft: MeleeDraft, fighter_id: str) -> None:
    """Take a fighter out of any position that he holds or shelters in."""
    _leave_all(draft, {fighter_id})


def dissolve(draft: MeleeDraft, position: Position) -> None:
    """End a position, and log it unless nobody is left in it."""
    draft.fight.state.positions.remove(position)
    if position.members:
        draft.log(ENDS(members=draft.fight.named(position.members)))


def cancel_calls(draft: MeleeDraft, position: Position) -> None:
    """Take everyone in this position out of the calls. None goes on without one of its members."""
    fight = draft.fight
    taken_ids = {*position.members, *position.sheltered}
    for call in list(fight.state.calls):
        if taken_ids.isdisjoint(call.position.members):
            for taken_id in taken_ids:
                discard(call.position.sheltered, taken_id)
            continue
        fight.state.calls.remove(call)
        # The GM may set the very position that was called for.
        if call.position != position:
            draft.log(CALLED_OFF(members=fight.named(call.position.members)))


def break_overrun_front(draft: MeleeDraft, engagement: Engagement) -> bool:
    """Dissolve the lone fighter's open front if he faces too many groups. Return whether it did."""
    fight = draft.fight
    position = position_of(fight.state, engagement.lone)
    if position is None or position.kind != "open_front":
        return False
    group_count = len(engagement.groups)
    if group_count <= fight.options.front_holds:
        return False
    fight.state.positions.remove(position)
    draft.log(FRONT_BREAKS(figure=fight.figures[engagement.lone], groups=group_count))
    return True


def _leave_all(draft: MeleeDraft, leaving_ids: set[str]) -> None:
    # Over a copy, since a position that gets too small is removed from the list.
    for position in list(draft.fight.state.positions):
        _remove_fighters(draft, position, leaving_ids)


def _remove_fighters(draft: MeleeDraft, position: Position, leaving_ids: set[str]) -> None:
    """Take fighters out of a position, which may then change its kind or dissolve (M27)."""
    old_kind = position.kind
    old_limit = limit_of(position)
    for fighter_id in leaving_ids:
        discard(position.members, fighter_id)
        discard(position.sheltered, fighter_id)
    # The last two of a circle stand back to back, which shelters nobody (M27).
    if position.kind == "circle" and len(position.members) < FEWEST["circle"]:
        position.kind = "back_to_back"
        position.sheltered = []
    if len(position.members) < FEWEST[position.kind]:
        dissolve(draft, position)
    elif position.kind != old_kind or limit_of(position) != old_limit:
        _announce(draft, position)


def _announce(draft: MeleeDraft, position: Position) -> None:
    members = draft.fight.named(position.members)
    draft.log(TAKEN(position=NAMES[position.kind](), members=members, limit=limit_of(position)))
