"""Imports and deletes many rows in short writes, between which every other table plays on.

Meanwhile the rows belong to a staging table: a `Table` row with `discard_at`, and a code that
nobody can type. An import fills one, and its last write moves the rows to where they belong. A
deletion first moves everything into one. So nobody sees half of either, and a crash leaves only a
staging table, which `purge` deletes. It spares those that a `Deletion` keeps.
"""

import logging
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any, TypeVar

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import Expression, Model, QuerySet, TextField, Value
from django.db.models.functions import Cast, Length
from django.utils import timezone

from combat import background, limits
from combat.errors import unfinished
from combat.models import Encounter, Entry, Message, Picture, PictureUse, Rendition, Step, Table
from combat.services import writing

BATCH_ROWS = 100
BATCH_BYTES = 512 * 1024

_DISCARDED = datetime(2000, 1, 1, tzinfo=UTC)
"""As `discard_at`, it is final: no import may finish from this staging table any more."""

_DELETION_ORDER: list[tuple[type[Model], str, Expression]] = [
    (PictureUse, "encounter__table", Value(0)),
    (Step, "encounter__table", Length("snapshot") + Length("events")),
    (Encounter, "table", Length("opening") + Length("reference")),
    (Rendition, "picture__table", Length("data")),
    (Picture, "table", Value(0)),
    (Entry, "table", Length(Cast("blueprint", TextField()))),
    (Message, "table", Value(0)),
]
"""Each model with the lookup of its table, and the bytes of a row."""

T = TypeVar("T")

logger = logging.getLogger(__name__)


def batches(rows: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    filled = 0
    for row in rows:
        batch.append(row)
        filled += size(row)
        if len(batch) >= BATCH_ROWS or filled >= BATCH_BYTES:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


@contextmanager
def for_import() -> Iterator[int]:
    """The id of a new staging table. Whatever is left in it at the end is deleted."""
    with _short_write():
        staging_id = Table.objects.create(**_staging_fields(_next_expiry())).pk
    try:
        yield staging_id
    finally:
        # If the database is down, the staging table expires by itself.
        with suppress(DatabaseError):
            _discard(Table.objects.filter(pk=staging_id, discard_at__isnull=False))
        background.run_later(purge)


@contextmanager
def batch_write(staging_id: int) -> Iterator[None]:
    with _short_write():
        keep_alive(staging_id)
        yield


def keep_alive(staging_id: int) -> None:
    """Within a write. It keeps `purge` away from these rows, or refuses if it is too late."""
    alive = Table.objects.filter(pk=staging_id, discard_at__gt=_DISCARDED)
    if not alive.update(discard_at=_next_expiry()):
        raise unfinished()


def for_deletion() -> int:
    """Within a write. The id of a new staging table, whose rows go with the next `purge`."""
    return Table.objects.create(**_staging_fields(_DISCARDED)).pk


def holders(count: int) -> list[Table]:
    """Within a write. New staging tables, each of which lasts while a `Deletion` names it."""
    return Table.objects.bulk_create(Table(**_staging_fields(_DISCARDED)) for _ in range(count))


def discard_table(table: Table) -> None:
    """Within a write. Its rows go with the next `purge`, unless a `Deletion` keeps them."""
    # The new version tells a reader who is in the middle of the table to look again.
    Table.objects.filter(pk=table.pk).update(
        version=table.version + 1, current=None, **_staging_fields(_DISCARDED)
    )


def purge(*, unexpired_too: bool = False) -> None:
    """Delete the staging tables that are discarded or expired. What fails waits for next time."""
    due = Table.objects.filter(discard_at__isnull=False, kept_by=None)
    if not unexpired_too:
        due = due.filter(discard_at__lte=timezone.now())
    try:
        _discard(due.exclude(discard_at=_DISCARDED))
        for staging_id in list(due.filter(discard_at=_DISCARDED).values_list("pk", flat=True)):
            _delete(staging_id)
    except DatabaseError as error:
        logger.warning("Deleted rows are not cleared away yet: %r", error)


def _next_expiry() -> datetime:
    return timezone.now() + limits.STAGING_LIFETIME


def _staging_fields(discard_at: datetime) -> dict[str, object]:
    # A code is looked up in capitals and without signs, so nobody can find this one.
    code = "-" + secrets.token_urlsafe()[:7]
    return {"code": code, "join_code": code, "name": "", "discard_at": discard_at}


def _discard(staging_tables: QuerySet[Table]) -> None:
    if staging_tables.exists():
        with _short_write():
            staging_tables.update(discard_at=_DISCARDED)


def _delete(staging_id: int) -> None:
    table = Table.objects.filter(pk=staging_id)
    for model, lookup, size in _DELETION_ORDER:
        rows: Any = model._default_manager.filter(**{lookup: staging_id}).values_list("pk", size)
        while batch := next(batches(rows[:BATCH_ROWS], size=lambda row: row[1]), None):
            with _short_write():
                # Another process may be purging too.
                table.select_for_update().exists()
                model._default_manager.filter(pk__in=[pk for pk, _ in batch]).delete()
    with _short_write():
        table.select_for_update().exists()
        table.delete()


@contextmanager
def _short_write() -> Iterator[None]:
    with writing.one_writer():
        start = time.monotonic()
        with transaction.atomic():
            yield
        held = time.monotonic() - start
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # Otherwise somebody's commit would have to move our rows out of SQLite's log.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
        # Neither our lock nor SQLite's is fair, so whoever waits needs a gap to get in.
        time.sleep(held)
