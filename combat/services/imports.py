"""Takes in what a roster or another tracker's file holds, all of it or nothing.

`plan` works it out in a worker process, and `take_in` stores it through a staging table.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from msgspec import structs

from combat import limits
from combat.auth import keys
from combat.auth.actors import Actor
from combat.errors import Changed
from combat.files.rosters import reader
from combat.files.rosters.encounters import Encounter
from combat.models import Entry
from combat.selectors.consistency import consistent_read
from combat.selectors.library import library_figures
from combat.selectors.party import load_party
from combat.services import (
    imported_encounters,
    library,
    library_room,
    staged_import,
    staging,
    writing,
)
from combat.services.encounters import require_places
from combat.services.writing import Write
from rules.engine import formats
from rules.engine.contract import AnyRuleSet
from rules.engine.party import Party
from rules.figures import Blueprint
from rules.text import Refusal, Text


class Wishes(NamedTuple):
    """Where the figures go. `meant_for` is the ident of the encounter that the GM's page showed."""

    to_library: bool
    beside_namesakes: bool
    to_party: bool
    to_encounter: bool
    meant_for: str | None


class _LastWrite(NamedTuple):
    """What is left for the last write. The plan saw this `version`, and the library's `digest`."""

    version: int
    digest: bytes
    arrivals: Sequence[Blueprint]
    recruits: Sequence[Blueprint]
    encounters: Sequence[Encounter]
    has_encounters: bool


Plan = Iterator[staged_import.Batch | _LastWrite]


def plan(
    actor: Actor,
    rules: AnyRuleSet,
    figures: Sequence[Blueprint],
    stated: Collection[str],
    encounters: Sequence[Encounter],
    wishes: Wishes,
) -> Plan:
    """`stated` are the keys of the values that the file gives. An update leaves the others."""
    has_place = wishes.to_library or wishes.to_party or wishes.to_encounter
    if not encounters and not (figures and has_place):
        raise Refusal(Text("Tick where the figures should go."))
    with consistent_read(actor) as table:
        require_places(table.pk, len(encounters))
        party = load_party(table.rows.table, rules)
        entries, digest = [], b""
        if wishes.to_library:
            entries = _library_rows(table.pk, rules, figures, stated, wishes)
            digest = library_room.digest(table.pk)
    yield from staged_import.entry_batches(entries)

    heroes = [
        structs.replace(hero, origin=keys.new_ident(), hidden=False)
        for hero in filter(reader.is_single_hero, figures)
    ]
    recruits = _strangers(party, heroes) if wishes.to_party else []
    # A hero who enters a fight can join the party by that, under an id that is not known yet.
    must_wait = encounters if wishes.to_encounter and heroes else []
    if not must_wait:
        party = party._replace(members={**party.members, **{one.origin: one for one in recruits}})
        for encounter in encounters:
            yield from imported_encounters.prepare(table, party, actor, rules, encounter)
    arrivals = figures if wishes.to_encounter else []
    yield _LastWrite(table.version, digest, arrivals, recruits, must_wait, bool(encounters))


def take_in(actor: Actor, rules: AnyRuleSet, planned: Plan, wishes: Wishes) -> bool:
    """Says whether there were encounters."""
    with staging.for_import() as staging_id:
        staged = staged_import.StagedImport(staging_id)
        for batch in planned:
            if isinstance(batch, _LastWrite):
                last = batch
            else:
                staged.add(batch)
        with writing.as_gm(actor) as write:
            staging.keep_alive(staging_id)
            if wishes.to_library:
                _move_to_library(write, staging_id, last)
            # First, since a hero who enters a running fight joins the party by that.
            if last.arrivals:
                library.bring(write, actor, rules, last.arrivals, {}, wishes.meant_for)
            _add_to_party(write, rules, last.recruits)
            party = load_party(write.before.rows.table, rules)
            for encounter in last.encounters:
                for batch in imported_encounters.prepare(
                    write.before, party, actor, rules, encounter
                ):
                    staged.add(batch)
            write.add_size(staged.size)
            staged.move_to(actor.table_id)
    return last.has_encounters


def _library_rows(
    table_id: int,
    rules: AnyRuleSet,
    figures: Sequence[Blueprint],
    stated: Collection[str],
    wishes: Wishes,
) -> list[Entry]:
    """A row with the ident of one in the library updates that."""
    held = [] if wishes.beside_namesakes else library_figures(table_id, rules)
    namesakes = reader.namesakes(figures, [saved.blueprint for saved in held])
    newcomers = [figure for place, figure in enumerate(figures) if place not in namesakes]
    library_room.require_places(table_id, len(newcomers))
    rows = library.new_rows(rules, newcomers)
    for new, old in namesakes.items():
        after = reader.updated(held[old].blueprint, figures[new], stated)
        if after != held[old].blueprint:
            stored = formats.dump_figure(rules, after)
            rows.append(Entry(ident=held[old].ident, ruleset=rules.key, blueprint=stored))
    library_room.check_size_with(table_id, rows)
    return rows


def _move_to_library(write: Write, staging_id: int, last: _LastWrite) -> None:
    table_id = write.before.pk
    if write.before.version != last.version and library_room.digest(table_id) != last.digest:
        reason = Text("The library has changed meanwhile, so nothing was imported. Try again.")
        raise Changed(reason)
    new, held = Entry.objects.filter(table=staging_id), Entry.objects.filter(table=table_id)
    update = Subquery(new.filter(ident=OuterRef("ident")).values("blueprint"))
    held.filter(ident__in=new.values("ident")).update(blueprint=update)
    new.exclude(ident__in=held.values("ident")).update(table=table_id)


def _strangers(party: Party, heroes: Iterable[Blueprint]) -> list[Blueprint]:
    """A member stays as it is: the party knows better than a file what has become of it."""
    strangers: list[Blueprint] = []
    for hero in heroes:
        if not (party.namesake(hero) or any(other.is_namesake(hero) for other in strangers)):
            strangers.append(hero)
            _require_party_room(len(strangers))
    return strangers


def _add_to_party(write: Write, rules: AnyRuleSet, heroes: Sequence[Blueprint]) -> None:
    recruits = _strangers(load_party(write.before.rows.table, rules), heroes)
    if not recruits:
        return
    members = Entry.objects.filter(table=write.before.pk, party=True).count()
    _require_party_room(members + len(recruits))
    write.party_changed = True
    Entry.objects.bulk_create(
        Entry(
            table_id=write.before.pk,
            ident=hero.origin,
            ruleset=rules.key,
            party=True,
            blueprint=formats.dump_figure(rules, hero),
        )
        for hero in recruits
    )


def _require_party_room(members: int) -> None:
    if members > limits.MAX_PARTY:
        raise Refusal(Text("A party has at most {limit} members.", limit=limits.MAX_PARTY))
