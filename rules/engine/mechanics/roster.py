"""Figures entering a fight, changing, and leaving it."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import structs

from rules.basics import names
from rules.basics.abilities import Ability
from rules.basics.figures import AnyFigure, Blueprint, Figure
from rules.basics.text import Refusal, Saying, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import APPEARS, AnyDraft
from rules.engine.extras import Sample, SampleAbility
from rules.engine.fields import NumberField
from rules.engine.fight import Absence, AnyFight, Reserve
from rules.engine.mechanics import durations, numbering, sides
from rules.engine.mechanics.health import refit_harm
from rules.engine.values import Values
from rules.engine.views.voice import Voice

MAX_FIGURES = 200
COUNT_FIELD = NumberField("count", Text("How many"), 1, 1, MAX_FIGURES)

ADDED = Saying("figures.added", "Added: {figures}.")
VANISHES = Saying("figure.vanishes", "{figure} is no longer in sight.")
HIDES = Saying("figure.hides", "{figure} hides.")
FROM_PARTY = Saying("figure.from_party", "{figure} is brought up to date from the party.")
CHANGES_SIDES = Saying("figure.changes_sides", "{figure} changes sides, and joins: {side}.")
HANDED = Saying("figure.handed", "{figure} is now played by {seat}.")
ABILITIES_EDITED = Saying("figure.abilities_edited", "The abilities of {figure} are edited.")
REMOVED = Saying("figure.removed", "{figure} is removed.")


def add(
    rules: AnyRuleSet,
    draft: AnyDraft,
    blueprint: Blueprint,
    entry: Mapping[str, object] | None = None,
    like: AnyFigure | None = None,
    *,
    returning: Absence | None = None,
    line: Saying = ADDED,
) -> list[AnyFigure]:
    """Add `blueprint.count` figures of one kind. `entry` answers the rule set's entry fields.

    A figure that is `returning` is the one that it was. `line` tells the table.
    """
    fight = draft.fight
    require_room(fight, blueprint.count)
    values = Values(rules.entry_fields(fight, like), entry or {})
    # Several figures cannot all be the same member of the party.
    origin = blueprint.origin if blueprint.count == 1 else ""
    kind = like.kind if like else draft.new_id()
    description = as_named_here(draft, blueprint).description()
    description["seat"] = fight.known_seat(blueprint.seat)
    added = []
    for _ in range(blueprint.count):
        sheet, health = sheet_and_health(rules, blueprint)
        # A member's id must not depend on who else is in the party when the fight is read.
        new_id = draft.id_from(origin) if origin else draft.new_id()
        figure: AnyFigure = Figure(id=new_id, kind=kind, sheet=sheet, health=health, **description)
        figure.seat_gone = fight.is_gone(figure.seat)
        figure.origin = origin or figure.id
        figure.excess_harm = dict(blueprint.excess_harm)
        if returning:
            figure.id = returning.id
            figure.uses, figure.loan = dict(returning.uses), returning.loan
            figure.hits_dealt, figure.hits_taken = returning.hits_dealt, returning.hits_taken
        fight.figures[figure.id] = figure
        if returning:
            figure.conditions = durations.untied(fight, returning.conditions)
        added.append(figure)
    _complete_disguises(draft)
    for figure in added:
        if returning and returning.number:
            numbering.give_back(fight, figure, returning.number)
        numbering.assign(fight, figure)
    draft.log(line(figures=added))
    for figure in added:
        rules.entered(draft, figure, values)
    return added


def _complete_disguises(draft: AnyDraft) -> None:
    """A figure that is shown as one of the app's orcs has to be an "Ork" in German too."""
    figures = draft.fight.figures.values()
    for figure in figures:
        if not figure.shown_name or isinstance(figure.public_label, names.AppName):
            continue
        for other in figures:
            label = other.name_label
            if not isinstance(label, names.AppName) or other.shown_name or other.secret:
                continue
            # One that has its number already keeps the name that it is numbered under.
            is_translation = not figure.number and figure.shown_name == draft.name(label)
            if figure.shown_name == other.name or is_translation:
                figure.shown_name = other.name
                source = names.Source("shown_name", other.name, label.english)
                figure.app_names = names.joined(figure.app_names, source)
                break


def room(fight: AnyFight) -> int:
    """Reserves have their places kept for them."""
    waiting = sum(reserve.blueprint.count for reserve in fight.reserves)
    return MAX_FIGURES - len(fight.figures) - waiting


def require_room(fight: AnyFight, count: int) -> None:
    if count > room(fight):
        raise Refusal(Text("An encounter holds at most {limit} figures.", limit=MAX_FIGURES))


def add_sample(
    rules: AnyRuleSet,
    draft: AnyDraft,
    sample: Sample,
    entry: Mapping[str, object] | None = None,
    **changes: Any,
) -> list[AnyFigure]:
    """For examples. `changes` are attributes of the blueprint, such as `count` or `hidden`."""
    blueprint = worded_sample(sample, draft.name)
    return add(rules, draft, structs.replace(blueprint, **changes), entry)


def sample_blueprint(sample: Sample, name: str, side: str) -> Blueprint:
    sheet = msgspec.to_builtins(sample.sheet)
    return Blueprint(
        name=name, side=side, sheet=sheet, player=sample.player, is_boss=sample.is_boss
    )


def worded_sample(sample: Sample, say: Voice) -> Blueprint:
    name, side = say.source("name", sample.name), say.source("side", sample.side)
    on_sheet = [say.source(attribute, text) for attribute, text in sample.sheet_texts.items()]
    blueprint = sample_blueprint(sample, name.stored, side.stored)
    return structs.replace(
        blueprint,
        sheet=blueprint.sheet | {source.attribute: source.stored for source in on_sheet},
        abilities=tuple(worded_ability(one, say) for one in sample.abilities),
        app_names=names.joined((), name, side, *on_sheet),
    )


def worded_ability(sample: SampleAbility, say: Voice) -> Ability:
    sources = [say.source("name", sample.name)]
    if sample.text:
        sources.append(say.source("text", sample.text))
    worded = {source.attribute: source.stored for source in sources}
    return structs.replace(sample.ability, app_names=tuple(sources), **worded)


def with_all_uses(abilities: Iterable[Ability]) -> tuple[Ability, ...]:
    return tuple(structs.replace(ability, spent=0) for ability in abilities)


def sheet_and_health(rules: AnyRuleSet, blueprint: Blueprint) -> tuple[Any, Any]:
    sheet = msgspec.convert(blueprint.sheet, rules.sheet_type)
    if blueprint.health is None:
        return sheet, rules.fresh_health(sheet)
    return sheet, msgspec.convert(blueprint.health, rules.health_type)


def waiting_figure(rules: AnyRuleSet, reserve: Reserve) -> AnyFigure:
    """A reserve as a figure that is in no fight, to compare it with one."""
    blueprint = reserve.blueprint
    sheet, health = sheet_and_health(rules, blueprint)
    return Figure(
        id=reserve.id,
        kind=reserve.id,
        sheet=sheet,
        health=health,
        origin=blueprint.origin,
        excess_harm=blueprint.excess_harm,
        **blueprint.description(),
    )


def blueprint_of(figure: AnyFigure) -> Blueprint:
    return Blueprint(
        sheet=msgspec.to_builtins(figure.sheet),
        health=msgspec.to_builtins(figure.health),
        excess_harm=figure.excess_harm,
        origin=figure.origin,
        **figure.description(),
    )


def change(rules: AnyRuleSet, draft: AnyDraft, figure: AnyFigure, **changes: Any) -> None:
    """Set attributes of a figure, and let numbering, log and rule set follow."""
    before = copy.copy(figure)
    if "sheet" in changes and "health" not in changes:
        changes["health"], changes["excess_harm"] = refit_harm(
            rules, figure.health, figure.excess_harm, figure.sheet, changes["sheet"]
        )
    elif "health" in changes:
        changes.setdefault("excess_harm", {})
    for name, value in changes.items():
        setattr(figure, name, value)
    if figure.side_label != before.side_label:
        _join_side(draft, figure, before)
    figure.seat_gone = draft.fight.is_gone(figure.seat)
    unseen_so_far = figure.secret and draft.fight.phase == "setup"
    if figure.public_name != before.public_name or (unseen_so_far and figure.number):
        numbering.withdraw(draft.fight, figure, before.public_name)
    _complete_disguises(draft)
    numbering.assign(draft.fight, figure)
    if figure.secret and not before.secret:
        draft.log(HIDES(figure=figure), instead=VANISHES(figure=before))
    elif figure.hidden and not before.hidden:
        draft.log(HIDES(figure=figure))
    elif (before.hidden and not figure.hidden) or (before.secret and not figure.secret):
        draft.revealed = True
        draft.log(APPEARS(figure=figure))
    if figure.side != before.side:
        draft.log(CHANGES_SIDES(figure=figure, side=figure.side_label))
    rules.changed(draft, figure, before)


def remove(rules: AnyRuleSet, draft: AnyDraft, figure: AnyFigure, line: Text | None = None) -> None:
    """`line` tells the table why, in place of the usual words."""
    if line:
        draft.log(line)
    elif figure.with_players or figure.secret:
        draft.log(REMOVED(figure=figure))
    else:
        # Players read the same as when a figure hides, so they cannot tell the two apart.
        draft.log(VANISHES(figure=figure))
    rules.leaving(draft, figure)
    del draft.fight.figures[figure.id]
    numbering.forget_unused(draft.fight, figure.public_name)
    if figure.origin != figure.id or figure.player:
        draft.fight.sent_away.append(figure.origin)
    for other in draft.fight.figures.values():
        draft.end_conditions(other, lambda condition: condition.kept_by == figure.id)
        other.conditions = durations.untied(draft.fight, other.conditions)


def as_named_here(draft: AnyDraft, blueprint: Blueprint) -> Blueprint:
    """A newcomer whose side, and whose name if the app gave it, are stored as they are here.

    Sessions in two languages must not make two sides of the foes, nor count orcs twice.
    """
    changes: dict[str, Any] = {}
    app_names = blueprint.app_names
    if ally := sides.comrade(draft, blueprint):
        changes["side"] = ally.side
        app_names = names.copied(app_names, ally.app_names, ["side"])
    # A member of the party has to keep the party's name.
    if not blueprint.origin:
        for other in draft.fight.figures_and_reserves():
            if other.name_label == blueprint.name_label:
                changes["name"] = other.name
                app_names = names.copied(app_names, other.app_names, ["name"])
                break
    return structs.replace(blueprint, app_names=app_names, **changes)


def _join_side(draft: AnyDraft, figure: AnyFigure, before: AnyFigure) -> None:
    ally = sides.comrade(draft, figure)
    if ally is None:
        return
    sources = names.only(ally.app_names, ["side"])
    # One who is lent may be the last of the side that it returns to.
    if figure.loan:
        sources += names.only(before.app_names, ["side"])
    figure.side = ally.side
    figure.app_names = names.copied(figure.app_names, tuple(set(sources)), ["side"])
