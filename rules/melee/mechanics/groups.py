"""An engagement's groups and places (M3-M7). The arithmetic is in `rules.grouping`."""

from collections.abc import Iterator

from rules.engine.prompts import Prompt
from rules.figures import Viewer
from rules.group_drawing import sum_line
from rules.grouping import form_groups, take_places
from rules.melee.display import chances
from rules.melee.mechanics import checks, positions, series
from rules.melee.mechanics.fighters import exchange_key
from rules.melee.state import Engagement, Group, Melee, MeleeDraft
from rules.text import Saying, Text

FORMED = Saying("melee.group.formed", "One group against {lone}: {members}.", "M3")
SUM = Saying("melee.working.group", "{sum}")


def formation_prompts(fight: Melee, engagement: Engagement) -> Iterator[Prompt]:
    def notes(viewer: Viewer) -> list[Text]:
        purpose = Text(
            "The higher {lone} rolls, the fewer groups the opponents form.",
            lone=fight.figures[engagement.lone],
        )
        return [chances.formation_note(fight, viewer, engagement) or purpose]

    about = exchange_key(fight, engagement)
    return checks.formation_prompts(fight, engagement.fighters, fight.state.results, about, notes)


def form_when_ready(draft: MeleeDraft, engagement: Engagement) -> None:
    state = draft.fight.state
    if engagement.is_duel:
        engagement.groups = [Group(1, list(engagement.many))]
    elif all(one in state.results for one in engagement.fighters):
        engagement.groups = _from_results(draft, engagement)
    else:
        return
    state.formations += 1
    engagement.formed = engagement.seen = state.formations
    engagement.order = [group.number for group in engagement.groups]
    engagement.order_chosen = engagement.places_overruled = False
    engagement.last_group = 0
    rearrange(draft, engagement)


def dissolve(engagement: Engagement) -> None:
    """The groups will form anew, from the standing results and the checks that are missing."""
    engagement.groups, engagement.order, engagement.places = [], [], []


def require_new_checks(fight: Melee, engagement: Engagement) -> None:
    for one in engagement.fighters:
        fight.state.results.pop(one, None)
    dissolve(engagement)


def rearrange(draft: MeleeDraft, engagement: Engagement) -> None:
    """After the groups have changed: drop empty ones, try the front, and give out the places."""
    engagement.groups = [group for group in engagement.groups if group.members]
    numbers = {group.number for group in engagement.groups}
    engagement.order = [number for number in engagement.order if number in numbers]
    if positions.break_overrun_front(draft, engagement):
        give_all_places(draft.fight)
    give_places(draft.fight, engagement)


def give_all_places(fight: Melee) -> None:
    """After a limit has changed. Where blows are under way, it counts from the next second."""
    for engagement in fight.state.engagements:
        if not engagement.acted:
            give_places(fight, engagement)


def give_places(fight: Melee, engagement: Engagement) -> None:
    if not engagement.groups:
        return
    if not (engagement.places_overruled and engagement.places):
        engagement.places_overruled = False
        engagement.places = _places(fight, engagement)
    if engagement.initiative == "many":
        running = engagement.series
        engagement.series = {
            one: running[one] if one in running else series.length(fight, one)
            for one in engagement.places
        }


def _places(fight: Melee, engagement: Engagement) -> list[str]:
    many = engagement.many
    if engagement.is_duel:
        return list(many)
    groups = [[many.index(one) for one in group.members] for group in engagement.groups]
    weapons = [one.sheet.weapon for one in fight.named(many)]
    limit = positions.limit_of(positions.position_of(fight.state, engagement.lone))
    return [many[index] for index in take_places(groups, weapons, limit)]


def _from_results(draft: MeleeDraft, engagement: Engagement) -> list[Group]:
    fight, many = draft.fight, engagement.many
    against = fight.state.results[engagement.lone]
    results = [fight.state.results[one] for one in many]
    groups = []
    for number, found in enumerate(form_groups([one.total for one in results], against.total), 1):
        group = Group(
            number,
            [many[index] for index in found],
            tuple(results[index].total for index in found),
            against.total,
            against.secret or any(results[index].secret for index in found),
        )
        groups.append(group)
        if not draft.silent:
            # In roster order: the order of rank would betray secret results.
            members = fight.named(many[index] for index in sorted(found))
            line = FORMED(lone=fight.figures[engagement.lone], members=members)
            draft.log(
                line,
                SUM(sum=sum_line(group.terms, group.against)),
                secret=group.secret,
            )
    return groups
