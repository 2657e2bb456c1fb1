"""A series of blows: how long it is, and what ends it (M12)."""

from rules.melee.state import Blow, Engagement, Melee, MeleeDraft
from rules.text import Saying

RUNS_OUT = Saying("melee.series.runs_out", "The series of {figure} has run its course.", "M12")
BROKEN = Saying("melee.series.broken", "{target} breaks the series of {figure}.", "M12")


def length(fight: Melee, fighter: str) -> int:
    return max(1, fight.figures[fighter].health.stamina // fight.options.stamina_per_blow)


def use_blow(draft: MeleeDraft, engagement: Engagement, fighter: str) -> None:
    if engagement.series.get(fighter):
        engagement.series[fighter] -= 1
        if not engagement.series[fighter]:
            draft.log(RUNS_OUT(figure=draft.fight.figures[fighter]))


def count_blow(draft: MeleeDraft, engagement: Engagement, blow: Blow) -> None:
    """Blows in the back and after a fugitive belong to no series."""
    if blow.attacker not in engagement.series:
        return
    if blow.on_target and not blow.breaks:
        use_blow(draft, engagement, blow.attacker)
        return
    engagement.series[blow.attacker] = 0
    if blow.breaks:
        figures = draft.fight.figures
        draft.log(BROKEN(figure=figures[blow.attacker], target=figures[blow.target]))
