"""Who is beaten, who still acts, and who is on whose side (Z7, Z8)."""

from rules.figures import GM_VIEWER, PUBLIC, Viewer
from rules.zones.state import Fight, Figure


def is_beaten(figure: Figure) -> bool:
    """A beaten figure is not out before the round ends."""
    health = figure.health
    return health.fate != "standing" or (figure.sheet.minor and not health.stamina)


def takes_part(fight: Fight, figure: Figure) -> bool:
    """Whether the figure has actions this round, spent or not."""
    stance = fight.state.stances[figure.id]
    return not stance.out and stance.presence == "fighting"


def can_fight(fight: Fight, figure: Figure) -> bool:
    return takes_part(fight, figure) and not is_beaten(figure)


def has_action(fight: Fight, figure: Figure) -> bool:
    stance = fight.state.stances[figure.id]
    left = stance.spent < figure.sheet.actions or stance.strikes_left > 0
    return left and not stance.out and stance.presence == "fighting"


def is_broken(fight: Fight, figure: Figure) -> bool:
    """Whether a failed morale roll binds the figure by now (Z23)."""
    return 0 < fight.state.stances[figure.id].breaks_in <= fight.clock


def is_held(fight: Fight, figure: Figure) -> bool:
    return figure.id in fight.state.holds.values()


def has_forced_action(fight: Fight, figure: Figure) -> bool:
    """Whether the figure has lost the free choice of its action."""
    return is_broken(fight, figure) or is_held(fight, figure)


def is_helpless(fight: Fight, figure: Figure) -> bool:
    stance = fight.state.stances[figure.id]
    senseless = stance.out and figure.health.fate == "unconscious"
    return senseless or stance.helpless or stance.presence == "surrendered"


def runners(fight: Fight, side: str) -> list[Figure]:
    """Those who flee, if that is all of the side that is in sight and on its feet (Z25)."""
    running = []
    for figure in fight.figures.values():
        if figure.side == side and not figure.secret and not fight.state.stances[figure.id].out:
            presence = fight.state.stances[figure.id].presence
            if presence == "fighting":
                return []
            if presence == "fleeing":
                running.append(figure)
    return running


def foes_of(fight: Fight, figure: Figure) -> list[Figure]:
    """Those in sight, fallen or not."""
    return [one for one in fight.figures.values() if one.side != figure.side and not one.hidden]


def allies_of(fight: Fight, figure: Figure) -> list[Figure]:
    return [
        one
        for one in fight.figures.values()
        if one.side == figure.side and one is not figure and not one.secret
    ]


def viewer_for(figure: Figure) -> Viewer:
    """Whose knowledge a figure's defaults and odds may use."""
    return PUBLIC if figure.with_players else GM_VIEWER
