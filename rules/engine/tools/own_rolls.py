"""Which rolls a player wants to be asked for (T6). The choice stays with the seat."""

from collections.abc import Iterator

from msgspec import structs

from rules.basics.text import Text
from rules.engine.draft import AnyDraft
from rules.engine.fight import AnyFight, FightSeat
from rules.engine.prompts import Prompt, Resolve
from rules.engine.values import Values

RULE = "T6"


def prompts(fight: AnyFight) -> Iterator[Prompt]:
    playing = {figure.seat for figure in fight.figures.values()}
    for seat in fight.seats:
        if seat.id not in playing or seat.gone or fight.options.real_dice:
            continue
        yield _app_rolls_switch(fight, seat)
        if fight.options.auto_rolls and not seat.app_rolls:
            yield _certain_rolls_switch(fight, seat)


def _switching(fight: AnyFight, seat: FightSeat, **changes: bool) -> Resolve:
    def resolve(draft: AnyDraft, values: Values) -> None:
        fight.seats[fight.seats.index(seat)] = structs.replace(seat, **changes)

    return resolve


def _app_rolls_switch(fight: AnyFight, seat: FightSeat) -> Prompt:
    """It has no fields, so that it takes one tap."""
    resolve = _switching(fight, seat, app_rolls=not seat.app_rolls)
    if seat.app_rolls:
        return Prompt("roll_myself", seat.id, Text("Roll myself again"), resolve, rule=RULE)
    note = Text("Until you take it back, you are asked only when there is something to choose.")
    title = Text("Roll for me from now on")
    return Prompt("roll_for_me", seat.id, title, resolve, notes=lambda: [note], rule=RULE)


def _certain_rolls_switch(fight: AnyFight, seat: FightSeat) -> Prompt:
    title = Text("Skip certain rolls") if seat.rolls_all else Text("Ask me for every roll")
    note = Text("A roll whose outcome is certain can be made for you at once.")
    return Prompt(
        "certain_rolls",
        seat.id,
        title,
        _switching(fight, seat, rolls_all=not seat.rolls_all),
        notes=lambda: [note],
        basis=seat.rolls_all,
        rule=RULE,
    )
