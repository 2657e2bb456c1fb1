"""An encounter in preparation as lines such as "five orcs", each of which is changed as a whole."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from rules.basics.figures import AnyFigure, Blueprint
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.fields import Field, NumberField
from rules.engine.fight import AnyFight, Reserve
from rules.engine.mechanics import roster, sides
from rules.engine.tools import arrivals, figure_form, figure_tools
from rules.engine.values import Values


class Kind(NamedTuple):
    """Either `figures` on the board who share a name and a side, or one `reserve`.

    `blueprint` has their number as its `count`. The `id` lasts while that number changes.
    """

    id: str
    blueprint: Blueprint
    figures: Sequence[AnyFigure] = ()
    reserve: Reserve | None = None


def listed(fight: AnyFight, members: Collection[str]) -> list[Kind]:
    """Everyone but the party, whose `members` go by their origins."""
    alike: dict[object, list[AnyFigure]] = {}
    for figure in fight.figures.values():
        if figure.origin not in members:
            alike.setdefault((figure.name, figure.side, figure.hidden), []).append(figure)
    kinds = []
    for figures in alike.values():
        blueprint = structs.replace(roster.blueprint_of(figures[0]), count=len(figures), origin="")
        kinds.append(Kind(figures[0].id, blueprint, figures))
    for reserve in fight.reserves:
        if reserve.blueprint.origin not in members:
            kinds.append(Kind(reserve.id, reserve.blueprint, reserve=reserve))
    return kinds


def add(rules: AnyRuleSet, draft: AnyDraft, saved: Blueprint, values: Values) -> None:
    """More of a figure that is there already are of its kind, and so take orders together."""
    newcomer = sides.of_saved(draft, saved)
    is_placed = any(values.is_edited(name) for name in values.names())
    # In a running fight, the others may have moved on or fled since they came.
    if draft.fight.phase == "setup" and not newcomer.player and not is_placed:
        twin = roster.as_named_here(draft, newcomer)
        sheet, _ = roster.sheet_and_health(rules, twin)
        for figure in draft.fight.figures.values():
            if (figure.description(), figure.sheet) == (twin.description(), sheet):
                roster.add(rules, draft, twin, like=figure)
                return
    arrivals.add(rules, draft, newcomer, values)


def fields(rules: AnyRuleSet, fight: AnyFight, kind: Kind) -> list[Field]:
    count = NumberField("count", Text("How many"), kind.blueprint.count, 0, roster.MAX_FIGURES)
    described = figure_form.gm_fields(rules, kind.blueprint, fight.seats)
    return [count, *_placing_fields(rules, fight, kind), *described]


def change(
    rules: AnyRuleSet,
    draft: AnyDraft,
    members: Collection[str],
    ident: str,
    sent: Mapping[str, object],
) -> None:
    """`sent` answers `fields`. What it leaves out stays as each figure has it."""
    fight = draft.fight
    kind = next(one for one in listed(fight, members) if one.id == ident)
    values = Values(fields(rules, fight, kind), sent)
    count, arrives = values.number("count"), values.number("arrives")
    entry = {field.name: values[field.name] for field in rules.entry_fields(fight, None)}
    blueprint = structs.replace(_edited(rules, draft, kind.blueprint, sent), count=count)
    roster.require_room(fight, count - kind.blueprint.count)

    if kind.reserve:
        _change_reserve(rules, draft, kind.reserve, blueprint, entry, arrives)
    elif arrives:
        for figure in kind.figures:
            roster.remove(rules, draft, figure)
        if count:
            # Their place may have gone with them.
            entry = arrivals.valid_entry(rules, fight, entry)
            placing = Values(arrivals.fields(rules, fight), entry | {"arrives": arrives})
            arrivals.add(rules, draft, blueprint, placing)
    else:
        figures = _change_on_the_board(rules, draft, kind.figures, count, sent)
        if any(values.is_edited(name) for name in entry):
            _place_anew(rules, draft, figures, entry)


def _placing_fields(rules: AnyRuleSet, fight: AnyFight, kind: Kind) -> list[Field]:
    placing = list(rules.entry_fields(fight, kind.figures[0] if kind.figures else None))
    when = arrivals.arrival_field(fight)
    if kind.reserve:
        when.default = kind.reserve.arrives
        entry = arrivals.valid_entry(rules, fight, kind.reserve.entry)
        for field in placing:
            field.default = entry.get(field.name, field.default)
    return [*placing, when]


def _edited(
    rules: AnyRuleSet, draft: AnyDraft, blueprint: Blueprint, sent: Mapping[str, object]
) -> Blueprint:
    described = figure_form.gm_fields(rules, blueprint, draft.fight.seats)
    own = {field.name: sent[field.name] for field in described if field.name in sent}
    return figure_form.answered(rules, blueprint, Values(described, own), draft.name)


def _change_on_the_board(
    rules: AnyRuleSet,
    draft: AnyDraft,
    figures: Sequence[AnyFigure],
    count: int,
    sent: Mapping[str, object],
) -> Sequence[AnyFigure]:
    """Returns the figures of this kind afterwards."""
    for figure in figures[count:]:
        roster.remove(rules, draft, figure)
    for figure in figures[:count]:
        before = roster.blueprint_of(figure)
        after = _edited(rules, draft, before, sent)
        if after != before:
            figure_tools.revise(rules, draft, figure, after)
    if count <= len(figures):
        return figures[:count]
    last = figures[-1]
    unhurt = structs.replace(roster.blueprint_of(last), health=None, excess_harm={}, origin="")
    more = structs.replace(unhurt, count=count - len(figures))
    return [*figures, *roster.add(rules, draft, more, like=last)]


def _place_anew(
    rules: AnyRuleSet, draft: AnyDraft, figures: Sequence[AnyFigure], entry: Mapping[str, object]
) -> None:
    """Only a newcomer is told where it starts. Each comes back with the values that it had."""
    blueprints = [structs.replace(roster.blueprint_of(figure), origin="") for figure in figures]
    for figure in figures:
        roster.remove(rules, draft, figure)
    like = None
    for blueprint in blueprints:
        [like] = roster.add(rules, draft, blueprint, entry, like)


def _change_reserve(
    rules: AnyRuleSet,
    draft: AnyDraft,
    reserve: Reserve,
    blueprint: Blueprint,
    entry: dict[str, object],
    arrives: int,
) -> None:
    if blueprint.count == 0:
        arrivals.drop(draft, reserve)
        return
    facts = {"count": blueprint.count, "name": blueprint.name_label}
    reserve.blueprint, reserve.entry, reserve.arrives = blueprint, entry, arrives
    if arrives:
        draft.log(arrivals.WAITS(clock=arrives, **facts), gm_only=True)
    else:
        arrivals.bring(rules, draft, reserve)
