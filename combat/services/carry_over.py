"""Keeps the table's party and house rules in step with the fight, through undo and redo too.

Only what a step changed is written. The fight may be an old one, and the rest of it out of date.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from combat.limits import MAX_PARTY
from combat.models import Entry
from combat.selectors import tables
from combat.services.writing import Write
from rules.engine import formats
from rules.engine.contract import AnyRuleSet
from rules.engine.events import Event
from rules.engine.fight import AnyFight
from rules.engine.roster import FROM_PARTY, blueprint_of
from rules.figures import AnyFigure
from rules.registry import ruleset

Json = Mapping[str, Any]

_MEMBERS = Entry.objects.filter(party=True).values_list("pk", "blueprint")


def merge_changes(base: Json, before: Json, after: Json) -> dict[str, Any]:
    """`base` with what differs between `before` and `after`, key by key at every depth."""
    merged = dict(base)
    for key, value in after.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict) and before.get(key):
            merged[key] = merge_changes(base[key], before[key], value)
        elif value != before.get(key):
            merged[key] = value
    return merged


def after_step(
    write: Write, before: AnyFight, after: AnyFight, events: Sequence[Event], *, with_party: bool
) -> None:
    # What came from the party does not go back: undoing it would bring back older wounds.
    if any(event.line.kind == FROM_PARTY.kind for event in events):
        return
    rules = ruleset(after.ruleset)
    if after.options != before.options:
        _save_house_rules(write, rules, before, after)
    begins = before.phase == "setup" and after.phase != "setup"
    for figure in after.figures.values():
        earlier = before.figures.get(figure.id)
        if not figure.player or (figure == earlier and not begins):
            continue
        old = _as_member(rules, earlier or figure)
        new = _as_member(rules, figure)
        was_hero = earlier is not None and earlier.player
        if begins or old != new or not was_hero:
            _save_member(write.before.pk, rules, old, new, guest=not with_party)


def after_undo(write: Write, before: AnyFight, after: AnyFight) -> None:
    """A member whom the undone step made leaves the party, unless changed elsewhere since."""
    rules = ruleset(after.ruleset)
    for figure in before.figures.values():
        remaining = after.figures.get(figure.id)
        still_hero = remaining is not None and remaining.player
        made_in_this_fight = figure.origin == figure.id
        if figure.player and made_in_this_fight and not still_hero:
            entry = Entry.objects.filter(table=write.before.pk, ident=figure.origin).first()
            if entry and _upgraded(rules, entry.blueprint) == _as_member(rules, figure):
                entry.delete()


def _save_house_rules(write: Write, rules: AnyRuleSet, before: AnyFight, after: AnyFight) -> None:
    options = merge_changes(
        tables.house_rules(write.before, rules),
        msgspec.to_builtins(before.options),
        msgspec.to_builtins(after.options),
    )
    changed = {rules.key: formats.dump_house_rules(rules, options)}
    write.table_fields["house_rules"] = write.before.rows.table.house_rules | changed


def _as_member(rules: AnyRuleSet, figure: AnyFigure) -> Json:
    """The figure as the party stores it."""
    return formats.dump_figure(rules, msgspec.structs.replace(blueprint_of(figure), hidden=False))


def _upgraded(rules: AnyRuleSet, stored: dict[str, Any]) -> Json:
    if stored.get(formats.REVISION) == rules.revision:
        return stored
    return formats.dump_figure(rules, formats.load_figure(rules, stored))


def _save_member(
    table_id: int, rules: AnyRuleSet, before: Json, after: Json, *, guest: bool
) -> None:
    """A guest, such as an example's hero, joins the party only if it has nobody of that name."""
    found = list(_MEMBERS.filter(table=table_id, ident=after["origin"]))
    if found:
        pk, stored = found[0]
        merged = merge_changes(_upgraded(rules, stored), before, after)
        Entry.objects.filter(pk=pk).update(blueprint=merged)
        return
    party = Entry.objects.filter(table=table_id, party=True)
    if guest and party.filter(ruleset=rules.key, blueprint__name=after["name"]).exists():
        return
    if party.count() < MAX_PARTY:
        Entry.objects.create(
            table_id=table_id, ident=after["origin"], ruleset=rules.key, party=True, blueprint=after
        )
