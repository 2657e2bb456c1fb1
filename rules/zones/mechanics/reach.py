"""Whom a figure can strike, and what cover is in the way (Z3, Z5, Z7, Z14).

An objection is the `Refusal` that says why something is not allowed, or None if it is allowed.
"""

from rules.api import Refusal, Text
from rules.zones.mechanics import ground
from rules.zones.mechanics.standing import is_held, is_routed
from rules.zones.mechanics.weapons import THROWN, Weapon
from rules.zones.state import Fight, Figure

_GONE = Text("That foe is no longer in the fight.")
_NOT_HERE = Text("No foe is within arm's reach. Melee needs a shared zone.")
_TOO_FAR = Text("The foe is out of range.")
_HEMMED = Text("Hemmed in, a figure reaches only those who hem it in.")
_COWED = Text("It does not dare to attack the wielder of the morale weapon this round.")
_COVERED = Text("The foe is in full cover. Flank it, or delay and strike when it shows itself.")
HELD = Text("A held figure can only attack its holder or try to break free.")


def striking_distance(fight: Fight, figure: Figure, foe: Figure) -> int:
    """Count the zones that an attack has to cover. A foe who is leaving may still be at hand."""
    state = fight.state
    count = ground.distance(state, figure, foe)
    if not count:
        return 0
    stance = state.stances[foe.id]
    if stance.presence == "fleeing":
        # Only a side that runs as a whole is struck as it goes (Z25).
        if count == 1 and is_routed(fight, foe.side):
            return 0
    # A figure that has moved this round itself is not among those whom the foe has left (Z7).
    elif stance.left_zones and not state.stances[figure.id].left_zones:
        for zone_id in ground.footing(state, figure):
            if zone_id in stance.left_zones:
                return 0
    return count


def is_within(fight: Fight, figure: Figure, foe: Figure, zones: int) -> bool:
    """Whether an attack with this range covers the striking distance."""
    # That is never the longer one, and for a fleeing foe it takes a look at his whole side.
    if ground.distance(fight.state, figure, foe) <= zones:
        return True
    return striking_distance(fight, figure, foe) <= zones


def melee_objection(fight: Fight, figure: Figure, foe: Figure) -> Refusal | None:
    """Say why the figure cannot lay a hand on this foe."""
    if striking_distance(fight, figure, foe):
        return Refusal(_NOT_HERE, "Z3")
    if _is_cut_off(fight, figure, foe):
        return Refusal(_HEMMED, "Z5")
    return None


def is_melee(fight: Fight, figure: Figure, foe: Figure, weapon: Weapon) -> bool:
    """Whether an attack with this weapon would be made hand to hand, and not shot or thrown."""
    if weapon.range > THROWN or striking_distance(fight, figure, foe):
        return False
    return not _is_cut_off(fight, figure, foe)


def absence_objection(fight: Fight, foe: Figure) -> Refusal | None:
    """Object if the foe is out, has got away or has surrendered."""
    stance = fight.state.stances[foe.id]
    if stance.out or stance.presence in ("gone", "surrendered"):
        return Refusal(_GONE, "Z30")
    return None


def contact_objection(fight: Fight, figure: Figure, foe: Figure) -> Refusal | None:
    """Object unless the foe is still in the fight, within arm's reach, and not on its way out."""
    objection = absence_objection(fight, foe)
    if objection:
        return objection
    if ground.distance(fight.state, figure, foe):
        return Refusal(_NOT_HERE, "Z3")
    if _is_cut_off(fight, figure, foe):
        return Refusal(_HEMMED, "Z5")
    return None


def range_objection(fight: Fight, figure: Figure, foe: Figure, zones: int) -> Refusal | None:
    """Object if the foe is more than this many zones away."""
    if not is_within(fight, figure, foe, zones):
        return Refusal(_TOO_FAR, "Z3")
    return None


def fear_objection(fight: Fight, figure: Figure, foe: Figure) -> Refusal | None:
    """Object if the foe's morale weapon has cowed the figure."""
    if foe.id in fight.state.stances[figure.id].cowed_by:
        return Refusal(_COWED, "Z21")
    return None


def strike_objection(
    fight: Fight, figure: Figure, foe: Figure, weapon: Weapon, *, exposed: bool = False
) -> Refusal | None:
    """Say why the figure cannot attack the foe with this weapon.

    An `exposed` foe has left its full cover for the moment.
    """
    objection = absence_objection(fight, foe) or fear_objection(fight, figure, foe)
    if objection:
        return objection
    if weapon.range:
        objection = range_objection(fight, figure, foe, weapon.range)
    else:
        objection = melee_objection(fight, figure, foe)
    if objection:
        return objection
    holds = fight.state.holds
    if holds and holds.get(foe.id) != figure.id and is_held(fight, figure):
        return Refusal(HELD, "Z19")
    if fight.state.stances[foe.id].cover == "full" and not exposed:
        return Refusal(_COVERED, "Z14")
    return None


def has_partial_cover(fight: Fight, foe: Figure, attacker: Figure) -> bool:
    """Whether the foe gets the armour bonus for cover against this attack (Z4, Z14)."""
    stance = fight.state.stances[foe.id]
    sheltered = stance.cover == "partial"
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
