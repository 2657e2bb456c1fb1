"""The pictures in an exported table or encounter: packing them, and reading them again."""

import time
from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from combat import limits
from combat.errors import TooLarge
from combat.files.archives import archive
from combat.files.archives.archive import ArchivedPicture
from combat.files.pictures import reader
from combat.models import Picture
from combat.selectors.pictures import largest_files, lasting
from combat.services import picture_store
from combat.services.staged_import import NewPicture
from rules.basics.text import Refusal, Text


def pack(chosen: QuerySet[Picture]) -> Iterator[ArchivedPicture]:
    for one, data in largest_files(chosen):
        yield ArchivedPicture(
            id=one.ident, kind=one.kind, name=one.name, by_player=one.by_player, data=data
        )


def already_held(table_id: int, pictures: Sequence[ArchivedPicture]) -> set[str]:
    """Those that were exported from this table. An id alone proves nothing: its file must match."""
    by_id = {picture.id: picture for picture in pictures}
    namesakes = largest_files(lasting(table_id).filter(ident__in=by_id))
    return {one.ident for one, data in namesakes if data == by_id[one.ident].data}


def read(pictures: Sequence[ArchivedPicture]) -> Iterator[NewPicture]:
    """Check and encode each like an upload."""
    deadline = time.monotonic() + limits.MAX_IMPORT_DECODING_SECONDS
    size = 0
    with reader.decoder() as worker:
        for one in pictures:
            if time.monotonic() > deadline:
                raise TooLarge(Text("Reading the pictures in this file takes too long."))
            is_portrait = one.kind == Picture.Kind.PORTRAIT
            try:
                renditions = reader.read(worker, one.data, is_portrait=is_portrait)
            except Refusal as refusal:
                raise archive.damaged(refusal.reason) from None
            size += sum(map(len, renditions.values()))
            # The exact limits are checked at the end. This one bounds what is stored until then.
            if size > 2 * limits.MAX_TABLE_PICTURE_BYTES:
                raise picture_store.no_room()
            row = Picture(ident=one.id, kind=one.kind, name=one.name, by_player=one.by_player)
            yield NewPicture(row, renditions)
