"""A third rule set that shares nothing with the real two: everyone throws, the lowest is hit."""

from typing import Annotated

from msgspec import Struct

from rules.api import (
    GM,
    Card,
    Editable,
    Example,
    Meter,
    Prompt,
    RollField,
    Rulebook,
    RuleSet,
    Sample,
    Saying,
    Slot,
    Sum,
    TableOptions,
    Text,
    add_sample,
    dice,
)

THROWS = Saying("toy.throws", "{figure} throws {total}.")
WORKING = Saying("toy.working", "{sum}")
SOAKED = Saying("toy.soaked", "{figure} gets a snowball.")


class Sheet(Struct, frozen=True):
    aim: Annotated[int, Editable(Text("Aim"), 0, 9)] = 0
    coats: Annotated[int, Editable(Text("Coats"), 1, 9)] = 2


class Health(Struct, frozen=True):
    dry: Annotated[int, Editable(Text("Dry coats"), 0, 9)]


class State(Struct):
    throws: dict[str, int] = {}


def standing(fight):
    return [figure for figure in fight.figures.values() if figure.health.dry]


def schoolyard(rules, draft):
    for name in ("Pia", "Max"):
        add_sample(rules, draft, Sample(Text(name), Text("Kids"), Sheet(aim=1), player=True))
    add_sample(rules, draft, Sample(Text("Snowman"), Text("Winter"), Sheet()), count=2)


class Snowballs(RuleSet):
    key = "toy"
    title = summary = Text("Snowballs")
    clock_unit = Text("Volleys")
    sheet_type, health_type, options_type, state_type = Sheet, Health, TableOptions, State
    rulebook = Rulebook(Text("Made up for the tests."), "", (), (), ())
    examples = {"schoolyard": Example(Text("Schoolyard"), schoolyard)}

    def clock_name(self, clock):
        return Text("Volley {clock}", clock=clock)

    def fresh_health(self, sheet):
        return Health(sheet.coats)

    def begin(self, draft, values):
        draft.fight.state.throws.clear()

    def settle(self, draft):
        fight, throws = draft.fight, draft.fight.state.throws
        if standing(fight) and all(figure.id in throws for figure in standing(fight)):
            lowest = min(standing(fight), key=lambda figure: throws[figure.id])
            lowest.health = Health(lowest.health.dry - 1)
            draft.log(SOAKED(figure=lowest))
            throws.clear()
            draft.tick()
        sides = {figure.side for figure in standing(fight)}
        if len(sides) < 2:
            draft.finish(next(iter(sides), None))

    def required(self, fight):
        return [
            self.throw(fight, one) for one in standing(fight) if one.id not in fight.state.throws
        ]

    def throw(self, fight, figure):
        def resolve(draft, values):
            roll = values.roll("throw")
            total = fight.state.throws[figure.id] = roll.plus(figure.sheet.aim)
            working = WORKING(sum=Sum(roll, figure.sheet.aim))
            draft.log(THROWS(figure=figure, total=total), working, uses=[figure])
            draft.turn_taken(figure)

        return Prompt(
            "throw",
            figure.mover,
            Text("{figure} throws", figure=figure),
            resolve,
            lambda: [RollField("throw", Text("Throw"), formula=dice.parse("2d6"))],
            figure=figure.id,
            about=str(fight.clock),
            auto=figure.mover == GM,
        )

    def is_out(self, fight, figure):
        return not figure.health.dry

    def card(self, fight, figure):
        return Card([Meter(Text("Dry coats"), figure.health.dry, figure.sheet.coats)])

    def order(self, fight, viewer):
        return [Slot(Text("Everyone"), "active")]

    def board(self, fight, viewer):
        return {"thrown": [one.id for one in fight.seen_by(viewer) if one.id in fight.state.throws]}


TOY = Snowballs()
