"""One second in one engagement: formation, blows, parries, harm."""

from collections.abc import Iterable

from rules.api import Prompt
from rules.melee import parry
from rules.melee.flow import facing, initiative, under_way
from rules.melee.gm import verdicts
from rules.melee.mechanics import groups, harm
from rules.melee.moves import attack, blows, parrying
from rules.melee.state import Engagement, Melee, MeleeDraft


def prompts(fight: Melee, engagement: Engagement) -> Iterable[Prompt]:
    """The prompts that the engagement waits for at its present step."""
    if engagement.initiative is None:
        return initiative.roll_off_prompts(fight, engagement)
    if not engagement.groups:
        return groups.formation_prompts(fight, engagement)
    match engagement.step:
        case "strike" if facing.is_due(engagement):
            return [facing.order_prompt(fight, engagement)]
        case "strike" if _lone_is_due(fight, engagement):
            return [attack.attack_prompt(fight, engagement)]
        case "strike":
            return blows.prompts(fight, engagement)
        case "judge":
            return [verdicts.on_target_prompt(fight, engagement)]
        case "parry":
            return parrying.prompts(fight, engagement)
        case "harm":
            return [verdicts.verdict_prompt(fight, engagement)]
    return ()


def advance(draft: MeleeDraft, engagement: Engagement) -> None:
    """Go from step to step until an answer is needed, or the engagement is done for this second."""
    fight = draft.fight
    if not _advance_formation(draft, engagement):
        return
    if engagement.step == "strike":
        if facing.is_due(engagement):
            facing.choose_unasked(draft, engagement)
        if facing.is_due(engagement) or _lone_is_due(fight, engagement):
            return
        if blows.due_striker_ids(fight, engagement):
            return
        parry.work_out_again(draft, engagement)
        engagement.step = "judge" if fight.options.typed_hits else "parry"
    # No `elif`: a step that has nothing to ask falls through to the next.
    if engagement.step == "judge" and not verdicts.unjudged_blows(engagement):
        engagement.step = "parry"
    if engagement.step == "parry" and not parry.due(engagement):
        engagement.step = "harm"
    if engagement.step == "harm" and not verdicts.needs_verdict(fight, engagement):
        harm.conclude_exchange(draft, engagement, typed_harm={})


def restart(engagement: Engagement) -> None:
    """Clear what has been done in this second, and let a late change of the order count."""
    engagement.step = "strike"
    engagement.exposed = False
    engagement.acted = []
    engagement.fleeing = []
    engagement.unguarded = []
    engagement.blows = []
    facing.take_up_next_order(engagement)


def _lone_is_due(fight: Melee, engagement: Engagement) -> bool:
    """Whether the lone fighter has a series running and has yet to act in this second."""
    has_series = bool(engagement.series.get(engagement.lone))
    return has_series and not blows.has_acted(fight, engagement, engagement.lone)


def _advance_formation(draft: MeleeDraft, engagement: Engagement) -> bool:
    """Decide the initiative and form the groups, as far as possible. Return whether both stand."""
    if engagement.initiative is None:
        winner_id = _first_to_strike(draft, engagement)
        if winner_id is None:
            return False
        initiative.give(draft, engagement, "lone" if winner_id == engagement.lone else "many")
    # A loop, because each change of the initiative dissolves the groups again (M7).
    while True:
        if not engagement.groups:
            # A retreating fighter ends the engagement when he gains the initiative (M18).
            if engagement not in draft.fight.state.engagements:
                return False
            groups.form_when_ready(draft, engagement)
        if engagement.groups:
            under_way.revise(draft, engagement)
        is_under_way = engagement.step != "strike" or engagement.acted
        if is_under_way or not initiative.pass_on_if_due(draft, engagement):
            return bool(engagement.groups)


def _first_to_strike(draft: MeleeDraft, duel: Engagement) -> str | None:
    """Against a stopped fighter there is nothing to roll for."""
    first, second = draft.fight.named(duel.fighters)
    if first.is_stopped or second.is_stopped:
        return second.id if first.is_stopped else first.id
    return initiative.roll_off(draft, duel.fighters, duel)
