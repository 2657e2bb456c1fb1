"""Long reads that see a table as it was at one moment, and hold up no write."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

from combat.auth.actors import Actor
from combat.errors import no_seat
from combat.models import Table
from combat.selectors import tables
from combat.selectors.state import TableState


@contextmanager
def consistent_read(actor: Actor) -> Iterator[TableState]:
    """Every query within sees the database as it was at the start. Nothing may be written."""
    with _read_transaction():
        row = Table.objects.filter(code=actor.code).first()
        if row is None:
            raise no_seat()
        table = tables.build(tables.read_rows(row))
        if not table.admits(actor):
            raise no_seat()
        yield table


@contextmanager
def _read_transaction() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        connection.ensure_connection()
        sqlite: Any = connection
        # The usual mode takes SQLite's one lock for writers.
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = usual
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
