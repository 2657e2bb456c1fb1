"""Calling allies into a position: the moves of a turn that do so (M21, M23, M25)."""

from rules.engine.fields import Choice, ChoiceField, ChoicesField, Field, choices_of
from rules.engine.values import Values
from rules.melee.mechanics import positions
from rules.melee.mechanics.fighters import engagement_of, in_roster_order, sheltered
from rules.melee.moves.base import Manoeuvre, ManoeuvreSet, Turn
from rules.melee.state import Call, Engagement, Fighter, MeleeDraft, Position, PositionKind
from rules.text import Refusal, Saying, Text

READY = Saying("melee.call.ready", "{figure} is ready to move. {position}: {members}.", "M21")
DECLINES = Saying("melee.call.declined", "{figure} does not join the position.", "M23")

_PARTNER = Text("Back to back with")
_PARTNERS = Text("Together with")
_SHELTERED = Text("Who shelters")
_NOT_ALONE = Refusal(Text("Only allies who fight alone, or not at all, can join."), "M23")
_SEVERAL_GROUPS = Refusal(Text("Everyone in it must face a single group."), "M23")


def _faces_several(theirs: Engagement | None) -> bool:
    """One who is defending will form new groups when he gains the initiative: he can be awaited."""
    return theirs is not None and theirs.initiative == "lone" and len(theirs.groups) > 1


def _allies(turn: Turn) -> list[tuple[Fighter, Refusal | None]]:
    """The allies within reach, each with what keeps him out of a position."""
    if turn.engagement.apart or len(turn.engagement.groups) > 1:
        return []
    allies: list[tuple[Fighter, Refusal | None]] = []
    for one, theirs in turn.others:
        if one.side != turn.fighter.side or (theirs and theirs.apart):
            continue
        if theirs and not theirs.stands_alone(one.id):
            allies.append((one, _NOT_ALONE))
        elif theirs and turn.is_settled(theirs) and _faces_several(theirs):
            allies.append((one, _SEVERAL_GROUPS))
        else:
            allies.append((one, None))
    return allies


def _fields(turn: Turn) -> list[Field]:
    allies = _allies(turn)
    able = [one.id for one, objection in allies if not objection]
    if not able:
        return []

    def partners() -> list[Choice]:
        return [Choice(one.id, one, figure=one.id, closed=why) for one, why in allies]

    def explain(_: str) -> Refusal:
        return _NOT_ALONE

    inside = sheltered(turn.fight.state)
    outside = [one for one in able if one not in inside]
    return [
        ChoiceField("partner", _PARTNER, able[0], partners, explain=explain, conditional=True),
        ChoicesField("partners", _PARTNERS, outside, partners, explain=explain, conditional=True),
        ChoicesField(
            "sheltered",
            _SHELTERED,
            (),
            lambda: choices_of(one for one, _ in allies),
            conditional=True,
        ),
    ]


def _unless_enough(turn: Turn, kind: PositionKind) -> Refusal | None:
    objections = [objection for _, objection in _allies(turn)]
    fewest = positions.FEWEST[kind]
    if objections.count(None) + 1 >= fewest:
        return None
    if len(objections) + 1 >= fewest:
        return next(objection for objection in objections if objection)
    too_few = Refusal(Text("This position takes at least {count} fighters.", count=fewest), "M23")
    return turn.objection_to_several_groups("M23") or too_few


def _unless_wall(turn: Turn) -> Refusal | None:
    if not turn.fight.state.wall:
        return Refusal(Text("There is no wall here."), "M25")
    held = positions.position_of(turn.fight.state, turn.fighter.id)
    if held and held.kind == "wall":
        return Refusal(Text("Your back is to the wall already."), "M25")
    return None


def _call(
    draft: MeleeDraft, turn: Turn, kind: PositionKind, partners: list[str], inside: list[str]
) -> None:
    fight, state = turn.fight, turn.fight.state
    # Partners are picked by default, so whoever is picked to shelter is meant to do just that.
    members = [turn.fighter.id, *(one for one in partners if one not in inside)]
    position = Position(kind, in_roster_order(fight, members), in_roster_order(fight, inside))
    positions.check_size(position)
    turn.require_standing(fight.named(members + inside), "M23")
    if any(_faces_several(engagement_of(state, one)) for one in members[1:]):
        raise _SEVERAL_GROUPS
    if position in state.positions:
        raise Refusal(Text("You hold this position already."), "M23")
    call = next((one for one in state.calls if one.position == position), None)
    if call is None:
        # Nobody can be called to two places: the newer call stands.
        state.calls = [one for one in state.calls if not set(one.position.members) & set(members)]
        state.calls.append(call := Call(position))
    mark_ready(draft, call, turn.fighter)
    turn.hold_blow(draft)


def mark_ready(draft: MeleeDraft, call: Call, fighter: Fighter) -> None:
    call.ready.append(fighter.id)
    name, members = positions.NAMES[call.position.kind](), call.position.members
    draft.log(READY(figure=fighter, position=name, members=draft.fight.named(members)))


def decline(draft: MeleeDraft, fighter: Fighter) -> None:
    """One who is called and does something else has said no."""
    for call in list(draft.fight.state.calls):
        if fighter.id in call.position.members and fighter.id not in call.ready:
            draft.fight.state.calls.remove(call)
            draft.log(DECLINES(figure=fighter))


def _back_to_back(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    _call(draft, turn, "back_to_back", [values.text("partner")], [])


def _wall(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    _call(draft, turn, "wall", [], [])


def _circle(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    _call(draft, turn, "circle", values.picks("partners"), values.picks("sheltered"))


def _front(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    kind: PositionKind = "confined_front" if turn.fight.state.confined else "open_front"
    _call(draft, turn, kind, values.picks("partners"), values.picks("sheltered"))


MANOEUVRES = ManoeuvreSet(
    (
        Manoeuvre(
            "back_to_back",
            positions.NAMES["back_to_back"](),
            Text("At most three reach each of you, and your backs are covered."),
            _back_to_back,
            lambda turn: _unless_enough(turn, "back_to_back"),
            ("partner",),
        ),
        Manoeuvre(
            "wall",
            positions.NAMES["wall"](),
            Text("At most three reach you, and your back is covered."),
            _wall,
            _unless_wall,
        ),
        Manoeuvre(
            "circle",
            Text("Form a circle"),
            Text("At most three reach each of you; from ten fighters, two."),
            _circle,
            lambda turn: _unless_enough(turn, "circle"),
            ("partners", "sheltered"),
        ),
        Manoeuvre(
            "front",
            Text("Form a front"),
            Text("At most two reach each of you. In the open it can break."),
            _front,
            lambda turn: _unless_enough(turn, "open_front"),
            ("partners", "sheltered"),
        ),
    ),
    _fields,
)
