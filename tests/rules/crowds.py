"""Fights as large as they can be, and a measure of work that no busy machine changes."""

import cProfile
import pstats

from rules.basics.abilities import Ability
from rules.engine.mechanics.abilities.form import MAX_ABILITIES

# Nobody falls, so the last step is as large as the first.
STURDY = {
    "melee": {"condition": 99_999, "stamina": 99_999, "force_share": 0, "weapon_force": 20},
    "zones": {"stamina": 9999, "damage": "1", "morale": 12},
    "initiative": {"hit_points": "9999"},
}

BOLT = {"health": "-1"}
CURE = {"health": "+1", "targets": "several", "range": 1}
STORM = {
    "health": "-1d2",
    "targets": "area",
    "range": 1,
    "check": "halves",
    "text": "burnt",
    "duration": 1,
}


def all_abilities(values):
    return tuple(Ability(name=f"Spell {number}", **values) for number in range(MAX_ABILITIES))


def calls(work):
    """How many functions are called, built-in ones included."""
    with cProfile.Profile() as profile:
        work()
    return pstats.Stats(profile).total_calls
