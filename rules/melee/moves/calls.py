"""The manoeuvres that call allies into a position (M21, M23, M25).

`flow/forming_up.py` asks those who are called, and judges the call when the second ends.
"""

from typing import NamedTuple

from rules.api import (
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    Refusal,
    Saying,
    Text,
    Values,
    choices_of,
)
from rules.melee.mechanics import positions
from rules.melee.mechanics.fighters import in_roster_order, sheltered
from rules.melee.moves.base import Manoeuvre, ManoeuvreSet, Turn
from rules.melee.state import Call, Engagement, Fighter, MeleeDraft, Position, PositionKind

READY = Saying("melee.call.ready", "{figure} is ready to move. {position}: {members}.", "M21")
DECLINES = Saying("melee.call.declined", "{figure} does not join the position.", "M23")

_PARTNER = Text("Back to back with")
_PARTNERS = Text("Together with")
_SHELTERED = Text("Who shelters")
_NOT_ALONE = Refusal(Text("Only allies who fight alone, or not at all, can join."), "M23")
_SEVERAL_GROUPS = Refusal(Text("Everyone in it must face a single group."), "M23")
_ALREADY_HELD = Refusal(Text("You hold this position already."), "M23")


class _Ally(NamedTuple):
    """An ally within reach, and what keeps him from holding a position, if anything does."""

    fighter: Fighter
    objection: Refusal | None


def _faces_several_groups(engagement: Engagement) -> bool:
    """Whether the engagement's lone fighter is attacking more than one group."""
    # A defender gets new groups when he gains the initiative (M7), so he can be waited for.
    if engagement.initiative != "lone":
        return False
    return len(engagement.groups) > 1


def _allies(turn: Turn) -> list[_Ally]:
    if not turn.can_reach_others:
        return []
    allies = []
    for other, engagement in turn.others:
        is_far_away = engagement is not None and engagement.apart
        if other.side == turn.fighter.side and not is_far_away:
            allies.append(_Ally(other, _objection_to_ally(turn, other, engagement)))
    return allies


def _objection_to_ally(turn: Turn, ally: Fighter, engagement: Engagement | None) -> Refusal | None:
    if ally.is_pinned:
        return Refusal(Text("{figure} cannot come.", figure=ally), "T9")
    if engagement is None:
        return None
    if not engagement.stands_alone(ally.id):
        return _NOT_ALONE
    if turn.knows_formation_of(engagement) and _faces_several_groups(engagement):
        return _SEVERAL_GROUPS
    return None


def _fields(turn: Turn) -> list[Field]:
    allies = _allies(turn)
    able_ids = [ally.id for ally, objection in allies if not objection]
    if not able_ids:
        return []

    def partners() -> list[Choice]:
        return [
            Choice(ally.id, ally, figure=ally.id, closed=objection) for ally, objection in allies
        ]

    def all_allies() -> list[Choice]:
        return choices_of(ally.fighter for ally in allies)

    def explain(_: str) -> Refusal:
        return _NOT_ALONE

    sheltered_ids = sheltered(turn.fight.state)
    default = [ally_id for ally_id in able_ids if ally_id not in sheltered_ids]
    return [
        ChoiceField("partner", _PARTNER, able_ids[0], partners, explain=explain, conditional=True),
        ChoicesField("partners", _PARTNERS, default, partners, explain=explain, conditional=True),
        ChoicesField("sheltered", _SHELTERED, (), all_allies, conditional=True),
    ]


def _objection_to_position(turn: Turn, kind: PositionKind) -> Refusal | None:
    """Say why the fighter cannot get enough allies for this kind of position, if he cannot."""
    allies = _allies(turn)
    objections = [ally.objection for ally in allies if ally.objection]
    fewest = positions.FEWEST[kind]
    # The fighter himself is one of the members.
    partners_needed = fewest - 1
    if turn.is_up_to_date and len(allies) == partners_needed and _holds_with(turn, kind, allies):
        return _ALREADY_HELD
    if len(allies) - len(objections) >= partners_needed:
        return None
    if len(allies) >= partners_needed:
        return objections[0]
    too_few = Refusal(Text("This position takes at least {count} fighters.", count=fewest), "M23")
    return turn.objection_to_several_groups("M23") or too_few


def _holds_with(turn: Turn, kind: PositionKind, allies: list[_Ally]) -> bool:
    """Whether the fighter holds a position of this kind with just these allies."""
    member_ids = [turn.fighter.id, *(ally.fighter.id for ally in allies)]
    return Position(kind, in_roster_order(turn.fight, member_ids)) in turn.fight.state.positions


def _front_kind(turn: Turn) -> PositionKind:
    return "confined_front" if turn.fight.state.confined else "open_front"


def _objection_to_wall(turn: Turn) -> Refusal | None:
    """A wall needs no allies, and is open against any number of groups (M25)."""
    if not turn.fight.state.wall:
        return Refusal(Text("There is no wall here."), "M25")
    held = positions.position_of(turn.fight.state, turn.fighter.id)
    if held and held.kind == "wall":
        return Refusal(Text("Your back is to the wall already."), "M25")
    return None


def _call_into_position(
    draft: MeleeDraft,
    turn: Turn,
    kind: PositionKind,
    picked_ids: list[str],
    sheltered_ids: list[str],
) -> None:
    """Call the picked partners into a position. The fighter holds his blow for it."""
    fight = turn.fight
    # Partners are picked by default, so whoever is picked to shelter is meant to do just that.
    partner_ids = [ally_id for ally_id in picked_ids if ally_id not in sheltered_ids]
    member_ids = [turn.fighter.id, *partner_ids]
    position = Position(
        kind, in_roster_order(fight, member_ids), in_roster_order(fight, sheltered_ids)
    )
    positions.check_size(position)
    if position in fight.state.positions:
        raise _ALREADY_HELD
    mark_ready(draft, _find_or_open_call(draft, position), turn.fighter)
    turn.hold_blow(draft)


def _find_or_open_call(draft: MeleeDraft, position: Position) -> Call:
    state = draft.fight.state
    for call in state.calls:
        if call.position == position:
            return call
    # Nobody can be called to two places: the newer call stands.
    positions.cancel_calls(draft, position)
    call = Call(position)
    state.calls.append(call)
    return call


def mark_ready(draft: MeleeDraft, call: Call, fighter: Fighter) -> None:
    """Note that a member is ready to move into the position in this second."""
    call.ready.append(fighter.id)
    name = positions.NAMES[call.position.kind]()
    members = draft.fight.named(call.position.members)
    draft.log(READY(figure=fighter, position=name, members=members))


def decline(draft: MeleeDraft, fighter: Fighter) -> None:
    """Drop every call that the fighter is a member of and is not ready for."""
    for call in list(draft.fight.state.calls):
        if fighter.id in call.position.members and fighter.id not in call.ready:
            draft.fight.state.calls.remove(call)
            draft.log(DECLINES(figure=fighter))


def _call_back_to_back(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    _call_into_position(draft, turn, "back_to_back", [values.text("partner")], [])


def _call_wall(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    _call_into_position(draft, turn, "wall", [], [])


def _call_circle(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    _call_into_position(draft, turn, "circle", values.picks("partners"), values.picks("sheltered"))


def _call_front(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    kind = _front_kind(turn)
    _call_into_position(draft, turn, kind, values.picks("partners"), values.picks("sheltered"))


MANOEUVRES = ManoeuvreSet(
    (
        Manoeuvre(
            "back_to_back",
            positions.NAMES["back_to_back"](),
            Text("At most three reach each of you."),
            _call_back_to_back,
            lambda turn: _objection_to_position(turn, "back_to_back"),
            shows=("partner",),
            deed=Text("Stand back to back"),
        ),
        Manoeuvre(
            "wall",
            positions.NAMES["wall"](),
            Text("At most three reach you."),
            _call_wall,
            _objection_to_wall,
            deed=Text("Put your back to the wall"),
        ),
        Manoeuvre(
            "circle",
            Text("Form a circle"),
            Text("At most three reach each of you; from ten fighters, two."),
            _call_circle,
            lambda turn: _objection_to_position(turn, "circle"),
            shows=("partners", "sheltered"),
        ),
        Manoeuvre(
            "front",
            Text("Form a front"),
            Text("At most two reach each of you. In the open it can break."),
            _call_front,
            lambda turn: _objection_to_position(turn, _front_kind(turn)),
            shows=("partners", "sheltered"),
        ),
    ),
    _fields,
)
