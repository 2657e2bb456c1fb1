"""Barring a border to the foe (Z4)."""

from rules.api import Refusal, Saying, Text
from rules.zones.mechanics import ground
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Fight, Figure, Order

GUARDS = Saying("zones.guards", "{figure} bars the border to “{zone}”.", "Z4")


class Guard(Action):
    key = "guard"
    rule = "Z4"
    label = Text("Bar the border to")
    deed = Text("Bar the way to {aim}")
    aimed_at = "zone"

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if fight.state.guards.get(figure.id) == order.aim:
            return self.refusal(Text("The figure bars that border already."))
        return None

    def perform(self, attempt: Attempt) -> None:
        zone = ground.zone_of(attempt.state, attempt.order.aim)
        # Everyone's board shows the guards of a border, so a guard cannot stay hidden.
        attempt.draft.reveal(attempt.figure)
        attempt.state.guards[attempt.figure.id] = zone.id
        attempt.log(GUARDS(figure=attempt.figure, zone=zone.label))
