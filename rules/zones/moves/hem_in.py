"""Hemming a foe in, so that it cannot simply leave (Z5)."""

from rules.engine.checks import Modifier
from rules.text import Refusal, Saying, Text
from rules.zones.mechanics import checks, ground, reach
from rules.zones.mechanics.standing import takes_part
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Fight, Figure, Order

HEMS = Saying("zones.hems", "{figure} hems {foe} in.", "Z5")
SLIPS = Saying("zones.slips", "{figure} fails to hem {foe} in.", "Z5")
_NUMBERS = Saying("zones.term.numbers", "greater numbers")()


class HemIn(Action):
    key = "hem_in"
    rule = "Z5"
    label = Text("Hem in")
    aimed_at = "foe"
    leaves_cover = True
    fields = ("roll",)

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if fight.state.hems.get(figure.id) == order.aim:
            return self.refusal(Text("The figure hems that foe in already."))
        return reach.contact_objection(fight, figure, fight.figures[order.aim])

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        return checks.odds(fight, figure, self._modifiers(fight, figure, fight.figures[order.aim]))

    def perform(self, attempt: Attempt) -> None:
        figure, foe = attempt.figure, attempt.target
        result = attempt.check(self._modifiers(attempt.fight, figure, foe))
        if result.grade == "success":
            attempt.state.hems[figure.id] = foe.id
        attempt.log((HEMS if result.grade == "success" else SLIPS)(figure=figure, foe=foe), result)

    def _modifiers(self, fight: Fight, figure: Figure, foe: Figure) -> list[Modifier]:
        sides = [
            one.side
            for one in fight.figures.values()
            if (one is figure or not one.hidden)
            and takes_part(fight, one)
            and not ground.distance(fight.state, foe, one)
        ]
        surplus = sides.count(figure.side) - sides.count(foe.side)
        return [Modifier(min(max(surplus, 0), fight.options.hem_limit), _NUMBERS)]
