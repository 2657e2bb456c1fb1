"""Stores a table or an encounter that was exported, all of it or nothing.

A worker process checks the file and makes the rows. They are staged in batches, and one last write
makes them a table, or adds them to one.
"""

import msgspec
from django.db import transaction

from combat import background
from combat.auth import actors, codes, keys
from combat.auth.actors import Actor
from combat.auth.keys import SeatKey
from combat.files.archives.archive import ArchivedSeat, TableFile
from combat.files.archives.validation import DrawBoard
from combat.files.uploads import Upload
from combat.models import Encounter, Picture, Seat, Table
from combat.selectors.pictures import unused
from combat.selectors.tables import load_encounter
from combat.services import archive_reading, encounters, picture_store, staging, tables, writing
from combat.services.staged_import import StagedImport
from rules.basics.figures import GM


def import_encounter(actor: Actor, upload: Upload, draw: DrawBoard) -> Encounter:
    """The encounter joins the table's list. The one that is on the table stays there."""
    actor.require_gm()
    encounters.require_places(actor.table_id, 1)
    with staging.for_import() as staging_id:
        staged = StagedImport(staging_id)
        with background.stream(archive_reading.unpack_encounter, actor, upload, draw) as batches:
            for batch in batches:
                staged.add(batch)
        owners = _owners_of_pictures(staging_id)
        with writing.as_gm(actor) as write:
            archive_reading.require_room(staged.size, used=write.size)
            write.add_size(staged.size)
            staged.move_to(actor.table_id)
            for by_player in owners:
                picture_store.require_room(actor.table_id, by_player=by_player)
    return staged.encounters[0]


def import_table(upload: Upload, draw: DrawBoard, key: str) -> SeatKey:
    """Open a new table for the GM with this key. Its players need new links from the GM."""
    with staging.for_import() as staging_id:
        staged = StagedImport(staging_id)
        with background.stream(archive_reading.unpack_table, upload, draw) as batches:
            file: TableFile = next(batches)
            for batch in batches:
                staged.add(batch)
        if owners := _owners_of_pictures(staging_id):
            needless = unused(staging_id)
            with staging.batch_write(staging_id):
                needless.update(table=staging.for_deletion())
        for by_player in owners:
            picture_store.check_usage(staging_id, by_player=by_player)
        return _open(file, staged, key)


def _open(file: TableFile, staged: StagedImport, key: str) -> SeatKey:
    """The staging table becomes a real one."""
    name = tables.checked_name(file.name)
    with writing.one_writer(), transaction.atomic():
        # A second try of the request may have overtaken the first.
        if opened := actors.holder_of(key):
            return opened
        staging.keep_alive(staged.staging_id)
        code = codes.new_code()
        row = Table.objects.filter(pk=staged.staging_id)
        row.update(code=code, join_code=code, name=name, discard_at=None)
        _store_seats(staged.staging_id, file.seats, key)
        with writing.locked(code) as write:
            write.add_size(staged.size)
            write.table_fields.update(
                locked=file.locked,
                handout=file.handout,
                game=file.game,
                house_rules=file.house_rules,
                abilities=msgspec.to_builtins(file.abilities),
                seats_given=file.seats_given,
                former_members=list(file.former_members),
            )
            if file.current is not None:
                current = staged.encounters[file.current]
                # A fight opens as the file has it, even if it is older or has been edited.
                differs = load_encounter(write.before, current).catch_up is not None
                as_they_were = file.as_they_were or (differs and current.phase != "setup")
                write.table_fields.update(current=current, heroes_as_they_were=as_they_were)
    return SeatKey(code, GM, key)


def _store_seats(table_id: int, seats: list[ArchivedSeat], gm_key: str) -> None:
    Seat.objects.bulk_create(
        Seat(
            table_id=table_id,
            ident=seat.id,
            name=seat.name,
            position=position,
            key_hash=keys.hashed(gm_key if seat.id == GM else keys.new_key()),
            rolls_all=seat.rolls_all,
            app_rolls=seat.app_rolls,
        )
        for position, seat in enumerate(seats)
    )


def _owners_of_pictures(staging_id: int) -> set[bool]:
    """The `by_player` of the staged pictures: players and GM each have their own limit."""
    return set(Picture.objects.filter(table=staging_id).values_list("by_player", flat=True))
