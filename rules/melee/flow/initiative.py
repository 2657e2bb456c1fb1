"""Who attacks in an engagement, and when that changes (M7, M8, M13, M17)."""

from collections.abc import Iterator, Sequence

from rules.api import Prompt, Saying, Text, Viewer
from rules.melee.mechanics import checks, engagements, groups, series
from rules.melee.mechanics.fighters import can_act
from rules.melee.state import Engagement, Melee, MeleeDraft, Role, State, other_role

MAX_TIES = 5
"""After these ties the first rival wins, so that dice without chance cannot hold up the fight."""

TO_LONE = Saying("melee.initiative.lone", "{figure} has the initiative.", "M13")
TO_MANY = Saying("melee.initiative.many", "The opponents of {figure} have the initiative.", "M17")
TIE = Saying("melee.initiative.tie", "A tie: both roll again.", "M8")


def give(draft: MeleeDraft, engagement: Engagement, role: Role) -> None:
    """Give the initiative to the lone fighter or to the many. The groups then form anew."""
    fight = draft.fight
    engagement.initiative = role
    engagement.series = {}
    groups.dissolve(engagement)
    # In a duel the attacker is always the `lone` one, so this turns the initiative to "lone".
    if role == "many" and engagement.is_duel:
        engagements.swap_roles(engagement)
    lone_id = engagement.lone
    if engagement.initiative == "many":
        engagement.struck = []
        draft.log(TO_MANY(figure=fight.figures[lone_id]))
    elif lone_id in fight.state.retreating:
        # One who is retreating leaves when he would gain the initiative (M18).
        engagements.mark_gone(draft, lone_id)
        engagements.forget(draft, lone_id)
    else:
        engagement.series[lone_id] = series.length(fight, lone_id)
        draft.log(TO_LONE(figure=fight.figures[lone_id]))


def give_with_new_checks(draft: MeleeDraft, engagement: Engagement, role: Role) -> None:
    """Change the initiative, which calls for new formation checks (M7)."""
    groups.require_new_checks(draft.fight, engagement)
    give(draft, engagement, role)


def pass_on_if_due(draft: MeleeDraft, engagement: Engagement) -> bool:
    """Pass the initiative on if no series is left (M13, M17). Return whether anything changed."""
    if not engagement.groups:
        return False
    if not any(engagement.series.values()):
        return _start_next_series(draft, engagement)
    # The many have shrunk to one, and in a duel the attacker has to be the `lone` one.
    if engagement.is_duel and engagement.initiative == "many":
        engagements.swap_roles(engagement)
        return True
    return False


def _start_next_series(draft: MeleeDraft, engagement: Engagement) -> bool:
    """Those who are all stopped take no initiative (T9). Return whether anyone has taken it."""
    fighter_ids = {"lone": [engagement.lone], "many": engagement.many}
    role = other_role(engagement.initiative)
    if can_act(draft.fight, fighter_ids[role]):
        give_with_new_checks(draft, engagement, role)
    elif can_act(draft.fight, fighter_ids[other_role(role)]):
        give(draft, engagement, other_role(role))
    else:
        return False
    return True


def roll_off_prompts(fight: Melee, duel: Engagement) -> Iterator[Prompt]:
    """Ask both duellists for the formation checks that decide who strikes first (M8)."""
    first, second = fight.named(duel.fighters)

    def notes(viewer: Viewer) -> list[Text]:
        return [
            Text("{first} against {second}: the higher strikes first.", first=first, second=second)
        ]

    return checks.formation_prompts(
        fight,
        duel.fighters,
        fight.state.results,
        f"{fight.clock}.{duel.number}.{duel.ties}",
        notes,
        kind="initiative",
        title=Text("Roll for the initiative"),
        submit=Text("Roll for the initiative"),
        rule="M8",
    )


def roll_off(
    draft: MeleeDraft, rival_ids: Sequence[str], tie_counter: Engagement | State
) -> str | None:
    """Return the winner's id, or None while a check is missing. A tie drops both checks."""
    state = draft.fight.state
    checks.excuse_the_stopped(draft.fight, rival_ids)
    if not state.has_results(rival_ids):
        return None
    first_id, second_id = rival_ids
    first_total = state.results[first_id].total
    second_total = state.results[second_id].total
    can_roll_again = not any(rival.is_stopped for rival in draft.fight.named(rival_ids))
    if first_total == second_total and can_roll_again and tie_counter.ties < MAX_TIES:
        tie_counter.ties += 1
        draft.log(TIE())
        del state.results[first_id]
        del state.results[second_id]
        return None
    return first_id if first_total >= second_total else second_id
