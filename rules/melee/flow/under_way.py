"""Keeps the blows of a second in step with groups and places that change under them (M7).

This looks only at how things stand, so it covers every tool of the GM's, the engine's included.
"""

from rules.api import Saying
from rules.melee import parry
from rules.melee.mechanics.fighters import discard
from rules.melee.moves import blows
from rules.melee.state import Engagement, Melee, MeleeDraft

DROPPED = Saying("melee.blow.dropped", "The blow of {attacker} at {target} no longer counts.", "M7")


def revise(draft: MeleeDraft, engagement: Engagement) -> None:
    """Drop blows, work out the needs again, and go back a step if a blow or a parry is missing."""
    # Harm that has been dealt stays dealt.
    if not engagement.acted or engagement.step == "done":
        return
    _revise_blows_of_the_many(draft, engagement)
    lone_blow = engagement.lone_blow
    if lone_blow:
        engagement.last_group = engagement.group_of(lone_blow.target).number
        if not lone_blow.parry:
            lone_blow.parryable = blows.is_on_guard(draft.fight, engagement, lone_blow.target)
    # While blows are still being struck, there are needs only if the second has gone back a step.
    if engagement.step != "strike" or any(blow.needed for blow in engagement.blows):
        parry.work_out_again(draft, engagement)
    if blows.due_striker_ids(draft.fight, engagement):
        engagement.step = "strike"
    elif engagement.step == "harm" and parry.due(engagement):
        engagement.step = "parry"


def _revise_blows_of_the_many(draft: MeleeDraft, engagement: Engagement) -> None:
    fight = draft.fight
    entitled_ids = _entitled_ids(fight, engagement)
    for blow in list(engagement.blows):
        if blow.attacker == engagement.lone or blow.parry:
            continue
        if blow.attacker in entitled_ids:
            is_on_guard = blows.is_on_guard(fight, engagement, engagement.lone)
            blow.parryable = is_on_guard and blows.lone_can_parry(fight, engagement)
            continue
        engagement.blows.remove(blow)
        # If he gets a place again in this second, he strikes anew.
        discard(engagement.acted, blow.attacker)
        draft.log(DROPPED(attacker=fight.figures[blow.attacker], target=fight.figures[blow.target]))


def _entitled_ids(fight: Melee, engagement: Engagement) -> set[str]:
    """The ids of those among the many whose blow may stand."""
    # A series that the GM ends takes no blow back that is already struck.
    if engagement.initiative == "many":
        return set(engagement.places)
    return blows.striker_ids(fight, engagement)
