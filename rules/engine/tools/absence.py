"""Players who are away: their figures play on defaults, or sit the fight out."""

from collections.abc import Iterator

from rules.basics.figures import GM, PUBLIC, AnyFigure
from rules.basics.text import Saying, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.fields import Choice, ChoiceField, Field
from rules.engine.fight import AnyFight, FightSeat
from rules.engine.prompts import Prompt
from rules.engine.tools import arrivals
from rules.engine.values import Values

RULE = "T5"

AUTOMATIC = Saying("automatic.on", "{who} now plays automatically.", RULE)
BY_HAND = Saying("automatic.off", "{who} no longer plays automatically.", RULE)

_MODES = (
    Choice("by_hand", Text("Plays")),
    Choice("automatic", Text("Automatic")),
    Choice("sits_out", Text("Sits this fight out")),
)


def prompts(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    heroes = [figure for figure in fight.figures.values() if figure.with_players]
    playing = {hero.seat for hero in heroes}
    seats = [seat for seat in fight.seats if seat.id in playing and not seat.gone]
    for seat in seats:
        yield _own_switch(fight, seat)
    playing |= {reserve.blueprint.seat for reserve in fight.reserves if reserve.absence}
    seats = [seat for seat in fight.seats if seat.id in playing and not seat.gone]
    if seats:
        yield _absent_seats(rules, fight, seats)
    for hero in heroes:
        yield _absent_figure(rules, hero)


def is_automatic(fight: AnyFight, prompt: Prompt) -> bool:
    if fight.seat_is_automatic(prompt.seat):
        return True
    figure = fight.figures.get(prompt.figure)
    return figure is not None and figure.is_automatic and prompt.seat == figure.mover


def anyone_is_automatic(fight: AnyFight) -> bool:
    return bool(fight.automatic_seats) or any(one.automatic for one in fight.figures.values())


def anyone_plays_by_hand(rules: AnyRuleSet, fight: AnyFight) -> bool:
    """A hidden figure does not count, since its turn need not hold up play."""
    for figure in fight.seen_by(PUBLIC):
        is_away = figure.is_automatic or fight.seat_is_automatic(figure.seat)
        if not is_away and rules.gets_turns(fight, figure):
            return True
    return False


def _switch_seat(draft: AnyDraft, seat: FightSeat, *, automatic: bool) -> None:
    seats = draft.fight.automatic_seats
    if automatic and seat.id not in seats:
        seats.append(seat.id)
        draft.log(AUTOMATIC(who=seat.name))
    elif seat.id in seats and not automatic:
        seats.remove(seat.id)
        draft.log(BY_HAND(who=seat.name))


def _own_switch(fight: AnyFight, seat: FightSeat) -> Prompt:
    """It has no fields, so that it takes one tap, from the player or from the GM."""
    is_on = seat.id in fight.automatic_seats

    def resolve(draft: AnyDraft, values: Values) -> None:
        _switch_seat(draft, seat, automatic=not is_on)

    if is_on:
        return Prompt("by_hand", seat.id, Text("Play by hand again"), resolve, place="plans")
    note = Text("Until you take over again, every question gets its default answer.")
    title = Text("Play automatically")
    return Prompt("automatic", seat.id, title, resolve, notes=lambda: [note], rule=RULE)


def _mode_of(fight: AnyFight, seat: FightSeat) -> str:
    if not any(figure.seat == seat.id for figure in fight.figures.values()):
        return "sits_out"
    return "automatic" if seat.id in fight.automatic_seats else "by_hand"


def _absent_seats(rules: AnyRuleSet, fight: AnyFight, seats: list[FightSeat]) -> Prompt:
    def fields() -> list[Field]:
        return [
            ChoiceField(one.id, one.name, _mode_of(fight, one), lambda: _MODES) for one in seats
        ]

    def resolve(draft: AnyDraft, values: Values) -> None:
        for seat in seats:
            old, new = _mode_of(fight, seat), values.text(seat.id)
            if old == new:
                continue
            _switch_seat(draft, seat, automatic=new == "automatic")
            if new == "sits_out":
                for figure in list(fight.figures.values()):
                    if figure.seat == seat.id:
                        arrivals.sit_out(rules, draft, figure)
            elif old == "sits_out":
                for reserve in list(fight.reserves):
                    if reserve.absence and reserve.blueprint.seat == seat.id:
                        arrivals.bring(rules, draft, reserve)

    title = Text("Absent players")
    return Prompt("absent_seats", GM, title, resolve, fields, submit=Text("Save"), rule=RULE)


def _absent_figure(rules: AnyRuleSet, figure: AnyFigure) -> Prompt:
    def fields() -> list[Field]:
        mode = "automatic" if figure.automatic else "by_hand"
        return [ChoiceField("mode", figure, mode, lambda: _MODES)]

    def resolve(draft: AnyDraft, values: Values) -> None:
        mode = values.text("mode")
        if mode == "sits_out":
            arrivals.sit_out(rules, draft, figure)
        elif figure.automatic != (mode == "automatic"):
            figure.automatic = not figure.automatic
            draft.log((AUTOMATIC if figure.automatic else BY_HAND)(who=figure))

    return Prompt(
        "absent_figure",
        GM,
        Text("Automatic, or sit out"),
        resolve,
        fields,
        figure=figure.id,
        submit=Text("Save"),
        place="sheet",
        rule=RULE,
    )
