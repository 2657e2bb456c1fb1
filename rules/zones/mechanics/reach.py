"""Whom a figure can strike, and what cover is in the way (Z3, Z5, Z14)."""

from rules.text import Refusal, Text
from rules.zones.mechanics import ground
from rules.zones.mechanics.weapons import THROWN, Weapon
from rules.zones.state import Fight, Figure

_GONE = Text("That foe is no longer in the fight.")
_NOT_HERE = Text("No foe is within arm's reach. Melee needs a shared zone.")
_TOO_FAR = Text("The foe is out of range.")
_HEMMED = Text("Hemmed in, a figure reaches only those who hem it in.")
_COWED = Text("It does not dare to attack the wielder of the morale weapon this round.")
_COVERED = Text("The foe is in full cover. Go there, or delay and strike when it shows itself.")


def melee_objection(fight: Fight, figure: Figure, foe: Figure) -> Refusal | None:
    """Why the figure cannot lay a hand on this foe."""
    if ground.distance(fight.state, figure, foe):
        return Refusal(_NOT_HERE, "Z3")
    return Refusal(_HEMMED, "Z5") if _is_cut_off(fight, figure, foe) else None


def is_melee(fight: Fight, figure: Figure, foe: Figure, weapon: Weapon) -> bool:
    near = weapon.range <= THROWN and not ground.distance(fight.state, figure, foe)
    return near and not _is_cut_off(fight, figure, foe)


def absence_objection(fight: Fight, foe: Figure) -> Refusal | None:
    stance = fight.state.stances[foe.id]
    absent = stance.out or stance.presence in ("gone", "surrendered")
    return Refusal(_GONE, "Z30") if absent else None


def contact_objection(fight: Fight, figure: Figure, foe: Figure) -> Refusal | None:
    return absence_objection(fight, foe) or melee_objection(fight, figure, foe)


def fear_objection(fight: Fight, figure: Figure, foe: Figure) -> Refusal | None:
    return Refusal(_COWED, "Z21") if foe.id in fight.state.stances[figure.id].cowed_by else None


def strike_objection(
    fight: Fight, figure: Figure, foe: Figure, weapon: Weapon, *, exposed: bool = False
) -> Refusal | None:
    """An `exposed` foe has left its cover for the moment."""
    if bar := absence_objection(fight, foe) or fear_objection(fight, figure, foe):
        return bar
    if not weapon.range:
        return melee_objection(fight, figure, foe)
    if ground.distance(fight.state, figure, foe) > weapon.range:
        return Refusal(_TOO_FAR, "Z3")
    covered = fight.state.stances[foe.id].cover == "full" and not exposed
    if covered and not is_melee(fight, figure, foe, weapon):
        return Refusal(_COVERED, "Z14")
    return None


def has_partial_cover(
    fight: Fight, foe: Figure, attacker: Figure, *, melee: bool, exposed: bool
) -> bool:
    stance = fight.state.stances[foe.id]
    sheltered = stance.cover != "none" and not melee and not exposed
    return sheltered or stance.invisible or ground.is_behind_guards(fight, foe, attacker)


def recipient(fight: Fight, target: Figure) -> Figure:
    """Who takes an attack on this target: its protector, if it has one (Z13)."""
    for protector, ward in fight.state.protects.items():
        if ward == target.id:
            return fight.figures[protector]
    return target


def _is_cut_off(fight: Fight, figure: Figure, foe: Figure) -> bool:
    hems = fight.state.hems
    return figure.id in hems.values() and hems.get(foe.id) != figure.id
