"""Actions that the rules do not list, with the GM's verdict on them (Z22), and doing nothing."""

from rules.engine.fields import Choice, ChoiceField, Field, TextField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.text import Saying, Text
from rules.zones.mechanics import checks
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Draft, Due, Fight, Figure, Order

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
    Choice("success", Text("It works")),
    Choice("partial", Text("It partly works")),
    Choice("failure", Text("It does not work")),
)


class Improvise(Action):
    key = "other"
    rule = "Z22"
    label = Text("Something else")
    hint: Text | None = Text("the GM decides")
    fields: tuple[str, ...] = ("words",)

    def perform(self, attempt: Attempt) -> None:
        figure, words = attempt.figure, attempt.order.words
        result = attempt.check() if "roll" in self.fields else None
        attempt.log(_tries(figure, words), result)
        grade = result.grade if result else "success"
        attempt.state.add_due(Due("verdict", [figure.id], words=words, grade=grade))


class ImproviseWithCheck(Improvise):
    key, label = "other_check", Text("Something else, with a check")
    fields = ("words", "roll")

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        return checks.odds(fight, figure)


class Wait(Action):
    key = "wait"
    rule = "Z8"
    label = Text("Do nothing")

    def perform(self, attempt: Attempt) -> None:
        if not attempt.stance.strikes_left:
            attempt.log(WAITS(figure=attempt.figure))


def _tries(figure: Figure, words: str) -> Text:
    return TRIES(figure=figure, words=words) if words else TRIES_UNSAID(figure=figure)


def verdict_prompt(fight: Fight, due: Due) -> Prompt:
    figure = fight.figures[due.figures[0]]

    def fields() -> list[Field]:
        return [
            ChoiceField("verdict", Text("Verdict"), due.grade, lambda: _OUTCOMES),
            TextField("remark", Text("What happens"), maximum=MAX_WORDS),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        draft.log(VERDICTS[values.text("verdict")](figure=figure, remark=values.text("remark")))

    return Prompt(
        "verdict", GM, _tries(figure, due.words), resolve, fields, figure=figure.id, rule="Z22"
    )
