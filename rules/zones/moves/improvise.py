"""Actions that the rules do not list, with the GM's verdict on them (Z22), and doing nothing."""

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    Field,
    Prompt,
    Saying,
    Text,
    TextField,
    Values,
    verdicts,
)
from rules.zones.mechanics import checks
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Draft, Due, Fight, Figure, Grade, Order

MAX_WORDS = 200

TRIES = Saying("zones.tries", "{figure} tries something: “{words}”", "Z22")
TRIES_UNSAID = Saying("zones.tries_unsaid", "{figure} tries something else.", "Z22")
VERDICTS = {
    "success": Saying("zones.verdict.success", "It works for {figure}. {remark}", "Z22"),
    "partial": Saying("zones.verdict.partial", "It partly works for {figure}. {remark}", "Z22"),
    "failure": Saying("zones.verdict.failure", "It does not work for {figure}. {remark}", "Z22"),
}
WAITS = Saying("zones.waits", "{figure} does nothing.", "Z8")

_OUTCOMES = (
    Choice("success", Text("It works"), deed=Text("Let it work")),
    Choice("partial", Text("It partly works"), deed=Text("Let it partly work")),
    Choice("failure", Text("It does not work"), deed=Text("Let it fail")),
)


class Improvise(Action):
    key = "other"
    rule = "Z22"
    label = Text("Something else")
    deed = Text("Try something else")
    hint: Text | None = Text("the GM decides")
    fields: tuple[str, ...] = ("words",)

    def perform(self, attempt: Attempt) -> None:
        figure = attempt.figure
        words = attempt.order.words
        result = None
        # The grade is only the default of the GM's verdict.
        grade: Grade = "success"
        if "roll" in self.fields:
            result = attempt.check()
            grade = result.grade
        attempt.log(_tries(figure, words), result)
        attempt.state.add_due(Due("verdict", [figure.id], words=words, grade=grade))


class ImproviseWithCheck(Improvise):
    key = "other_check"
    label = Text("Something else, with a check")
    deed = Text("Try something, with a check")
    fields = ("words", "roll")

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        return checks.odds(fight, figure)


class Wait(Action):
    key = "wait"
    rule = "Z8"
    label = Text("Do nothing")

    def perform(self, attempt: Attempt) -> None:
        # A figure that only gives up its further attacks has not done nothing.
        if not attempt.stance.strikes_left:
            attempt.log(WAITS(figure=attempt.figure))


def _tries(figure: Figure, words: str) -> Text:
    return TRIES(figure=figure, words=words) if words else TRIES_UNSAID(figure=figure)


def verdict_prompt(fight: Fight, due: Due) -> Prompt:
    """Ask the GM what comes of an improvised action."""
    figure = fight.figures[due.figures[0]]

    def fields() -> list[Field]:
        return [
            ChoiceField("verdict", Text("Verdict"), due.grade, lambda: _OUTCOMES),
            TextField("remark", Text("What happens"), maximum=MAX_WORDS),
            *verdicts.verdict_fields(fight),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        ruled = verdicts.read_verdict(values)
        line = VERDICTS[values.text("verdict")]
        draft.log(line(figure=figure, remark=values.text("remark")))
        verdicts.apply_verdict(draft, ruled, values, by=figure)

    return Prompt(
        "verdict", GM, _tries(figure, due.words), resolve, fields, figure=figure.id, rule="Z22"
    )
