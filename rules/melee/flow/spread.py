"""Many against many: the larger side decides who faces whom (M19)."""

from collections.abc import Iterator, Sequence

from rules.engine.fields import ChoiceField, Field, choices_of
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.melee.flow import initiative
from rules.melee.mechanics import checks, engagements
from rules.melee.mechanics.fighters import free_fighters
from rules.melee.state import Fighter, Melee, MeleeDraft
from rules.text import Text

Sides = tuple[list[Fighter], list[Fighter]]


def _two_largest(fight: Melee) -> Sides:
    """Further sides join from the next second. A roll-off that is in puts its winner first."""
    sides: dict[str, list[Fighter]] = {}
    for one in free_fighters(fight):
        sides.setdefault(one.side, []).append(one)
    larger, smaller, *_ = sorted(sides.values(), key=len, reverse=True)
    first, second = (fight.state.results.get(side[0].id) for side in (larger, smaller))
    if len(larger) == len(smaller) and first and second and second.total > first.total:
        return smaller, larger
    return larger, smaller


def advance(draft: MeleeDraft) -> None:
    """Against a single foe there is nothing to decide."""
    larger, smaller = _two_largest(draft.fight)
    if len(smaller) == 1:
        _engage(draft, {smaller[0].id: [one.id for one in larger]})
    elif len(larger) == len(smaller):
        initiative.roll_off(draft, [larger[0].id, smaller[0].id], draft.fight.state)


def prompts(fight: Melee) -> Iterator[Prompt]:
    larger, smaller = _two_largest(fight)
    leaders, results = [larger[0].id, smaller[0].id], fight.state.results
    if len(larger) > len(smaller) or all(one in results for one in leaders):
        yield _spread(fight, larger, smaller)
        return
    yield from checks.formation_prompts(
        fight,
        leaders,
        results,
        f"{fight.clock}.{fight.state.ties}",
        lambda viewer: [Text("The sides are equal. The higher result decides who faces whom.")],
        kind="spread_roll_off",
        rule="M19",
    )


def _spread(fight: Melee, larger: Sequence[Fighter], smaller: Sequence[Fighter]) -> Prompt:
    def fields() -> list[Field]:
        return [
            ChoiceField(
                one.id,
                one,
                smaller[index * len(smaller) // len(larger)].id,
                lambda: choices_of(smaller),
                style="pair",
            )
            for index, one in enumerate(larger)
        ]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        facing: dict[str, list[str]] = {one.id: [] for one in smaller}
        for one in larger:
            facing[values.text(one.id)].append(one.id)
        _engage(draft, facing)

    return Prompt(
        "spread",
        next((one.seat for one in larger if one.seat), GM),
        Text("Who faces whom?"),
        resolve,
        fields,
        about=f"{fight.clock}.{fight.state.engagements_made}",
        notes=lambda: [Text("Tap a fighter and then a foe, or accept the even spread.")],
        submit=Text("Into the fight"),
        rule="M19",
    )


def _engage(draft: MeleeDraft, facing: dict[str, list[str]]) -> None:
    fight, state = draft.fight, draft.fight.state
    state.results.clear()
    for lone, many in facing.items():
        if not many:
            continue
        engagement = engagements.engage(draft, lone, many)
        if fight.figures[lone].side == state.opener:
            initiative.give(draft, engagement, "lone")
        elif fight.figures[many[0]].side == state.opener:
            initiative.give(draft, engagement, "many")
    state.opener, state.ties = None, 0
