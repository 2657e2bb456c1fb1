"""All that follows from harm: lost hit points, dying, and a threat to concentration."""

from rules.initiative import health
from rules.initiative.fifth import dying
from rules.initiative.moves import concentration
from rules.initiative.state import Draft, Figure


def harm(draft: Draft, figure: Figure, amount: int, *, critical: bool = False) -> None:
    was_down = health.has_fallen(figure)
    beyond = amount - figure.health.temporary - figure.health.hit_points
    health.harm(draft, figure, amount)
    if not health.has_fallen(figure):
        concentration.note_harm(draft, figure, amount)
    elif figure.player and draft.fight.options.is_fifth:
        dying.after_harm(draft, figure, beyond, was_down=was_down, critical=critical)
