"""The prompt that harms or heals several figures by one amount."""

from collections.abc import Iterator, Sequence

from rules import amounts
from rules.engine import harm
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.entries import amount_field
from rules.engine.fields import Choice, ChoicesField, Field, choices_of
from rules.engine.fight import AnyFight
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM, AnyFigure
from rules.text import Refusal, Text

_HOW = Text("7 or -2d6 harms, and +5 heals. Armour does not count.")


def prompts(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    if fight.figures:
        yield _adjust(rules, fight, GM, list(fight.figures.values()))
    if fight.options.self_harm:
        for seat in fight.seats:
            own = [figure for figure in fight.figures.values() if figure.seat == seat.id]
            if own and not seat.gone:
                yield _adjust(rules, fight, seat.id, own)


def _adjust(rules: AnyRuleSet, fight: AnyFight, seat: str, figures: Sequence[AnyFigure]) -> Prompt:
    def by_side() -> list[Choice]:
        sides = fight.sides()
        listed = []
        for figure in sorted(figures, key=lambda one: sides.index(one.side)):
            meter = rules.health_meter(fight, figure)
            health = Text("{value}/{maximum}", value=meter.value, maximum=meter.maximum)
            side = Text("{text}", text=figure.side_label)
            listed.append(Choice(figure.id, figure, detail=health, group=side, figure=figure.id))
        return listed

    def fields() -> list[Field]:
        only = [figures[0].id] if len(figures) == 1 else []
        amount = amount_field("amount", Text("How much"), unsigned="-")
        amount.help = _HOW
        return [
            ChoicesField("figures", Text("Figures"), only, by_side),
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
        if not amount or not amounts.size(amount).maximum:
            raise Refusal(Text("Type an amount, such as 7, -2d6 or +5."), field="amount")
        roll = draft.roll_for(amounts.size(amount), by=seat)
        change, working = harm.change_of(amount, roll), harm.working_of(amount, roll)
        for figure in fight.named(picked):
            harm.apply(draft, figure, change, working, halved=figure.id in halved)

    return Prompt(
        "adjust", seat, Text("Harm or heal"), resolve, fields, submit=Text("Apply"), rule="T1"
    )
