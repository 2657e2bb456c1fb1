"""How the lone fighter meets the groups: his order of parries, or the two in front (M10, M14)."""

from collections.abc import Sequence

from rules.api import (
    PUBLIC,
    Choice,
    ChoicesField,
    Field,
    OrderField,
    Prompt,
    Saying,
    Text,
    Values,
    Viewer,
)
from rules.melee.display import chances
from rules.melee.mechanics import checks
from rules.melee.mechanics.fighters import in_roster_order, takes_defaults
from rules.melee.state import Engagement, Fighter, Group, Melee, MeleeDraft

IN_FRONT = 2
"""How many groups an attacking lone fighter holds in front of him (M14)."""

PARRIES_FIRST = Saying("melee.order.parries", "{figure} parries in this order: {groups}.", "M10")
PARRIES_NEXT = Saying(
    "melee.order.parries_next",
    "From the next second, {figure} parries in this order: {groups}.",
    "M10",
)
FACES = Saying("melee.order.faces", "{figure} turns to {groups}.", "M14")
GROUP = Saying("melee.order.group", "({members})")


def in_front(engagement: Engagement) -> list[Group]:
    """The groups that the lone fighter faces while he attacks (M14)."""
    return engagement.ordered_groups[:IN_FRONT]


def at_back(engagement: Engagement) -> list[Group]:
    """The groups that are behind the lone fighter while he attacks (M15)."""
    return engagement.ordered_groups[IN_FRONT:]


def has_choice(engagement: Engagement) -> bool:
    """Whether there are enough groups for the lone fighter to have something to decide."""
    if engagement.initiative == "lone":
        return len(engagement.groups) > IN_FRONT
    return len(engagement.groups) > 1


def is_due(engagement: Engagement) -> bool:
    """Whether the lone fighter has to choose now. Once attacks are known, he waits a second."""
    return not engagement.order_chosen and not engagement.blows


def take_up_next_order(engagement: Engagement) -> None:
    """Let an order count that was chosen too late for the second before (M10)."""
    if engagement.next_order:
        engagement.order = [group.number for group in _latest_order(engagement)]
        engagement.next_order = []


def _latest_order(engagement: Engagement) -> list[Group]:
    """The groups as the lone fighter has last ordered them. Any that are newer come last."""
    by_number = {group.number: group for group in engagement.groups}
    numbers = dict.fromkeys(engagement.next_order + engagement.order)
    return [by_number[number] for number in numbers if number in by_number]


def choose_unasked(draft: MeleeDraft, engagement: Engagement) -> None:
    """Choose the order for a lone fighter who has no choice, or who plays himself."""
    fight = draft.fight
    if not has_choice(engagement) or fight.figures[engagement.lone].is_stopped:
        engagement.order_chosen = True
    elif fight.options.auto_rolls and takes_defaults(fight, fight.figures[engagement.lone]):
        _set_order(draft, engagement, _default_order(fight, engagement))


def order_prompt(fight: Melee, engagement: Engagement) -> Prompt:
    """Ask an attacker which groups he faces, and a defender in which order he parries."""
    lone = fight.figures[engagement.lone]
    if engagement.initiative == "lone":
        return _face_groups_prompt(fight, engagement, lone)
    return _parry_order_prompt(fight, engagement, lone)


def _parry_order_prompt(fight: Melee, engagement: Engagement, lone: Fighter) -> Prompt:
    def safest() -> Sequence[Group] | None:
        return chances.safest_order(fight, Viewer(lone.mover), engagement)

    def fields() -> list[Field]:
        # An order stands until he changes it (M10).
        if engagement.order_chosen:
            order: Sequence[Group] = _latest_order(engagement)
        else:
            order = safest() or _default_order(fight, engagement)
        label = Text("First to last")
        return [OrderField("order", label, _values_of(order), lambda: _choices(fight, engagement))]

    def notes() -> list[Text]:
        lines = [Text("Each group's best attack adds to every later parry.")]
        if engagement.blows:
            lines.append(Text("The attacks are known, so a change counts from the next second."))
        order = safest()
        if order:
            lines.append(Text("Safest order: {groups}", groups=_describe(fight, order)))
        return lines

    def resolve(draft: MeleeDraft, values: Values) -> None:
        order = _picked_groups(engagement, values.picks("order"))
        if engagement.order_chosen and order == _latest_order(engagement):
            return
        if engagement.blows:
            engagement.next_order = [group.number for group in order]
            draft.log(PARRIES_NEXT(figure=lone, groups=_describe(fight, order)))
        else:
            _set_order(draft, engagement, order)

    return Prompt(
        "parry_order",
        lone.mover,
        Text("Order of parries for {figure}", figure=lone),
        resolve,
        fields,
        figure=lone.id,
        about=f"{engagement.formed}.{engagement.order_chosen}",
        notes=notes,
        submit=Text("Parry in this order"),
        rule="M10",
        auto=takes_defaults(fight, lone) and not engagement.order_chosen,
        # A player finds it below his question. The GM has too many fighters for that.
        place="question" if lone.seat and engagement.order_chosen else "figure",
        short_title=Text("Order"),
    )


def _face_groups_prompt(fight: Melee, engagement: Engagement, lone: Fighter) -> Prompt:
    def fields() -> list[Field]:
        default = _values_of(_default_order(fight, engagement)[:IN_FRONT])
        return [
            ChoicesField(
                "groups",
                Text("Two groups to face"),
                default,
                lambda: _choices(fight, engagement),
                minimum=IN_FRONT,
                maximum=IN_FRONT,
                rule="M14",
            )
        ]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        front = _picked_groups(engagement, values.picks("groups"))
        behind = [group for group in engagement.groups if group not in front]
        _set_order(draft, engagement, front + behind)

    return Prompt(
        "face_groups",
        lone.mover,
        Text("Whom does {figure} face?", figure=lone),
        resolve,
        fields,
        figure=lone.id,
        about=str(engagement.formed),
        notes=lambda: [Text("The other groups strike from behind.")],
        submit=Text("Face them"),
        rule="M14",
        auto=takes_defaults(fight, lone),
    )


def _default_order(fight: Melee, engagement: Engagement) -> list[Group]:
    """Groups with more places come first. Of equal groups, a defender takes the weaker first."""
    place_holders = fight.named(engagement.places)
    # The order is logged, so it must not rest on values that players do not know.
    weighs_attacks = engagement.initiative == "many" and fight.knows(PUBLIC, *place_holders)

    def rank(group: Group) -> tuple[int, int]:
        strikers = [fighter for fighter in place_holders if fighter.id in group.members]
        best_attack = 0
        # A weaker group adds less to the parries after it (M11).
        if weighs_attacks and strikers:
            attacks = [checks.attack(fight, striker).known_to(PUBLIC) for striker in strikers]
            best_attack = max(attack.formula.maximum for attack in attacks)
        return -len(strikers), best_attack

    return sorted(engagement.groups, key=rank)


def _set_order(draft: MeleeDraft, engagement: Engagement, order: Sequence[Group]) -> None:
    engagement.order = [group.number for group in order]
    engagement.next_order = []
    engagement.order_chosen = True
    if draft.silent:
        return
    lone = draft.fight.figures[engagement.lone]
    if engagement.initiative == "lone":
        draft.log(FACES(figure=lone, groups=_describe(draft.fight, order[:IN_FRONT])))
    else:
        draft.log(PARRIES_FIRST(figure=lone, groups=_describe(draft.fight, order)))


def _choices(fight: Melee, engagement: Engagement) -> list[Choice]:
    return [
        Choice(str(group.number), _members(fight, group), area=engagement.area(group))
        for group in engagement.groups
    ]


def _values_of(groups: Sequence[Group]) -> list[str]:
    """The values that stand for these groups among `_choices`."""
    return [str(group.number) for group in groups]


def _picked_groups(engagement: Engagement, picks: Sequence[str]) -> list[Group]:
    by_value = {str(group.number): group for group in engagement.groups}
    return [by_value[value] for value in picks]


def _describe(fight: Melee, groups: Sequence[Group]) -> list[Text]:
    """Name each group by its members."""
    return [GROUP(members=_members(fight, group)) for group in groups]


def _members(fight: Melee, group: Group) -> list[Fighter]:
    # In roster order: the order of rank would betray secret results.
    return fight.named(in_roster_order(fight, group.members))
