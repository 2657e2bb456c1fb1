"""Figures that come, change or go, in any phase (I4)."""

from msgspec import structs

from rules.api import Field, Refusal, Text, TextField, Values, whole_number
from rules.initiative import health
from rules.initiative.flow import order, rolling
from rules.initiative.sheet import MAX_INITIATIVE
from rules.initiative.state import Draft, Fight, Figure


def result_field(fight: Fight, like: Figure | None) -> Field:
    """For a result that is known already, such as a lair's 20."""
    known = fight.state.results.get(like.id, "") if like else ""
    return TextField(
        "result",
        Text("Its place in the order"),
        str(known),
        notation=True,
        check=_checked_result,
        help=Text("An initiative such as 20. Empty: it rolls."),
    )


def _checked_result(text: str) -> str:
    number = whole_number(text)
    if text and (number is None or abs(number) > MAX_INITIATIVE):
        low, high = -MAX_INITIATIVE, MAX_INITIATIVE
        raise Refusal(Text("Enter a whole number from {low} to {high}.", low=low, high=high))
    return str(number) if text else ""


def enter(draft: Draft, figure: Figure, values: Values) -> None:
    # A member of the party has one sheet in all fights, so its dice count as their average.
    if figure.origin == figure.id:
        health.roll_hit_points(draft, figure)
    if values.text("result"):
        order.follow_options(draft.fight)
        rolling.place(draft.fight, figure, int(values.text("result")))


def change(draft: Draft, figure: Figure, before: Figure) -> None:
    fight = draft.fight
    is_new_formula = figure.sheet.hit_points != before.sheet.hit_points
    if is_new_formula and figure.origin == figure.id and not figure.player:
        health.roll_hit_points(draft, figure)
    if figure.health.hit_points > figure.sheet.maximum:
        figure.health = structs.replace(figure.health, hit_points=figure.sheet.maximum)
    if figure.health.hit_points > 0 and health.has_fallen(before):
        figure.health = structs.replace(figure.health, below_zero=0, successes=0, failures=0)
    if fight.phase == "running":
        health.tell_fall(draft, figure, had_fallen=health.has_fallen(before))
    result = fight.state.results.get(figure.id)
    if figure.side != before.side and result is not None and fight.options.turns == "sides":
        order.sort_in(fight, figure, result)


def leave(draft: Draft, figure: Figure) -> None:
    state = draft.fight.state
    now = state.round
    if figure.id in now.active:
        now.active.remove(figure.id)
    order.forget_plans(now, figure)
    order.take_out(draft.fight, figure)
    if state.opens_next_round == figure.id:
        state.opens_next_round = ""
    for by_figure in (state.harm_while_keeping, state.turns, state.shrugged_off):
        by_figure.pop(figure.id, None)
    rolls = state.last_rolls.items()
    state.last_rolls = {seat: roll for seat, roll in rolls if roll.figure != figure.id}
