"""The prompt that harms or heals several figures by one amount."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.basics import amounts
from rules.basics.figures import GM, AnyFigure
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.editable import amount_field
from rules.engine.fields import Choice, ChoicesField, Field, TextField, choices_of
from rules.engine.fight import AnyFight
from rules.engine.mechanics import harm
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.engine.views.cards import Meter

__all__ = ["adjust", "amount_to_deal"]

_HOW = Text("7 or 2d6 harms, and +5 heals. Armour does not count.")


def prompts(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    meter_of = partial(rules.health_meter, fight)
    if fight.figures:
        yield adjust(fight, meter_of, GM, list(fight.figures.values()))
    if fight.options.self_harm:
        for seat in fight.seats:
            own = [figure for figure in fight.figures.values() if figure.seat == seat.id]
            if own and not seat.gone:
                yield adjust(fight, meter_of, seat.id, own)


def amount_to_deal(default: str) -> TextField:
    """A number that is typed over healing heals too. Harm is shown without its sign."""
    heals = default.startswith("+")
    unsigned = "+" if heals else "-"
    field = amount_field("amount", Text("How much"), default.removeprefix("-"), unsigned=unsigned)
    if heals:
        field.help = Text("A number heals. With a minus, it harms.")
    return field


def adjust(
    fight: AnyFight,
    meter_of: Callable[[AnyFigure], Meter],
    seat: str,
    figures: Sequence[AnyFigure],
    rolled: str = "",
    by: AnyFigure | None = None,
) -> Prompt:
    """It starts with the amount that has been `rolled`, if any, `by` a figure."""

    def by_side() -> list[Choice]:
        sides = fight.sides()
        listed = []
        for figure in sorted(figures, key=lambda one: sides.index(one.side)):
            meter = meter_of(figure)
            health = Text("{value}/{maximum}", value=meter.value, maximum=meter.maximum)
            side = Text("{text}", text=figure.side_label)
            listed.append(Choice(figure.id, figure, detail=health, group=side, figure=figure.id))
        return listed

    def fields() -> list[Field]:
        only = [figures[0].id] if len(figures) == 1 else []
        amount = amount_to_deal(rolled)
        amount.help = amount.help or _HOW
        return [
            ChoicesField("figures", Text("Figures"), only, by_side),
            ChoicesField(
                "halved", Text("Of these, who gets half"), (), lambda: choices_of(figures)
            ),
            amount,
        ]

    def resolve(draft: AnyDraft, values: Values) -> None:
        picked, halved = values.picks("figures"), values.picks("halved")
        amount = values.text("amount") if values.typed("amount") else rolled
        if not picked:
            raise Refusal(Text("Pick at least one figure."), field="figures")
        if not set(halved) <= set(picked):
            raise Refusal(Text("Whoever gets half has to be picked above too."), field="halved")
        if not amount or not amounts.size(amount).maximum:
            raise Refusal(Text("Type an amount, such as 7, 2d6 or +5."), field="amount")
        roll = draft.roll_for(amounts.size(amount), by=seat)
        change, working = harm.change_of(amount, roll), harm.working_of(amount, roll)
        for figure in fight.named(picked):
            draft.change_health(figure, change, working, by=by, halved=figure.id in halved)

    return Prompt(
        "adjust", seat, Text("Harm or heal"), resolve, fields, submit=Text("Apply"), rule="T1"
    )
