"""All actions, whether one is legal now, and what spending one does (Z8)."""

from rules.text import Refusal, Saying, Text
from rules.zones.mechanics import ground
from rules.zones.mechanics.standing import foes_of, has_action, is_broken, is_held
from rules.zones.moves.attacks import ATTACK, STRIKES, UNARMED, best_strike
from rules.zones.moves.base import Action, Attempt
from rules.zones.moves.delay import Delay
from rules.zones.moves.flank import Flank, TurnRound
from rules.zones.moves.flight import Flee, Surrender
from rules.zones.moves.guard import Guard
from rules.zones.moves.heart_stab import HeartStab
from rules.zones.moves.hem_in import HemIn
from rules.zones.moves.improvise import Improvise, ImproviseWithCheck, Wait
from rules.zones.moves.move import Move
from rules.zones.moves.parry import Parry
from rules.zones.moves.protect import Protect
from rules.zones.moves.rally import Rally
from rules.zones.moves.reform import Reform
from rules.zones.moves.strangle import BreakFree, Strangle
from rules.zones.moves.take_cover import TakeCover
from rules.zones.moves.tend import Tend
from rules.zones.sheet import weapons_of
from rules.zones.state import Draft, Fight, Figure, Order

ACTIONS: dict[str, Action] = {
    action.key: action
    for action in (
        ATTACK,
        Tend(),
        Move(),
        BreakFree(),
        Rally(),
        TurnRound(),
        Reform(),
        TakeCover(),
        Parry(),
        Delay(),
        HeartStab(),
        Flank(),
        HemIn(),
        Protect(),
        Strangle(),
        UNARMED,
        Guard(),
        Improvise(),
        ImproviseWithCheck(),
        Flee(),
        Surrender(),
        Wait(),
    )
}

LETS_GO = Saying("zones.lets_go", "{figure} lets go of {foe}.", "Z19")

_BROKEN = Text("After a failed morale roll, a figure can only flee or surrender.")
_HELD = Text("A held figure can only try to break free.")
_STRIKING = Text("The figure is in the middle of its attacks.")


def objection_to_action(fight: Fight, figure: Figure, action: str) -> Refusal | None:
    """What rules out the action, whatever it is aimed at."""
    if fight.state.stances[figure.id].strikes_left and action not in STRIKES:
        return None if action == "wait" else Refusal(_STRIKING, "Z8")
    if is_broken(fight, figure):
        if action not in ("flee", "surrender"):
            return Refusal(_BROKEN, "Z23")
        return Refusal(_HELD, "Z19") if action == "flee" and is_held(fight, figure) else None
    return Refusal(_HELD, "Z19") if action != "break_free" and is_held(fight, figure) else None


def objection_to_order(fight: Fight, order: Order) -> Refusal | None:
    """Why this order cannot be carried out now. A hidden figure is refused like one that isn't."""
    figure, action = fight.figures[order.figure], ACTIONS[order.action]
    if bar := objection_to_action(fight, figure, order.action):
        return bar
    if order.weapon >= (len(weapons_of(figure.sheet)) if action is ATTACK else 1):
        return Refusal(Text("The figure has no such weapon."), "Z2")
    if action.aimed_at == "foe":
        foe = fight.figures.get(order.aim)
        if foe is None or foe.hidden or foe.side == figure.side:
            return action.refusal(Text("That needs a foe who is in sight."))
    elif order.aim not in action.aims(fight, figure):
        if action.aimed_at == "zone":
            return action.refusal(Text("That zone does not border on the figure's."))
        return action.refusal(Text("This action cannot be aimed at that."))
    return action.objection(fight, figure, order)


def aim_of(fight: Fight, order: Order) -> Figure | str | None:
    if ACTIONS[order.action].aimed_at == "zone":
        return ground.zone_of(fight.state, order.aim).name
    return fight.figures.get(order.aim)


def describe(fight: Fight, order: Order) -> Text:
    label, aim = ACTIONS[order.action].label, aim_of(fight, order)
    return Text("{action}: {aim}", action=label, aim=aim) if aim else label


def carry_out(draft: Draft, order: Order, *, cancelled: bool = False) -> None:
    """Spend the action, or one more of its attacks, and perform it unless it is cancelled."""
    attempt = Attempt(draft, order)
    fight, state, figure, stance = attempt.fight, attempt.state, attempt.figure, attempt.stance
    follow_up = stance.strikes_left > 0
    if not follow_up:
        stance.spent += 1
        stance.parrying = False
        state.protects.pop(figure.id, None)
        if order.action != "move":
            stance.crossing, stance.progress = "", 0
    if not cancelled:
        ACTIONS[order.action].perform(attempt)
    left = (stance.strikes_left if follow_up else figure.sheet.attacks) - 1
    goes_on = left and order.action in STRIKES and not cancelled
    if goes_on and any(best_strike(fight, figure, foe) for foe in foes_of(fight, figure)):
        stance.strikes_left = left
    else:
        stance.strikes_left = 0
    if order.action != "strangle" and (victim := state.holds.pop(figure.id, None)):
        draft.log(LETS_GO(figure=figure, foe=fight.figures[victim]))
    if not has_action(fight, figure):
        draft.turn_taken(figure)
