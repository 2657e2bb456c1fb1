"""The question of what a figure does: in its turn, or out of it (I11, I13)."""

from collections.abc import Iterator

from msgspec import structs

from rules.api import (
    Declaration,
    Field,
    Offer,
    Prompt,
    Reach,
    Refusal,
    Saying,
    Text,
    Values,
    use_ability,
)
from rules.initiative.fifth import acting, d20, defaults, dying
from rules.initiative.fifth.figures import can_act, is_up
from rules.initiative.fifth.turn_form import TurnForm
from rules.initiative.fifth.turn_options import (
    SOMETHING_ELSE,
    STABILISE,
    dying_allies,
    offered,
    proposal,
)
from rules.initiative.state import Draft, Fight, Figure, OpenSave, Turn

KIND = "use_action"
OTHER = Saying("initiative.5e.other", "{figure} does something else.", "I11")


def required(reach: Reach, fight: Fight, figure: Figure) -> Prompt | None:
    """For a figure that is up, until it has done what a turn usually holds."""
    if not can_act(figure) or not _has_more_to_do(reach, fight, figure):
        return None
    prompt = _prompt(reach, fight, figure)
    # The end of its turn is a button beside this question, and no further one.
    prompt.acting = [figure.id]
    return prompt


def optional(reach: Reach, fight: Fight) -> Iterator[Prompt]:
    """For a further action, a reaction or a legendary action."""
    for figure in fight.figures.values():
        is_asked = is_up(fight, figure) and _has_more_to_do(reach, fight, figure)
        if can_act(figure) and not is_asked and (offered(figure) or figure.abilities):
            prompt = _prompt(reach, fight, figure)
            if is_up(fight, figure) and figure.seat:
                prompt.place, prompt.short_title = "question", Text("Another action")
            yield prompt


def use_legendary_actions(draft: Draft, after: Figure) -> None:
    """With nobody to choose, each figure that has any uses one after another's turn."""
    fight = draft.fight
    for figure in list(fight.figures.values()):
        if figure is after or figure.secret or not can_act(figure):
            continue
        if action := defaults.legendary_action(fight, figure):
            targets = defaults.targets(fight, figure, action)
            acting.use(draft, figure, action, targets, Values((), {}))


def _has_more_to_do(reach: Reach, fight: Fight, figure: Figure) -> bool:
    """A player is also asked if the defaults see nothing worth doing."""
    has_a_choice = figure.seat and (
        offered(figure) or figure.abilities or dying_allies(fight, figure)
    )
    if has_a_choice and not acting.turn_of(fight, figure).actions:
        return True
    return proposal(reach, fight, figure) is not None


def _prompt(reach: Reach, fight: Fight, figure: Figure) -> Prompt:
    def fields() -> list[Field]:
        return TurnForm(reach, fight, figure).fields()

    def notes() -> list[Text]:
        made, total, _ = defaults.multiattack(fight, figure)
        is_under_way = is_up(fight, figure) and 0 < made < total
        progress = Text("Attacks made: {made} of {total}.", made=made, total=total)
        listed = [progress] if is_under_way else []
        if figure.seat or is_up(fight, figure):
            listed += _second_dice(fight, figure)
        return listed

    def resolve(draft: Draft, values: Values) -> None:
        value = values.text("action") if values.typed("action") else None
        value = value or proposal(reach, fight, figure) or SOMETHING_ELSE
        if action := offered(figure).get(value):
            acting.use(draft, figure, action, _targets(fight, figure, value, values), values)
            return
        if value.startswith(Offer.PREFIX):
            use_ability(
                reach, draft, figure, _declaration(Offer(reach, fight, figure), value, values)
            )
        elif value == STABILISE:
            dying_ones = dying_allies(fight, figure)
            picked = [one for one in _picked(fight, value, values) if one in dying_ones]
            hero = (picked or dying_ones)[0]
            tending = OpenSave(draft.new_id(), figure.id, "medicine", None, dying.DC, by=hero.id)
            fight.state.saves.append(tending)
        else:
            draft.log(OTHER(figure=figure))
        if is_up(fight, figure):
            fight.state.turns.setdefault(figure.id, Turn()).actions.append("")

    return Prompt(
        KIND,
        figure.mover,
        Text("What does {figure} do?", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        notes=notes,
        usual_fields=tuple,
        submit=Text("Do it"),
        rule="I11",
        basis=figure.sheet.stat_block,
        shared=True,
        unseen=figure.secret,
        place="details",
    )


def _second_dice(fight: Fight, figure: Figure) -> list[Text]:
    """Whoever rolls real dice has to know beforehand which attacks take two."""
    foes = defaults.foes(fight, figure)
    attacks: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for action in offered(figure).values():
        if action.attack:
            targets: dict[str, list[str]] = {}
            for foe in foes:
                die = d20.attack_roll(figure, foe, action.attack, d20.BY_THE_BOOK).die
                targets.setdefault(die.mode, []).append(foe.id)
            targets.pop("plain", None)
            for mode, ids in targets.items():
                attacks.setdefault((mode, tuple(ids)), []).append(action.name)
    notes = []
    for (mode, aimed_at), names in attacks.items():
        whom = Text("everyone") if 1 < len(aimed_at) == len(foes) else fight.named(aimed_at)
        if mode == "advantage":
            notes.append(Text("{actions}: advantage against {whom}.", actions=names, whom=whom))
        else:
            notes.append(Text("{actions}: disadvantage against {whom}.", actions=names, whom=whom))
    return notes


def _picked(fight: Fight, value: str, values: Values) -> list[Figure]:
    if values.typed("targets") and values.picks("targets"):
        return fight.named(values.picks("targets"))
    return fight.named([values.text(f"aim_{value}")] if values.typed(f"aim_{value}") else [])


def _targets(fight: Fight, user: Figure, value: str, values: Values) -> list[Figure]:
    action = offered(user)[value]
    if action.on_self:
        return [user]
    picked = _picked(fight, value, values)
    if not defaults.helps(action):
        # The GM may have selected the figure itself, only to look at it.
        picked = [one for one in picked if one is not user]
    if not picked and values.typed("targets") and defaults.is_area(action):
        raise Refusal(Text("First pick those who are in its area."), "I12", "targets")
    most = 1 if action.attack else action.targets
    if action.is_understood and 0 < most < len(picked):
        raise Refusal(Text("Pick at most {count}.", count=most), "I11", "targets")
    targets = picked or defaults.targets(fight, user, action)
    if action.is_understood and not targets:
        raise Refusal(Text("Pick at least one figure."), field="targets")
    return targets


def _declaration(offer: Offer, value: str, values: Values) -> Declaration:
    """The GM's selection stands in for the ability's own aim."""
    if not values.typed("action"):
        return offer.declared_by_default(value)
    declaration = offer.declared(value, values)
    ability = offer.ability(declaration)
    picked = values.picks("targets") if values.typed("targets") else []
    if not ability or not picked or ability.targets not in ("one", "several"):
        return declaration
    aim = tuple(picked[: 1 if ability.targets == "one" else ability.most])
    aimed = structs.replace(declaration, aim=aim)
    if objection := offer.objection(aimed):
        raise objection
    return aimed
