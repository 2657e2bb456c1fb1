"""Deletes figures of the library and of the party, and keeps what is about to be overwritten."""

from collections.abc import Sequence

import msgspec
from django.db import connection
from django.db.models import QuerySet, Sum, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Length
from msgspec import structs

from combat import limits
from combat.auth.actors import Actor
from combat.models import Deletion, Entry
from combat.selectors import history
from combat.selectors.state import EncounterState
from combat.services import deletions, staging, writing
from combat.services.writing import Write
from rules.basics.figures import Blueprint
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.storage import formats
from rules.engine.tools import party

_NAMES_KEPT = 10
_SIZE = Length(Cast("blueprint", TextField()))


def delete(actor: Actor, rules: AnyRuleSet, idents: Sequence[str]) -> None:
    if not idents:
        raise Refusal(Text("Select the figures that should go."))
    with writing.as_gm(actor) as write:
        former = list(write.before.rows.table.former_members)
        entries = Entry.objects.filter(table=actor.table_id, ruleset=rules.key, ident__in=idents)
        doomed = list(entries.annotate(size=_SIZE).order_by("pk"))
        kept = []
        for entry in doomed:
            kind = Deletion.Kind.HERO if entry.party else Deletion.Kind.FIGURE
            name = entry.blueprint["name"]
            kept.append(Deletion(kind=kind, name=name, ruleset=rules.key, size=entry.size))
            if entry.party:
                kept[-1].details = {"version": write.before.version}
                former.append(entry.ident)
        deletions.keep(write, *kept)
        for entry, deletion in zip(doomed, kept, strict=True):
            # If it comes back, no undo may take it out of the party again.
            entry.table_id, entry.provisional = deletion.holder_id, False
        Entry.objects.bulk_update(doomed, ["table", "provisional"], staging.BATCH_ROWS)
        write.table_fields["former_members"] = former[-limits.MAX_PARTY :]
        write.table_fields["library_version"] = write.version


def keep_before_overwriting(write: Write, entries: QuerySet[Entry]) -> None:
    """Keep these library figures, all of one rule set, as they are now. There may be none."""
    first = list(entries.order_by("pk").values_list(KT("blueprint__name"), "ruleset")[:_NAMES_KEPT])
    if not first:
        return
    deletion = Deletion(
        kind=Deletion.Kind.OVERWRITTEN,
        name=", ".join(str(name) for name, _ in first),
        ruleset=first[0][1],
        size=_size(entries),
        details={"unnamed": entries.count() - len(first)},
    )
    deletions.keep(write, deletion)
    _copy(entries, deletion.holder_id)


def keep_ability(write: Write, ident: str, index: int) -> None:
    """Keep the ability at this place of a saved figure, before it is taken off."""
    row = Entry.objects.filter(table=write.before.pk, ident=ident)
    entry = row.get()
    deletion = Deletion(
        kind=Deletion.Kind.ABILITY,
        name=entry.blueprint["abilities"][index]["name"],
        ruleset=entry.ruleset,
        size=_size(row),
        details={"index": index, "figure": entry.blueprint["name"]},
    )
    deletions.keep(write, deletion)
    _copy(row, deletion.holder_id)


def keep_before_rest(
    write: Write, rules: AnyRuleSet, members: QuerySet[Entry], rest: str
) -> Deletion:
    """Only the last rest is kept."""
    Deletion.objects.filter(table=write.before.pk, kind=Deletion.Kind.REST).delete()
    deletion = Deletion(
        kind=Deletion.Kind.REST, ruleset=rules.key, size=_size(members), details={"rest": rest}
    )
    deletions.keep(write, deletion)
    _copy(members, deletion.holder_id)
    return deletion


def keep_hero_as_written(write: Write, rules: AnyRuleSet, hero: Blueprint) -> None:
    blueprint = formats.dump_figure(rules, structs.replace(hero, portrait_id=""))
    size = len(msgspec.json.encode(blueprint))
    deletion = Deletion(kind=Deletion.Kind.EDIT, name=hero.name, ruleset=rules.key, size=size)
    deletions.keep(write, deletion)
    Entry.objects.create(
        table=deletion.holder, ident=hero.origin, ruleset=rules.key, party=True, blueprint=blueprint
    )


def keep_undone_edits(write: Write, encounter: EncounterState) -> None:
    """Call this before the undone steps are dropped.

    The way back to the GM's own mistake may have led through a player's new stat block.
    """
    rules, row = encounter.rules, encounter.row
    undone = row.steps.filter(number__gt=row.head).order_by("number")
    for number, stored in undone.values_list("number", "events"):
        events = formats.load_events(bytes(stored))
        if not party.is_edit(events) or party.is_catch_up(events):
            continue
        before = history.fight_at(row, number - 1).figures
        for figure in history.fight_at(row, number).figures.values():
            if figure != before.get(figure.id) and encounter.figure_of_member(figure.origin):
                member, written = encounter.party.members[figure.origin], party.as_member(figure)
                if party.as_written(rules, member, written) != member:
                    keep_hero_as_written(write, rules, written)


def _size(entries: QuerySet[Entry]) -> int:
    return int(entries.aggregate(size=Sum(_SIZE, default=0))["size"])


def _copy(entries: QuerySet[Entry], table_id: int) -> None:
    """Within the database: a whole library would take seconds to load, with the table locked."""
    columns = ("ident", "ruleset", "party", "provisional", "blueprint")
    select, parameters = entries.values_list(*columns).query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO combat_entry (table_id, {', '.join(columns)})"
            f" SELECT %s, kept.* FROM ({select}) AS kept",
            [table_id, *parameters],
        )
