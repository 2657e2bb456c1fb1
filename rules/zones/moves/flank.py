"""Getting into a foe's flank, and turning to face a flanker (Z11)."""

from rules.text import Refusal, Saying, Text
from rules.zones.mechanics import reach
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Fight, Figure, Order

FLANKS = Saying("zones.flanks", "{figure} flanks {foe}.", "Z11")
TURNS = Saying("zones.turns", "{figure} turns and is no longer flanked.", "Z11")


class Flank(Action):
    key = "flank"
    rule = "Z11"
    label = Text("Flank")
    aimed_at = "foe"
    listed_when_closed = leaves_cover = True

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if fight.state.flanks.get(figure.id) == order.aim:
            return self.refusal(Text("The figure is in that foe's flank already."))
        return reach.contact_objection(fight, figure, fight.figures[order.aim])

    def perform(self, attempt: Attempt) -> None:
        attempt.state.flanks[attempt.figure.id] = attempt.order.aim
        attempt.log(FLANKS(figure=attempt.figure, foe=attempt.target))


class TurnRound(Action):
    key = "turn"
    rule = "Z11"
    label = Text("Turn to face the flanker")
    rare = False

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        flanked = figure.id in fight.state.flanks.values()
        return None if flanked else self.refusal(Text("Nobody flanks this figure."))

    def perform(self, attempt: Attempt) -> None:
        state, figure = attempt.state, attempt.figure
        state.flanks = {one: foe for one, foe in state.flanks.items() if foe != figure.id}
        attempt.log(TURNS(figure=figure))
