"""Keeps the table's party and house rules in step with the fight, through undo and redo too.

Only what a step changed is written. The fight may be an old one, and the rest of it out of date.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from combat.limits import MAX_PARTY
from combat.models import Entry, Table
from combat.services.writing import Write
from rules.engine.events import Event
from rules.engine.fight import AnyFight
from rules.engine.roster import FROM_PARTY, blueprint_of
from rules.figures import AnyFigure

Plain = Mapping[str, Any]


def merged(base: Plain, before: Plain, after: Plain) -> dict[str, Any]:
    """`base` with what differs between `before` and `after`, key by key at every depth."""
    result = dict(base)
    for key, value in after.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict) and before.get(key):
            result[key] = merged(base[key], before[key], value)
        elif value != before.get(key):
            result[key] = value
    return result


def after_step(
    write: Write, before: AnyFight, after: AnyFight, events: Sequence[Event], *, with_party: bool
) -> None:
    # What came from the party does not go back: undoing it would bring back older wounds.
    if any(event.line.kind == FROM_PARTY.kind for event in events):
        return
    table, ruleset = write.scene.table, after.ruleset
    if after.options != before.options:
        stored = Table.objects.values_list("house_rules", flat=True).get(pk=table)
        change = (msgspec.to_builtins(fight.options) for fight in (before, after))
        write.columns["house_rules"] = stored | {ruleset: merged(stored.get(ruleset, {}), *change)}
    begins = before.phase == "setup" and after.phase != "setup"
    for figure in after.figures.values():
        earlier = before.figures.get(figure.id)
        if not figure.player or (figure == earlier and not begins):
            continue
        old, new = _plain(earlier or figure), _plain(figure)
        if begins or old != new or not (earlier and earlier.player):
            _remember(table, ruleset, old, new, guest=not with_party)


def after_undo(write: Write, before: AnyFight, after: AnyFight) -> None:
    """A member whom the undone step made leaves the party, unless changed elsewhere since."""
    for figure in before.figures.values():
        earlier = after.figures.get(figure.id)
        if figure.player and figure.origin == figure.id and not (earlier and earlier.player):
            entry = Entry.objects.filter(table=write.scene.table, ident=figure.origin).first()
            if entry and entry.blueprint == _plain(figure):
                entry.delete()


def _plain(figure: AnyFigure) -> Plain:
    """As the database gives it back: through JSON, where a tuple becomes a list."""
    member = msgspec.structs.replace(blueprint_of(figure), hidden=False)
    return msgspec.json.decode(msgspec.json.encode(member), type=dict[str, Any])


def _remember(table: int, ruleset: str, before: Plain, after: Plain, *, guest: bool) -> None:
    """A guest, such as an example's hero, joins the party only if it has nobody of that name."""
    party = Entry.objects.filter(table=table, party=True)
    member = party.filter(ident=after["origin"])
    if stored := list(member.values_list("blueprint", flat=True)):
        member.update(blueprint=merged(stored[0], before, after))
        return
    has_namesake = guest and party.filter(ruleset=ruleset, blueprint__name=after["name"]).exists()
    if not has_namesake and party.count() < MAX_PARTY:
        party.create(
            table_id=table, ident=after["origin"], ruleset=ruleset, party=True, blueprint=after
        )
