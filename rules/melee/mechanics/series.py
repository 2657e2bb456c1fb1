"""A series of blows: how long it is, and what ends it (M12)."""

from rules.api import Saying
from rules.melee.state import Blow, Engagement, Melee, MeleeDraft

RUNS_OUT = Saying("melee.series.runs_out", "The series of {figure} has run its course.", "M12")
BROKEN = Saying("melee.series.broken", "{target} breaks the series of {figure}.", "M12")


def length(fight: Melee, fighter_id: str) -> int:
    """How many blows a series has if the fighter starts it now: at least one, if he can act."""
    if fight.figures[fighter_id].is_stopped:
        return 0
    return max(1, fight.figures[fighter_id].health.stamina // fight.options.stamina_per_blow)


def use_blow(draft: MeleeDraft, engagement: Engagement, fighter_id: str) -> None:
    """Take one blow off the fighter's series, if he has one running."""
    if not engagement.series.get(fighter_id):
        return
    engagement.series[fighter_id] -= 1
    if engagement.series[fighter_id] == 0:
        draft.log(RUNS_OUT(figure=draft.fight.figures[fighter_id]))


def count_blow(draft: MeleeDraft, engagement: Engagement, blow: Blow) -> None:
    """Count a blow against its attacker's series. A miss or a breaking parry ends the series."""
    # Blows from behind (M15) and at one who flees (M18) belong to no series.
    if blow.attacker not in engagement.series:
        return
    if blow.on_target and not blow.breaks:
        use_blow(draft, engagement, blow.attacker)
        return
    engagement.series[blow.attacker] = 0
    if blow.breaks:
        figures = draft.fight.figures
        draft.log(BROKEN(figure=figures[blow.attacker], target=figures[blow.target]))
