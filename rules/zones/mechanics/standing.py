"""Who is beaten, who still acts, and who is on whose side (Z7, Z8)."""

from collections.abc import Iterator

from rules.api import GM_VIEWER, PUBLIC, Viewer
from rules.zones.state import Fight, Figure, Presence


def is_beaten(figure: Figure) -> bool:
    """Whether harm has felled the figure. It is not out before the round ends (Z7)."""
    if figure.health.fate != "standing":
        return True
    # A minor figure rolls no death dice: it falls at 0 stamina (Z28).
    return figure.sheet.minor and figure.health.stamina == 0


def takes_part(fight: Fight, figure: Figure) -> bool:
    """Whether the figure has actions this round, spent or not."""
    stance = fight.state.stances[figure.id]
    return not stance.out and stance.presence == "fighting"


def can_fight(fight: Fight, figure: Figure) -> bool:
    """Whether the figure takes part in this round and has not been beaten in it."""
    return takes_part(fight, figure) and not is_beaten(figure)


def has_action(fight: Fight, figure: Figure) -> bool:
    """Whether the figure has an action left this round, and is free to take it."""
    return has_action_left(fight, figure) and not figure.is_stopped


def has_action_left(fight: Fight, figure: Figure) -> bool:
    """An attack that remains of an action counts too."""
    stance = fight.state.stances[figure.id]
    if stance.out or stance.presence != "fighting":
        return False
    return stance.spent < figure.sheet.actions or stance.strikes_left > 0


def is_broken(fight: Fight, figure: Figure) -> bool:
    """Whether a failed morale roll binds the figure by now (Z23)."""
    return 0 < fight.state.stances[figure.id].breaks_in <= fight.clock


def is_held(fight: Fight, figure: Figure) -> bool:
    """Whether a strangler's hold binds the figure, as it does from the next round (Z7, Z19)."""
    for holder_id, victim_id in fight.state.holds.items():
        if victim_id == figure.id and not fight.state.stances[holder_id].seizing:
            return True
    return False


def has_forced_action(fight: Fight, figure: Figure) -> bool:
    """Whether the figure has lost the free choice of its action."""
    return is_broken(fight, figure) or is_held(fight, figure)


def is_helpless(fight: Fight, figure: Figure, viewer: Viewer) -> bool:
    """Whether a stab to the heart needs no check against the figure (Z18).

    Nobody takes advantage of a stop that they do not know of.
    """
    if figure.stopped_by(viewer):
        return True
    stance = fight.state.stances[figure.id]
    unconscious = stance.out and figure.health.fate == "unconscious"
    return unconscious or stance.helpless or stance.presence == "surrendered"


def is_routed(fight: Fight, side: str) -> bool:
    """Whether some of the side flee, and none that players know of fights on (Z25)."""
    return not any(_of_side(fight, side, "fighting")) and any(_of_side(fight, side, "fleeing"))


def runners(fight: Fight, side: str) -> list[Figure]:
    """Return the side's fleeing figures if it is routed, and else none."""
    return list(_of_side(fight, side, "fleeing")) if is_routed(fight, side) else []


def _of_side(fight: Fight, side: str, presence: Presence) -> Iterator[Figure]:
    stances = fight.state.stances
    for figure in fight.figures.values():
        stance = stances[figure.id]
        if stance.presence != presence or stance.out:
            continue
        if figure.side == side and not figure.secret:
            yield figure


def foes_of(fight: Fight, figure: Figure) -> list[Figure]:
    """Return the figures of other sides that are in sight, fallen or not."""
    everyone = fight.figures.values()
    return [other for other in everyone if other.side != figure.side and not other.hidden]


def allies_of(fight: Fight, figure: Figure) -> list[Figure]:
    """Return the rest of the figure's side, less those that players must not learn of."""
    allies = []
    for other in fight.figures.values():
        if other.side == figure.side and other is not figure and not other.secret:
            allies.append(other)
    return allies


def viewer_for(figure: Figure) -> Viewer:
    """Return the viewer whose knowledge the figure's defaults and odds may use."""
    return PUBLIC if figure.with_players else GM_VIEWER
