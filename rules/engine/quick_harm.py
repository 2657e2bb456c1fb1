"""The prompt that harms or heals several figures by one amount."""

from collections.abc import Iterator, Sequence

from rules import amounts
from rules.engine import harm
from rules.engine.draft import AnyDraft
from rules.engine.entries import amount_field
from rules.engine.fields import ChoicesField, Field, choices_of
from rules.engine.fight import AnyFight
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM, AnyFigure
from rules.text import Refusal, Text

_HOW = Text("7 or -2d6 harms, and +5 heals. Armour does not count.")


def prompts(fight: AnyFight) -> Iterator[Prompt]:
    if fight.figures:
        yield _adjust(fight, GM, list(fight.figures.values()))
    if fight.options.self_harm:
        for seat in fight.seats:
            own = [figure for figure in fight.figures.values() if figure.seat == seat.id]
            if own and not seat.gone:
                yield _adjust(fight, seat.id, own)


def _adjust(fight: AnyFight, seat: str, figures: Sequence[AnyFigure]) -> Prompt:
    def fields() -> list[Field]:
        only = [figures[0].id] if len(figures) == 1 else []
        amount = amount_field("amount", Text("How much"), unsigned="-")
        amount.help = _HOW
        return [
            ChoicesField("figures", Text("Figures"), only, lambda: choices_of(figures)),
            ChoicesField(
                "halved", Text("Of these, who gets half"), (), lambda: choices_of(figures)
            ),
            amount,
        ]

    def resolve(draft: AnyDraft, values: Values) -> None:
        picked, halved = values.picks("figures"), values.picks("halved")
        amount = values.text("amount")
        if not picked:
            raise Refusal(Text("Pick at least one figure."), field="figures")
        if not set(halved) <= set(picked):
            raise Refusal(Text("Whoever gets half has to be picked above too."), field="halved")
        if not amount:
            raise Refusal(_HOW, field="amount")
        roll = draft.roll_for(amounts.size(amount), by=seat)
        change, working = harm.change_of(amount, roll), harm.working_of(amount, roll)
        for figure in fight.named(picked):
            harm.apply(draft, figure, change, working, halved=figure.id in halved)

    return Prompt(
        "adjust", seat, Text("Harm or heal"), resolve, fields, submit=Text("Apply"), rule="T1"
    )
