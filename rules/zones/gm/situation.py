"""The GM's form for one figure's situation, which overrules whatever the rules made of it."""

from collections.abc import Callable, Mapping

from rules.api import (
    GM,
    PUBLIC,
    Choice,
    ChoiceField,
    Field,
    FlagField,
    NumberField,
    Prompt,
    Refusal,
    Saying,
    Text,
    Values,
    changes,
    choices_of,
)
from rules.zones.mechanics import ground, harm, morale
from rules.zones.mechanics.standing import takes_part
from rules.zones.moves import flight
from rules.zones.state import Draft, Fight, Figure

MAX_RESULT = 99

OVERRULED = Saying("zones.overruled", "The GM changes the situation of {figure}.")

# A formation result can hold a secret roll or effect, whoever has made it.
_RESULTS = ("own_result", "result")
_FROM_ITS_VALUES = ("actions_left", "rounds")
_NONE = "-"
_MARKS = Text("Further marks")
_TIES = Text("Ties to others")
_PRESENCES = {
    "fighting": Text("Fighting"),
    "fleeing": Text("Fleeing"),
    "gone": Text("Got away"),
    "surrendered": Text("Surrendered"),
}
_WITHDRAWALS = {"fleeing": flight.FLEES, "gone": flight.GONE, "surrendered": flight.SURRENDERS}
# The flags of `Stance` that the form shows: each with its label, and the section that it is in.
_FLAGS = {
    "invisible": (Text("Invisible"), None),
    "unaware": (Text("Unaware"), None),
    "helpless": (Text("Helpless"), None),
    "holds_delay": (Text("May pre-empt this round"), _MARKS),
    "delayed": (Text("May pre-empt next round"), _MARKS),
    "parrying": (Text("Parrying"), _MARKS),
    "staggered": (Text("Staggered this round"), _MARKS),
    "staggered_next": (Text("Staggered next round"), _MARKS),
    "stumbling": (Text("Off balance"), _MARKS),
    "sickened": (Text("Weakened by poison"), _MARKS),
}
_TIE_LABELS = {
    "flanks": Text("Is in the flank of"),
    "hems": Text("Hems in"),
    "holds": Text("Has a hold on"),
    "protects": Text("Protects"),
}


def prompt(fight: Fight, figure: Figure) -> Prompt:
    def resolve(draft: Draft, values: Values) -> None:
        # Only what the GM has changed is applied. A move ends cover and ties, and the values
        # that were left alone in the form must not bring them back.
        changed = {}
        for field in _fields(fight, figure):
            if values[field.name] != field.default:
                changed[field.name] = values[field.name]
        if not changed:
            return
        made = changes.asked_for(_fields(fight, figure), values)
        secret = _RESULTS if fight.knows(PUBLIC, figure) else (*_RESULTS, *_FROM_ITS_VALUES)
        changes.log(draft, OVERRULED(figure=figure), made, secret=secret)
        _apply(draft, figure, changed, values)

    return Prompt(
        "situation",
        GM,
        Text("Place or mark {figure}", figure=figure),
        resolve,
        lambda: _fields(fight, figure),
        figure=figure.id,
        submit=Text("Save"),
        place="figure",
    )


def _lazy_choices(labels: Mapping[str, Text]) -> Callable[[], list[Choice]]:
    return lambda: [Choice(value, label) for value, label in labels.items()]


def _fields(fight: Fight, figure: Figure) -> list[Field]:
    state = fight.state
    stance = state.stances[figure.id]
    fields: list[Field] = [
        ChoiceField("zone", Text("Zone"), stance.zone, lambda: ground.zone_choices(state)),
        ChoiceField("cover", Text("Cover"), stance.cover, _lazy_choices(ground.COVERS)),
    ]
    if _can_have_ties(fight, figure):
        fields.append(_guards_field(fight, figure))
    for name, (label, section) in _FLAGS.items():
        fields.append(FlagField(name, label, getattr(stance, name), section=section))
    if fight.phase == "running":
        fields += _fight_fields(fight, figure)
    return fields


def _guards_field(fight: Fight, figure: Figure) -> Field:
    state = fight.state
    exit_ids = ground.neighbours(state, state.stances[figure.id].zone)
    exits = [choice for choice in ground.zone_choices(state) if choice.value in exit_ids]
    choices = [Choice(_NONE, Text("No border")), *exits]
    faced_id = state.guards.get(figure.id, _NONE)
    return ChoiceField("guards", Text("Bars the border to"), faced_id, lambda: choices)


def _fight_fields(fight: Fight, figure: Figure) -> list[Field]:
    """Build the fields that mean something only while the fight runs."""
    state = fight.state
    stance = fight.state.stances[figure.id]
    actions = figure.sheet.actions
    left = max(0, actions - stance.spent)
    fields: list[Field] = [
        NumberField("actions_left", Text("Actions left"), left, 0, actions, section=_MARKS),
        ChoiceField(
            "presence",
            Text("The figure is"),
            stance.presence,
            _lazy_choices(_PRESENCES),
            section=_MARKS,
        ),
    ]
    if not figure.player:
        broken = bool(stance.breaks_in)
        fields.append(FlagField("broken", Text("Morale is broken"), broken, section=_MARKS))
    if stance.dies_in:
        rounds = max(1, stance.dies_in - fight.clock)
        label = Text("Rounds left to live")
        fields.append(NumberField("rounds", label, rounds, 1, harm.MAX_DYING_ROUNDS))
    for name, lone_id in _lone_ids_by_field(fight, figure).items():
        engagement = state.presses.get(lone_id)
        if engagement and figure.id in engagement.results:
            label = Text("Formation result round {figure}", figure=fight.figures[lone_id])
            result = engagement.results[figure.id]
            fields.append(NumberField(name, label, result, -MAX_RESULT, MAX_RESULT))
    if _can_have_ties(fight, figure):
        fields += [_tie_field(fight, figure, name) for name in _TIE_LABELS]
    return fields


def _lone_ids_by_field(fight: Fight, figure: Figure) -> dict[str, str]:
    """Map the two fields for formation results to the id of the lone figure that each is about.

    A figure can have one result against its own attackers, and one round the foe that it attacks.
    """
    return {"own_result": figure.id, "result": fight.state.engaged.get(figure.id, "")}


def _can_have_ties(fight: Fight, figure: Figure) -> bool:
    return takes_part(fight, figure) and not figure.hidden


def _could_tie(fight: Fight, figure: Figure, other: Figure, name: str) -> bool:
    """Whether to offer `other` for a tie. Protecting needs an ally, and all others a foe."""
    is_ally = other.side == figure.side
    if other is figure or is_ally != (name == "protects"):
        return False
    if not fight.stands_out(other) or not _can_have_ties(fight, other):
        return False
    # An ability can hem in from afar (Z5).
    return name == "hems" or ground.distance(fight.state, figure, other) == 0


def _tie_field(fight: Fight, figure: Figure, name: str) -> Field:
    """Build the field for one kind of tie. `name` is also its attribute of `State`."""
    tied_id = getattr(fight.state, name).get(figure.id, _NONE)
    others = []
    for other in fight.figures.values():
        # The present tie is the field's default, so it is listed in any case.
        if other.id == tied_id or _could_tie(fight, figure, other, name):
            others.append(other)
    choices = [Choice(_NONE, Text("Nobody")), *choices_of(others)]
    label = _TIE_LABELS[name]
    return ChoiceField(name, label, tied_id, lambda: choices, style="menu", section=_TIES)


def _apply(draft: Draft, figure: Figure, changed: Mapping[str, object], values: Values) -> None:
    """Write the values that the GM has changed into the fight."""
    fight = draft.fight
    _apply_ties(fight, figure, changed, values)
    if "zone" in changed:
        ground.move_to(draft, figure, values.text("zone"))
    # The figure may have been the last guard of a ring.
    ground.break_empty_rings(draft)
    if changed.get("presence") == "fighting":
        morale.stop_flight(fight, [figure])
    elif "presence" in changed:
        draft.log(_WITHDRAWALS[values.text("presence")](figure=figure))
        flight.withdraw(draft, figure, values["presence"])
    # Marks come last, because moving and withdrawing reset some of them.
    _apply_marks(fight, figure, changed, values)


def _apply_ties(
    fight: Fight, figure: Figure, changed: Mapping[str, object], values: Values
) -> None:
    tie_names = [name for name in ("guards", *_TIE_LABELS) if name in changed]
    # The form's choices of ties are those of the old zone.
    if "zone" in changed and any(changed[name] != _NONE for name in tie_names):
        raise Refusal(Text("Move the figure first, then tie it to its new place."), field="zone")
    for name, lone_id in _lone_ids_by_field(fight, figure).items():
        if name in changed:
            fight.state.presses[lone_id].results[figure.id] = values.number(name)
    for name in tie_names:
        ties = getattr(fight.state, name)
        ties.pop(figure.id, None)
        if changed[name] != _NONE:
            ties[figure.id] = changed[name]
    # The GM's hold binds at once, and the GM's flank ends cover like any other (Z14).
    if "holds" in changed:
        fight.state.stances[figure.id].seizing = False
    if changed.get("flanks", _NONE) != _NONE:
        fight.state.stances[values.text("flanks")].cover = "none"


def _apply_marks(
    fight: Fight, figure: Figure, changed: Mapping[str, object], values: Values
) -> None:
    stance = fight.state.stances[figure.id]
    for name in ("cover", *_FLAGS):
        if name in changed:
            setattr(stance, name, changed[name])
    if "actions_left" in changed:
        stance.spent = figure.sheet.actions - values.number("actions_left")
        stance.strikes_left = 0
    if "broken" in changed:
        stance.breaks_in = fight.clock if changed["broken"] else 0
    if "rounds" in changed:
        stance.dies_in = harm.last_round(fight, values.number("rounds"))
