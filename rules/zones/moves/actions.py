"""The list of all actions, and how an order for one is checked and carried out (Z8).

What a single action consists of is in `base.py`.
"""

from rules.api import Label, Refusal, Text
from rules.zones.mechanics import ground, holds, reach
from rules.zones.mechanics.standing import foes_of, has_action, is_broken, is_held
from rules.zones.moves.ability import USE_ABILITY, declaration, offer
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

# The menu lists the actions in this order.
ACTIONS: dict[str, Action] = {
    action.key: action
    for action in (
        ATTACK,
        USE_ABILITY,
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

_BROKEN = Text("After a failed morale roll, a figure can only flee or surrender.")
_STRIKING = Text("The figure is in the middle of its attacks.")


def objection_to_action(fight: Fight, figure: Figure, action_key: str) -> Refusal | None:
    """Say what rules out the action for this figure, whatever it is aimed at."""
    if fight.state.stances[figure.id].strikes_left and action_key not in STRIKES:
        # Waiting is how a figure gives up the rest of its attacks.
        if action_key == "wait":
            return None
        return Refusal(_STRIKING, "Z8")
    if action_key in ("move", "flee") and figure.is_pinned:
        return Refusal(Text("The figure cannot leave its place."), "T9")
    if is_broken(fight, figure):
        if action_key not in ("flee", "surrender"):
            return Refusal(_BROKEN, "Z23")
        if action_key == "flee" and is_held(fight, figure):
            return Refusal(reach.HELD, "Z19")
    elif is_held(fight, figure) and action_key not in ("break_free", *STRIKES):
        return Refusal(reach.HELD, "Z19")
    return None


def objection_to_order(fight: Fight, order: Order) -> Refusal | None:
    """Say why this order cannot be carried out now. None means that it can."""
    figure = fight.figures[order.figure]
    action = ACTIONS[order.action]
    objection = objection_to_action(fight, figure, order.action)
    if objection:
        return objection
    weapon_count = len(weapons_of(figure.sheet)) if action is ATTACK else 1
    if order.weapon >= weapon_count:
        return Refusal(Text("The figure has no such weapon."), "Z2")
    if action.aimed_at == "foe":
        foe = fight.figures.get(order.aim)
        # A hidden foe is refused like one that does not exist, so that nobody can probe for it.
        if foe is None or foe.hidden or foe.side == figure.side:
            return action.refusal(Text("That needs a foe who is in sight."))
    elif order.aim not in action.aims(fight, figure):
        if action.aimed_at == "zone":
            return action.refusal(Text("That zone does not border on the figure's."))
        return action.refusal(Text("This action cannot be aimed at that."))
    return action.objection(fight, figure, order)


def aim_of(fight: Fight, order: Order) -> Figure | Label | None:
    """Return what the order is aimed at, for a text: a figure, a zone's name, or None."""
    if order.action == USE_ABILITY.key:
        declared = declaration(fight, order)
        ability = offer(fight, fight.figures[order.figure]).ability(declared)
        return ability.label if ability else declared.name
    if ACTIONS[order.action].aimed_at == "zone":
        return ground.zone_of(fight.state, order.aim).label
    return fight.figures.get(order.aim)


def describe(fight: Fight, order: Order) -> Text:
    label = ACTIONS[order.action].label
    aim = aim_of(fight, order)
    if not aim:
        return label
    return Text("{action}: {aim}", action=label, aim=aim)


def carry_out(draft: Draft, order: Order, *, cancelled: bool = False) -> None:
    """Spend the action, or one more of its attacks, and perform it unless it is cancelled."""
    attempt = Attempt(draft, order)
    fight = attempt.fight
    figure = attempt.figure
    stance = attempt.stance
    is_follow_up = stance.strikes_left > 0
    if not is_follow_up:
        _spend_action(attempt)
    if not cancelled:
        ACTIONS[order.action].perform(attempt)
    attacks = stance.strikes_left if is_follow_up else figure.sheet.attacks
    may_go_on = attacks > 1 and order.action in STRIKES and not cancelled
    if may_go_on and _can_strike_anyone(fight, figure):
        stance.strikes_left = attacks - 1
    else:
        stance.strikes_left = 0
    # A strangler who does anything else lets go (Z19).
    if order.action != "strangle":
        holds.let_go(draft, figure)
    if not has_action(fight, figure):
        draft.turn_taken(figure)


def _spend_action(attempt: Attempt) -> None:
    attempt.stance.spent += 1
    # Parrying and protecting last until the figure's next action (Z12, Z13).
    attempt.stance.parrying = False
    attempt.state.protects.pop(attempt.figure.id, None)


def _can_strike_anyone(fight: Fight, figure: Figure) -> bool:
    return any(best_strike(fight, figure, foe) for foe in foes_of(fight, figure))
