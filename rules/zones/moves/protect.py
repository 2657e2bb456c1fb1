"""Protecting an ally by taking the attacks on it (Z13)."""

from rules.api import Refusal, Saying, Text
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Fight, Figure, Order

PROTECTS = Saying("zones.protects", "{figure} protects {ally}.", "Z13")
ALLY_ELSEWHERE = Text("The ally must be in the same zone.")


def _is_beside(fight: Fight, figure: Figure, ally: Figure) -> bool:
    """Whether the ally is in the figure's zone, and has not run from it."""
    stances = fight.state.stances
    present = stances[ally.id].presence in ("fighting", "surrendered")
    return present and stances[ally.id].zone == stances[figure.id].zone


class Protect(Action):
    key = "protect"
    rule = "Z13"
    label = Text("Protect")
    deed = Text("Protect {aim}")
    aimed_at = "ally"
    leaves_cover = True

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        ally = fight.figures[order.aim]
        if not _is_beside(fight, figure, ally):
            return self.refusal(ALLY_ELSEWHERE)
        # An unconscious ally is out, but can still be stabbed to the heart (Z18).
        past_attacking = fight.state.stances[ally.id].out and ally.health.fate != "unconscious"
        if ally.hidden or past_attacking:
            return self.refusal(Text("Nobody can attack that ally now."))
        return None

    def perform(self, attempt: Attempt) -> None:
        attempt.stance.cover = "none"
        attempt.state.protects[attempt.figure.id] = attempt.order.aim
        attempt.log(PROTECTS(figure=attempt.figure, ally=attempt.target))
