"""Tending a dying ally (Z27)."""

from msgspec import structs

from rules.api import Refusal, Saying, Text
from rules.zones.mechanics import checks
from rules.zones.moves.base import Action, Attempt
from rules.zones.moves.protect import ALLY_ELSEWHERE
from rules.zones.state import Fight, Figure, Order

SAVES = Saying("zones.saves", "{figure} saves the life of {ally}.", "Z27")
CANNOT_HELP = Saying("zones.cannot_help", "{figure} cannot help {ally} yet.", "Z27")
_NOT_DYING = Text("That ally is not dying.")


class Tend(Action):
    key = "tend"
    rule = "Z27"
    label = Text("Tend the dying")
    deed = Text("Tend {aim}")
    aimed_at = "ally"
    urgent = True
    rare = False
    fields = ("roll",)

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if fight.figures[order.aim].health.fate != "dying":
            return self.refusal(_NOT_DYING)
        stances = fight.state.stances
        if stances[order.aim].zone != stances[figure.id].zone:
            return self.refusal(ALLY_ELSEWHERE)
        return None

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        return checks.odds(fight, figure, partial_counts=True)

    def perform(self, attempt: Attempt) -> None:
        ally = attempt.target
        result = attempt.check()
        if result.grade == "failure":
            attempt.log(CANNOT_HELP(figure=attempt.figure, ally=ally), result)
            return
        # Not `harm.worsen_fate`: this is the one action that makes a fate milder.
        ally.health = structs.replace(ally.health, fate="out")
        attempt.state.stances[ally.id].dies_in = 0
        attempt.log(SAVES(figure=attempt.figure, ally=ally), result)
