"""Rolling for initiative (I2)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.api import (
    GM,
    PUBLIC,
    Check,
    Field,
    Formula,
    Modifier,
    Prompt,
    Roll,
    RollField,
    Saying,
    Text,
    Values,
    dice,
    effects,
)
from rules.initiative.flow import order
from rules.initiative.sheet import MAX_INITIATIVE
from rules.initiative.state import Draft, Fight, Figure

RESULT = Saying("initiative.result", "{figure} has initiative {total}.", "I2")
BONUS = Saying("initiative.working.bonus", "bonus")
WORKING = Saying("initiative.working.sum", "{sum}")


@dataclass(slots=True)
class _InitiativeField(RollField):
    """A clumsy figure's whole result can be below zero."""

    @property
    def minimum(self) -> int:
        return -MAX_INITIATIVE

    @property
    def maximum(self) -> int:
        return MAX_INITIATIVE


def check_of(fight: Fight, figure: Figure) -> Check:
    formula = dice.parse(fight.options.formula) + dice.parse(figure.sheet.initiative)
    # Everyone sees the result in the list, so a secret effect could not stay secret in it.
    known = effects.known_to(effects.on(figure, "checks"), PUBLIC)
    return Check(Formula(formula.pools), [Modifier(formula.constant, BONUS())], effects=known)


def place_those_without_dice(draft: Draft) -> None:
    for figure in order.unrolled(draft.fight):
        check = check_of(draft.fight, figure)
        if not check.dice.pools:
            _take_result(draft, [figure], figure, Roll("0", 0, (), "server"))


def prompts(fight: Fight) -> Iterator[Prompt]:
    """One for each seat, so that all roll at once."""
    by_seat: dict[str, list[Figure]] = {}
    for figure in order.unrolled(fight):
        by_seat.setdefault(figure.mover, []).append(figure)
    for seat, figures in by_seat.items():
        yield _prompt(fight, seat, figures)


def _prompt(fight: Fight, seat: str, figures: Sequence[Figure]) -> Prompt:
    def fields() -> list[Field]:
        listed: list[Field] = []
        for figure in figures:
            check = check_of(fight, figure)
            hint = Text("{text}", text=check.dice + Formula((), check.bonus))
            if check.effects:
                added = [effect.worded() for effect in check.effects]
                hint = Text("{roll}; added for you: {effects}", roll=hint, effects=added)
            listed.append(
                _InitiativeField(
                    figure.id, figure, formula=check.dice, whole=True, bonus=check.bonus, help=hint
                )
            )
        return listed

    def resolve(draft: Draft, values: Values) -> None:
        together = fight.options.kinds_together and seat == GM
        for alike in _by_kind(figures) if together else [[figure] for figure in figures]:
            # A result that is typed for any one of a kind goes for those left empty.
            typed = [figure for figure in alike if values.typed(figure.id)]
            roller = typed[0] if typed else min(alike, key=lambda figure: figure.secret)
            sharing = [figure for figure in alike if figure not in typed[1:]]
            _take_result(draft, sharing, roller, _roll_of(draft, values, roller))
            for figure in typed[1:]:
                _take_result(draft, [figure], figure, values.roll(figure.id))

    return Prompt(
        "roll_initiative",
        seat,
        Text("Roll for initiative"),
        resolve,
        fields,
        figure=figures[0].id if len(figures) == 1 else "",
        about=str(fight.clock),
        submit=Text("Roll initiative"),
        rule="I2",
        auto=seat == GM,
        unseen=all(figure.secret for figure in figures),
    )


def _by_kind(figures: Sequence[Figure]) -> list[list[Figure]]:
    """By the name that players know, or a result of its own would give a disguise away."""
    kinds: dict[tuple[str, str], list[Figure]] = {}
    for figure in figures:
        kinds.setdefault((figure.side, figure.public_name), []).append(figure)
    return list(kinds.values())


def _roll_of(draft: Draft, values: Values, figure: Figure) -> Roll:
    if figure.secret and not values.typed(figure.id):
        return draft.roll_for(check_of(draft.fight, figure).dice, secret=True)
    return values.roll(figure.id)


def _take_result(draft: Draft, figures: Sequence[Figure], roller: Figure, roll: Roll) -> None:
    check = check_of(draft.fight, roller)
    check = check.rolled(lambda effect: draft.roll_for(effect.formula, secret=roller.secret))
    total = min(max(check.total(roll), -MAX_INITIATIVE), MAX_INITIATIVE)
    working = WORKING(sum=check.terms(roll)) if check.dice.pools else None
    for figure in figures:
        draft.log(RESULT(figure=figure, total=total), working, uses=[roller])
        place(draft.fight, figure, total)


def place(fight: Fight, figure: Figure, result: int) -> None:
    """A newcomer whose place has come up already begins in the next round.

    Not so a hidden one, for whose roll the round has not waited.
    """
    is_new = figure.id not in fight.state.results
    order.sort_in(fight, figure, result)
    order.follow_place(fight, figure)
    now = fight.state.round
    may_be_late = is_new and not figure.secret and figure.id not in now.begun
    if may_be_late and order.has_come_up(fight, figure):
        now.passed.append(figure.id)
