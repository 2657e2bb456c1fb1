"""What a figure can do in its turn, with its chances and uses, and what the defaults propose."""

from rules.api import Chance, Offer, Reach, Viewer
from rules.initiative.fifth import acting, d20, defaults
from rules.initiative.fifth.block import Action
from rules.initiative.fifth.figures import block_of, counter, counter_for, is_dying, is_up, left
from rules.initiative.state import Fight, Figure

SOMETHING_ELSE, STABILISE = "other", "stabilise"
"""The values of the two choices that are no action of a stat block."""

_MOST_DOTS = 6


def offered(figure: Figure) -> dict[str, Action]:
    """By the values of their choices: all that is understood, or that spends something."""
    found = {}
    for index, action in enumerate(block_of(figure).actions):
        if action.is_understood or action.limit or action.is_spell or action.section == "legendary":
            found[str(index)] = action
    return found


def proposal(reach: Reach, fight: Fight, figure: Figure) -> str | None:
    """The value of the choice that the defaults make."""
    if not is_up(fight, figure):
        action = defaults.legendary_action(fight, figure)
    elif acting.turn_of(fight, figure).actions or not figure.abilities:
        action = defaults.next_action(fight, figure)
    else:
        offer = Offer(reach, fight, figure)
        action = defaults.next_action(fight, figure)
        if ability := offer.sensible() or (None if action else offer.last_resort()):
            return ability
    return str(block_of(figure).actions.index(action)) if action else None


def dying_allies(fight: Fight, figure: Figure) -> list[Figure]:
    return [one for one in defaults.allies(fight, figure) if is_dying(one)]


def chance(
    fight: Fight, viewer: Viewer, user: Figure, action: Action, target: Figure, mode: str
) -> Chance | None:
    """To hit, or for the target to fail its save. None if the viewer may not know it."""
    if not fight.shows_odds(viewer, target):
        return None
    if action.attack:
        return d20.attack_roll(user, target, action.attack, mode).chance(viewer)
    # Saving throws are part of a foe's stat block, which players never see.
    if not action.save or not (viewer.is_gm or target.with_players):
        return None
    _, check = d20.saving_throw(target, action.save.stat, mode, against_spell=action.is_spell)
    to_succeed = check and check.known_to(viewer).chance(action.save.dc)
    return Chance(1 - to_succeed.value) if to_succeed else None


def uses_left(figure: Figure, action: Action) -> str:
    """As `●●○`. Empty if it has no limit."""
    found = counter(figure, counter_for(figure, action.limit)) if action.limit else None
    return dots(left(figure, found.name), found.maximum) if found else ""


def dots(count: int, maximum: int) -> str:
    return ("●" * count).ljust(maximum, "○") if maximum <= _MOST_DOTS else f"{count}/{maximum}"
