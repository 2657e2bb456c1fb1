"""Takes in what a roster or another tracker's file holds, all of it or nothing.

`plan` works it out in a worker process, and `take_in` stores it through a staging table.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from msgspec import structs

from combat.auth import keys
from combat.auth.actors import Actor
from combat.errors import Changed
from combat.files.rosters import reader, updates
from combat.files.rosters.defaults import Reading
from combat.files.rosters.encounters import Encounter
from combat.models import Entry
from combat.selectors import history
from combat.selectors.consistency import consistent_read
from combat.selectors.encounters import find
from combat.selectors.library import library_figures
from combat.selectors.party import load_party
from combat.services import (
    deleted_figures,
    imported_encounters,
    library,
    library_room,
    staged_import,
    staging,
    writing,
)
from combat.services.encounters import require_places
from combat.services.party import check_size, require_room
from combat.services.writing import Write
from rules.basics.figures import Blueprint
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.storage import formats
from rules.engine.tools.party import Party


class Wishes(NamedTuple):
    """Where the figures go. `meant_for` is the ident of the encounter that the GM's page showed."""

    to_library: bool
    beside_namesakes: bool
    to_party: bool
    to_encounter: bool
    meant_for: str | None


class Counts(NamedTuple):
    """How many came. `shelved` and `updated` are of the library, `arrived` of the encounter."""

    encounters: int = 0
    shelved: int = 0
    updated: int = 0
    members: int = 0
    arrived: int = 0


class _LastWrite(NamedTuple):
    """What is left for the last write. The plan saw this `version`, and the library's `digest`."""

    version: int
    digest: bytes
    arrivals: Sequence[Blueprint]
    recruits: Sequence[Blueprint]
    encounters: Sequence[Encounter]
    counts: Counts


class _Shelving(NamedTuple):
    """`figures` are the file's, as the library has them afterwards.

    Each of the `updated_rows` has the ident of the row that it replaces.
    """

    figures: Sequence[Blueprint]
    new_rows: Sequence[Entry]
    updated_rows: Sequence[Entry]


Plan = Iterator[staged_import.Batch | _LastWrite]


def plan(
    actor: Actor,
    rules: AnyRuleSet,
    readings: Sequence[Reading],
    encounters: Sequence[Encounter],
    wishes: Wishes,
) -> Plan:
    figures = [reading.figure for reading in readings]
    has_place = wishes.to_library or wishes.to_party or wishes.to_encounter
    if not encounters and not (figures and has_place):
        raise Refusal(Text("Tick where the figures should go."))
    with consistent_read(actor) as table:
        require_places(table.pk, len(encounters))
        party = load_party(table.rows.table, rules)
        shelving, digest = _Shelving(figures, [], []), b""
        if wishes.to_library:
            shelving = _shelving(table.pk, rules, readings, wishes)
            digest = library_room.digest(table.pk)
    yield from staged_import.entry_batches([*shelving.new_rows, *shelving.updated_rows])
    arrivals = []
    if wishes.to_encounter:
        for reading, figure in zip(readings, shelving.figures, strict=True):
            arrivals.append(_arrival(reading, figure, party))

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
    counts = Counts(len(encounters), len(shelving.new_rows), len(shelving.updated_rows))
    yield _LastWrite(table.version, digest, arrivals, recruits, must_wait, counts)


def take_in(actor: Actor, rules: AnyRuleSet, planned: Plan, wishes: Wishes) -> Counts:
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
            members_before = len(load_party(write.before.rows.table, rules).members)
            # First, since a hero who enters a running fight joins the party by that.
            arrived = _bring(write, actor, rules, last.arrivals, wishes) if last.arrivals else 0
            _add_to_party(write, rules, last.recruits)
            party = load_party(write.before.rows.table, rules)
            for encounter in last.encounters:
                for batch in imported_encounters.prepare(
                    write.before, party, actor, rules, encounter
                ):
                    staged.add(batch)
            write.add_size(staged.size)
            staged.move_to(actor.table_id)
    return last.counts._replace(members=len(party.members) - members_before, arrived=arrived)


def _shelving(
    table_id: int, rules: AnyRuleSet, readings: Sequence[Reading], wishes: Wishes
) -> _Shelving:
    figures = [reading.figure for reading in readings]
    held = [] if wishes.beside_namesakes else library_figures(table_id, rules)
    namesakes = updates.namesakes(figures, [saved.blueprint for saved in held])
    newcomers = [figure for place, figure in enumerate(figures) if place not in namesakes]
    library_room.require_places(table_id, len(newcomers))
    new_rows, updated_rows = library.new_rows(rules, newcomers), []
    for new, old in namesakes.items():
        figures[new] = updates.updated(held[old].blueprint, readings[new], rules)
        if updates.differences(held[old].blueprint, figures[new], rules):
            stored = formats.dump_figure(rules, figures[new])
            updated_rows.append(Entry(ident=held[old].ident, ruleset=rules.key, blueprint=stored))
    library_room.check_size_with(table_id, [*new_rows, *updated_rows])
    return _Shelving(figures, new_rows, updated_rows)


def _arrival(reading: Reading, shelved: Blueprint, party: Party) -> Blueprint:
    """Who enters the encounter for a row. Their number and their wounds are the file's."""
    figure = reading.figure
    member = party.namesake(figure)
    if member and not figure.player and updates.stands_for(member, reading):
        # `library.bring` takes a single hero for the member of that name.
        return structs.replace(member, origin="", player=True, hidden=figure.hidden)
    return structs.replace(shelved, count=figure.count, health=figure.health)


def _bring(
    write: Write, actor: Actor, rules: AnyRuleSet, arrivals: Sequence[Blueprint], wishes: Wishes
) -> int:
    """Returns how many have come. A hero who is there already does not come again."""
    library.bring(write, actor, rules, arrivals, {}, wishes.meant_for)
    before = write.before.require_encounter()
    row = find(actor, before.ident)
    return len(history.fight_at(row, row.head).figures) - len(before.fight.figures)


def _move_to_library(write: Write, staging_id: int, last: _LastWrite) -> None:
    table_id = write.before.pk
    if write.before.version != last.version and library_room.digest(table_id) != last.digest:
        reason = Text("The library has changed meanwhile, so nothing was imported. Try again.")
        raise Changed(reason)
    new, held = Entry.objects.filter(table=staging_id), Entry.objects.filter(table=table_id)
    update = Subquery(new.filter(ident=OuterRef("ident")).values("blueprint"))
    updated = held.filter(ident__in=new.values("ident"))
    deleted_figures.keep_before_overwriting(write, updated)
    updated.update(blueprint=update)
    new.exclude(ident__in=held.values("ident")).update(table=table_id)
    # The plan has checked its size, which would take long under the lock.
    write.table_fields["library_version"] = write.version


def _strangers(party: Party, heroes: Iterable[Blueprint]) -> list[Blueprint]:
    """A member stays as it is: the party knows better than a file what has become of it."""
    strangers: list[Blueprint] = []
    for hero in heroes:
        if not (party.namesake(hero) or any(other.is_namesake(hero) for other in strangers)):
            strangers.append(hero)
            check_size(len(strangers))
    return strangers


def _add_to_party(write: Write, rules: AnyRuleSet, heroes: Sequence[Blueprint]) -> None:
    recruits = _strangers(load_party(write.before.rows.table, rules), heroes)
    if not recruits:
        return
    require_room(write, len(recruits))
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
