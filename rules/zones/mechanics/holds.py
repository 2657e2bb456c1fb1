"""When a strangler's hold begins and ends (Z7, Z19)."""

from rules.api import Saying
from rules.zones.mechanics import ground
from rules.zones.state import Draft, Figure

LETS_GO = Saying("zones.lets_go", "{figure} lets go of {foe}.", "Z19")


def let_go(draft: Draft, holder: Figure) -> None:
    """End the figure's hold, if it has one."""
    victim_id = draft.fight.state.holds.pop(holder.id, None)
    if victim_id:
        draft.log(LETS_GO(figure=holder, foe=draft.fight.figures[victim_id]))


def shake(draft: Draft, figure: Figure) -> None:
    """The figure has been hit, which frees its victim. A hold that has yet to begin stays."""
    if not draft.fight.state.stances[figure.id].seizing:
        let_go(draft, figure)


def begin(draft: Draft) -> None:
    """At the end of a round, let the holds that were won in it take effect."""
    fight = draft.fight
    state = fight.state
    for holder in fight.named(state.holds):
        # The victim was struck as it left, and is out of the holder's hands by now.
        if ground.distance(state, holder, fight.figures[state.holds[holder.id]]):
            let_go(draft, holder)
    # The victims are listed first, so that two who have seized each other fare alike.
    for victim in fight.named(state.holds.values()):
        let_go(draft, victim)
    for holder_id, victim_id in state.holds.items():
        state.stances[holder_id].cover = "none"
        state.stances[victim_id].cover = "none"
