"""The GM's tools for the ground: layouts and zones (Z3)."""

from collections.abc import Iterator
from typing import cast

from msgspec import structs

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    FlagField,
    Prompt,
    Saying,
    Text,
    TextField,
    Values,
    changes,
)
from rules.zones.gm import warnings
from rules.zones.gm.borders import add_borders
from rules.zones.gm.layouts import LAYOUTS, lay_out
from rules.zones.mechanics import ground
from rules.zones.state import MAX_NAME, Border, Cover, Draft, Fight, State, Zone

LAID_OUT = Saying("zones.laid_out", "A new field: {zones}.", "Z3")
ZONE_ADDED = Saying("zones.zone_added", "The zone “{zone}” is added.", "Z3")
ZONE_CHANGED = Saying("zones.zone_changed", "The zone “{zone}” is changed.", "Z3")
ZONE_REMOVED = Saying("zones.zone_removed", "The zone “{zone}” is removed.", "Z3")

_KEEP = "keep"
_ZONE = Text("Zone")
_MOVE_ON = Text("Whoever is in it moves to the nearest zone.")
_COVER = Text("Cover to be had")


def prompts(fight: Fight) -> Iterator[Prompt]:
    state = fight.state
    yield _layout(state)
    if len(state.zones) < ground.MAX_ZONES:
        yield _add_zone(state)
    yield _edit_zone(state)
    outer = ground.outer_zones(state)
    # The last zone cannot be removed.
    removable = len(outer) > 1
    if removable:
        yield _remove_zone(fight)
    for zone in outer:
        yield _change_zone(state, zone, removable=removable)


def _cover_choices() -> list[Choice]:
    return [Choice(value, label) for value, label in ground.COVERS.items()]


def _layout(state: State) -> Prompt:
    def fields() -> list[Field]:
        present = Text("{zones}", zones=[zone.label for zone in ground.outer_zones(state)])
        choices = [Choice(_KEEP, Text("The field as it is"), detail=present)]
        for key, layout in LAYOUTS.items():
            names = [zone.name for zone in layout.zones]
            choices.append(Choice(key, layout.title, detail=Text("{zones}", zones=names)))
        return [ChoiceField("layout", Text("Layout"), _KEEP, lambda: choices)]

    def resolve(draft: Draft, values: Values) -> None:
        if values.text("layout") == _KEEP:
            return
        lay_out(draft, LAYOUTS[values.text("layout")])
        draft.log(LAID_OUT(zones=[zone.label for zone in draft.fight.state.zones]))

    note = Text("This replaces all zones. The party starts in the first, all others in the last.")
    return Prompt(
        "layout", GM, Text("Choose a layout"), resolve, fields, notes=lambda: [note], place="scene"
    )


def _add_zone(state: State) -> Prompt:
    def fields() -> list[Field]:
        zones = ground.zone_choices(state, rings=False)
        return [
            TextField("name", Text("Name"), "", MAX_NAME),
            ChoicesField("neighbours", Text("Borders on"), [zones[-1].value], lambda: zones),
            ChoiceField("cover", _COVER, "none", _cover_choices, rule="Z14"),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        warned = warnings.of_field(state)
        name = values.text("name") or _free_name(draft)
        cover = cast(Cover, values.text("cover"))
        zone = Zone(draft.new_id(), name, cover)
        state.zones += (zone,)
        borders = [Border((other_id, zone.id)) for other_id in values.picks("neighbours")]
        add_borders(state, borders)
        draft.log(ZONE_ADDED(zone=name))
        warnings.log_new(draft, warned)

    return Prompt(
        "add_zone", GM, Text("Add a zone"), resolve, fields, submit=Text("Add"), place="scene"
    )


def _free_name(draft: Draft) -> str:
    """Number a zone that the GM has not named."""
    taken = [zone.name for zone in draft.fight.state.zones]
    number = len(taken)
    while True:
        number += 1
        name = draft.name(Text("Zone {number}", number=number))
        if name not in taken:
            return name


def _zone_fields(zone: Zone) -> list[Field]:
    return [
        TextField("name", Text("Name"), zone.name, MAX_NAME, blank=False, app_names=zone.app_names),
        ChoiceField("cover", _COVER, zone.cover, _cover_choices, rule="Z14"),
    ]


def _replace(draft: Draft, old: Zone, new: Zone) -> None:
    if new == old:
        return
    state = draft.fight.state
    warned = warnings.of_field(state)
    ground.lower_cover(state, old, new.cover)
    state.zones = tuple(new if zone is old else zone for zone in state.zones)
    made = changes.between(_zone_fields(old), _zone_fields(new))
    changes.log(draft, ZONE_CHANGED(zone=new.label), made)
    warnings.log_new(draft, warned)


def _change_zone(state: State, zone: Zone, *, removable: bool) -> Prompt:
    def fields() -> list[Field]:
        if not removable:
            return _zone_fields(zone)
        hint = _MOVE_ON
        if warning := warnings.before_removing_zone(state, zone.id):
            hint = Text("{hint} Removing it {warning}.", hint=hint, warning=warning)
        return [*_zone_fields(zone), FlagField("remove", Text("Remove this zone"), help=hint)]

    def resolve(draft: Draft, values: Values) -> None:
        if removable and values.flag("remove"):
            _remove(draft, zone)
            return
        name, cover = values.text("name"), values.text("cover")
        app_names = values.unedited(zone.app_names)
        _replace(draft, zone, structs.replace(zone, name=name, cover=cover, app_names=app_names))

    title = Text("Change the zone “{zone}”", zone=zone.label)
    return Prompt(
        "change_zone",
        GM,
        title,
        resolve,
        fields,
        about=zone.id,
        submit=Text("Save"),
        rule="Z3",
        place="board",
    )


def _edit_zone(state: State) -> Prompt:
    def zones() -> list[Choice]:
        return [
            Choice(zone.id, zone.label, detail=ground.COVERS[zone.cover], area=zone.id)
            for zone in state.zones
        ]

    def fields() -> list[Field]:
        covers = [Choice(_KEEP, Text("As it is")), *_cover_choices()]
        return [
            ChoiceField("zone", _ZONE, state.zones[0].id, zones),
            TextField("name", Text("New name"), "", MAX_NAME),
            ChoiceField("cover", _COVER, _KEEP, lambda: covers, rule="Z14"),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        old = ground.zone_of(state, values.text("zone"))
        cover = old.cover if values.text("cover") == _KEEP else values.text("cover")
        new = structs.replace(old, cover=cover)
        if values.text("name") not in ("", draft.name(old.label)):
            new = structs.replace(new, name=values.text("name"), app_names=())
        _replace(draft, old, new)

    return Prompt(
        "edit_zone", GM, Text("Change a zone"), resolve, fields, submit=Text("Save"), place="board"
    )


def _remove_zone(fight: Fight) -> Prompt:
    state = fight.state

    def zones() -> list[Choice]:
        choices = ground.zone_choices(state, rings=False)
        for choice in choices:
            choice.detail = warnings.before_removing_zone(state, choice.value)
        return choices

    def resolve(draft: Draft, values: Values) -> None:
        _remove(draft, ground.zone_of(state, values.text("zone")))

    return Prompt(
        "remove_zone",
        GM,
        Text("Remove a zone"),
        resolve,
        lambda: [ChoiceField("zone", _ZONE, ground.outer_zones(state)[-1].id, zones)],
        notes=lambda: [_MOVE_ON],
        place="board",
    )


def _remove(draft: Draft, removed: Zone) -> None:
    state = draft.fight.state
    warned = warnings.of_field(state)
    # The nearest zone has to be found while the borders are still there.
    others = [zone for zone in ground.outer_zones(state) if zone.id != removed.id]
    nearest = min(others, key=lambda zone: ground.steps(state, removed.id, zone.id))
    # The rings inside the zone go with it.
    gone_ids = [zone.id for zone in state.zones if removed.id in (zone.id, zone.inside)]
    everyone = draft.fight.figures.values()
    stranded = [figure for figure in everyone if state.stances[figure.id].zone in gone_ids]
    for zone_id in gone_ids:
        ground.drop_zone(state, zone_id)
    for figure in stranded:
        ground.move_to(draft, figure, nearest.id)
    draft.log(ZONE_REMOVED(zone=removed.label))
    warnings.log_new(draft, warned)
