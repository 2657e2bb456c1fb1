"""Parrying, which adds to a figure's armour until its next action (Z12)."""

from rules.api import Saying, Text
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Fight, Figure, Order

PARRIES = Saying("zones.parries", "{figure} parries.", "Z12")


class Parry(Action):
    key = "parry"
    rule = "Z12"
    label = Text("Parry blows")
    deed = Text("Parry")
    rare = False
    listed_when_closed = True

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        return Text("armour +{bonus}", bonus=fight.options.parry_bonus)

    def perform(self, attempt: Attempt) -> None:
        attempt.stance.parrying = True
        attempt.log(PARRIES(figure=attempt.figure))
