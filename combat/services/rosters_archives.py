"""Packing a table or an encounter into an archive, and storing one that was packed elsewhere."""

import msgspec
from django.db import transaction

from combat import access, history, shelves, snapshots
from combat.access import SCREEN, Actor
from combat.models import Encounter, Entry, Seat, Step, Table
from combat.rosters import archive, archive_checks
from combat.rosters.adoption import Adoption
from combat.rosters.archive import EncounterFile, TableFile
from combat.services import encounters, steps, tables, writing
from combat.services.writing import Write
from rules.engine import formats
from rules.figures import GM, Blueprint

_BATCH = 500


def export_encounter(actor: Actor, ident: str) -> EncounterFile:
    # The lock keeps the steps and their head in one piece while play goes on.
    with writing.by_gm(actor) as write:
        write.idle = True
        return EncounterFile(encounter=_packed(history.encounter_for(actor, ident)))


def export_table(actor: Actor) -> TableFile:
    with writing.by_gm(actor) as write:
        write.idle = True
        table = Table.objects.get(pk=actor.table)
        rows = list(table.encounters.order_by("pk"))
        return TableFile(
            name=table.name,
            locked=table.locked,
            house_rules=table.house_rules,
            seats_given=table.seats_given,
            seats=[archive.Seat(one.ident, one.name) for one in table.seats.exclude(ident=SCREEN)],
            party=_entries(table, party=True),
            library=_entries(table, party=False),
            current=next((n for n, row in enumerate(rows) if row.pk == table.current_id), None),
            encounters=[_packed(row) for row in rows],
        )


def import_encounter(actor: Actor, data: bytes, draw: archive_checks.Draw) -> None:
    """It waits among the table's encounters; the one on the table stays there."""
    actor.must_be_gm()
    encounter = archive.decode(data, EncounterFile).encounter
    archive_checks.check_encounters([encounter], draw)
    seats = Seat.objects.filter(table=actor.table).exclude(ident=SCREEN)
    members = shelves.stored(actor.table, encounter.rules, party=True)
    adopted = Adoption(
        encounter,
        seats={seat.name: seat.ident for seat in seats},
        party={item.ident: item.blueprint.name for item in members},
        salt=access.new_ident(),
    ).adopted()
    with writing.by_gm(actor) as write:
        _store(write, adopted)


def import_table(data: bytes, draw: archive_checks.Draw) -> tables.Ticket:
    """A new table. Nobody knows its players' keys until the GM gives them new links."""
    file = archive.decode(data, TableFile)
    archive_checks.check_table(file, draw)
    with writing.one_writer(), transaction.atomic():
        ticket = tables.open_table(file.name)
        with writing.at(ticket.code) as write:
            table = write.scene.table
            for position, seat in enumerate(file.seats):
                key = ticket.key if seat.id == GM else access.new_key()
                row = {"name": seat.name, "position": position, "key_hash": access.hashed(key)}
                Seat.objects.update_or_create(table_id=table, ident=seat.id, defaults=row)
            Entry.objects.bulk_create(
                Entry(
                    table_id=table,
                    ident=entry.id,
                    ruleset=entry.ruleset,
                    party=party,
                    blueprint=msgspec.to_builtins(entry.figure),
                )
                for party, entries in ((True, file.party), (False, file.library))
                for entry in entries
            )
            rows = [_store(write, encounter) for encounter in file.encounters]
            write.columns |= {
                "locked": file.locked,
                "house_rules": file.house_rules,
                "seats_given": file.seats_given,
                "current": None if file.current is None else rows[file.current],
            }
    return ticket


def _entries(table: Table, *, party: bool) -> list[archive.Entry]:
    return [
        archive.Entry(
            id=row.ident, ruleset=row.ruleset, figure=msgspec.convert(row.blueprint, Blueprint)
        )
        for row in table.entries.filter(party=party).order_by("pk")
    ]


def _packed(row: Encounter) -> archive.Encounter:
    stored = row.steps.order_by("number").values_list(
        "number", "seat", "harmless", "events", "snapshot"
    )
    return archive.Encounter(
        name=row.name,
        ruleset=row.ruleset,
        with_party=row.with_party,
        created_at=row.created_at,
        head=row.head,
        undone_by=row.undone_by,
        opening=None if history.fight_at(row, 0).phase == "setup" else bytes(row.opening),
        steps=[
            archive.Step(
                seat=seat,
                harmless=harmless,
                events=msgspec.Raw(bytes(events)),
                snapshot=(archive.readable if number == row.head else archive.compact)(snapshot),
            )
            for number, seat, harmless, events, snapshot in stored
        ],
    )


def _store(write: Write, encounter: archive.Encounter) -> Encounter:
    row = encounters.new_row(
        write.scene.table,
        name=encounter.name,
        ruleset=encounter.ruleset,
        with_party=encounter.with_party,
        created_at=encounter.created_at,
        phase=encounter.fight_at(encounter.head).phase,
        head=encounter.head,
        undone_by=encounter.undone_by,
        opening=encounter.opening or snapshots.pack(encounter.before_it_began()),
    )
    rows = (_step(write, row, number, step) for number, step in enumerate(encounter.steps))
    Step.objects.bulk_create(rows, batch_size=_BATCH)
    return row


def _step(write: Write, encounter: Encounter, number: int, step: archive.Step) -> Step:
    events = formats.load_events(bytes(step.events))
    stored, snapshot = formats.dump(events), archive.packed(step.snapshot)
    write.grow(len(snapshot) + len(stored) + steps.STEP_OVERHEAD)
    return Step(
        encounter=encounter,
        number=number,
        version=write.version,
        seat=step.seat,
        harmless=step.harmless,
        public=bool(history.readable(events, gm=False)),
        events=stored,
        snapshot=snapshot,
    )
