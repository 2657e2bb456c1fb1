"""The GM's tools for several figures at once, and for the order of play."""

from collections.abc import Iterator, Sequence

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    Prompt,
    Refusal,
    Saying,
    Text,
    Values,
    changes,
    choices_of,
)
from rules.zones.flow import roll_off, sequence, turns
from rules.zones.mechanics import ground, morale, poison
from rules.zones.state import Draft, Fight, Figure

PLACED = Saying("zones.placed", "The GM puts {figure} in “{zone}”.", "Z3")
ORDER_SET = Saying("zones.order_set", "The GM changes the order. Now: {seat}.", "Z6")
CALLED_OFF = Saying("zones.called_off", "The GM calls off what was still open.")

# Only stored logs hold these two.
Saying("zones.takes_damage", "{figure} takes {damage} damage.", "Z26")
Saying("zones.damage_roll", "{formula}: {roll}")

_POISONS = (Choice("poison", Text("Poison")), Choice("deadly", Text("Deadly poison")))


def prompts(fight: Fight) -> Iterator[Prompt]:
    if not fight.figures:
        return
    if len(fight.state.zones) > 1:
        yield _place(fight)
    if fight.phase != "running":
        return
    yield _poison(fight)
    if any(_subject_to_morale(fight)):
        yield _call_morale(fight)
    if sequence.awaits_actions(fight) or fight.state.roll_off:
        yield _set_order(fight)
    if fight.state.dues or fight.state.declared or fight.state.commanded:
        yield _call_off(fight)


def _subject_to_morale(fight: Fight) -> Iterator[Figure]:
    for figure in fight.figures.values():
        if morale.is_subject_to_morale(fight, figure):
            yield figure


def _figures_field(figures: Sequence[Figure]) -> Field:
    return ChoicesField("figures", Text("Figures"), (), lambda: choices_of(figures))


def _picked(fight: Fight, values: Values) -> list[Figure]:
    """Return the figures that the GM has picked, or raise a `Refusal` if there are none."""
    if not values.picks("figures"):
        raise Refusal(Text("Pick at least one figure."), field="figures")
    return fight.named(values.picks("figures"))


def _place(fight: Fight) -> Prompt:
    state = fight.state

    def fields() -> list[Field]:
        return [
            _figures_field(list(fight.figures.values())),
            ChoiceField(
                "zone", Text("Zone"), state.zones[0].id, lambda: ground.zone_choices(state)
            ),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        zone = ground.zone_of(state, values.text("zone"))
        for figure in _picked(fight, values):
            if state.stances[figure.id].zone != zone.id:
                draft.log(PLACED(figure=figure, zone=zone.label))
                ground.move_to(draft, figure, zone.id)

    return Prompt("place_figures", GM, Text("Move figures"), resolve, fields)


def _poison(fight: Fight) -> Prompt:
    def fields() -> list[Field]:
        return [
            _figures_field(list(fight.figures.values())),
            ChoiceField("harm", Text("Kind of poison"), "poison", lambda: _POISONS),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        for figure in _picked(fight, values):
            poison.expose(fight, figure, values["harm"])

    return Prompt("deal_harm", GM, Text("Poison figures"), resolve, fields, rule="Z26")


def _call_morale(fight: Fight) -> Prompt:
    def fields() -> list[Field]:
        return [_figures_field(list(_subject_to_morale(fight)))]

    def resolve(draft: Draft, values: Values) -> None:
        morale.call_for_rolls(fight, _picked(fight, values), "called")

    return Prompt("call_morale", GM, Text("Call for a morale roll"), resolve, fields, rule="Z23")


def _set_order(fight: Fight) -> Prompt:
    state = fight.state
    # Both are empty while the seats roll for the first turn.
    active = state.active or roll_off.BY_DICE
    first = state.first or roll_off.BY_DICE

    def fields() -> list[Field]:
        # The present first and active turns are the defaults, so they are listed in any case.
        playing = {*turns.in_play(fight), state.first, state.active}
        listed = [turn for turn in turns.clockwise(fight) if turn in playing]
        choices = [Choice(turn, turns.label(fight, turn)) for turn in listed]
        if state.roll_off:
            choices.insert(0, Choice(roll_off.BY_DICE, Text("Roll for it")))
        return [
            ChoiceField("active", Text("Whose turn it is"), active, lambda: choices),
            ChoiceField("first", Text("Who opens each round"), first, lambda: choices),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        picked = [values.text("first"), values.text("active")]
        if picked == [first, active]:
            return
        made = changes.asked_for(fields(), values)
        # Naming one of the two ends the roll-off, and so settles the other as well.
        named = [turn for turn in picked if turn != roll_off.BY_DICE]
        state.first = named[0]
        state.active = named[-1]
        state.roll_off = None
        state.commanded = []
        changes.log(draft, ORDER_SET(seat=roll_off.seat_name(fight, state.active)), made)

    note = Text("Nobody gains or loses an action by this.")
    title = Text("Change the turn order")
    return Prompt("set_order", GM, title, resolve, fields, notes=lambda: [note], rule="Z6")


def _call_off(fight: Fight) -> Prompt:
    def resolve(draft: Draft, values: Values) -> None:
        fight.state.dues = []
        fight.state.declared = None
        fight.state.commanded = []
        draft.log(CALLED_OFF())

    note = Text("Open rolls are waived. A declared action is taken back, and not spent.")
    return Prompt("call_off", GM, Text("Call off what is open"), resolve, notes=lambda: [note])
