"""One second in one engagement: formation, blows, parries, harm."""

from collections.abc import Iterable

from rules.engine.prompts import Prompt
from rules.melee import parry
from rules.melee.flow import facing, initiative
from rules.melee.gm import verdicts
from rules.melee.mechanics import groups, harm
from rules.melee.moves import attack, blows
from rules.melee.state import Engagement, Melee, MeleeDraft


def prompts(fight: Melee, engagement: Engagement) -> Iterable[Prompt]:
    if engagement.initiative is None:
        return initiative.roll_off_prompts(fight, engagement)
    if not engagement.groups:
        return groups.formation_prompts(fight, engagement)
    match engagement.step:
        case "strike" if not engagement.order_chosen:
            return [facing.order_prompt(fight, engagement)]
        case "strike" if _lone_is_due(engagement):
            return [attack.attack_prompt(fight, engagement)]
        case "strike":
            return blows.prompts(fight, engagement)
        case "judge":
            return [verdicts.on_target_prompt(fight, engagement)]
        case "parry":
            return parry.prompts(fight, engagement)
        case "harm":
            return [verdicts.verdict_prompt(fight, engagement)]
    return ()


def advance(draft: MeleeDraft, engagement: Engagement) -> None:
    """Go on until an answer is needed, or this second is done here."""
    fight = draft.fight
    if not _form_up(draft, engagement):
        return
    if engagement.step == "strike":
        if not engagement.order_chosen:
            facing.choose_unasked(draft, engagement)
        if not engagement.order_chosen or _lone_is_due(engagement):
            return
        if blows.due_striker_ids(fight, engagement):
            return
        parry.work_out(engagement)
        engagement.step = "judge" if fight.options.typed_hits else "parry"
    if engagement.step == "judge" and not engagement.blows:
        engagement.step = "parry"
    if engagement.step == "parry" and not parry.due(engagement):
        engagement.step = "harm"
    if engagement.step == "harm" and not verdicts.needs_verdict(fight, engagement):
        harm.conclude_exchange(draft, engagement, {})


def restart(engagement: Engagement) -> None:
    """Clear what has been done in this second."""
    engagement.step, engagement.exposed = "strike", False
    engagement.acted, engagement.fleeing, engagement.blows = [], [], []


def _lone_is_due(engagement: Engagement) -> bool:
    lone = engagement.lone
    return bool(engagement.series.get(lone)) and lone not in engagement.acted


def _form_up(draft: MeleeDraft, engagement: Engagement) -> bool:
    """Whether initiative and groups are settled."""
    if engagement.initiative is None:
        winner = initiative.roll_off(draft, engagement.fighters, engagement)
        if winner is None:
            return False
        initiative.give(draft, engagement, "lone" if winner == engagement.lone else "many")
    while True:
        if not engagement.groups:
            if engagement not in draft.fight.state.engagements:
                return False
            groups.form_when_ready(draft, engagement)
        untouched = engagement.step == "strike" and not engagement.acted
        if not (untouched and initiative.pass_on_if_due(draft, engagement)):
            return bool(engagement.groups)
