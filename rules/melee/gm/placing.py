"""The GM moves fighters by pointing at a group or a fight on the board (M7, M20)."""

from collections.abc import Iterator

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    Prompt,
    Refusal,
    Saying,
    Text,
    Values,
    choices_of,
    quoted,
)
from rules.melee.flow import joining
from rules.melee.gm import overrules
from rules.melee.gm.forms import is_untouched
from rules.melee.mechanics.fighters import active_fighters, free_fighters, sheltered
from rules.melee.state import Engagement, Fighter, Group, Melee, MeleeDraft

SENT = Saying(
    "melee.overrule.sent",
    "The GM moves {figure} to another fight, from the next second: {way}.",
    "M20",
)


def prompts(fight: Melee) -> Iterator[Prompt]:
    """Offer the tool only while someone has somewhere to go."""
    engagements = fight.state.engagements
    has_groups = any(one.groups and not one.is_duel for one in engagements)
    if has_groups or (
        overrules.is_mid_second(fight) and (len(engagements) > 1 or free_fighters(fight))
    ):
        yield _prompt(fight)


def _prompt(fight: Melee) -> Prompt:
    def fields() -> list[Field]:
        first = fight.state.engagements[0].area()
        return [
            ChoicesField(
                "figures", Text("Figures"), (), lambda: choices_of(active_fighters(fight))
            ),
            ChoiceField("area", Text("Where to"), first, lambda: _area_choices(fight)),
        ]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        if is_untouched(fields(), values):
            return
        if not values.picks("figures"):
            raise Refusal(Text("Pick at least one figure."), field="figures")
        engagement, group = _areas(fight)[values.text("area")]
        for fighter in fight.named(values.picks("figures")):
            if fighter.id in engagement.fighters:
                _regroup(draft, fighter, engagement, group)
                # Those who are moved together to a new group share it.
                group = engagement.group_of(fighter.id)
            else:
                _send(draft, fighter, engagement)

    note = Text("A fighter changes groups at once, and joins another fight with the next second.")
    title = Text("Move figures")
    return Prompt("place_figures", GM, title, resolve, fields, notes=lambda: [note], rule="M7")


def _areas(fight: Melee) -> dict[str, tuple[Engagement, Group | None]]:
    areas = {}
    for engagement in fight.state.engagements:
        for group in (None, *engagement.groups):
            areas[engagement.area(group)] = engagement, group
    return areas


def _area_choices(fight: Melee) -> list[Choice]:
    choices = []
    for area, (engagement, group) in _areas(fight).items():
        around = Text("Around {figure}", figure=fight.figures[engagement.lone])
        label: object = Text("This fight, or a new group in it")
        if group:
            label = fight.named(engagement.unranked_members(group))
        choices.append(Choice(area, label, group=around, area=area))
    return choices


def _regroup(
    draft: MeleeDraft, fighter: Fighter, engagement: Engagement, group: Group | None
) -> None:
    """A drag can aim at what the form of `set_group` never offers."""
    if engagement.stands_alone(fighter.id):
        reason = Text(
            "{figure} stands alone in this fight, and belongs to no group.", figure=fighter
        )
        raise Refusal(reason, "M3", "area")
    if not engagement.groups:
        raise Refusal(Text("The groups of this fight have yet to form."), "M3", "area")
    is_alone = len(engagement.group_of(fighter.id).members) == 1
    if group or not is_alone:
        overrules.put_in_group(draft, engagement, fighter, group)


def _send(draft: MeleeDraft, fighter: Fighter, engagement: Engagement) -> None:
    """Let a fighter join another engagement when the second ends."""
    state = draft.fight.state
    if state.joining:
        raise Refusal(Text("Those without an opponent have to join first."), "M20", "area")
    if fighter.id in sheltered(state):
        reason = Text("{figure} shelters in a position, and has to leave it first.", figure=fighter)
        raise Refusal(reason, "M23", "figures")
    way = joining.way_into(draft.fight, fighter, engagement)
    if way is None:
        reason = Text("{figure} has nobody to help or to set on there.", figure=fighter)
        raise Refusal(reason, "M20", "area")
    join = joining.join_of(way.value)
    if state.joins.get(fighter.id) != join:
        state.joins[fighter.id] = join
        draft.log(SENT(figure=fighter, way=quoted(way.label)))
