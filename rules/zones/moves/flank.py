"""Getting into a foe's flank, and turning to face a flanker (Z11)."""

from rules.api import Refusal, Saying, Text
from rules.zones.mechanics import ground, reach
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Fight, Figure, Order

FLANKS = Saying("zones.flanks", "{figure} flanks {foe}.", "Z11")
TURNS = Saying("zones.turns", "{figure} turns and is no longer flanked.", "Z11")


class Flank(Action):
    key = "flank"
    rule = "Z11"
    label = Text("Flank")
    deed = Text("Flank {aim}")
    aimed_at = "foe"
    listed_when_closed = True
    leaves_cover = True

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        # A foe who has taken cover since has to be flanked anew (Z14).
        in_the_open = fight.state.stances[order.aim].cover == "none"
        if in_the_open and fight.state.flanks.get(figure.id) == order.aim:
            return self.refusal(Text("The figure is in that foe's flank already."))
        return reach.contact_objection(fight, figure, fight.figures[order.aim])

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        if fight.state.stances[order.aim].cover == "none":
            return None
        return Text("ends the cover")

    def perform(self, attempt: Attempt) -> None:
        attempt.state.flanks[attempt.figure.id] = attempt.order.aim
        attempt.state.stances[attempt.order.aim].cover = "none"
        attempt.log(FLANKS(figure=attempt.figure, foe=attempt.target))


class TurnRound(Action):
    key = "turn"
    rule = "Z11"
    label = Text("Turn to face the flanker")
    deed = Text("Turn round")
    rare = False

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if figure.id not in fight.state.flanks.values():
            return self.refusal(Text("Nobody flanks this figure."))
        return None

    def perform(self, attempt: Attempt) -> None:
        ground.end_ties_to(attempt.state.flanks, attempt.figure)
        attempt.log(TURNS(figure=attempt.figure))
