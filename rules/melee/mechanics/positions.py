"""Positions: what they limit, and when they break (M23, M26, M27)."""

from rules.grouping import OPEN_LIMIT
from rules.melee.mechanics.fighters import discard
from rules.melee.state import Engagement, Melee, MeleeDraft, Position, PositionKind, State
from rules.text import Refusal, Saying, Text

GREAT_CIRCLE = 10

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

TAKEN = Saying("melee.position.taken", "{position}: {members}. The limit is {limit}.", "M23")
SHELTER = Saying("melee.position.shelter", "Sheltered: {figures}.", "M23")
ENDS = Saying("melee.position.ends", "The position of {members} dissolves.", "M27")
FRONT_BREAKS = Saying(
    "melee.position.front_breaks", "The front breaks: {figure} faces {groups} groups.", "M26"
)


def position_of(state: State, fighter: str) -> Position | None:
    for position in state.positions:
        if fighter in position.members:
            return position
    return None


def stands_fast(fight: Melee, fighter: str) -> bool:
    """By his own choice, or because the options say so of everyone in a position (M30)."""
    if fighter in fight.state.standing_fast:
        return True
    return fight.options.positions_stand_fast and position_of(fight.state, fighter) is not None


def limit_of(position: Position | None) -> int:
    """How many normal weapons reach each of its members."""
    if position is None:
        return OPEN_LIMIT
    narrow = position.kind in ("open_front", "confined_front")
    return 2 if narrow or len(position.members) >= GREAT_CIRCLE else 3


def check_size(position: Position) -> None:
    count, fewest = len(position.members), FEWEST[position.kind]
    if position.kind in ("wall", "back_to_back") and count != fewest:
        raise Refusal(Text("This position is for exactly {count}.", count=fewest), "M23")
    if count < fewest:
        raise Refusal(Text("This position takes at least {count} fighters.", count=fewest), "M23")
    if position.sheltered and position.kind not in SHELTERING:
        raise Refusal(Text("Only a circle or a confined front gives shelter."), "M23")
    if set(position.members) & set(position.sheltered):
        raise Refusal(Text("Nobody can hold a position and shelter in it too."), "M23")


def take(draft: MeleeDraft, position: Position) -> None:
    moving = {*position.members, *position.sheltered}
    for old in list(draft.fight.state.positions):
        _thin(draft, old, moving)
    draft.fight.state.positions.append(position)
    _announce(draft, position)
    if position.sheltered:
        draft.log(SHELTER(figures=draft.fight.named(position.sheltered)))


def leave(draft: MeleeDraft, fighter: str) -> None:
    for position in list(draft.fight.state.positions):
        _thin(draft, position, {fighter})


def break_overrun_front(draft: MeleeDraft, engagement: Engagement) -> bool:
    """Dissolve the lone fighter's front, if it is in the open and he faces too many groups."""
    fight, groups = draft.fight, len(engagement.groups)
    position = position_of(fight.state, engagement.lone)
    if not position or position.kind != "open_front" or groups <= fight.options.front_holds:
        return False
    fight.state.positions.remove(position)
    draft.log(FRONT_BREAKS(figure=fight.figures[engagement.lone], groups=groups))
    return True


def _thin(draft: MeleeDraft, position: Position, leaving: set[str]) -> None:
    before = position.kind, limit_of(position)
    for one in leaving:
        discard(position.members, one)
        discard(position.sheltered, one)
    if position.kind == "circle" and len(position.members) < FEWEST["circle"]:
        position.kind, position.sheltered = "back_to_back", []
    if len(position.members) < FEWEST[position.kind]:
        draft.fight.state.positions.remove(position)
        if position.members:
            draft.log(ENDS(members=draft.fight.named(position.members)))
    elif (position.kind, limit_of(position)) != before:
        _announce(draft, position)


def _announce(draft: MeleeDraft, position: Position) -> None:
    members = draft.fight.named(position.members)
    draft.log(TAKEN(position=NAMES[position.kind](), members=members, limit=limit_of(position)))
