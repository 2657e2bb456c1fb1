"""Many against many: the larger side decides who faces whom (M19)."""

from collections.abc import Iterator, Sequence

from rules.api import GM, Choice, ChoiceField, Field, Prompt, Refusal, Text, Values, choices_of
from rules.melee.flow import initiative, unengaged
from rules.melee.mechanics import checks, engagements
from rules.melee.mechanics.fighters import free_fighters
from rules.melee.state import Fighter, Melee, MeleeDraft

Sides = tuple[list[Fighter], list[Fighter]]

_STAY_BACK = Choice("stay", Text("Stay back and shoot"))


def advance(draft: MeleeDraft) -> None:
    """Do what needs no answer: engage a single foe, or judge the roll-off of equal sides."""
    larger, smaller = _two_largest_sides(draft.fight)
    if len(smaller) == 1:
        charging_ids = [fighter.id for fighter in _charging(larger, smaller)]
        _open_engagements(draft, {smaller[0].id: charging_ids})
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


def _charging(larger: Sequence[Fighter], smaller: Sequence[Fighter]) -> list[Fighter]:
    """Who goes for a foe by default. Shooters stay back if the others are enough."""
    mobile = _mobile(larger)
    without_missile = [fighter for fighter in mobile if not fighter.sheet.missile_force]
    return without_missile if len(without_missile) >= len(smaller) else mobile


def _mobile(side: Sequence[Fighter]) -> list[Fighter]:
    """If none of a side can move, its foes come to it, which makes the same engagements."""
    return [fighter for fighter in side if not fighter.is_pinned] or list(side)


def _spread_prompt(fight: Melee, larger: Sequence[Fighter], smaller: Sequence[Fighter]) -> Prompt:
    charging_ids = [fighter.id for fighter in _charging(larger, smaller)]

    def foe_field(fighter: Fighter) -> Field:
        default = _STAY_BACK.value
        if fighter.id in charging_ids:
            # The default spreads the larger side evenly over the smaller one (M19).
            default = smaller[charging_ids.index(fighter.id) * len(smaller) // len(charging_ids)].id
        more = [_STAY_BACK] if fighter.sheet.missile_force else []
        return ChoiceField(
            fighter.id, fighter, default, lambda: [*choices_of(smaller), *more], style="pair"
        )

    def fields() -> list[Field]:
        return [foe_field(fighter) for fighter in _mobile(larger)]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        many_by_lone: dict[str, list[str]] = {foe.id: [] for foe in smaller}
        for fighter in _mobile(larger):
            foe_id = values.text(fighter.id)
            if foe_id in many_by_lone:
                many_by_lone[foe_id].append(fighter.id)
        if not any(many_by_lone.values()):
            raise Refusal(Text("At least one fighter has to face a foe."), "M19")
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
    # Those who have stayed back shoot at once. Any others join from the next second (M20).
    for fighter in fight.named(unengaged.due_ids(fight)):
        if fighter.sheet.missile_force:
            state.joining.append(fighter.id)
