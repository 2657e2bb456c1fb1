"""Rolling the formation check again while outnumbered (Z32)."""

from rules.api import Refusal, Text
from rules.zones.mechanics import checks, outnumbered
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Fight, Figure, Order


class Reform(Action):
    key = "reform"
    rule = "Z32"
    label = Text("Roll your formation check again")
    deed = Text("Roll for formation")
    rare = False
    fields = ("roll",)

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if fight.options.outnumbered and outnumbered.formation(fight, figure.id):
            return None
        return self.refusal(Text("Only an outnumbered figure has a formation check."))

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        odds = outnumbered.group_odds(fight, figure, lone=figure, anew=True)
        return Text("{odds}; fewer are better for you", odds=odds[0]) if odds else None

    def perform(self, attempt: Attempt) -> None:
        roll = attempt.roll("roll", checks.TWO_DICE)
        outnumbered.form_up(attempt.draft, attempt.figure, attempt.figure.id, roll)
