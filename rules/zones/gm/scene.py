"""The GM's tools for the ground: layouts, zones, borders and rings of guards (Z3, Z4)."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec import structs

from rules.engine.fields import (
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    FlagField,
    NumberField,
    TextField,
    choices_of,
)
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.text import Refusal, Saying, Text
from rules.zones.gm.layouts import LAYOUTS, lay_out
from rules.zones.mechanics import ground
from rules.zones.mechanics.standing import can_fight
from rules.zones.state import Border, Cover, Draft, Fight, Figure, State, Zone

MAX_NAME = 40
MAX_CROSSING_ACTIONS = 9

LAID_OUT = Saying("zones.laid_out", "A new field: {zones}.", "Z3")
ZONE_ADDED = Saying("zones.zone_added", "The zone “{zone}” is added.", "Z3")
ZONE_CHANGED = Saying("zones.zone_changed", "The zone “{zone}” is changed.", "Z3")
ZONE_REMOVED = Saying("zones.zone_removed", "The zone “{zone}” is removed.", "Z3")
BORDER_SET = Saying("zones.border_set", "The border {zones} is set.", "Z4")
BORDER_REMOVED = Saying("zones.border_removed", "The border {zones} is removed.", "Z4")
RING_FORMS = Saying("zones.ring_forms", "A ring of guards forms: {figures}.", "Z4")

_KEEP = "keep"
_ZONE = Text("Zone")
_COVER = Text("Cover to be had")
_GUARDED = Text("While foes guard it")


def prompts(fight: Fight) -> Iterator[Prompt]:
    state = fight.state
    yield _layout()
    if len(state.zones) < ground.MAX_ZONES:
        yield _add_zone(state)
    yield _edit_zone(state)
    if len(_open_ground(state)) > 1:
        yield _set_border(state)
        yield _remove_zone(fight)
    if borders := _open_borders(state):
        yield _remove_border(state, borders)
    if len(state.zones) < ground.MAX_ZONES and any(_could_guard(fight)):
        yield _ring(fight)


def _open_ground(state: State) -> list[Zone]:
    return [zone for zone in state.zones if not zone.inside]


def _open_borders(state: State) -> list[Border]:
    rings = {zone.id for zone in state.zones if zone.inside}
    return [border for border in state.borders if rings.isdisjoint(border.ends)]


def _could_guard(fight: Fight) -> Iterator[Figure]:
    return (one for one in fight.figures.values() if not one.hidden and can_fight(fight, one))


def _zone_field(state: State, name: str, label: Text, position: int = -1) -> ChoiceField:
    default = _open_ground(state)[position].id
    return ChoiceField(name, label, default, lambda: ground.zone_choices(state, rings=False))


def _names(state: State, border: Border) -> str:
    return " – ".join(ground.zone_of(state, end).name for end in border.ends)


def _covers() -> list[Choice]:
    return [Choice(value, label) for value, label in ground.COVERS.items()]


def _add_borders(state: State, borders: Sequence[Border]) -> None:
    if len(state.borders) + len(borders) > ground.MAX_BORDERS:
        raise Refusal(Text("A field has at most {limit} borders.", limit=ground.MAX_BORDERS))
    state.borders += tuple(borders)


def _layout() -> Prompt:
    def fields() -> list[Field]:
        choices = [
            Choice(key, one.title, detail=Text("{zones}", zones=[area.name for area in one.areas]))
            for key, one in LAYOUTS.items()
        ]
        return [ChoiceField("layout", Text("Layout"), "open_field", lambda: choices)]

    def resolve(draft: Draft, values: Values) -> None:
        lay_out(draft, LAYOUTS[values.text("layout")])
        draft.log(LAID_OUT(zones=[zone.name for zone in draft.fight.state.zones]))

    note = Text("This replaces all zones. The party starts in the first, all others in the last.")
    return Prompt("layout", GM, Text("Choose a layout"), resolve, fields, notes=lambda: [note])


def _add_zone(state: State) -> Prompt:
    def fields() -> list[Field]:
        zones = ground.zone_choices(state, rings=False)
        return [
            TextField("name", Text("Name"), "", MAX_NAME),
            ChoicesField("neighbours", Text("Borders on"), [zones[-1].value], lambda: zones),
            ChoiceField("cover", _COVER, "none", _covers, rule="Z14"),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        unnamed = Text("Zone {number}", number=len(state.zones) + 1)
        name, cover = values.text("name") or draft.name(unnamed), cast(Cover, values.text("cover"))
        zone = Zone(draft.new_id(), name, cover)
        state.zones += (zone,)
        _add_borders(state, [Border((other, zone.id)) for other in values.picks("neighbours")])
        draft.log(ZONE_ADDED(zone=name))

    return Prompt("add_zone", GM, Text("Add a zone"), resolve, fields, submit=Text("Add"))


def _edit_zone(state: State) -> Prompt:
    def fields() -> list[Field]:
        covers = [Choice(_KEEP, Text("As it is")), *_covers()]
        return [
            ChoiceField("zone", _ZONE, state.zones[0].id, lambda: ground.zone_choices(state)),
            TextField("name", Text("New name"), "", MAX_NAME),
            ChoiceField("cover", _COVER, _KEEP, lambda: covers, rule="Z14"),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        old = ground.zone_of(state, values.text("zone"))
        cover = old.cover if values.text("cover") == _KEEP else values.text("cover")
        new = structs.replace(old, name=values.text("name") or old.name, cover=cover)
        state.zones = tuple(new if zone is old else zone for zone in state.zones)
        draft.log(ZONE_CHANGED(zone=new.name))

    return Prompt("edit_zone", GM, Text("Change a zone"), resolve, fields, submit=Text("Save"))


def _remove_zone(fight: Fight) -> Prompt:
    state = fight.state

    def resolve(draft: Draft, values: Values) -> None:
        doomed = values.text("zone")
        name = ground.zone_of(state, doomed).name
        gone = [zone.id for zone in state.zones if doomed in (zone.id, zone.inside)]
        others = [zone.id for zone in _open_ground(state) if zone.id != doomed]
        refuge = min(others, key=lambda zone: ground.steps(state, doomed, zone))
        stranded = [one for one in fight.figures.values() if state.stances[one.id].zone in gone]
        for zone in gone:
            ground.drop_zone(state, zone)
        for figure in stranded:
            ground.move_to(draft, figure, refuge)
        draft.log(ZONE_REMOVED(zone=name))

    return Prompt(
        "remove_zone",
        GM,
        Text("Remove a zone"),
        resolve,
        lambda: [_zone_field(state, "zone", _ZONE)],
        notes=lambda: [Text("Whoever is in it moves to the nearest zone.")],
    )


def _set_border(state: State) -> Prompt:
    def fields() -> list[Field]:
        actions, check = Text("Actions to cross"), Text("Crossing needs a check")
        return [
            _zone_field(state, "start", Text("Between this zone"), -2),
            _zone_field(state, "end", Text("and this zone")),
            TextField("obstacle", Text("Obstacle, if any"), "", MAX_NAME),
            NumberField("actions", actions, 1, 1, MAX_CROSSING_ACTIONS),
            FlagField("check", check),
            NumberField("guarded_actions", actions, 1, 1, MAX_CROSSING_ACTIONS, section=_GUARDED),
            FlagField("guarded_check", check, True, section=_GUARDED),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        ends = values.text("start"), values.text("end")
        if ends[0] == ends[1]:
            raise Refusal(Text("A border needs two different zones."), "Z3", "end")
        new = Border(ends, **{name: values[name] for name in Border.__struct_fields__[1:]})
        if old := ground.border_between(state, *ends):
            state.borders = tuple(new if border is old else border for border in state.borders)
        else:
            _add_borders(state, [new])
        draft.log(BORDER_SET(zones=_names(state, new)))

    title = Text("Join zones, or set an obstacle")
    return Prompt("set_border", GM, title, resolve, fields, submit=Text("Save"), rule="Z4")


def _remove_border(state: State, borders: Sequence[Border]) -> Prompt:
    by_value = {":".join(border.ends): border for border in borders}

    def choices() -> list[Choice]:
        return [Choice(value, _names(state, border)) for value, border in by_value.items()]

    def resolve(draft: Draft, values: Values) -> None:
        border = by_value[values.text("border")]
        ground.drop_border(state, border)
        draft.log(BORDER_REMOVED(zones=_names(state, border)))

    return Prompt(
        "remove_border",
        GM,
        Text("Separate two zones"),
        resolve,
        lambda: [ChoiceField("border", Text("Border"), next(iter(by_value)), choices)],
    )


def _ring(fight: Fight) -> Prompt:
    def fields() -> list[Field]:
        guards, everyone = choices_of(_could_guard(fight)), choices_of(fight.figures.values())
        actions = Text("Actions to cross")
        return [
            ChoicesField("guards", Text("The guards"), (), lambda: guards),
            ChoicesField("sheltered", Text("Inside the ring"), (), lambda: everyone),
            NumberField("actions", actions, 1, 1, MAX_CROSSING_ACTIONS, section=_GUARDED),
            FlagField("check", Text("Crossing needs a check"), True, section=_GUARDED),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        guards = fight.named(values.picks("guards"))
        if not guards:
            raise Refusal(Text("Pick at least one figure."), "Z4", "guards")
        sheltered = fight.named(values.picks("sheltered"))
        form_ring(draft, guards, sheltered, values.number("actions"), check=values.flag("check"))

    note = Text("The ring forms where the first guard stands.")
    title = Text("Form a ring of guards")
    return Prompt("form_ring", GM, title, resolve, fields, notes=lambda: [note], rule="Z4")


def form_ring(
    draft: Draft,
    guards: Sequence[Figure],
    sheltered: Sequence[Figure],
    actions: int = 1,
    *,
    check: bool = True,
) -> None:
    """The guards stand in the inner zone, and bar its one border."""
    state = draft.fight.state
    around = ground.zone_of(state, state.stances[guards[0].id].zone)
    outer = around.inside or around.id
    for figure in (*guards, *sheltered):
        ground.move_to(draft, figure, outer)
        ground.release_ties(draft, figure)
    ring = Zone(draft.new_id(), draft.name(Text("Ring of guards")), inside=outer)
    state.zones += (ring,)
    _add_borders(state, [Border((outer, ring.id), guarded_actions=actions, guarded_check=check)])
    for figure in (*guards, *sheltered):
        ground.move_to(draft, figure, ring.id)
    state.guards |= dict.fromkeys((guard.id for guard in guards), outer)
    draft.log(RING_FORMS(figures=guards))
