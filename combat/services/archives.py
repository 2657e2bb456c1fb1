"""Packing a table or an encounter into an archive, and storing one that was packed elsewhere."""

import msgspec
from django.db import transaction

from combat.auth import keys
from combat.auth.actors import SCREEN, Actor
from combat.auth.keys import SeatKey
from combat.files import snapshots
from combat.files.archives import archive, validation
from combat.files.archives.archive import (
    ArchivedEncounter,
    ArchivedFigure,
    ArchivedSeat,
    ArchivedStep,
    ArchivedUse,
    EncounterFile,
    TableFile,
)
from combat.files.archives.reseating import Reseating
from combat.files.archives.validation import DrawBoard
from combat.models import Encounter, Entry, Seat, Step, Table
from combat.selectors import encounters, history, library
from combat.selectors.pictures import lasting
from combat.selectors.state import TableState
from combat.selectors.tables import load_encounter
from combat.services import library_room, picture_archives, picture_store, tables, writing
from combat.services.encounters import create_row
from combat.services.steps import STEP_OVERHEAD
from combat.services.writing import Write
from rules.engine import formats, pictures
from rules.figures import GM, Blueprint
from rules.registry import ruleset

_BATCH = 500


def export_encounter(actor: Actor, ident: str) -> EncounterFile:
    # It writes nothing, but the lock keeps the steps and their head in one piece during play.
    with writing.as_gm(actor) as write:
        write.keep_version = True
        encounter = _pack_as_shown(write.before, encounters.find(actor, ident))
        used = {use.picture for use in encounter.picture_uses}
        packed = picture_archives.pack(lasting(actor.table_id).filter(ident__in=used))
        return EncounterFile(encounter=encounter, pictures=packed)


def export_table(actor: Actor) -> TableFile:
    with writing.as_gm(actor) as write:
        write.keep_version = True
        table = Table.objects.get(pk=actor.table_id)
        rows = list(table.encounters.order_by("pk"))
        return TableFile(
            name=table.name,
            locked=table.locked,
            house_rules=table.house_rules,
            seats_given=table.seats_given,
            seats=[ArchivedSeat(one.id, one.name, one.rolls_all) for one in write.before.seats],
            party=_pack_figures(table, party=True),
            library=_pack_figures(table, party=False),
            current=rows.index(table.current) if table.current else None,
            as_they_were=table.heroes_as_they_were,
            former_members=tuple(table.former_members),
            encounters=[_pack_as_shown(write.before, row) for row in rows],
            handout=table.handout,
            pictures=picture_archives.pack(lasting(table.pk)),
        )


def import_encounter(actor: Actor, data: bytes, draw: DrawBoard) -> None:
    """The encounter joins the table's list. The one that is on the table stays there."""
    actor.require_gm()
    file = archive.decode(data, EncounterFile)
    encounter = file.encounter
    validation.check_encounters([encounter], draw)
    validation.check_pictures(file.pictures)
    held = picture_archives.already_held(actor.table_id, file.pictures)
    # The others get new ids, so that a file cannot lay claim to a picture that is here.
    picture_ids = {ident: ident for ident in held}
    new_pictures = []
    for picture in file.pictures:
        if picture.id not in held:
            picture_ids[picture.id] = picture_store.new_ident()
            new_pictures.append(msgspec.structs.replace(picture, id=picture_ids[picture.id]))
    renditions = picture_archives.read(new_pictures)
    seats = Seat.objects.filter(table=actor.table_id).exclude(ident=SCREEN)
    members = library.party_members(actor.table_id, encounter.rules)
    reseating = Reseating(
        encounter,
        seats={seat.name: seat.ident for seat in seats},
        party={member.ident: member.blueprint.name for member in members},
        picture_ids=picture_ids,
        salt=keys.new_ident(),
    )
    # This goes through every step, so it is done before the lock is taken.
    reseated = reseating.apply()
    with writing.as_gm(actor) as write:
        picture_archives.store(actor.table_id, new_pictures, renditions)
        _store_encounter(write, reseated)
        picture_archives.require_room(actor.table_id, new_pictures)


def import_table(data: bytes, draw: DrawBoard) -> SeatKey:
    """Open a new table. Nobody knows its players' keys until the GM gives them new links."""
    file = archive.decode(data, TableFile)
    validation.check_table(file, draw)
    renditions = picture_archives.read(file.pictures)
    # The outer transaction takes the new table away again if its contents do not fit.
    with writing.one_writer(), transaction.atomic():
        gm_key = tables.open_table(file.name)
        with writing.locked(gm_key.code) as write:
            table_id = write.before.pk
            _store_seats(table_id, file.seats, gm_key.key)
            _store_figures(table_id, file.party, party=True)
            _store_figures(table_id, file.library, party=False)
            library_room.check_size(table_id)
            rows = [_store_encounter(write, encounter) for encounter in file.encounters]
            picture_archives.store(table_id, file.pictures, renditions)
            picture_archives.require_room(table_id, file.pictures)
            write.table_fields.update(
                locked=file.locked,
                handout=file.handout,
                house_rules=file.house_rules,
                seats_given=file.seats_given,
                former_members=list(file.former_members),
            )
            if file.current is not None:
                current = rows[file.current]
                # A fight opens as the file has it, even if it is older or has been edited.
                differs = load_encounter(write.before, current).catch_up is not None
                as_they_were = file.as_they_were or (differs and current.phase != "setup")
                write.table_fields.update(current=current, heroes_as_they_were=as_they_were)
    return gm_key


def _pack_figures(table: Table, *, party: bool) -> list[ArchivedFigure]:
    figures = []
    for row in table.entries.filter(party=party).order_by("pk"):
        figure = msgspec.convert(row.blueprint, Blueprint)
        revision = row.blueprint.get(formats.REVISION, 0)
        figures.append(
            ArchivedFigure(id=row.ident, ruleset=row.ruleset, figure=figure, revision=revision)
        )
    return figures


def _pack_as_shown(table: TableState, row: Encounter) -> ArchivedEncounter:
    """A prepared encounter, and the one on the table, take their heroes along as they are now."""
    packed = _pack_encounter(row)
    follows_party = row.phase == "setup" or row.pk == table.rows.table.current_id
    can_be_redone = row.head < len(packed.steps) - 1
    if follows_party and not can_be_redone:
        catch_up = load_encounter(table, row).catch_up
        if catch_up:
            snapshot = archive.readable(snapshots.pack(catch_up.fight))
            events = msgspec.Raw(formats.dump(catch_up.events))
            step = ArchivedStep(seat=GM, harmless=False, events=events, snapshot=snapshot)
            packed.steps.append(step)
            packed.head += 1
            new = pictures.held(catch_up.fight) - {use.picture for use in packed.picture_uses}
            packed.picture_uses += [ArchivedUse(one, packed.head, False) for one in sorted(new)]
    return packed


def _pack_encounter(row: Encounter) -> ArchivedEncounter:
    steps = []
    columns = ("number", "seat", "harmless", "events", "snapshot")
    for number, seat, harmless, events, packed in row.steps.order_by("number").values_list(
        *columns
    ):
        # The present state is the one that people may want to read or edit.
        snapshot = archive.readable(packed) if number == row.head else archive.compact(packed)
        events = msgspec.Raw(bytes(events))
        steps.append(ArchivedStep(seat=seat, harmless=harmless, events=events, snapshot=snapshot))
    has_setup_steps = history.fight_at(row, 0).phase == "setup"
    return ArchivedEncounter(
        name=row.name,
        ruleset=row.ruleset,
        with_party=row.with_party,
        is_example=row.is_example,
        created_at=row.created_at,
        head=row.head,
        undone_by=row.undone_by,
        opening=None if has_setup_steps else bytes(row.opening),
        steps=steps,
        picture_uses=picture_archives.pack_uses(row),
    )


def _store_seats(table_id: int, seats: list[ArchivedSeat], gm_key: str) -> None:
    for position, seat in enumerate(seats):
        key = gm_key if seat.id == GM else keys.new_key()
        fields = {"name": seat.name, "position": position, "key_hash": keys.hashed(key)}
        fields["rolls_all"] = seat.rolls_all
        Seat.objects.update_or_create(table_id=table_id, ident=seat.id, defaults=fields)


def _store_figures(table_id: int, figures: list[ArchivedFigure], *, party: bool) -> None:
    Entry.objects.bulk_create(
        Entry(
            table_id=table_id,
            ident=archived.id,
            ruleset=archived.ruleset,
            party=party,
            blueprint=formats.dump_figure(ruleset(archived.ruleset), archived.upgraded()),
        )
        for archived in figures
    )


def _store_encounter(write: Write, encounter: ArchivedEncounter) -> Encounter:
    row = create_row(
        write.before.pk,
        name=encounter.name,
        ruleset=encounter.ruleset,
        with_party=encounter.with_party,
        is_example=encounter.is_example,
        created_at=encounter.created_at,
        phase=encounter.fight_at(encounter.head).phase,
        head=encounter.head,
        undone_by=encounter.undone_by,
        opening=encounter.opening or snapshots.pack(encounter.before_it_began()),
    )
    steps = [_step_row(write, row, number, step) for number, step in enumerate(encounter.steps)]
    Step.objects.bulk_create(steps, batch_size=_BATCH)
    picture_archives.store_uses(row, encounter, steps)
    return row


def _step_row(write: Write, encounter: Encounter, number: int, step: ArchivedStep) -> Step:
    events = formats.load_events(bytes(step.events))
    stored_events = formats.dump(events)
    snapshot = archive.packed(step.snapshot)
    write.add_size(len(snapshot) + len(stored_events) + STEP_OVERHEAD)
    return Step(
        encounter=encounter,
        number=number,
        version=write.version,
        seat=step.seat,
        harmless=step.harmless,
        public=history.is_public(events),
        events=stored_events,
        snapshot=snapshot,
    )
