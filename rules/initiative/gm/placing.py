"""The GM drags figures, sets a result, or hands someone the turn (I4)."""

from collections.abc import Iterator

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    NumberField,
    Prompt,
    Refusal,
    Saying,
    Text,
    Values,
    choices_of,
)
from rules.initiative.flow import arrivals, order, rolling, rounds
from rules.initiative.health import gets_turns
from rules.initiative.sheet import MAX_INITIATIVE
from rules.initiative.state import Draft, Fight, Figure

MOVED = Saying("initiative.moved", "{figure} gets another place in the order.", "I4")
SET = Saying("initiative.set", "The GM sets the initiative of {figure} to {total}.", "I4")


def prompts(fight: Fight) -> Iterator[Prompt]:
    now = fight.state.round
    is_under_way = bool(now.active and now.begun)
    if len(fight.state.order) > 1:
        yield _drag(fight)
    for figure in fight.figures.values():
        yield _set_result(fight, figure)
        has_had_none = figure.id not in now.done and figure.id not in now.active
        has_a_place = figure.id in fight.state.results
        if is_under_way and has_had_none and has_a_place and gets_turns(figure):
            yield _give_turn(fight, figure)


def _drag(fight: Fight) -> Prompt:
    def fields() -> list[Field]:
        listed = order.in_order(fight)
        places = [Choice(figure.id, figure, area=figure.id) for figure in listed]
        return [
            ChoicesField("figures", Text("Figures"), (), lambda: choices_of(listed)),
            ChoiceField("place", Text("To the place of"), places[0].value, lambda: places),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        state = fight.state
        beside = fight.figures[values.text("place")]
        picked = [one for one in order.in_order(fight) if one.id in values.picks("figures")]
        if not picked:
            raise Refusal(Text("Pick at least one figure."), field="figures")
        before = list(state.order)
        # Dragged down, they land behind the figure that they are dropped on.
        behind = before.index(picked[0].id) < before.index(beside.id)
        moving = [figure for figure in picked if figure is not beside]
        for figure in moving[::-1] if behind else moving:
            order.move(fight, figure, beside, behind=behind)
        for figure in moving:
            order.follow_place(fight, figure)
            # Moving past a hidden figure alone changes nothing that players could see.
            is_seen = _in_sight(fight, before) != _in_sight(fight, state.order)
            if state.order != before:
                draft.log(MOVED(figure=figure), gm_only=not is_seen)

    title = Text("Move in the order")
    return Prompt("place_figures", GM, title, resolve, fields, place="board", rule="I4")


def _in_sight(fight: Fight, ids: list[str]) -> list[str]:
    return [one for one in ids if not fight.figures[one].secret]


def _set_result(fight: Fight, figure: Figure) -> Prompt:
    def fields() -> list[Field]:
        present = fight.state.results.get(figure.id)
        if present is None:
            # An empty box, since a 0 in it could not be told from one that the GM has typed.
            return [arrivals.result_field(fight, figure)]
        return [NumberField("result", Text("Initiative"), present, -MAX_INITIATIVE, MAX_INITIATIVE)]

    def resolve(draft: Draft, values: Values) -> None:
        if not values.text("result"):
            return
        result = values.number("result")
        if fight.state.results.get(figure.id) != result:
            draft.log(SET(figure=figure, total=result))
            order.follow_options(fight)
            rolling.place(fight, figure, result)

    title = Text("Set the initiative of {figure}", figure=figure)
    return Prompt(
        "set_initiative",
        GM,
        title,
        resolve,
        fields,
        figure=figure.id,
        place="figure",
        submit=Text("Save"),
        rule="I4",
    )


def _give_turn(fight: Fight, figure: Figure) -> Prompt:
    def resolve(draft: Draft, values: Values) -> None:
        if not figure.secret:
            rounds.interrupt(fight, rounds.in_sight(fight))
        rounds.begin_turn(draft, [figure])

    title = Text("Give {figure} the turn now", figure=figure)
    return Prompt("give_turn", GM, title, resolve, figure=figure.id, place="figure", rule="I4")
