"""The one way in which anything but a blow harms or heals: by hand, an ability or an effect."""

from typing import TYPE_CHECKING

from rules.basics import amounts
from rules.basics.figures import PUBLIC, AnyFigure
from rules.basics.text import Saying, Text
from rules.dice import Roll

if TYPE_CHECKING:
    # A draft calls this module whenever a round ends.
    from rules.engine.draft import AnyDraft

HARMED = Saying("harm.taken", "{figure} takes {amount} damage ({old} → {new}).")
HEALED = Saying("harm.healed", "{figure} is healed by {amount} ({old} → {new}).")
HARMED_UNSEEN = Saying("harm.taken_unseen", "{figure} is harmed.")
HEALED_UNSEEN = Saying("harm.healed_unseen", "{figure} is healed.")
DICE = Saying("harm.working.dice", "{formula}: {roll}")
HALF = Saying("harm.working.half", "half of {whole}")
BECAUSE = Saying("harm.working.because", "{text}: {amount}")


def change_of(amount: str, roll: Roll) -> int:
    """What a roll of a signed amount does to health. A low roll never turns its direction."""
    return amounts.direction(amount) * max(0, roll.total)


def working_of(amount: str, roll: Roll) -> Text | None:
    size = amounts.size(amount)
    return DICE(formula=size, roll=roll) if size.dice else None


def apply(
    draft: "AnyDraft",
    figure: AnyFigure,
    change: int,
    working: Text | None = None,
    *,
    by: AnyFigure | None = None,
    halved: bool = False,
    gm_only: bool = False,
) -> None:
    """Harm a figure, or heal it if `change` is positive. Armour does not count.

    The summary counts harm as a hit, which `by` has dealt.
    """
    rules = draft.rules
    amount = abs(change)
    if halved:
        working = HALF(whole=working or amount)
        amount //= 2
    old = rules.health_meter(draft.fight, figure).value
    first_consequence = len(draft.events)
    if amount and change > 0:
        figure.excess_harm = {}
        rules.heal(draft, figure, amount)
    elif amount:
        if not gm_only:
            draft.count_hit(by, figure)
        rules.harm(draft, figure, amount)
    if draft.silent:
        return

    # The line needs the new value, but belongs before "is beaten" and the like.
    consequences = draft.events[first_consequence:]
    del draft.events[first_consequence:]
    line, unseen = (HEALED, HEALED_UNSEEN) if change > 0 else (HARMED, HARMED_UNSEEN)
    new = rules.health_meter(draft.fight, figure).value
    draft.log(
        line(figure=figure, amount=new - old if change > 0 else amount, old=old, new=new),
        working,
        uses=[figure],
        instead=None if draft.fight.knows(PUBLIC, figure) else unseen(figure=figure),
        gm_only=gm_only,
    )
    draft.events += consequences


def apply_health_effects(draft: "AnyDraft") -> None:
    """Let conditions harm and heal those who are still in the fight."""
    fight = draft.fight
    for figure in fight.figures.values():
        for condition in figure.conditions:
            if condition.modifies == "health" and draft.rules.gets_turns(fight, figure):
                size = amounts.size(condition.amount)
                roll = draft.roll_for(size, secret=condition.secret)
                cause = working_of(condition.amount, roll) or roll.total
                working = BECAUSE(text=condition.label, amount=cause)
                change = change_of(condition.amount, roll)
                apply(draft, figure, change, working, gm_only=condition.secret)
