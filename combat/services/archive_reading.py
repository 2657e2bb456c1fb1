"""Checks an archive, and makes the batches of its import. It runs in a worker process."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from combat import limits
from combat.auth import keys
from combat.auth.actors import Actor
from combat.errors import TooLarge
from combat.files import snapshots, uploads
from combat.files.archives import archive, validation
from combat.files.archives.archive import (
    ArchivedEncounter,
    ArchivedFigure,
    EncounterFile,
    TableFile,
)
from combat.files.archives.reseating import Reseating
from combat.files.archives.validation import DrawBoard
from combat.files.uploads import Upload
from combat.models import Encounter, Entry, Step
from combat.selectors import history, library
from combat.selectors.consistency import consistent_read
from combat.services import library_room, picture_archives, picture_store, staged_import
from combat.services.staged_import import Batch
from combat.services.steps import STEP_OVERHEAD
from rules.basics.text import Text
from rules.engine.storage import formats
from rules.registry import ruleset


def unpack_table(upload: Upload, draw: DrawBoard) -> Iterator[Any]:
    """First the file without its long lists, and then those as batches."""
    file = archive.decode(uploads.read(upload, archive.MAX_FILE_BYTES), TableFile)
    # Before the checks, which take far longer.
    require_room(_stored_size(file.encounters), used=0)
    validation.check_table(file, draw)
    shelved = _entry_rows(file.library, party=False)
    library_room.check_blueprints(row.blueprint for row in shelved)
    yield msgspec.structs.replace(file, party=[], library=[], encounters=[], pictures=[])
    yield from picture_archives.read(file.pictures)
    yield from staged_import.entry_batches([*_entry_rows(file.party, party=True), *shelved])
    for encounter in file.encounters:
        yield from _encounter_batches(encounter, version=1)


def unpack_encounter(actor: Actor, upload: Upload, draw: DrawBoard) -> Iterator[Batch]:
    file = archive.decode(uploads.read(upload, archive.MAX_FILE_BYTES), EncounterFile)
    # Its place was that in another evening.
    encounter = msgspec.structs.replace(file.encounter, position=None, rest_before="")
    with consistent_read(actor) as table:
        used = table.size
    require_room(_stored_size([encounter]), used)
    validation.check_encounters([encounter], draw)
    validation.check_pictures(file.pictures)
    with consistent_read(actor) as table:
        held = picture_archives.already_held(table.pk, file.pictures)
        members = library.party_members(table.pk, encounter.rules)
    # The others get new ids, so that a file cannot lay claim to a picture that is here.
    picture_ids = {ident: ident for ident in held}
    new_pictures = []
    for picture in file.pictures:
        if picture.id not in held:
            picture_ids[picture.id] = picture_store.new_ident()
            new_pictures.append(msgspec.structs.replace(picture, id=picture_ids[picture.id]))
    yield from picture_archives.read(new_pictures)
    reseating = Reseating(
        encounter,
        seats={seat.name: seat.id for seat in table.seats},
        party={member.ident: member.blueprint.name for member in members},
        picture_ids=picture_ids,
        salt=keys.new_ident(),
    )
    yield from _encounter_batches(reseating.apply(), table.version + 1)


def require_room(size: int, used: int) -> None:
    if used + size <= limits.MAX_TABLE_BYTES:
        return
    facts = {"size": math.ceil(size / 2**20), "limit": limits.MAX_TABLE_BYTES // 2**20}
    if size > limits.MAX_TABLE_BYTES:
        reason = Text(
            "Nothing was imported: the fights in this file take {size} MB, and a table holds"
            " {limit} MB.",
            **facts,
        )
    else:
        reason = Text(
            "Nothing was imported: this encounter takes {size} MB, and this table has too little"
            " left of its {limit} MB. Export and delete old encounters first.",
            **facts,
        )
    raise TooLarge(reason)


def _stored_size(archived: Sequence[ArchivedEncounter]) -> int:
    size = 0
    for encounter in archived:
        with validation.as_damage_of(encounter.name):
            size += len(encounter.reference)
            for step in encounter.steps:
                events = formats.dump(formats.load_events(bytes(step.events)))
                size += len(encounter.packed(step)) + len(events) + STEP_OVERHEAD
    return size


def _entry_rows(figures: list[ArchivedFigure], *, party: bool) -> list[Entry]:
    return [
        Entry(
            ident=archived.id,
            ruleset=archived.ruleset,
            party=party,
            blueprint=formats.dump_figure(ruleset(archived.ruleset), archived.upgraded()),
        )
        for archived in figures
    ]


def _encounter_batches(encounter: ArchivedEncounter, version: int) -> Iterator[Batch]:
    row = Encounter(
        name=encounter.name,
        ruleset=encounter.ruleset,
        with_party=encounter.with_party,
        is_example=encounter.is_example,
        position=encounter.position,
        rest_before=encounter.rest_before,
        created_at=encounter.created_at,
        phase=encounter.fight_at(encounter.head).phase,
        head=encounter.head,
        undone_by=encounter.undone_by,
        opening=encounter.opening or snapshots.pack(encounter.before_it_began()),
        reference=encounter.reference,
    )
    return staged_import.encounter_batches(
        row, _step_rows(encounter, version), encounter.picture_uses
    )


def _step_rows(encounter: ArchivedEncounter, version: int) -> Iterator[Step]:
    for number, step in enumerate(encounter.steps):
        events = formats.load_events(bytes(step.events))
        yield Step(
            number=number,
            version=version,
            seat=step.seat,
            harmless=step.harmless,
            public=history.is_public(events),
            events=formats.dump(events),
            snapshot=encounter.packed(step),
        )
