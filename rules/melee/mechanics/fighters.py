"""Who takes part in the fight, where, and who answers for them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.api import GM, PUBLIC, Meter
from rules.melee.sheet import CONDITION
from rules.melee.state import Engagement, Fighter, Melee, State


class PromptBatch(NamedTuple):
    """The fighters that one prompt asks about, and the seat that answers it.

    `figure_id` is empty in the one batch of all fighters who play themselves.
    """

    seat: str
    figure_id: str
    fighters: list[Fighter]

    @property
    def is_automatic(self) -> bool:
        return not self.figure_id


def in_roster_order(fight: Melee, fighter_ids: Iterable[str]) -> list[str]:
    """Sort the ids as the fight lists its figures, and drop duplicates."""
    wanted = set(fighter_ids)
    return [fighter_id for fighter_id in fight.figures if fighter_id in wanted]


def is_standing(fight: Melee, fighter: Fighter) -> bool:
    """Whether the fighter has neither fallen nor left the fight."""
    return fighter.health.condition > 0 and fighter.id not in fight.state.gone


def is_active(fight: Melee, fighter: Fighter) -> bool:
    """Whether the fighter is standing and in sight. A hidden one takes no part until he joins."""
    return not fighter.hidden and is_standing(fight, fighter)


def standing_fighters(fight: Melee) -> list[Fighter]:
    return [fighter for fighter in fight.figures.values() if is_standing(fight, fighter)]


def active_fighters(fight: Melee) -> list[Fighter]:
    return [fighter for fighter in fight.figures.values() if is_active(fight, fighter)]


def sheltered(state: State) -> set[str]:
    """The ids of all fighters who shelter inside a position."""
    fighter_ids: set[str] = set()
    for position in state.positions:
        fighter_ids.update(position.sheltered)
    return fighter_ids


def engagement_of(state: State, fighter_id: str) -> Engagement | None:
    for engagement in state.engagements:
        if fighter_id == engagement.lone or fighter_id in engagement.many:
            return engagement
    return None


def engagements_by_fighter(state: State) -> dict[str, Engagement]:
    """Map the id of each engaged fighter to his engagement."""
    by_fighter = {}
    for engagement in state.engagements:
        for fighter_id in engagement.fighters:
            by_fighter[fighter_id] = engagement
    return by_fighter


def busy_ids(state: State) -> set[str]:
    """The ids of all fighters who are in an engagement or shelter inside a position."""
    return engagements_by_fighter(state).keys() | sheltered(state)


def free_fighters(fight: Melee) -> list[Fighter]:
    """The fighters who could fight, but have no opponent and are not sheltered."""
    busy = busy_ids(fight.state)
    return [fighter for fighter in active_fighters(fight) if fighter.id not in busy]


def can_act(fight: Melee, fighter_ids: Iterable[str]) -> bool:
    """Whether any of these fighters is not stopped."""
    return not all(fight.figures[fighter_id].is_stopped for fighter_id in fighter_ids)


def apparent_strength(fight: Melee, foe: Fighter) -> tuple[bool, int, int]:
    """A sort key for default targets. It rests on what players know, and so betrays nothing."""
    can_wait = foe.is_best_left_alone(PUBLIC)
    disclosure = fight.disclosure(foe, PUBLIC)
    if disclosure == "none":
        # 2 is the health band of an unhurt figure.
        return can_wait, 2, 0
    band = Meter(CONDITION, foe.health.condition, foe.sheet.condition).band
    return can_wait, band, foe.health.condition if disclosure == "exact" else 0


def takes_defaults(fight: Melee, fighter: Fighter) -> bool:
    """Whether the fighter acts on default answers: no player has him, and the GM does not steer."""
    return fighter.seat is None and fighter.id not in fight.state.steered


def batch_by_prompt(fight: Melee, fighter_ids: Iterable[str]) -> Iterator[PromptBatch]:
    """Fighters who take defaults share one prompt of the GM's. Every other gets his own."""
    automatic = []
    for fighter in fight.named(fighter_ids):
        if takes_defaults(fight, fighter):
            automatic.append(fighter)
        else:
            yield PromptBatch(fighter.mover, fighter.id, [fighter])
    if automatic:
        yield PromptBatch(GM, "", automatic)


def exchange_key(fight: Melee, engagement: Engagement) -> str:
    """The `about` of an engagement's prompts. It changes with each second and each formation."""
    return f"{fight.clock}.{engagement.number}.{engagement.formed}"


def discard(fighter_ids: list[str], fighter_id: str) -> None:
    """Remove the id from the list if it is there, like `set.discard`."""
    if fighter_id in fighter_ids:
        fighter_ids.remove(fighter_id)
