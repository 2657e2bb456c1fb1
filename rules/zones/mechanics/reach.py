"""Whom a figure can strike, and what cover is in the way (Z3, Z5, Z14).

An objection is the `Refusal` that says why something is not allowed, or None if it is allowed.
"""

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
    """Say why the figure cannot lay a hand on this foe."""
    if ground.distance(fight.state, figure, foe):
        return Refusal(_NOT_HERE, "Z3")
    if _is_cut_off(fight, figure, foe):
        return Refusal(_HEMMED, "Z5")
    return None


def is_melee(fight: Fight, figure: Figure, foe: Figure, weapon: Weapon) -> bool:
    """Whether an attack with this weapon would be made hand to hand, and not shot or thrown."""
    if weapon.range > THROWN or ground.distance(fight.state, figure, foe):
        return False
    return not _is_cut_off(fight, figure, foe)


def absence_objection(fight: Fight, foe: Figure) -> Refusal | None:
    """Object if the foe is out, has got away or has surrendered."""
    stance = fight.state.stances[foe.id]
    if stance.out or stance.presence in ("gone", "surrendered"):
        return Refusal(_GONE, "Z30")
    return None


def contact_objection(fight: Fight, figure: Figure, foe: Figure) -> Refusal | None:
    """Object unless the foe is still in the fight and within arm's reach."""
    return absence_objection(fight, foe) or melee_objection(fight, figure, foe)


def fear_objection(fight: Fight, figure: Figure, foe: Figure) -> Refusal | None:
    """Object if the foe's morale weapon has cowed the figure."""
    if foe.id in fight.state.stances[figure.id].cowed_by:
        return Refusal(_COWED, "Z21")
    return None


def strike_objection(
    fight: Fight, figure: Figure, foe: Figure, weapon: Weapon, *, exposed: bool = False
) -> Refusal | None:
    """Say why the figure cannot attack the foe with this weapon.

    An `exposed` foe has left its cover for the moment.
    """
    objection = absence_objection(fight, foe) or fear_objection(fight, figure, foe)
    if objection:
        return objection
    if not weapon.range:
        return melee_objection(fight, figure, foe)
    if ground.distance(fight.state, figure, foe) > weapon.range:
        return Refusal(_TOO_FAR, "Z3")
    covered = fight.state.stances[foe.id].cover == "full" and not exposed
    # A zone's cover is no help in melee (Z14).
    if covered and not is_melee(fight, figure, foe, weapon):
        return Refusal(_COVERED, "Z14")
    return None


def has_partial_cover(
    fight: Fight, foe: Figure, attacker: Figure, *, melee: bool, exposed: bool
) -> bool:
    """Whether the foe gets the armour bonus for cover against this attack (Z4, Z14)."""
    stance = fight.state.stances[foe.id]
    sheltered = stance.cover != "none" and not melee and not exposed
    # Invisibility and guards count as partial cover too, and the three do not stack (Z14).
    return sheltered or stance.invisible or ground.is_behind_guards(fight, foe, attacker)


def recipient(fight: Fight, target: Figure) -> Figure:
    """Return who takes an attack on this target: its protector, if it has one (Z13)."""
    for protector_id, ward_id in fight.state.protects.items():
        if ward_id == target.id:
            return fight.figures[protector_id]
    return target


def _is_cut_off(fight: Fight, figure: Figure, foe: Figure) -> bool:
    """Whether the figure is hemmed in, and this foe is not among those who do it (Z5)."""
    hems = fight.state.hems
    return figure.id in hems.values() and hems.get(foe.id) != figure.id
