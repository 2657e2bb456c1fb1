"""Rallying allies whose morale has broken (Z24)."""

from rules.api import Refusal, Saying, Text
from rules.zones.mechanics import checks, ground, morale
from rules.zones.mechanics.standing import allies_of
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Fight, Figure, Order

RALLIES = Saying("zones.rally.stands", "{figure} stops the flight of: {figures}.", "Z24")
HALF_RALLIES = Saying("zones.rally.wavers", "{figure} is heard: they roll for morale again.", "Z24")
UNHEARD = Saying("zones.rally.fails", "Nobody heeds the call of {figure}.", "Z24")


class Rally(Action):
    key = "rally"
    rule = "Z24"
    label = Text("Rally the fleeing")
    urgent = True
    rare = False
    fields = ("roll",)

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if not figure.player and not figure.sheet.leader:
            return self.refusal(Text("Only a player figure or a leader can rally."))
        if not self._listeners(fight, figure):
            return self.refusal(Text("No fleeing ally is near enough to hear."))
        return None

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        return checks.odds(fight, figure)

    def perform(self, attempt: Attempt) -> None:
        fight = attempt.fight
        figure = attempt.figure
        result = attempt.check()
        listeners = self._listeners(fight, figure)
        if result.grade == "success":
            morale.stop_flight(fight, listeners)
            attempt.log(RALLIES(figure=figure, figures=listeners), result)
        elif result.grade == "partial":
            morale.call_for_rolls(fight, listeners, "rally")
            attempt.log(HALF_RALLIES(figure=figure), result)
        else:
            attempt.log(UNHEARD(figure=figure), result)

    def _listeners(self, fight: Fight, figure: Figure) -> list[Figure]:
        """Return the allies within earshot who flee, or whose morale has broken."""
        listeners = []
        for ally in allies_of(fight, figure):
            stance = fight.state.stances[ally.id]
            needs_rallying = stance.breaks_in or stance.presence == "fleeing"
            if not needs_rallying or not morale.is_subject_to_morale(fight, ally):
                continue
            if ground.distance(fight.state, figure, ally) <= fight.options.rally_range:
                listeners.append(ally)
        return listeners
