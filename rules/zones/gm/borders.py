"""The GM's tools for borders and their obstacles (Z3, Z4)."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    Field,
    FlagField,
    NumberField,
    Prompt,
    Refusal,
    Saying,
    Text,
    TextField,
    Values,
    changes,
)
from rules.zones.gm import warnings
from rules.zones.mechanics import ground
from rules.zones.state import MAX_NAME, Border, Draft, Fight, State

MAX_CROSSING_ACTIONS = 9

BORDER_SET = Saying("zones.border_set", "The border {zones} is set.", "Z4")
BORDER_REMOVED = Saying("zones.border_removed", "The border {zones} is removed.", "Z4")

_ENDS = Saying("zones.border_ends", "{start} – {end}")
WHILE_GUARDED = Text("While foes guard it")


def prompts(fight: Fight) -> Iterator[Prompt]:
    state = fight.state
    borders = _outer_borders(state)
    if len(ground.outer_zones(state)) > 1:
        yield _set_border(state, borders)
    for border in borders:
        yield _edit_border(state, border)
    if borders:
        yield _remove_border(state, borders)


def add_borders(state: State, borders: Sequence[Border]) -> None:
    """Add the borders, or raise a `Refusal` if the field would have too many."""
    if len(state.borders) + len(borders) > ground.MAX_BORDERS:
        raise Refusal(Text("A field has at most {limit} borders.", limit=ground.MAX_BORDERS))
    state.borders += tuple(borders)


def _outer_borders(state: State) -> list[Border]:
    """Return all borders but those of rings, which come and go with their guards."""
    ring_ids = {zone.id for zone in state.zones if zone.inside}
    return [border for border in state.borders if ring_ids.isdisjoint(border.ends)]


def _name(state: State, border: Border) -> Text:
    start, end = [ground.zone_of(state, end).label for end in border.ends]
    return _ENDS(start=start, end=end)


def _value(border: Border) -> str:
    return ":".join(border.ends)


def _obstacle_fields(border: Border) -> list[Field]:
    """Build a field for each value of the border, named like its attribute."""
    actions = Text("Actions to cross")
    check = Text("Crossing needs a check")
    most = MAX_CROSSING_ACTIONS
    return [
        TextField(
            "obstacle",
            Text("Obstacle, if any"),
            border.obstacle,
            MAX_NAME,
            app_names=border.app_names,
        ),
        NumberField("actions", actions, border.actions, 1, most),
        FlagField("check", check, border.check),
        NumberField(
            "guarded_actions", actions, border.guarded_actions, 1, most, section=WHILE_GUARDED
        ),
        FlagField("guarded_check", check, border.guarded_check, section=WHILE_GUARDED),
    ]


def _save(draft: Draft, ends: tuple[str, str], shown: Border, values: Values) -> None:
    """Make or change the border between two zones. What the answer leaves out stays as it is.

    The form opened with the values of `shown`, which may be another border.
    """
    state = draft.fight.state
    old = ground.border_between(state, *ends)
    new = old or Border(ends)
    for field in _obstacle_fields(new):
        if values.typed(field.name):
            new = structs.replace(new, **{field.name: values[field.name]})
    if values.typed("obstacle"):
        new = structs.replace(new, app_names=values.unedited(shown.app_names))
    if new == old:
        return
    if old:
        state.borders = tuple(new if border is old else border for border in state.borders)
    else:
        add_borders(state, [new])
    state.last_border = new.ends
    made = changes.between(_obstacle_fields(old or Border(ends)), _obstacle_fields(new))
    changes.log(draft, BORDER_SET(zones=_name(state, new)), made)


def _border_to_show(state: State, borders: Sequence[Border]) -> Border:
    """Return the border that was last set, or else the newest, or else one that could be made."""
    for border in borders:
        if border.ends == state.last_border:
            return border
    if borders:
        return borders[-1]
    zones = ground.outer_zones(state)
    return Border((zones[-2].id, zones[-1].id))


def _set_border(state: State, borders: Sequence[Border]) -> Prompt:
    def zones() -> list[Choice]:
        return ground.zone_choices(state, rings=False)

    def fields() -> list[Field]:
        shown = _border_to_show(state, borders)
        return [
            ChoiceField("start", Text("Between this zone"), shown.ends[0], zones),
            ChoiceField("end", Text("and this zone"), shown.ends[1], zones),
            *_obstacle_fields(shown),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        ends = values.text("start"), values.text("end")
        if ends[0] == ends[1]:
            raise Refusal(Text("A border needs two different zones."), "Z3", "end")
        _save(draft, ends, _border_to_show(state, borders), values)

    return Prompt(
        "set_border",
        GM,
        Text("Join zones, or set an obstacle"),
        resolve,
        fields,
        notes=lambda: [Text("The border that you pick gets all of the values below.")],
        submit=Text("Save"),
        rule="Z4",
    )


def _edit_border(state: State, border: Border) -> Prompt:
    def fields() -> list[Field]:
        warning = warnings.before_removing_border(state, border)
        return [
            *_obstacle_fields(border),
            FlagField("remove", Text("Remove this border"), help=warning),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        if values.flag("remove"):
            _remove(draft, border)
        else:
            _save(draft, border.ends, border, values)

    return Prompt(
        "edit_border",
        GM,
        Text("Change the obstacle: {zones}", zones=_name(state, border)),
        resolve,
        fields,
        about=_value(border),
        place="board",
        submit=Text("Save"),
        rule="Z4",
    )


def _remove_border(state: State, borders: Sequence[Border]) -> Prompt:
    by_value = {_value(border): border for border in borders}

    def choices() -> list[Choice]:
        listed = []
        for value, border in by_value.items():
            warning = warnings.before_removing_border(state, border)
            listed.append(Choice(value, _name(state, border), detail=warning))
        return listed

    def resolve(draft: Draft, values: Values) -> None:
        _remove(draft, by_value[values.text("border")])

    return Prompt(
        "remove_border",
        GM,
        Text("Separate two zones"),
        resolve,
        lambda: [ChoiceField("border", Text("Border"), _value(borders[0]), choices)],
    )


def _remove(draft: Draft, border: Border) -> None:
    state = draft.fight.state
    warned = warnings.of_field(state)
    ground.drop_border(state, border)
    draft.log(BORDER_REMOVED(zones=_name(state, border)))
    warnings.log_new(draft, warned)
