"""The pictures in an exported table or encounter: packing them, and storing them again."""

import time
from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from combat import limits
from combat.errors import TooLarge, Unavailable
from combat.files.archives import archive
from combat.files.archives.archive import ArchivedEncounter, ArchivedPicture, ArchivedUse
from combat.files.pictures import reader
from combat.files.pictures.jobs import Job, Renditions
from combat.models import Encounter, Picture, PictureUse, Step
from combat.selectors.pictures import largest_files, lasting
from combat.services import picture_store
from rules.text import Refusal, Text

_PER_WORKER = 8
"""Starting a worker takes longer than reading a portrait."""


def pack(chosen: QuerySet[Picture]) -> list[ArchivedPicture]:
    return [
        ArchivedPicture(
            id=one.ident, kind=one.kind, name=one.name, by_player=one.by_player, data=data
        )
        for one, data in largest_files(chosen)
    ]


def pack_uses(encounter: Encounter) -> list[ArchivedUse]:
    uses = PictureUse.objects.filter(encounter=encounter).order_by("pk")
    return [ArchivedUse(*use) for use in uses.values_list("picture", "step__number", "public")]


def already_held(table_id: int, pictures: Sequence[ArchivedPicture]) -> set[str]:
    """Those that were exported from this table. An id alone proves nothing: its file must match."""
    by_id = {picture.id: picture for picture in pictures}
    namesakes = largest_files(lasting(table_id).filter(ident__in=by_id))
    return {one.ident for one, data in namesakes if data == by_id[one.ident].data}


def read(pictures: Sequence[ArchivedPicture]) -> list[Renditions]:
    """Check and encode each like an upload. This comes before the table is locked."""
    deadline = time.monotonic() + limits.MAX_IMPORT_DECODING_SECONDS
    done: list[Renditions] = []
    size = 0
    for start in range(0, len(pictures), _PER_WORKER):
        if time.monotonic() > deadline:
            raise TooLarge(Text("Reading the pictures in this file takes too long."))
        for renditions in _read_batch(pictures[start : start + _PER_WORKER]):
            done.append(renditions)
            size += sum(map(len, renditions.values()))
        # The exact limits are checked under the lock. This one bounds what is held until then.
        if size > 2 * limits.MAX_TABLE_PICTURE_BYTES:
            raise picture_store.no_room()
    return done


def store(table_id: int, pictures: Iterable[ArchivedPicture], files: Iterable[Renditions]) -> None:
    for one, renditions in zip(pictures, files, strict=True):
        picture_store.add(
            table_id, one.kind, renditions, ident=one.id, name=one.name, by_player=one.by_player
        )


def store_uses(row: Encounter, encounter: ArchivedEncounter, steps: Sequence[Step]) -> None:
    PictureUse.objects.bulk_create(
        PictureUse(encounter=row, step=steps[use.step], picture=use.picture, public=use.public)
        for use in encounter.picture_uses
    )
    # The present step may have been edited.
    picture_store.note_uses(steps[row.head], encounter.fight_at(row.head))


def require_room(table_id: int, pictures: Iterable[ArchivedPicture]) -> None:
    for by_player in {picture.by_player for picture in pictures}:
        picture_store.require_room(table_id, by_player=by_player)


def _read_batch(pictures: Sequence[ArchivedPicture]) -> list[Renditions]:
    jobs = [Job(picture.data, picture.kind == Picture.Kind.PORTRAIT) for picture in pictures]
    try:
        return reader.read_all(jobs)
    except Unavailable:
        raise
    except Refusal as refusal:
        raise archive.damaged(refusal.reason) from None
