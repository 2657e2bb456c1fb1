"""What a figure does if nobody decides otherwise. A player's figure uses nothing secret."""

from collections.abc import Iterable, Mapping

from rules.api import Meter, Text
from rules.zones.mechanics import ground, reach
from rules.zones.mechanics.standing import (
    allies_of,
    can_fight,
    foes_of,
    has_forced_action,
    is_beaten,
    is_broken,
    viewer_for,
)
from rules.zones.moves import ability, actions
from rules.zones.moves.attacks import best_strike
from rules.zones.sheet import MAX_STAMINA, weapons_of
from rules.zones.state import Fight, Figure, Order

PATIENCE = 4
"""For this many rounds, guards, those in their ring and the hidden let the foe come to them."""

STAMINA = Text("Stamina")


def stamina_meter(figure: Figure) -> Meter:
    return Meter(STAMINA, figure.health.stamina, figure.sheet.stamina)


def default_order(fight: Fight, figure: Figure, attacked: Mapping[str, int] | None = None) -> Order:
    """Choose the obvious action: go on with what is begun, fight, tend, approach, or delay.

    `attacked` counts the attacks that each foe has drawn from others under the same order.
    """
    stance = fight.state.stances[figure.id]
    attack = None if is_broken(fight, figure) else _attack(fight, figure, attacked)
    # In the middle of its attacks, a figure can only make the next or give them up.
    if stance.strikes_left:
        return attack or Order(figure.id, "wait")
    if has_forced_action(fight, figure):
        return attack or _first_legal(fight, figure, "break_free", "flee", "surrender")
    if figure.abilities:
        attack = _ability_instead(fight, figure, attack)
    # A beaten figure is out when the round ends, so nothing that it prepares would come off.
    if is_beaten(figure):
        order = _strangle_on(fight, figure) or attack or _tend(fight, figure)
        return order or Order(figure.id, "wait")
    return (
        _strangle_on(fight, figure)
        or _cross_on(fight, figure)
        or attack
        or flank_in_cover(fight, figure, foes_of(fight, figure))
        or _tend(fight, figure)
        or _go_where_needed(fight, figure)
        or _bide_time(fight, figure)
    )


def _ability_instead(fight: Fight, figure: Figure, attack: Order | None) -> Order | None:
    """An ability takes the place of the attack where it is worth more, or there is none."""
    offer = ability.offer(fight, figure)
    value = offer.sensible()
    if value is None and attack is None:
        value = offer.last_resort()
    return Order.read(figure.id, value) if value else attack


def by_weakness(fight: Fight, figure: Figure, foes: Iterable[Figure]) -> list[Figure]:
    """Sort the foes: first those who stand and fight, and of them the weakest-looking."""
    viewer = viewer_for(figure)
    stances = fight.state.stances

    def looks(foe: Figure) -> tuple[bool, bool, bool, int]:
        # The offsets put foes with known stamina first, and those of whom nothing is known last.
        match fight.disclosure(foe, viewer):
            case "exact":
                strength = foe.health.stamina
            case "words":
                strength = MAX_STAMINA + stamina_meter(foe).band
            case _:
                strength = MAX_STAMINA * 2
        is_leaving = stances[foe.id].presence != "fighting"
        return is_beaten(foe), is_leaving, foe.is_best_left_alone(viewer), strength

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
    """Return the next move on the way to a zone. None in that zone, or if it cannot get there."""
    if figure.is_pinned:
        return None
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


def _cross_on(fight: Fight, figure: Figure) -> Order | None:
    """Return the next action of the crossing that the figure has last worked on (Z4)."""
    crossings = fight.state.stances[figure.id].crossings
    if not crossings:
        return None
    return Order(figure.id, "move", list(crossings)[-1])


def _attack(fight: Fight, figure: Figure, attacked: Mapping[str, int] | None) -> Order | None:
    """Return an attack on the weakest-looking of the least attacked foes that can be hit."""
    longest_range = max([weapon.range for weapon in weapons_of(figure.sheet)])
    near = []
    for foe in foes_of(fight, figure):
        if not is_beaten(foe) and reach.striking_distance(fight, figure, foe) <= longest_range:
            near.append(foe)
    if len(near) > 1:
        near = by_weakness(fight, figure, near)
        if attacked:
            near.sort(key=lambda foe: (_is_no_threat(fight, figure, foe), attacked.get(foe.id, 0)))
    for foe in near:
        order = best_strike(fight, figure, foe)
        if order:
            return order
    return None


def _is_no_threat(fight: Fight, figure: Figure, foe: Figure) -> bool:
    """Spreading attacks is no reason to turn from those who fight to those who run or sleep."""
    return not can_fight(fight, foe) or foe.is_best_left_alone(viewer_for(figure))


def flank_in_cover(fight: Fight, figure: Figure, foes: Iterable[Figure]) -> Order | None:
    """Return a flanking move that gets one of these foes out of full cover (Z14)."""
    for foe in foes:
        if fight.state.stances[foe.id].cover == "full" and not is_beaten(foe):
            order = Order(figure.id, "flank", foe.id)
            if not actions.objection_to_order(fight, order):
                return order
    return None


def _dying_allies(fight: Fight, figure: Figure) -> list[Figure]:
    return [ally for ally in allies_of(fight, figure) if ally.health.fate == "dying"]


def _tend(fight: Fight, figure: Figure) -> Order | None:
    stances = fight.state.stances
    for ally in _dying_allies(fight, figure):
        if stances[ally.id].zone == stances[figure.id].zone:
            return Order(figure.id, "tend", ally.id)
    return None


def _go_where_needed(fight: Fight, figure: Figure) -> Order | None:
    """Return a move towards the nearest foe, or with none left, towards the dying."""
    state = fight.state
    foes = [foe for foe in foes_of(fight, figure) if can_fight(fight, foe)]
    if not foes:
        return approach(fight, figure, _dying_allies(fight, figure))
    zone = ground.zone_of(state, state.stances[figure.id].zone)
    has_post = figure.hidden or figure.id in state.guards or zone.inside
    if has_post and fight.clock <= PATIENCE:
        return None
    return approach(fight, figure, foes)


def _bide_time(fight: Fight, figure: Figure) -> Order:
    """Delay if that is allowed and can come to something, or else do nothing."""
    delay = Order(figure.id, "delay")
    foes = foes_of(fight, figure)
    all_done_for = foes and not any(can_fight(fight, foe) for foe in foes)
    # A hidden holder of a delay would hold up play for no reason that the players can see.
    if figure.secret or all_done_for or actions.objection_to_order(fight, delay):
        return Order(figure.id, "wait")
    return delay


def _first_legal(fight: Fight, figure: Figure, *action_keys: str) -> Order:
    orders = (Order(figure.id, key) for key in action_keys)
    return next(order for order in orders if not actions.objection_to_order(fight, order))
