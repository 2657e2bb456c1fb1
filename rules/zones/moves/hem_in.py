"""Hemming a foe in, so that it cannot simply leave (Z5)."""

from rules.api import Modifier, Refusal, Saying, Text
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
    deed = Text("Hem {aim} in")
    aimed_at = "foe"
    leaves_cover = True
    fields = ("roll",)

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if fight.state.hems.get(figure.id) == order.aim:
            return self.refusal(Text("The figure hems that foe in already."))
        foe = fight.figures[order.aim]
        zones = figure.sheet.hem_range
        # A net or a spell needs no contact, but cannot stop one who is running already.
        if zones and fight.state.stances[foe.id].presence == "fighting":
            absent = reach.absence_objection(fight, foe)
            return absent or reach.range_objection(fight, figure, foe, zones)
        return reach.contact_objection(fight, figure, foe)

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        return checks.odds(fight, figure, self._modifiers(fight, figure, fight.figures[order.aim]))

    def perform(self, attempt: Attempt) -> None:
        figure = attempt.figure
        foe = attempt.target
        result = attempt.check(self._modifiers(attempt.fight, figure, foe))
        if result.grade == "success":
            attempt.state.hems[figure.id] = foe.id
            attempt.log(HEMS(figure=figure, foe=foe), result)
        else:
            attempt.log(SLIPS(figure=figure, foe=foe), result)

    def _modifiers(self, fight: Fight, figure: Figure, foe: Figure) -> list[Modifier]:
        """Give +1 for each figure by which the own side outnumbers the foe's, where it stands."""
        sides = []
        for other in fight.figures.values():
            # The bonus shows in the odds and the log, where it would betray a hidden figure.
            if other.hidden and other is not figure:
                continue
            if takes_part(fight, other) and not ground.distance(fight.state, foe, other):
                sides.append(other.side)
        surplus = sides.count(figure.side) - sides.count(foe.side)
        return [Modifier(min(max(surplus, 0), fight.options.hem_limit), _NUMBERS)]
