"""Crossing a border into a neighbouring zone (Z3, Z4)."""

from rules.text import Saying, Text, counted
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
    aimed_at = "zone"
    rare = False
    leaves_cover = True

    def field_names(self, fight: Fight, figure: Figure, order: Order) -> tuple[str, ...]:
        check = ground.crossing(fight, figure, order.aim).check
        return ("roll",) if check and _actions_left(fight, figure, order.aim) == 1 else ()

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        if (left := _actions_left(fight, figure, order.aim)) > 1:
            return counted("takes {count} action", "takes {count} actions", left)
        if ground.crossing(fight, figure, order.aim).check:
            return checks.odds(fight, figure, partial_counts=True) or Text("needs a check")
        return None

    def perform(self, attempt: Attempt) -> None:
        figure, stance, goal = attempt.figure, attempt.stance, attempt.order.aim
        crossing = ground.crossing(attempt.fight, figure, goal)
        facts = {"figure": figure, "zone": ground.zone_of(attempt.state, goal).name}
        if (left := _actions_left(attempt.fight, figure, goal)) > 1:
            stance.crossing, stance.progress = goal, crossing.actions - left + 1
            attempt.log(LABOURS(done=stance.progress, needed=crossing.actions, **facts))
            return
        stance.crossing, stance.progress = "", 0
        if crossing.check:
            result = attempt.check()
            attempt.log(CROSSINGS[result.grade](**facts), result)
            if result.grade == "failure":
                return
            stance.stumbling = result.grade == "partial"
        else:
            attempt.log(MOVES(**facts))
        ground.move_to(attempt.draft, figure, goal)


def _actions_left(fight: Fight, figure: Figure, goal: str) -> int:
    stance = fight.state.stances[figure.id]
    done = stance.progress if stance.crossing == goal else 0
    return max(1, ground.crossing(fight, figure, goal).actions - done)
