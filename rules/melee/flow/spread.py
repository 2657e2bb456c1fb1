"""Many against many: the larger side decides who faces whom (M19)."""

from collections.abc import Iterator, Sequence

from rules.api import GM, ChoiceField, Field, Prompt, Text, Values, choices_of
from rules.melee.flow import initiative
from rules.melee.mechanics import checks, engagements
from rules.melee.mechanics.fighters import free_fighters
from rules.melee.state import Fighter, Melee, MeleeDraft

Sides = tuple[list[Fighter], list[Fighter]]


def advance(draft: MeleeDraft) -> None:
    """Do what needs no answer: engage a single foe, or judge the roll-off of equal sides."""
    larger, smaller = _two_largest_sides(draft.fight)
    if len(smaller) == 1:
        larger_ids = [fighter.id for fighter in larger]
        _open_engagements(draft, {smaller[0].id: larger_ids})
    elif len(larger) == len(smaller):
        # This only repeats a tied roll-off. `_two_largest_sides` reads the winner off the results.
        initiative.roll_off(draft, [larger[0].id, smaller[0].id], draft.fight.state)


def prompts(fight: Melee) -> Iterator[Prompt]:
    """Ask who faces whom. Equal sides first roll off, each through its first fighter."""
    larger, smaller = _two_largest_sides(fight)
    leader_ids = [larger[0].id, smaller[0].id]
    if len(larger) > len(smaller) or fight.state.has_results(leader_ids):
        yield _spread_prompt(fight, larger, smaller)
        return
    yield from checks.formation_prompts(
        fight,
        leader_ids,
        fight.state.results,
        f"{fight.clock}.{fight.state.ties}",
        lambda viewer: [Text("The sides are equal. The higher result decides who faces whom.")],
        kind="spread_roll_off",
        rule="M19",
    )


def _two_largest_sides(fight: Melee) -> Sides:
    """The free fighters of the side that decides, and then those of the other side."""
    sides: dict[str, list[Fighter]] = {}
    for fighter in free_fighters(fight):
        sides.setdefault(fighter.side, []).append(fighter)
    # Any further sides stay free, and so join from the next second (M20).
    larger, smaller, *_ = sorted(sides.values(), key=len, reverse=True)
    # Of equal sides, the winner of the roll-off counts as the larger one (M19).
    if len(larger) == len(smaller) and _has_outrolled(fight, smaller[0], larger[0]):
        return smaller, larger
    return larger, smaller


def _has_outrolled(fight: Melee, fighter: Fighter, rival: Fighter) -> bool:
    if not fight.state.has_results([fighter.id, rival.id]):
        return False
    results = fight.state.results
    return results[fighter.id].total > results[rival.id].total


def _spread_prompt(fight: Melee, larger: Sequence[Fighter], smaller: Sequence[Fighter]) -> Prompt:
    def foe_field(index: int, fighter: Fighter) -> Field:
        # The default spreads the larger side evenly over the smaller one (M19).
        foe = smaller[index * len(smaller) // len(larger)]
        return ChoiceField(fighter.id, fighter, foe.id, lambda: choices_of(smaller), style="pair")

    def fields() -> list[Field]:
        return [foe_field(index, fighter) for index, fighter in enumerate(larger)]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        many_by_lone: dict[str, list[str]] = {foe.id: [] for foe in smaller}
        for fighter in larger:
            foe_id = values.text(fighter.id)
            many_by_lone[foe_id].append(fighter.id)
        _open_engagements(draft, many_by_lone)

    return Prompt(
        "spread",
        _deciding_seat(larger),
        Text("Who faces whom?"),
        resolve,
        fields,
        about=f"{fight.clock}.{fight.state.engagements_made}",
        notes=lambda: [Text("Tap a fighter and then a foe, or accept the even spread.")],
        submit=Text("Into the fight"),
        rule="M19",
    )


def _deciding_seat(side: Sequence[Fighter]) -> str:
    """The first player on this side decides for it. If it has none, the GM does."""
    for fighter in side:
        if fighter.seat:
            return fighter.seat
    return GM


def _open_engagements(draft: MeleeDraft, many_by_lone: dict[str, list[str]]) -> None:
    """Open an engagement for each lone fighter who has been given opponents."""
    fight = draft.fight
    state = fight.state
    state.results.clear()
    for lone_id, many_ids in many_by_lone.items():
        if not many_ids:
            continue
        engagement = engagements.engage(draft, lone_id, many_ids)
        if fight.figures[lone_id].side == state.opener:
            initiative.give(draft, engagement, "lone")
        elif fight.figures[many_ids[0]].side == state.opener:
            initiative.give(draft, engagement, "many")
    # The GM's choice of the first initiative holds for the first spread only (M8).
    state.opener = None
    state.ties = 0
