"""How much a table's library may hold, and whether it has changed."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import chain

import msgspec
from django.db.models import QuerySet, Sum, TextField
from django.db.models.functions import Cast, Length

from combat import limits
from combat.models import Entry
from combat.services.writing import Write
from rules.basics.text import Refusal, Text

_AS_TEXT = Cast("blueprint", TextField())


def require_places(table_id: int, newcomers: int) -> None:
    if _library(table_id).count() + newcomers > limits.MAX_LIBRARY:
        raise Refusal(Text("A library holds at most {limit} figures.", limit=limits.MAX_LIBRARY))


def note_change(write: Write) -> None:
    """Call it after a change to the library's figures. It refuses one that makes it too large."""
    write.table_fields["library_version"] = write.version
    table_id = write.before.pk
    # Databases differ in what they count, but no character takes more than four bytes.
    characters = _library(table_id).aggregate(all=Sum(Length(_AS_TEXT), default=0))["all"]
    if 4 * characters > limits.MAX_LIBRARY_BYTES:
        check_size_with(table_id, [])


def check_size_with(table_id: int, rows: Sequence[Entry]) -> None:
    """As if these rows were added, each in place of any with its ident."""
    replaced = {row.ident for row in rows}
    held = _library(table_id).values_list("ident", "blueprint").iterator()
    kept = (blueprint for ident, blueprint in held if ident not in replaced)
    check_blueprints(chain(kept, (row.blueprint for row in rows)))


def check_blueprints(stored: Iterable[object]) -> None:
    size = sum(len(msgspec.json.encode(blueprint)) for blueprint in stored)
    if size > limits.MAX_LIBRARY_BYTES:
        raise Refusal(
            Text(
                "A library holds at most {limit} MB. Delete figures, or shorten their texts.",
                limit=limits.MAX_LIBRARY_BYTES // 2**20,
            )
        )


def digest(table_id: int) -> bytes:
    hashed = blake2b()
    for ident, text in (
        _library(table_id).order_by("ident").values_list("ident", _AS_TEXT).iterator()
    ):
        hashed.update(f"{ident}{text}".encode())
    return hashed.digest()


def _library(table_id: int) -> QuerySet[Entry]:
    return Entry.objects.filter(table=table_id, party=False)
