"""Crossing a border into a neighbouring zone (Z3, Z4)."""

from rules.api import Saying, Text, counted
from rules.zones.mechanics import checks, ground
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Fight, Figure, Order

MOVES = Saying("zones.moves", "{figure} moves to “{zone}”.", "Z3")
LABOURS = Saying(
    "zones.labours", "{figure} works towards “{zone}”: action {done} of {needed}.", "Z4"
)
CROSSINGS = {
    "success": Saying("zones.gets_through", "{figure} gets through to “{zone}”.", "Z4"),
    "partial": Saying("zones.stumbles", "{figure} stumbles through to “{zone}”.", "Z4"),
    "failure": Saying("zones.held_back", "{figure} does not get through to “{zone}”.", "Z4"),
}


class Move(Action):
    key = "move"
    rule = "Z3"
    label = Text("Go to")
    deed = Text("Go to {aim}")
    aimed_at = "zone"
    rare = False
    listed_when_closed = True
    leaves_cover = True

    def field_names(self, fight: Fight, figure: Figure, order: Order) -> tuple[str, ...]:
        needs_check = ground.crossing(fight, figure, order.aim).check
        # The check is made with the last action of a crossing.
        if needs_check and ground.actions_to_cross(fight, figure, order.aim) == 1:
            return ("roll",)
        return ()

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        left = ground.actions_to_cross(fight, figure, order.aim)
        if left > 1:
            return counted("takes {count} action", "takes {count} actions", left)
        if ground.crossing(fight, figure, order.aim).check:
            return checks.odds(fight, figure, partial_counts=True) or Text("needs a check")
        return None

    def perform(self, attempt: Attempt) -> None:
        figure = attempt.figure
        stance = attempt.stance
        goal = ground.zone_of(attempt.state, attempt.order.aim)
        crossing = ground.crossing(attempt.fight, figure, goal.id)
        left = ground.actions_to_cross(attempt.fight, figure, goal.id)
        # A failed check loses the actions that were spent on this crossing (Z4).
        stance.crossings.pop(goal.id, None)
        if left > 1:
            done = crossing.actions - left + 1
            stance.crossings[goal.id] = done
            attempt.log(LABOURS(done=done, needed=crossing.actions, figure=figure, zone=goal.label))
            return
        if crossing.check:
            result = attempt.check()
            attempt.log(CROSSINGS[result.grade](figure=figure, zone=goal.label), result)
            if result.grade == "failure":
                return
            # A partial success gets through, at a penalty on the next check (Z4).
            stance.stumbling = result.grade == "partial"
        else:
            attempt.log(MOVES(figure=figure, zone=goal.label))
        # Those whom the figure leaves can strike it until the round ends (Z7).
        left_zones = stance.left_zones + ground.footing(attempt.state, figure)
        ground.move_to(attempt.draft, figure, goal.id)
        stance.left_zones = left_zones
