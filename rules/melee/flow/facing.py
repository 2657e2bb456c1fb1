"""How the lone fighter meets the groups: his order of parries, or the two in front (M10, M14)."""

from collections.abc import Sequence

from rules.engine.fields import Choice, ChoicesField, Field, OrderField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import PUBLIC, Viewer
from rules.melee.display import chances
from rules.melee.mechanics import checks
from rules.melee.mechanics.fighters import in_roster_order, plays_itself
from rules.melee.state import Engagement, Fighter, Group, Melee, MeleeDraft
from rules.text import Saying, Text

IN_FRONT = 2

PARRIES_FIRST = Saying("melee.order.parries", "{figure} parries in this order: {groups}.", "M10")
FACES = Saying("melee.order.faces", "{figure} turns to {groups}.", "M14")
GROUP = Saying("melee.order.group", "({members})")


def in_front(engagement: Engagement) -> list[Group]:
    return engagement.ordered_groups[:IN_FRONT]


def at_back(engagement: Engagement) -> list[Group]:
    return engagement.ordered_groups[IN_FRONT:]


def has_choice(engagement: Engagement) -> bool:
    return len(engagement.groups) > (IN_FRONT if engagement.initiative == "lone" else 1)


def choose_unasked(draft: MeleeDraft, engagement: Engagement) -> None:
    """Choose for a fighter who has no choice, or who plays itself."""
    fight = draft.fight
    if not has_choice(engagement):
        engagement.order_chosen = True
    elif fight.options.auto_rolls and plays_itself(fight, fight.figures[engagement.lone]):
        _choose(draft, engagement, _by_rule_of_thumb(fight, engagement))


def order_prompt(fight: Melee, engagement: Engagement) -> Prompt:
    ask = _face_groups if engagement.initiative == "lone" else _parry_order
    return ask(fight, engagement, fight.figures[engagement.lone])


def _parry_order(fight: Melee, engagement: Engagement, lone: Fighter) -> Prompt:
    def safest() -> Sequence[Group] | None:
        return chances.safest_order(fight, Viewer(lone.mover), engagement)

    def fields() -> list[Field]:
        if engagement.order_chosen:
            order: Sequence[Group] = engagement.ordered_groups
        else:
            order = safest() or _by_rule_of_thumb(fight, engagement)
        label, default = Text("First to last"), [str(group.number) for group in order]
        return [OrderField("order", label, default, lambda: _choices(fight, engagement))]

    def notes() -> list[Text]:
        said = [Text("Each group's best attack adds to every later parry.")]
        if order := safest():
            said.append(Text("Safest order: {groups}", groups=_listed(fight, order)))
        return said

    def resolve(draft: MeleeDraft, values: Values) -> None:
        _choose(draft, engagement, _picked(engagement, values.picks("order")))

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
        auto=plays_itself(fight, lone) and not engagement.order_chosen,
        place="figure",
    )


def _face_groups(fight: Melee, engagement: Engagement, lone: Fighter) -> Prompt:
    def fields() -> list[Field]:
        default = [str(one.number) for one in _by_rule_of_thumb(fight, engagement)[:IN_FRONT]]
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
        front = _picked(engagement, values.picks("groups"))
        _choose(draft, engagement, front + [one for one in engagement.groups if one not in front])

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
        auto=plays_itself(fight, lone),
    )


def _by_rule_of_thumb(fight: Melee, engagement: Engagement) -> list[Group]:
    """Many blows first; and for parries, of as many blows the weaker, which carry less."""
    placed = fight.named(engagement.places)
    weighs_attacks = engagement.initiative == "many" and fight.knows(PUBLIC, *placed)

    def rank(group: Group) -> tuple[int, int]:
        attacks = [checks.attack(fight, one).bonus for one in placed if one.id in group.members]
        return -len(attacks), max(attacks, default=0) if weighs_attacks else 0

    return sorted(engagement.groups, key=rank)


def _choose(draft: MeleeDraft, engagement: Engagement, order: Sequence[Group]) -> None:
    engagement.order = [group.number for group in order]
    engagement.order_chosen = True
    if draft.silent:
        return
    lone = draft.fight.figures[engagement.lone]
    if engagement.initiative == "lone":
        draft.log(FACES(figure=lone, groups=_listed(draft.fight, order[:IN_FRONT])))
    else:
        draft.log(PARRIES_FIRST(figure=lone, groups=_listed(draft.fight, order)))


def _picked(engagement: Engagement, numbers: Sequence[str]) -> list[Group]:
    groups = {str(group.number): group for group in engagement.groups}
    return [groups[number] for number in numbers]


def _members(fight: Melee, group: Group) -> list[Fighter]:
    return fight.named(in_roster_order(fight, group.members))


def _listed(fight: Melee, groups: Sequence[Group]) -> list[Text]:
    return [GROUP(members=_members(fight, group)) for group in groups]


def _choices(fight: Melee, engagement: Engagement) -> list[Choice]:
    return [Choice(str(group.number), _members(fight, group)) for group in engagement.groups]
