"""The GM's form for one figure's situation, which overrules whatever the rules made of it."""

from collections.abc import Callable, Mapping, Sequence

from rules.engine.fields import Choice, ChoiceField, Field, FlagField, NumberField, choices_of
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.text import Refusal, Saying, Text
from rules.zones.mechanics import ground, harm, morale
from rules.zones.mechanics.standing import takes_part
from rules.zones.moves import flight
from rules.zones.state import Draft, Fight, Figure

MAX_RESULT = 99

OVERRULED = Saying("zones.overruled", "The GM changes the situation of {figure}.")

_NONE = "-"
_MARKS = Text("Further marks")
_TIES = Text("Ties to others")
_PRESENCES = {
    "fighting": Text("Fighting"),
    "fleeing": Text("Fleeing"),
    "gone": Text("Got away"),
    "surrendered": Text("Surrendered"),
}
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
        changed = {
            field.name: values[field.name]
            for field in _fields(fight, figure)
            if values[field.name] != field.default
        }
        draft.log(OVERRULED(figure=figure))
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


def _listing(labels: Mapping[str, Text]) -> Callable[[], list[Choice]]:
    return lambda: [Choice(value, label) for value, label in labels.items()]


def _fields(fight: Fight, figure: Figure) -> list[Field]:
    state, stance = fight.state, fight.state.stances[figure.id]
    fields: list[Field] = [
        ChoiceField("zone", Text("Zone"), stance.zone, lambda: ground.zone_choices(state)),
        ChoiceField("cover", Text("Cover"), stance.cover, _listing(ground.COVERS)),
    ]
    if _is_there(fight, figure):
        exits = ground.neighbours(state, stance.zone)
        zones = [one for one in ground.zone_choices(state) if one.value in exits]
        faced = state.guards.get(figure.id, _NONE)
        choices = [Choice(_NONE, Text("No border")), *zones]
        fields.append(ChoiceField("guards", Text("Bars the border to"), faced, lambda: choices))
    fields += [
        FlagField(name, label, getattr(stance, name), section=section)
        for name, (label, section) in _FLAGS.items()
    ]
    return fields + _fight_fields(fight, figure) if fight.phase == "running" else fields


def _fight_fields(fight: Fight, figure: Figure) -> list[Field]:
    state, stance, actions = fight.state, fight.state.stances[figure.id], figure.sheet.actions
    left = max(0, actions - stance.spent)
    fields: list[Field] = [
        NumberField("actions_left", Text("Actions left"), left, 0, actions, section=_MARKS),
        ChoiceField(
            "presence", Text("The figure is"), stance.presence, _listing(_PRESENCES), section=_MARKS
        ),
    ]
    if not figure.player:
        broken = bool(stance.breaks_in)
        fields.append(FlagField("broken", Text("Morale is broken"), broken, section=_MARKS))
    if stance.dies_in:
        rounds, label = max(1, stance.dies_in - fight.clock), Text("Rounds left to live")
        fields.append(NumberField("rounds", label, rounds, 1, harm.MAX_DYING_ROUNDS))
    for name, lone in (("own_result", figure.id), ("result", state.engaged.get(figure.id, ""))):
        if lone in state.presses and figure.id in (results := state.presses[lone].results):
            label = Text("Formation result round {figure}", figure=fight.figures[lone])
            fields.append(NumberField(name, label, results[figure.id], -MAX_RESULT, MAX_RESULT))
    if _is_there(fight, figure):
        for name, label in _TIE_LABELS.items():
            tied = getattr(state, name).get(figure.id, _NONE)
            others = [
                one
                for one in fight.figures.values()
                if one.id == tied or _could_tie(fight, figure, one, allied=name == "protects")
            ]
            fields.append(_tie_field(name, label, tied, others))
    return fields


def _is_there(fight: Fight, figure: Figure) -> bool:
    return takes_part(fight, figure) and not figure.hidden


def _could_tie(fight: Fight, figure: Figure, other: Figure, *, allied: bool) -> bool:
    fits = other is not figure and (other.side == figure.side) == allied
    return (
        fits
        and fight.stands_out(other)
        and _is_there(fight, other)
        and not ground.distance(fight.state, figure, other)
    )


def _tie_field(name: str, label: Text, default: str, others: Sequence[Figure]) -> Field:
    choices = [Choice(_NONE, Text("Nobody")), *choices_of(others)]
    return ChoiceField(name, label, default, lambda: choices, style="menu", section=_TIES)


def _apply(draft: Draft, figure: Figure, changed: Mapping[str, object], values: Values) -> None:
    fight, state = draft.fight, draft.fight.state
    stance = state.stances[figure.id]
    ties = [name for name in ("guards", *_TIE_LABELS) if name in changed]
    if "zone" in changed and any(changed[name] != _NONE for name in ties):
        raise Refusal(Text("Move the figure first, then tie it to its new place."), field="zone")
    for name, lone in (("own_result", figure.id), ("result", state.engaged.get(figure.id, ""))):
        if name in changed:
            state.presses[lone].results[figure.id] = values.number(name)
    for name in ties:
        getattr(state, name).pop(figure.id, None)
        if changed[name] != _NONE:
            getattr(state, name)[figure.id] = changed[name]
    if "zone" in changed:
        ground.move_to(draft, figure, values.text("zone"))
    ground.break_empty_rings(draft)
    if changed.get("presence") == "fighting":
        morale.stop_flight(fight, [figure])
    elif "presence" in changed:
        flight.withdraw(draft, figure, values["presence"])
    for name in changed.keys() & {"cover", *_FLAGS}:
        setattr(stance, name, changed[name])
    if "actions_left" in changed:
        stance.spent, stance.strikes_left = figure.sheet.actions - values.number("actions_left"), 0
    if "broken" in changed:
        stance.breaks_in = fight.clock if changed["broken"] else 0
    if "rounds" in changed:
        stance.dies_in = harm.last_round(fight, values.number("rounds"))
