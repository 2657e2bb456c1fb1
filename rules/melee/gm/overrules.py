"""The GM can overrule anything. Harm is the engine's; results, groups and the rest are here."""

from collections.abc import Callable, Iterator, Sequence
from typing import cast

from msgspec import structs

from rules.api import (
    GM,
    PUBLIC,
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    FlagField,
    NumberField,
    Prompt,
    Saying,
    Text,
    Values,
    changes,
    choices_of,
    dice,
)
from rules.melee.flow import exchange, initiative, joining
from rules.melee.gm.forms import is_untouched
from rules.melee.mechanics import engagements, groups, regrouping
from rules.melee.mechanics.fighters import engagements_by_fighter, is_active, sheltered
from rules.melee.sheet import MAX_VALUE
from rules.melee.state import (
    Blow,
    Engagement,
    Fighter,
    Group,
    Melee,
    MeleeDraft,
    Result,
    Role,
)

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

_FROM_NEXT_SECOND = Text("From the next second")
_NEW_GROUP = "new"
_UNDECIDED = "undecided"
_NO_MOVE = "here"

Change = Callable[[MeleeDraft, Values], None]


def prompts(fight: Melee) -> Iterator[Prompt]:
    """All overrules that the GM can make now, fighter by fighter."""
    state = fight.state
    by_fighter = engagements_by_fighter(state)
    sheltered_ids = sheltered(state)
    for fighter in fight.figures.values():
        engagement = by_fighter.get(fighter.id)
        # One who has just left is still in his engagement until the second ends.
        if fighter.id in state.gone and engagement is None:
            yield _bring_back(fight, fighter)
        if not is_active(fight, fighter):
            continue
        if engagement:
            yield from _engagement_prompts(fight, engagement, fighter)
        if is_mid_second(fight) and fighter.id not in sheltered_ids:
            yield _move_fighter(fight, fighter)
        yield _send_off(fighter)


def is_mid_second(fight: Melee) -> bool:
    """Whether everyone has joined, so that a move to another fight can be planned (M20)."""
    return bool(fight.state.engagements) and not fight.state.joining


def _engagement_prompts(fight: Melee, engagement: Engagement, fighter: Fighter) -> Iterator[Prompt]:
    if engagement.stands_alone(fighter.id):
        yield _set_initiative(fight, engagement, fighter)
        yield _set_apart(engagement, fighter)
    if not engagement.is_duel and engagement.groups:
        yield _set_result(fight, engagement, fighter)
        if fighter.id == engagement.lone:
            yield _regroup(fight, engagement, fighter)
            yield _set_places(fight, engagement, fighter)
        else:
            yield _set_group(fight, engagement, fighter)
    if fighter.id in engagement.series:
        yield _set_series(engagement, fighter)
    if engagement.step == "parry" and engagement.groups:
        for blow in engagement.blows:
            if blow.attacker == fighter.id and not blow.parry:
                yield _set_blow(blow, fighter)


def _overrule_prompt(
    kind: str,
    what: Saying,
    fighter: Fighter,
    change: Change,
    fields: Callable[[], Sequence[Field]] = tuple,
    *,
    of_result: Result | None = None,
) -> Prompt:
    """Build a prompt that logs the GM's stepping in, and then makes the `change`.

    Players read what has changed, unless it is `of_result` that is secret.
    """

    def resolve(draft: MeleeDraft, values: Values) -> None:
        if is_untouched(fields(), values):
            return
        # A secret number may be set unnoticed; what follows from it is logged as usual.
        unseen = what in (RESULT, SERIES, BLOW) and not draft.fight.knows(PUBLIC, fighter)
        made = dict(changes.asked_for(fields(), values))
        secret = made if of_result and of_result.secret else ()
        if of_result and of_result.unseen:
            # The result is the form's first field. A gap here would betray the secret effect.
            field = fields()[0]
            if field.name in made:
                new = structs.replace(of_result, total=values.number(field.name))
                made[field.name] = changes.change(field.label, of_result.logged, new.logged)
        line = OVERRULES(figure=fighter, what=what())
        changes.log(draft, line, made, secret=secret, gm_only=unseen)
        change(draft, values)
        groups.give_all_places_at_once(draft.fight)

    return Prompt(kind, GM, what(), resolve, fields, figure=fighter.id, place="figure")


def _set_result(fight: Melee, engagement: Engagement, fighter: Fighter) -> Prompt:
    old = fight.state.results.get(fighter.id, Result(0, secret=True))

    def fields() -> list[Field]:
        return [
            NumberField(
                "result", Text("Check result"), old.total, -dice.MAX_RESULT, 2 * dice.MAX_RESULT
            )
        ]

    def change(draft: MeleeDraft, values: Values) -> None:
        fight.state.results[fighter.id] = structs.replace(old, total=values.number("result"))
        groups.dissolve(engagement)

    return _overrule_prompt("set_result", RESULT, fighter, change, fields, of_result=old)


def _set_group(fight: Melee, engagement: Engagement, fighter: Fighter) -> Prompt:
    def fields() -> list[Field]:
        choices = []
        for group in engagement.groups:
            members = fight.named(engagement.unranked_members(group))
            choices.append(Choice(str(group.number), members, area=engagement.area(group)))
        choices.append(Choice(_NEW_GROUP, Text("A new group")))
        present = str(engagement.group_of(fighter.id).number)
        hint = Text("Until the next formation checks.")
        return [ChoiceField("group", Text("Together with"), present, lambda: choices, help=hint)]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        by_value = {str(group.number): group for group in engagement.groups}
        put_in_group(draft, engagement, fighter, by_value.get(values.text("group")))

    return Prompt("set_group", GM, GROUP(), resolve, fields, figure=fighter.id, place="figure")


def put_in_group(
    draft: MeleeDraft, engagement: Engagement, fighter: Fighter, group: Group | None
) -> None:
    """Move one of the many into a group of his own engagement. None is a new one."""
    fight = draft.fight
    present = engagement.group_of(fighter.id)
    if group is present:
        return
    # The order of rank would betray secret results.
    old = fight.named(engagement.unranked_members(present))
    new = fight.named(engagement.unranked_members(group)) if group else Text("A new group")
    line = OVERRULES(figure=fighter, what=GROUP())
    changes.log(draft, line, {"group": changes.change(Text("Together with"), old, new)})
    groups.move_to_group(
        draft, engagement, fighter.id, group or regrouping.add_empty_group(engagement)
    )
    groups.give_all_places_at_once(fight)


def _set_places(fight: Melee, engagement: Engagement, lone: Fighter) -> Prompt:
    def fields() -> list[Field]:
        many = choices_of(fight.named(engagement.many))
        label = Text("Who may strike")
        hint = Text("Until the groups are formed anew.")
        return [
            ChoicesField("places", label, engagement.places, lambda: many, minimum=1, help=hint)
        ]

    def change(draft: MeleeDraft, values: Values) -> None:
        engagement.places = values.picks("places")
        engagement.places_overruled = True
        # This keeps the GM's places, and starts a series for each new holder who attacks (M13).
        groups.give_places(fight, engagement)

    return _overrule_prompt("set_places", PLACES, lone, change, fields)


def _regroup(fight: Melee, engagement: Engagement, lone: Fighter) -> Prompt:
    def change(draft: MeleeDraft, values: Values) -> None:
        groups.require_new_checks(fight, engagement)

    return _overrule_prompt("regroup", REGROUP, lone, change)


def _set_initiative(fight: Melee, engagement: Engagement, fighter: Fighter) -> Prompt:
    def fields() -> list[Field]:
        roles = [
            Choice("lone", fight.figures[engagement.lone], figure=engagement.lone),
            Choice("many", fight.named(engagement.many)),
        ]
        if engagement.initiative is None:
            roles.append(Choice(_UNDECIDED, Text("Whoever wins the roll")))
        present = engagement.initiative or _UNDECIDED
        hint = Text("Blows that are under way are dropped.")
        return [ChoiceField("initiative", Text("Who attacks"), present, lambda: roles, help=hint)]

    def change(draft: MeleeDraft, values: Values) -> None:
        # An engagement that is done must not get a second exchange within this second.
        if engagement.step != "done":
            exchange.restart(engagement)
        initiative.give_with_new_checks(draft, engagement, cast(Role, values.text("initiative")))

    return _overrule_prompt("set_initiative", INITIATIVE, fighter, change, fields)


def _set_series(engagement: Engagement, fighter: Fighter) -> Prompt:
    def fields() -> list[Field]:
        blows_left = engagement.series[fighter.id]
        return [NumberField("blows", Text("Blows left"), blows_left, 0, MAX_VALUE)]

    def change(draft: MeleeDraft, values: Values) -> None:
        engagement.series[fighter.id] = values.number("blows")

    return _overrule_prompt("set_series", SERIES, fighter, change, fields)


def _set_blow(blow: Blow, attacker: Fighter) -> Prompt:
    def fields() -> list[Field]:
        attack = blow.attack.total
        return [
            NumberField(
                "attack", Text("Attack roll"), attack, -dice.MAX_RESULT, 2 * dice.MAX_RESULT
            ),
            FlagField("on_target", Text("On target"), blow.on_target),
        ]

    def change(draft: MeleeDraft, values: Values) -> None:
        blow.attack = structs.replace(blow.attack, total=values.number("attack"))
        blow.on_target = values.flag("on_target")

    return _overrule_prompt("set_blow", BLOW, attacker, change, fields, of_result=blow.attack)


def _set_apart(engagement: Engagement, fighter: Fighter) -> Prompt:
    def fields() -> list[Field]:
        label = Text("Too far from the others for manoeuvres")
        return [FlagField("apart", label, engagement.apart, rule="M24")]

    def change(draft: MeleeDraft, values: Values) -> None:
        engagement.apart = values.flag("apart")

    return _overrule_prompt("set_apart", APART, fighter, change, fields)


def _move_fighter(fight: Melee, fighter: Fighter) -> Prompt:
    def fields() -> list[Field]:
        choices = [Choice(_NO_MOVE, Text("No move")), *joining.where_choices(fight, fighter)]
        return [ChoiceField("where", _FROM_NEXT_SECOND, present(choices), lambda: choices)]

    def present(choices: list[Choice]) -> str:
        planned = fight.state.joins.get(fighter.id)
        if planned is None:
            return _NO_MOVE
        value = joining.value_of(planned)
        # One whose aim is gone by now goes where he is needed (M20).
        return value if any(choice.value == value for choice in choices) else "needed"

    def change(draft: MeleeDraft, values: Values) -> None:
        if values.text("where") == _NO_MOVE:
            del fight.state.joins[fighter.id]
        else:
            fight.state.joins[fighter.id] = joining.join_of(values.text("where"))

    return _overrule_prompt("move_fighter", MOVE, fighter, change, fields)


def _send_off(fighter: Fighter) -> Prompt:
    def change(draft: MeleeDraft, values: Values) -> None:
        engagements.mark_gone(draft, fighter.id)
        engagements.forget(draft, fighter.id)

    return _overrule_prompt("send_off", SEND_OFF, fighter, change)


def _bring_back(fight: Melee, fighter: Fighter) -> Prompt:
    def change(draft: MeleeDraft, values: Values) -> None:
        fight.state.gone.remove(fighter.id)

    return _overrule_prompt("bring_back", BRING_BACK, fighter, change)


def steer_prompt(fight: Melee, fighter: Fighter) -> Prompt:
    """Let the GM choose a figure's targets and manoeuvres himself, or leave them to it again."""

    def steer(draft: MeleeDraft, values: Values) -> None:
        fight.state.steered.append(fighter.id)

    def release(draft: MeleeDraft, values: Values) -> None:
        fight.state.steered.remove(fighter.id)

    if fighter.id in fight.state.steered:
        title = Text("Let it fight by itself")
        return Prompt("release_figure", GM, title, release, figure=fighter.id, place="figure")
    title = Text("Choose its moves yourself")
    return Prompt("steer_figure", GM, title, steer, figure=fighter.id, place="figure")
