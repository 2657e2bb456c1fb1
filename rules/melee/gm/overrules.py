"""The GM can overrule anything. Harm is the engine's; results, groups and the rest are here."""

from collections.abc import Callable, Iterator, Sequence
from typing import cast

from rules.dice import MAX_RESULT
from rules.engine.fields import (
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    FlagField,
    NumberField,
    choices_of,
)
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM, PUBLIC
from rules.melee import parry
from rules.melee.flow import exchange, initiative, joining
from rules.melee.mechanics import engagements, groups
from rules.melee.mechanics.fighters import engagements_by_fighter, is_active, sheltered
from rules.melee.sheet import MAX_VALUE
from rules.melee.state import Blow, Engagement, Fighter, Group, Melee, MeleeDraft, Result, Role
from rules.text import Saying, Text

OVERRULES = Saying("melee.overrule", "The GM steps in for {figure}: {what}.")

RESULT = Saying("melee.overrule.result", "Set the formation result")
GROUP = Saying("melee.overrule.group", "Move to another group")
PLACES = Saying("melee.overrule.places", "Give out the places")
INITIATIVE = Saying("melee.overrule.initiative", "Set the initiative")
REGROUP = Saying("melee.overrule.regroup", "Order new formation checks")
SERIES = Saying("melee.overrule.series", "Set the blows left")
BLOW = Saying("melee.overrule.blow", "Change this blow")
APART = Saying("melee.overrule.apart", "Near the other fights, or apart")
MOVE = Saying("melee.overrule.move", "Move to another fight")
SEND_OFF = Saying("melee.overrule.send_off", "Take out of the fight")
BRING_BACK = Saying("melee.overrule.bring_back", "Bring back into the fight")

_NEW_GROUP = "new"

Change = Callable[[MeleeDraft, Values], object]


def prompts(fight: Melee) -> Iterator[Prompt]:
    state = fight.state
    where, inside = engagements_by_fighter(state), sheltered(state)
    for fighter in fight.figures.values():
        if fighter.id in state.gone and fighter.id not in where:
            yield _bring_back(fight, fighter)
        if not is_active(fight, fighter):
            continue
        if engagement := where.get(fighter.id):
            yield from _in_engagement(fight, engagement, fighter)
        if state.engagements and not state.joining and fighter.id not in inside:
            yield _move(fight, fighter)
        yield _send_off(fighter)


def _in_engagement(fight: Melee, engagement: Engagement, fighter: Fighter) -> Iterator[Prompt]:
    if engagement.stands_alone(fighter.id):
        yield _initiative(fight, engagement, fighter)
        yield _apart(engagement, fighter)
    if not engagement.is_duel and engagement.groups:
        yield _result(fight, engagement, fighter)
        if fighter.id == engagement.lone:
            yield _regroup(fight, engagement, fighter)
            yield _places(fight, engagement, fighter)
        else:
            yield _group(fight, engagement, fighter)
    if fighter.id in engagement.series:
        yield _series(engagement, fighter)
    if engagement.step == "parry" and engagement.groups:
        for blow in engagement.blows:
            if blow.attacker == fighter.id and not blow.parry:
                yield _blow(engagement, blow, fighter)


def _tool(
    kind: str,
    what: Saying,
    fighter: Fighter,
    change: Change,
    fields: Callable[[], Sequence[Field]] = tuple,
) -> Prompt:
    def resolve(draft: MeleeDraft, values: Values) -> None:
        # A secret number may be set unnoticed; what follows from it is logged as usual.
        unseen = what in (RESULT, SERIES, BLOW) and not draft.fight.knows(PUBLIC, fighter)
        draft.log(OVERRULES(figure=fighter, what=what()), gm_only=unseen)
        change(draft, values)

    return Prompt(kind, GM, what(), resolve, fields, figure=fighter.id, place="figure")


def _result(fight: Melee, engagement: Engagement, fighter: Fighter) -> Prompt:
    old = fight.state.results.get(fighter.id, Result(0, secret=True))

    def change(draft: MeleeDraft, values: Values) -> None:
        fight.state.results[fighter.id] = Result(values.number("result"), old.secret)
        groups.dissolve(engagement)

    def fields() -> list[Field]:
        return [NumberField("result", Text("Check result"), old.total, -MAX_RESULT, 2 * MAX_RESULT)]

    return _tool("set_result", RESULT, fighter, change, fields)


def _group(fight: Melee, engagement: Engagement, fighter: Fighter) -> Prompt:
    def others() -> dict[str, Group]:
        return {str(one.number): one for one in engagement.groups if fighter.id not in one.members}

    def fields() -> list[Field]:
        choices = [Choice(key, fight.named(group.members)) for key, group in others().items()]
        choices.append(Choice(_NEW_GROUP, Text("A new group")))
        return [ChoiceField("group", Text("Together with"), choices[0].value, lambda: choices)]

    def change(draft: MeleeDraft, values: Values) -> None:
        own = next(group for group in engagement.groups if fighter.id in group.members)
        group = others().get(values.text("group"))
        if group is None:
            group = Group(max(engagement.order) + 1, [])
            engagement.groups.append(group)
            engagement.order.append(group.number)
        own.members.remove(fighter.id)
        group.members.append(fighter.id)
        group.members.sort(key=lambda one: -fight.state.results[one].total)
        own.terms = group.terms = ()
        groups.rearrange(draft, engagement)

    return _tool("set_group", GROUP, fighter, change, fields)


def _places(fight: Melee, engagement: Engagement, lone: Fighter) -> Prompt:
    def fields() -> list[Field]:
        many = choices_of(fight.named(engagement.many))
        label, hint = Text("Who may strike"), Text("Until the groups are formed anew.")
        return [
            ChoicesField("places", label, engagement.places, lambda: many, minimum=1, help=hint)
        ]

    def change(draft: MeleeDraft, values: Values) -> None:
        engagement.places, engagement.places_overruled = values.picks("places"), True
        groups.give_places(fight, engagement)

    return _tool("set_places", PLACES, lone, change, fields)


def _regroup(fight: Melee, engagement: Engagement, lone: Fighter) -> Prompt:
    return _tool(
        "regroup", REGROUP, lone, lambda draft, _: groups.require_new_checks(fight, engagement)
    )


def _initiative(fight: Melee, engagement: Engagement, fighter: Fighter) -> Prompt:
    def fields() -> list[Field]:
        roles = [
            Choice("lone", fight.figures[engagement.lone]),
            Choice("many", fight.named(engagement.many)),
        ]
        other = "many" if engagement.initiative == "lone" else "lone"
        hint = Text("Blows that are under way are dropped.")
        return [ChoiceField("initiative", Text("Who attacks"), other, lambda: roles, help=hint)]

    def change(draft: MeleeDraft, values: Values) -> None:
        if engagement.step != "done":
            exchange.restart(engagement)
        initiative.give_with_new_checks(draft, engagement, cast(Role, values.text("initiative")))

    return _tool("set_initiative", INITIATIVE, fighter, change, fields)


def _series(engagement: Engagement, fighter: Fighter) -> Prompt:
    def fields() -> list[Field]:
        left = engagement.series[fighter.id]
        return [NumberField("blows", Text("Blows left"), left, 0, MAX_VALUE)]

    def change(draft: MeleeDraft, values: Values) -> None:
        engagement.series[fighter.id] = values.number("blows")

    return _tool("set_series", SERIES, fighter, change, fields)


def _blow(engagement: Engagement, blow: Blow, attacker: Fighter) -> Prompt:
    def fields() -> list[Field]:
        attack = blow.attack.total
        return [
            NumberField("attack", Text("Attack roll"), attack, -MAX_RESULT, 2 * MAX_RESULT),
            FlagField("on_target", Text("On target"), blow.on_target),
        ]

    def change(draft: MeleeDraft, values: Values) -> None:
        blow.attack = Result(values.number("attack"), blow.attack.secret)
        blow.on_target = values.flag("on_target")
        parry.work_out(engagement)

    return _tool("set_blow", BLOW, attacker, change, fields)


def _apart(engagement: Engagement, fighter: Fighter) -> Prompt:
    def fields() -> list[Field]:
        label = Text("Too far from the others for manoeuvres")
        return [FlagField("apart", label, engagement.apart, rule="M24")]

    def change(draft: MeleeDraft, values: Values) -> None:
        engagement.apart = values.flag("apart")

    return _tool("set_apart", APART, fighter, change, fields)


def _move(fight: Melee, fighter: Fighter) -> Prompt:
    def fields() -> list[Field]:
        where = joining.where_field(fight, "where", fighter)
        where.help = Text("From the next second on.")
        return [where]

    def change(draft: MeleeDraft, values: Values) -> None:
        fight.state.joins[fighter.id] = joining.join_of(values.text("where"))

    return _tool("move_fighter", MOVE, fighter, change, fields)


def _send_off(fighter: Fighter) -> Prompt:
    def change(draft: MeleeDraft, values: Values) -> None:
        engagements.mark_gone(draft, fighter.id)
        engagements.forget(draft, fighter.id)

    return _tool("send_off", SEND_OFF, fighter, change)


def _bring_back(fight: Melee, fighter: Fighter) -> Prompt:
    gone = fight.state.gone
    return _tool("bring_back", BRING_BACK, fighter, lambda draft, _: gone.remove(fighter.id))


def steer_prompt(fight: Melee, fighter: Fighter) -> Prompt:
    """A figure of the GM's that he steers asks him for its targets and manoeuvres."""
    steered = fight.state.steered
    if fighter.id in steered:
        kind, title, toggle = "release_figure", Text("Let it fight by itself"), steered.remove
    else:
        kind, title, toggle = "steer_figure", Text("Choose its moves yourself"), steered.append
    return Prompt(
        kind, GM, title, lambda draft, _: toggle(fighter.id), figure=fighter.id, place="figure"
    )
