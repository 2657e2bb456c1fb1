"""Who attacks in an engagement, and when that changes (M7, M8, M13, M17)."""

from collections.abc import Iterator, Sequence

from rules.engine.prompts import Prompt
from rules.melee.mechanics import checks, engagements, groups, series
from rules.melee.state import Engagement, Melee, MeleeDraft, Role, State
from rules.text import Saying, Text

MAX_TIES = 5
"""Then the first in the roster wins, so that dice without chance cannot hold up the fight."""

TO_LONE = Saying("melee.initiative.lone", "{figure} has the initiative.", "M13")
TO_MANY = Saying("melee.initiative.many", "The opponents of {figure} have the initiative.", "M17")
TIE = Saying("melee.initiative.tie", "A tie: both roll again.", "M8")


def give(draft: MeleeDraft, engagement: Engagement, role: Role) -> None:
    """One who is retreating takes this moment to leave (M18)."""
    fight = draft.fight
    engagement.initiative = role
    engagement.series = {}
    groups.dissolve(engagement)
    if role == "many" and engagement.is_duel:
        engagements.swap_roles(engagement)
    lone = engagement.lone
    if engagement.initiative == "many":
        engagement.struck = []
        draft.log(TO_MANY(figure=fight.figures[lone]))
    elif lone in fight.state.retreating:
        engagements.mark_gone(draft, lone)
        engagements.forget(draft, lone)
    else:
        engagement.series[lone] = series.length(fight, lone)
        draft.log(TO_LONE(figure=fight.figures[lone]))


def give_with_new_checks(draft: MeleeDraft, engagement: Engagement, role: Role) -> None:
    groups.require_new_checks(draft.fight, engagement)
    give(draft, engagement, role)


def pass_on_if_due(draft: MeleeDraft, engagement: Engagement) -> bool:
    """Between blows: pass the initiative on if no series is left. Says if anything changed."""
    if not engagement.groups:
        return False
    if not any(engagement.series.values()):
        give_with_new_checks(
            draft, engagement, "many" if engagement.initiative == "lone" else "lone"
        )
    elif engagement.is_duel and engagement.initiative == "many":
        engagements.swap_roles(engagement)
    else:
        return False
    return True


def roll_off_prompts(fight: Melee, duel: Engagement) -> Iterator[Prompt]:
    first, second = (fight.figures[one] for one in duel.fighters)
    return checks.formation_prompts(
        fight,
        duel.fighters,
        fight.state.results,
        f"{fight.clock}.{duel.number}.{duel.ties}",
        lambda viewer: [
            Text("{first} against {second}: the higher strikes first.", first=first, second=second)
        ],
        kind="initiative",
        title=Text("Roll for the initiative"),
        rule="M8",
    )


def roll_off(draft: MeleeDraft, rivals: Sequence[str], tally: Engagement | State) -> str | None:
    """The winner, or None while a check is missing. After a tie, both are missing again."""
    results = draft.fight.state.results
    if any(one not in results for one in rivals):
        return None
    first, second = (results[one].total for one in rivals)
    if first == second and tally.ties < MAX_TIES:
        tally.ties += 1
        draft.log(TIE())
        for one in rivals:
            del results[one]
        return None
    return rivals[0] if first >= second else rivals[1]
