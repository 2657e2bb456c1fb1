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
    state, stance = fight.state, fight.state.stances[figure.id]
    bound = has_forced_action(fight, figure)
    if stance.strikes_left:
        return (None if bound else _attack(fight, figure)) or Order(figure.id, "wait")
    if bound:
        return _first_legal(fight, figure, "break_free", "flee", "surrender")
    if victim := state.holds.get(figure.id):
        squeeze = Order(figure.id, "strangle", victim)
        if not is_beaten(fight.figures[victim]) and not actions.objection_to_order(fight, squeeze):
            return squeeze
    if order := _attack(fight, figure) or _tend_or_approach(fight, figure):
        return order
    # A hidden holder of a delay would hold up play for no reason that the players can see.
    return Order(figure.id, "wait" if figure.secret or stance.delayed else "delay")


def by_weakness(fight: Fight, figure: Figure, foes: Iterable[Figure]) -> list[Figure]:
    """Those who stand and fight come first, and of them the weakest-looking."""
    eyes, stances = viewer_for(figure), fight.state.stances

    def looks(foe: Figure) -> tuple[bool, bool, int]:
        match fight.disclosure(foe, eyes):
            case "exact":
                strength = foe.health.stamina
            case "words":
                strength = MAX_STAMINA + health_band(stamina_meter(foe))
            case _:
                strength = MAX_STAMINA * 2
        return is_beaten(foe), stances[foe.id].presence != "fighting", strength

    return sorted(foes, key=looks)


def approach(fight: Fight, figure: Figure, others: Iterable[Figure]) -> Order | None:
    """A move towards the nearest of them, unless one is here already."""
    state = fight.state
    steps = ground.steps_from(state.borders, here := state.stances[figure.id].zone)
    zones = [zone for one in others if (zone := state.stances[one.id].zone) in steps]
    step = zones and ground.step_towards(state, here, min(zones, key=steps.__getitem__))
    return Order(figure.id, "move", step) if step else None


def _attack(fight: Fight, figure: Figure) -> Order | None:
    state, longest = fight.state, max([weapon.range for weapon in weapons_of(figure.sheet)])
    near = [
        foe
        for foe in foes_of(fight, figure)
        if not is_beaten(foe) and ground.distance(state, figure, foe) <= longest
    ]
    for foe in by_weakness(fight, figure, near) if len(near) > 1 else near:
        if order := best_strike(fight, figure, foe):
            return order
    return None


def _tend_or_approach(fight: Fight, figure: Figure) -> Order | None:
    """With nobody to attack: tend the dying, or go where the figure is needed."""
    state, zone = fight.state, fight.state.stances[figure.id].zone
    dying = [one for one in allies_of(fight, figure) if one.health.fate == "dying"]
    for ally in dying:
        if state.stances[ally.id].zone == zone:
            return Order(figure.id, "tend", ally.id)
    foes = [one for one in foes_of(fight, figure) if can_fight(fight, one)]
    if not foes:
        return approach(fight, figure, dying)
    posted = figure.hidden or figure.id in state.guards or ground.zone_of(state, zone).inside
    return None if posted and fight.clock <= PATIENCE else approach(fight, figure, foes)


def _first_legal(fight: Fight, figure: Figure, *keys: str) -> Order:
    orders = (Order(figure.id, key) for key in keys)
    return next(order for order in orders if not actions.objection_to_order(fight, order))
