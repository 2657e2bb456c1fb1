"""Who takes part in the fight, where, and who answers for them."""

from collections.abc import Iterable, Iterator

from rules.figures import GM
from rules.melee.state import Engagement, Fighter, Melee, State


def in_roster_order(fight: Melee, ids: Iterable[str]) -> list[str]:
    wanted = set(ids)
    return [one for one in fight.figures if one in wanted]


def is_standing(fight: Melee, fighter: Fighter) -> bool:
    return fighter.health.condition > 0 and fighter.id not in fight.state.gone


def is_active(fight: Melee, fighter: Fighter) -> bool:
    """A hidden figure takes no part, and counts for nothing, until it joins."""
    return not fighter.hidden and is_standing(fight, fighter)


def standing_fighters(fight: Melee) -> list[Fighter]:
    return [one for one in fight.figures.values() if is_standing(fight, one)]


def active_fighters(fight: Melee) -> list[Fighter]:
    return [one for one in fight.figures.values() if is_active(fight, one)]


def sheltered(state: State) -> set[str]:
    return {one for position in state.positions for one in position.sheltered}


def engagement_of(state: State, fighter: str) -> Engagement | None:
    for engagement in state.engagements:
        if fighter == engagement.lone or fighter in engagement.many:
            return engagement
    return None


def engagements_by_fighter(state: State) -> dict[str, Engagement]:
    return {one: engagement for engagement in state.engagements for one in engagement.fighters}


def free_fighters(fight: Melee) -> list[Fighter]:
    """Those who could fight and have no opponent."""
    busy = engagements_by_fighter(fight.state).keys() | sheltered(fight.state)
    return [one for one in active_fighters(fight) if one.id not in busy]


def plays_itself(fight: Melee, fighter: Fighter) -> bool:
    return fighter.seat is None and fighter.id not in fight.state.steered


def batch_by_prompt(fight: Melee, ids: Iterable[str]) -> Iterator[tuple[str, str, list[Fighter]]]:
    """Seat, figure and fighters of each form: one for all of the GM's, and one for each other."""
    together = []
    for fighter in fight.named(ids):
        if plays_itself(fight, fighter):
            together.append(fighter)
        else:
            yield fighter.mover, fighter.id, [fighter]
    if together:
        yield GM, "", together


def exchange_key(fight: Melee, engagement: Engagement) -> str:
    """Tells an engagement's prompts from those of other seconds and formations."""
    return f"{fight.clock}.{engagement.number}.{engagement.formed}"


def discard(ids: list[str], fighter: str) -> None:
    if fighter in ids:
        ids.remove(fighter)
