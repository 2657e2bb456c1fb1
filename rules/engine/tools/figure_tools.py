"""Optional prompts that add, edit, hand over and remove figures, in every rule set."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from rules.basics.abilities import Ability
from rules.basics.figures import GM, PUBLIC, AnyFigure, Blueprint
from rules.basics.names import Label
from rules.basics.text import Refusal, Saying, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.editable import fields_of, filled
from rules.engine.fields import ChoicesField, Field, choices_of
from rules.engine.fight import AnyFight
from rules.engine.mechanics import roster
from rules.engine.mechanics.abilities import form as ability_form
from rules.engine.mechanics.health import excess_after, health_fields, signed_change
from rules.engine.prompts import Prompt
from rules.engine.tools import arrivals, changes, condition_tools, figure_form
from rules.engine.values import Values

EDITED = Saying("figure.edited", "{figure} is edited.")

TAKEN_BACK = Saying("figure.taken_back", "{figure} is now played by the GM.")
HARM_SET = Saying("figure.harm_set", "The GM sets the state of {figure}.")

FIGURE_FORMS = ("add_figures", "edit_figure", "edit_own_figure")
ABILITY_FORMS = ("add_ability", "edit_ability")

_OF_ABILITY = Saying("change.of_ability", "{ability} – {change}")
_NOTES_CHANGED = Saying("change.notes", "GM notes: changed")
_SAVE = Text("Save")


def prompts(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    if fight.phase != "finished":
        yield _add(rules, fight)
        if fight.figures:
            yield _hide_several(rules, fight)
    for figure in fight.figures.values():
        if figure.seat:
            yield _edit(rules, fight, figure, figure.seat)


def on_sheets(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    """The GM's, for each figure. They are most of all prompts."""
    for figure in fight.figures.values():
        yield _harm(rules, figure)
        yield _edit(rules, fight, figure, GM)
        for index in range(min(len(figure.abilities) + 1, ability_form.MAX_ABILITIES)):
            yield _write_ability(rules, figure, index)
        yield _hand_over(rules, fight, figure)
        yield from condition_tools.prompts(rules, fight, figure)
        if fight.phase != "finished":
            yield _hide_or_reveal(rules, figure)
            yield _remove(rules, figure)


def revise(rules: AnyRuleSet, draft: AnyDraft, figure: AnyFigure, blueprint: Blueprint) -> None:
    """Make a figure what the blueprint describes."""
    sheet, health = roster.sheet_and_health(rules, blueprint)
    description = blueprint.description()
    description["seat"] = draft.fight.known_seat(blueprint.seat)
    body = {"sheet": sheet, "health": health, "excess_harm": blueprint.excess_harm}
    only_moved = structs.replace(roster.blueprint_of(figure), side=blueprint.side) == blueprint
    old_side = figure.side
    before = figure_form.gm_fields(rules, roster.blueprint_of(figure), draft.fight.seats)
    roster.change(rules, draft, figure, **body, **description)
    if not only_moved or figure.side == old_side:
        after = figure_form.gm_fields(rules, roster.blueprint_of(figure), draft.fight.seats)
        made = dict(changes.between(before, after))
        # They show on the figure's turn alone, while a line of the log stays on the screen.
        if "notes" in made:
            made["notes"] = _NOTES_CHANGED()
        # A player's form has nothing secret, unless its seat is gone and the figure the GM's again.
        secret = () if draft.fight.knows(PUBLIC, figure) else made
        changes.log(
            draft, EDITED(figure=figure), made, secret=secret, gm_only=draft.answering == GM
        )


def set_abilities(
    draft: AnyDraft, figure: AnyFigure, abilities: tuple[Ability, ...], index: int
) -> None:
    """`index` is that of the one that was edited, added or deleted."""
    if abilities != figure.abilities:
        made = _ability_changes(figure.abilities, abilities, index, draft.fight.options.time_unit)
        figure.abilities = abilities
        line = roster.ABILITIES_EDITED(figure=figure)
        changes.log(draft, line, made, gm_only=draft.answering == GM)


def _sides(fight: AnyFight) -> list[Label]:
    labels = {figure.side: figure.side_label for figure in fight.figures.values()}
    return [labels[side] for side in fight.sides()]


def _add(rules: AnyRuleSet, fight: AnyFight) -> Prompt:
    blank = figure_form.BLANK

    def fields() -> list[Field]:
        name, side, *rest = figure_form.gm_fields(rules, blank, fight.seats, _sides(fight))
        return [name, roster.COUNT_FIELD, side, *arrivals.fields(rules, fight), *rest]

    def resolve(draft: AnyDraft, values: Values) -> None:
        figure_form.complete_from_stat_block(rules, values)
        described = figure_form.answered(rules, blank, values, draft.name)
        blueprint = structs.replace(described, count=values.number("count"))
        arrivals.add(rules, draft, blueprint, values)

    return Prompt("add_figures", GM, Text("Add figures"), resolve, fields, submit=Text("Add"))


def _edit(rules: AnyRuleSet, fight: AnyFight, figure: AnyFigure, seat: str) -> Prompt:
    def described() -> Blueprint:
        return roster.blueprint_of(figure)

    def fields() -> list[Field]:
        if seat == GM:
            return figure_form.gm_fields(rules, described(), fight.seats, _sides(fight))
        return figure_form.own_fields(rules, described())

    def resolve(draft: AnyDraft, values: Values) -> None:
        edited = figure_form.answered(rules, described(), values, draft.name)
        if edited != described():
            revise(rules, draft, figure, edited)

    return Prompt(
        "edit_figure" if seat == GM else "edit_own_figure",
        seat,
        Text("Edit {figure}", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        is_edit=True,
        place="sheet" if seat == GM else "tool",
        submit=_SAVE,
    )


def _write_ability(rules: AnyRuleSet, figure: AnyFigure, index: int) -> Prompt:
    def resolve(draft: AnyDraft, values: Values) -> None:
        set_abilities(draft, figure, ability_form.revised(figure.abilities, index, values), index)

    if index < len(figure.abilities):
        kind, title = "edit_ability", Text("Edit {figure}", figure=figure.abilities[index].label)
    else:
        kind, title = "add_ability", Text("New ability")
    return Prompt(
        kind,
        GM,
        title,
        resolve,
        lambda: ability_form.fields_for(rules, figure.abilities, index),
        figure=figure.id,
        about=str(index),
        place="sheet",
        submit=_SAVE,
        rule="T3",
    )


def _ability_changes(
    old: Sequence[Ability], new: Sequence[Ability], index: int, unit: Text
) -> changes.Changes:
    if len(old) == len(new):
        before, after = ability_form.fields(old[index], unit), ability_form.fields(new[index], unit)
        made = changes.between(before, after)
        return {
            name: _OF_ABILITY(ability=old[index].label, change=one) for name, one in made.items()
        }
    listed = [
        [ability.label for ability in abilities] or changes.NOTHING for abilities in (old, new)
    ]
    return {"abilities": changes.change(Text("Abilities"), *listed)}


def _harm(rules: AnyRuleSet, figure: AnyFigure) -> Prompt:
    def resolve(draft: AnyDraft, values: Values) -> None:
        health = filled(figure.health, values)
        main = fields_of(figure.health)[0].name
        change = signed_change(values.as_sent(main))
        if change:
            health = structs.replace(health, **{main: getattr(figure.health, main)})
        app_names = values.unedited(figure.app_names)
        if (health, app_names) != (figure.health, figure.app_names):
            made = dict(changes.asked_for(health_fields(rules, figure), values))
            if change:
                made.pop(main, None)
            changes.log(draft, HARM_SET(figure=figure), made, gm_only=not figure.with_players)
            excess = excess_after(figure, health)
            roster.change(
                rules, draft, figure, health=health, excess_harm=excess, app_names=app_names
            )
        if change:
            draft.change_health(figure, change)

    return Prompt(
        "set_health",
        GM,
        Text("Harm or heal {figure}", figure=figure),
        resolve,
        lambda: health_fields(rules, figure),
        notes=lambda: [Text("A number sets the value. With a sign, +5 or -3, it changes it.")],
        figure=figure.id,
        place="sheet",
        submit=_SAVE,
    )


def _hand_over(rules: AnyRuleSet, fight: AnyFight, figure: AnyFigure) -> Prompt:
    def resolve(draft: AnyDraft, values: Values) -> None:
        seat = fight.seat(values.text("seat"))
        if seat.id == figure.mover:
            return
        roster.change(rules, draft, figure, seat=None if seat.id == GM else seat.id)
        handed = (
            roster.HANDED(figure=figure, seat=seat.name)
            if figure.seat
            else TAKEN_BACK(figure=figure)
        )
        draft.log(handed)

    return Prompt(
        "give_figure",
        GM,
        Text("Give {figure} to a seat", figure=figure),
        resolve,
        lambda: [figure_form.seat_field(fight.seats, figure.seat)],
        figure=figure.id,
        place="sheet",
        submit=_SAVE,
    )


def _hide_or_reveal(rules: AnyRuleSet, figure: AnyFigure) -> Prompt:
    def resolve(draft: AnyDraft, values: Values) -> None:
        roster.change(rules, draft, figure, hidden=not figure.hidden)

    if figure.hidden:
        kind, title = "reveal_figure", Text("Reveal {figure}", figure=figure)
    else:
        kind, title = "hide_figure", Text("Hide {figure}", figure=figure)
    return Prompt(kind, GM, title, resolve, figure=figure.id, place="sheet")


def _hide_several(rules: AnyRuleSet, fight: AnyFight) -> Prompt:
    def fields() -> list[Field]:
        return [
            ChoicesField("figures", Text("Figures"), (), lambda: choices_of(fight.figures.values()))
        ]

    def resolve(draft: AnyDraft, values: Values) -> None:
        # In roster order, in which those who appear get their numbers.
        picked = [one for one in fight.figures.values() if one.id in values.picks("figures")]
        if not picked:
            raise Refusal(Text("Pick at least one figure."), field="figures")
        hidden = not all(figure.hidden for figure in picked)
        for figure in picked:
            if figure.hidden != hidden:
                roster.change(rules, draft, figure, hidden=hidden)

    return Prompt(
        "hide_figures", GM, Text("Hide or reveal figures"), resolve, fields, place="board"
    )


def _remove(rules: AnyRuleSet, figure: AnyFigure) -> Prompt:
    def resolve(draft: AnyDraft, values: Values) -> None:
        roster.remove(rules, draft, figure)

    title = Text("Remove {figure}", figure=figure)
    return Prompt("remove_figure", GM, title, resolve, figure=figure.id, place="sheet")
