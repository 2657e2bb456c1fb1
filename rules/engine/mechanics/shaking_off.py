"""The check with which a figure ends a condition, after each of its turns or seconds (T9)."""

from collections.abc import Iterator

from msgspec import structs

from rules.basics.figures import GM, AnyFigure, Condition
from rules.basics.text import Saying, Text
from rules.dice import Roll
from rules.engine.draft import AnyDraft
from rules.engine.fight import AnyFight
from rules.engine.mechanics.abilities import checking
from rules.engine.mechanics.abilities.reach import Reach
from rules.engine.prompts import Prompt
from rules.engine.values import Values

RULE = "T9"
KIND = "shake_off"

SHAKES_OFF = Saying("condition.shaken_off", "{figure} shakes off a condition: {condition}.", RULE)
STAYS = Saying("condition.not_shaken_off", "{figure} fails to shake off: {condition}.", RULE)


def required(reach: Reach, fight: AnyFight) -> Iterator[Prompt]:
    due = [figure for figure in fight.figures.values() if _due(figure)]
    for figures in checking.by_seat(due):
        yield _prompt(reach, fight, figures)


def settle(reach: Reach, draft: AnyDraft) -> bool:
    """Deal with the checks for which nobody is asked. Return whether there were any.

    The fallen make none. A question about a secret would hold up play, which players can see.
    """
    fight = draft.fight
    has_settled = False
    for figure in fight.figures.values():
        for condition in figure.conditions:
            if not condition.check_is_due:
                continue
            if not reach.fights_on(fight, figure):
                _keep(figure, condition)
            elif condition.secret or figure.secret:
                dice = checking.to_resist(reach, fight, figure, condition).check.dice
                _judge(reach, draft, figure, condition, draft.roll_for(dice, secret=True))
            else:
                continue
            has_settled = True
    return has_settled


def _due(figure: AnyFigure) -> Condition | None:
    """A figure with several makes one check after the other."""
    return next((condition for condition in figure.conditions if condition.check_is_due), None)


def _prompt(reach: Reach, fight: AnyFight, figures: list[AnyFigure]) -> Prompt:
    due = [(figure, condition) for figure in figures if (condition := _due(figure))]
    seat = figures[0].mover

    def demands() -> list[checking.Demand]:
        return [checking.to_resist(reach, fight, figure, condition) for figure, condition in due]

    def resolve(draft: AnyDraft, values: Values) -> None:
        for figure, condition in due:
            _judge(reach, draft, figure, condition, values.roll(figure.id))

    names = list(dict.fromkeys(condition.label for _, condition in due))
    return Prompt(
        KIND,
        seat,
        Text("A check to shake off: {conditions}", conditions=names),
        resolve,
        lambda: [demand.field() for demand in demands()],
        figure="" if seat == GM else figures[0].id,
        about=str(fight.clock),
        submit=Text("Shake it off"),
        rule=RULE,
        basis=[condition.text for _, condition in due],
        auto=seat == GM and checking.are_all_known(demands()),
        notes=lambda: checking.notes_on(demands()),
        routine=lambda: checking.are_all_known(demands()),
        certain=lambda: all(demand.is_certain() for demand in demands()),
    )


def _judge(
    reach: Reach, draft: AnyDraft, figure: AnyFigure, condition: Condition, roll: Roll
) -> None:
    succeeds, working = checking.to_resist(reach, draft.fight, figure, condition).judge(draft, roll)
    saying = SHAKES_OFF if succeeds else STAYS
    line = saying(figure=figure, condition=condition.label)
    draft.log(line, working, uses=[figure], gm_only=condition.secret)
    if succeeds:
        others = list(figure.conditions)
        others.remove(condition)
        draft.set_conditions(figure, tuple(others))
    else:
        _keep(figure, condition)


def _keep(figure: AnyFigure, condition: Condition) -> None:
    conditions = list(figure.conditions)
    conditions[conditions.index(condition)] = structs.replace(condition, check_is_due=False)
    figure.conditions = tuple(conditions)
