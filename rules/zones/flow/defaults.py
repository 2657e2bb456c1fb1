"""What a figure does if nobody decides otherwise. A player's figure uses nothing secret."""

from collections.abc import Iterable

from rules.engine.contract import Meter
from rules.engine.views import health_band
from rules.text import Text
from rules.zones.mechanics import ground
from rules.zones.mechanics.standing import (
    allies_of,
    can_fight,
    foes_of,
    has_forced_action,
    is_beaten,
    viewer_for,
)
from rules.zones.moves import actions
from rules.zones.moves.attacks import best_strike
from rules.zones.sheet import MAX_STAMINA, weapons_of
from rules.zones.state import Fight, Figure, Order

PATIENCE = 4
"""For this many rounds, guards, those in their ring and the hidden let the foe come to them."""

STAMINA = Text("Stamina")


def stamina_meter(figure: Figure) -> Meter:
    return Meter(STAMINA, figure.health.stamina, figure.sheet.stamina)


def default_order(fight: Fight, figure: Figure) -> Order:
    """Choose the obvious action: strangle on, attack, tend the dying, approach, or delay."""
    stance = fight.state.stances[figure.id]
    forced = has_forced_action(fight, figure)
    # In the middle of its attacks, a figure can only make the next or give them up.
    if stance.strikes_left:
        attack = None if forced else _attack(fight, figure)
        return attack or Order(figure.id, "wait")
    if forced:
        return _first_legal(fight, figure, "break_free", "flee", "surrender")
    order = (
        _strangle_on(fight, figure) or _attack(fight, figure) or _tend_or_approach(fight, figure)
    )
    if order:
        return order
    # A hidden holder of a delay would hold up play for no reason that the players can see.
    if figure.secret or stance.delayed:
        return Order(figure.id, "wait")
    return Order(figure.id, "delay")


def by_weakness(fight: Fight, figure: Figure, foes: Iterable[Figure]) -> list[Figure]:
    """Sort the foes: first those who stand and fight, and of them the weakest-looking."""
    viewer = viewer_for(figure)
    stances = fight.state.stances

    def looks(foe: Figure) -> tuple[bool, bool, int]:
        # The offsets put foes with known stamina first, and those of whom nothing is known last.
        match fight.disclosure(foe, viewer):
            case "exact":
                strength = foe.health.stamina
            case "words":
                strength = MAX_STAMINA + health_band(stamina_meter(foe))
            case _:
                strength = MAX_STAMINA * 2
        return is_beaten(foe), stances[foe.id].presence != "fighting", strength

    return sorted(foes, key=looks)


def approach(fight: Fight, figure: Figure, others: Iterable[Figure]) -> Order | None:
    """Return a move towards the nearest of the others. None if one is here, or none is in reach."""
    state = fight.state
    here_id = state.stances[figure.id].zone
    steps_to = ground.steps_from(state.borders, here_id)
    zone_ids = [state.stances[other.id].zone for other in others]
    reachable = [zone_id for zone_id in zone_ids if zone_id in steps_to]
    if not reachable:
        return None
    nearest_id = min(reachable, key=lambda zone_id: steps_to[zone_id])
    return move_towards(fight, figure, nearest_id)


def move_towards(fight: Fight, figure: Figure, goal_id: str) -> Order | None:
    """Return the next move on the way to a zone. None in that zone, or if no way leads there."""
    step_id = ground.step_towards(fight.state, fight.state.stances[figure.id].zone, goal_id)
    return Order(figure.id, "move", step_id) if step_id else None


def _strangle_on(fight: Fight, figure: Figure) -> Order | None:
    victim_id = fight.state.holds.get(figure.id)
    if not victim_id or is_beaten(fight.figures[victim_id]):
        return None
    order = Order(figure.id, "strangle", victim_id)
    if actions.objection_to_order(fight, order):
        return None
    return order


def _attack(fight: Fight, figure: Figure) -> Order | None:
    """Return an attack on the weakest-looking foe that the figure can hit."""
    longest_range = max([weapon.range for weapon in weapons_of(figure.sheet)])
    near = []
    for foe in foes_of(fight, figure):
        if not is_beaten(foe) and ground.distance(fight.state, figure, foe) <= longest_range:
            near.append(foe)
    if len(near) > 1:
        near = by_weakness(fight, figure, near)
    for foe in near:
        order = best_strike(fight, figure, foe)
        if order:
            return order
    return None


def _tend_or_approach(fight: Fight, figure: Figure) -> Order | None:
    """Return what a figure does with nobody to attack: tend the dying, or go where it is needed."""
    state = fight.state
    zone_id = state.stances[figure.id].zone
    dying = [ally for ally in allies_of(fight, figure) if ally.health.fate == "dying"]
    for ally in dying:
        if state.stances[ally.id].zone == zone_id:
            return Order(figure.id, "tend", ally.id)
    foes = [foe for foe in foes_of(fight, figure) if can_fight(fight, foe)]
    if not foes:
        return approach(fight, figure, dying)
    has_post = figure.hidden or figure.id in state.guards or ground.zone_of(state, zone_id).inside
    if has_post and fight.clock <= PATIENCE:
        return None
    return approach(fight, figure, foes)


def _first_legal(fight: Fight, figure: Figure, *action_keys: str) -> Order:
    orders = (Order(figure.id, key) for key in action_keys)
    return next(order for order in orders if not actions.objection_to_order(fight, order))
