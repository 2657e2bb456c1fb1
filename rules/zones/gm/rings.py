"""The GM's tool for a ring of guards, which makes an inner zone (Z4)."""

from collections.abc import Iterator, Sequence

from rules.api import (
    GM,
    ChoicesField,
    Field,
    FlagField,
    NumberField,
    Prompt,
    Refusal,
    Saying,
    Text,
    Values,
    choices_of,
)
from rules.zones.gm.borders import MAX_CROSSING_ACTIONS, WHILE_GUARDED, add_borders
from rules.zones.gm.layouts import named_zone
from rules.zones.mechanics import ground
from rules.zones.mechanics.standing import can_fight
from rules.zones.state import Border, Draft, Fight, Figure

RING_FORMS = Saying("zones.ring_forms", "A ring of guards forms: {figures}.", "Z4")


def prompts(fight: Fight) -> Iterator[Prompt]:
    if len(fight.state.zones) < ground.MAX_ZONES and any(_possible_guards(fight)):
        yield _ring_prompt(fight)


def _possible_guards(fight: Fight) -> Iterator[Figure]:
    for figure in fight.figures.values():
        if not figure.hidden and can_fight(fight, figure):
            yield figure


def _ring_prompt(fight: Fight) -> Prompt:
    def fields() -> list[Field]:
        guards = choices_of(_possible_guards(fight))
        everyone = choices_of(fight.figures.values())
        actions = Text("Actions to cross")
        return [
            ChoicesField("guards", Text("The guards"), (), lambda: guards),
            ChoicesField("sheltered", Text("Inside the ring"), (), lambda: everyone),
            NumberField("actions", actions, 1, 1, MAX_CROSSING_ACTIONS, section=WHILE_GUARDED),
            FlagField("check", Text("Crossing needs a check"), True, section=WHILE_GUARDED),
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
    """Make a new inner zone. The guards stand in it, and guard its one border."""
    state = draft.fight.state
    around = ground.zone_of(state, state.stances[guards[0].id].zone)
    # Rings do not nest: a guard who stands in one forms the new ring beside it.
    outer_id = around.inside or around.id
    # Leaving an old ring can break up empty ones, so it has to come before the new one exists.
    for figure in (*guards, *sheltered):
        ground.move_to(draft, figure, outer_id)
        ground.release_ties(draft, figure)
    ring = named_zone(draft, Text("Ring of guards"), inside=outer_id)
    state.zones += (ring,)
    add_borders(state, [Border((outer_id, ring.id), guarded_actions=actions, guarded_check=check)])
    for figure in (*guards, *sheltered):
        ground.move_to(draft, figure, ring.id)
    for guard in guards:
        state.guards[guard.id] = outer_id
    draft.log(RING_FORMS(figures=guards))
