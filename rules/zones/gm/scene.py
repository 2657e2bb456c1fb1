"""The GM's tools for the ground: layouts, zones and borders (Z3, Z4)."""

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
)
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.text import Refusal, Saying, Text
from rules.zones.gm.layouts import LAYOUTS, lay_out
from rules.zones.mechanics import ground
from rules.zones.state import Border, Cover, Draft, Fight, State, Zone

MAX_NAME = 40
MAX_CROSSING_ACTIONS = 9

LAID_OUT = Saying("zones.laid_out", "A new field: {zones}.", "Z3")
ZONE_ADDED = Saying("zones.zone_added", "The zone “{zone}” is added.", "Z3")
ZONE_CHANGED = Saying("zones.zone_changed", "The zone “{zone}” is changed.", "Z3")
ZONE_REMOVED = Saying("zones.zone_removed", "The zone “{zone}” is removed.", "Z3")
BORDER_SET = Saying("zones.border_set", "The border {zones} is set.", "Z4")
BORDER_REMOVED = Saying("zones.border_removed", "The border {zones} is removed.", "Z4")

_KEEP = "keep"
_ZONE = Text("Zone")
_COVER = Text("Cover to be had")
WHILE_GUARDED = Text("While foes guard it")


def prompts(fight: Fight) -> Iterator[Prompt]:
    state = fight.state
    yield _layout()
    if len(state.zones) < ground.MAX_ZONES:
        yield _add_zone(state)
    yield _edit_zone(state)
    # A border needs two zones, and the last zone cannot be removed.
    if len(ground.outer_zones(state)) > 1:
        yield _set_border(state)
        yield _remove_zone(fight)
    borders = _outer_borders(state)
    if borders:
        yield _remove_border(state, borders)


def _outer_borders(state: State) -> list[Border]:
    """Return all borders but those of rings, which come and go with their guards."""
    ring_ids = {zone.id for zone in state.zones if zone.inside}
    return [border for border in state.borders if ring_ids.isdisjoint(border.ends)]


def _zone_field(state: State, name: str, label: Text, position: int = -1) -> ChoiceField:
    """Build a choice of the outer zones, with the one at `position` as its default."""
    default = ground.outer_zones(state)[position].id
    return ChoiceField(name, label, default, lambda: ground.zone_choices(state, rings=False))


def _border_name(state: State, border: Border) -> str:
    return " – ".join(ground.zone_of(state, end).name for end in border.ends)


def _border_value(border: Border) -> str:
    return ":".join(border.ends)


def _cover_choices() -> list[Choice]:
    return [Choice(value, label) for value, label in ground.COVERS.items()]


def add_borders(state: State, borders: Sequence[Border]) -> None:
    """Add the borders, or raise a `Refusal` if the field would have too many."""
    if len(state.borders) + len(borders) > ground.MAX_BORDERS:
        raise Refusal(Text("A field has at most {limit} borders.", limit=ground.MAX_BORDERS))
    state.borders += tuple(borders)


def _layout() -> Prompt:
    def fields() -> list[Field]:
        choices = []
        for key, layout in LAYOUTS.items():
            names = [zone.name for zone in layout.zones]
            choices.append(Choice(key, layout.title, detail=Text("{zones}", zones=names)))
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
            ChoiceField("cover", _COVER, "none", _cover_choices, rule="Z14"),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        unnamed = Text("Zone {number}", number=len(state.zones) + 1)
        name = values.text("name") or draft.name(unnamed)
        cover = cast(Cover, values.text("cover"))
        zone = Zone(draft.new_id(), name, cover)
        state.zones += (zone,)
        borders = [Border((other_id, zone.id)) for other_id in values.picks("neighbours")]
        add_borders(state, borders)
        draft.log(ZONE_ADDED(zone=name))

    return Prompt("add_zone", GM, Text("Add a zone"), resolve, fields, submit=Text("Add"))


def _edit_zone(state: State) -> Prompt:
    def fields() -> list[Field]:
        covers = [Choice(_KEEP, Text("As it is")), *_cover_choices()]
        return [
            ChoiceField("zone", _ZONE, state.zones[0].id, lambda: ground.zone_choices(state)),
            TextField("name", Text("New name"), "", MAX_NAME),
            ChoiceField("cover", _COVER, _KEEP, lambda: covers, rule="Z14"),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        old = ground.zone_of(state, values.text("zone"))
        cover = old.cover if values.text("cover") == _KEEP else values.text("cover")
        new = structs.replace(old, name=values.text("name") or old.name, cover=cover)
        ground.lower_cover(state, old, new.cover)
        state.zones = tuple(new if zone is old else zone for zone in state.zones)
        draft.log(ZONE_CHANGED(zone=new.name))

    return Prompt("edit_zone", GM, Text("Change a zone"), resolve, fields, submit=Text("Save"))


def _remove_zone(fight: Fight) -> Prompt:
    state = fight.state

    def resolve(draft: Draft, values: Values) -> None:
        removed = ground.zone_of(state, values.text("zone"))
        # The nearest zone has to be found while the borders are still there.
        others = [zone for zone in ground.outer_zones(state) if zone.id != removed.id]
        nearest = min(others, key=lambda zone: ground.steps(state, removed.id, zone.id))
        # The rings inside the zone go with it.
        gone_ids = [zone.id for zone in state.zones if removed.id in (zone.id, zone.inside)]
        everyone = fight.figures.values()
        stranded = [figure for figure in everyone if state.stances[figure.id].zone in gone_ids]
        for zone_id in gone_ids:
            ground.drop_zone(state, zone_id)
        for figure in stranded:
            ground.move_to(draft, figure, nearest.id)
        draft.log(ZONE_REMOVED(zone=removed.name))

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
        actions = Text("Actions to cross")
        check = Text("Crossing needs a check")
        return [
            _zone_field(state, "start", Text("Between this zone"), -2),
            _zone_field(state, "end", Text("and this zone")),
            TextField("obstacle", Text("Obstacle, if any"), "", MAX_NAME),
            NumberField("actions", actions, 1, 1, MAX_CROSSING_ACTIONS),
            FlagField("check", check),
            NumberField(
                "guarded_actions", actions, 1, 1, MAX_CROSSING_ACTIONS, section=WHILE_GUARDED
            ),
            FlagField("guarded_check", check, True, section=WHILE_GUARDED),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        ends = values.text("start"), values.text("end")
        if ends[0] == ends[1]:
            raise Refusal(Text("A border needs two different zones."), "Z3", "end")
        new = Border(
            ends,
            obstacle=values.text("obstacle"),
            actions=values.number("actions"),
            check=values.flag("check"),
            guarded_actions=values.number("guarded_actions"),
            guarded_check=values.flag("guarded_check"),
        )
        old = ground.border_between(state, *ends)
        if old:
            state.borders = tuple(new if border is old else border for border in state.borders)
        else:
            add_borders(state, [new])
        draft.log(BORDER_SET(zones=_border_name(state, new)))

    title = Text("Join zones, or set an obstacle")
    return Prompt("set_border", GM, title, resolve, fields, submit=Text("Save"), rule="Z4")


def _remove_border(state: State, borders: Sequence[Border]) -> Prompt:
    by_value = {_border_value(border): border for border in borders}

    def choices() -> list[Choice]:
        return [Choice(value, _border_name(state, border)) for value, border in by_value.items()]

    def resolve(draft: Draft, values: Values) -> None:
        border = by_value[values.text("border")]
        ground.drop_border(state, border)
        draft.log(BORDER_REMOVED(zones=_border_name(state, border)))

    return Prompt(
        "remove_border",
        GM,
        Text("Separate two zones"),
        resolve,
        lambda: [ChoiceField("border", Text("Border"), _border_value(borders[0]), choices)],
    )
