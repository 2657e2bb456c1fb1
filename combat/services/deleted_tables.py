"""Deleting a whole table, and having it back.

A deleted table becomes a staging table, where no key and no code finds it. It keeps its seats, so
that its GM's key can restore it, and everyone's link then works again.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils import timezone

from combat import background, limits
from combat.auth import codes, keys
from combat.auth.actors import Actor
from combat.auth.keys import SeatKey
from combat.live import doorbell
from combat.models import Deletion, RetiredCode, Seat, Table, Webhook
from combat.selectors import tables
from combat.selectors.deletions import find_table
from combat.services import staging, writing
from combat.services.tables import retire_codes
from rules.basics.figures import GM


def delete(actor: Actor) -> None:
    with writing.as_gm(actor) as write:
        table = write.before.rows.table
        _close(table)
        Deletion.objects.create(
            table_id=table.pk,
            holder_id=table.pk,
            ident=keys.new_ident(),
            kind=Deletion.Kind.TABLE,
            name=table.name,
            details={"code": table.code, "join_code": table.join_code, "current": table.current_id},
            expires_at=timezone.now() + limits.DELETED_LIFETIME,
        )
        write.keep_version = True
        transaction.on_commit(partial(tables.forget, actor.code))
        transaction.on_commit(partial(doorbell.ring, actor.code))


def remove(table: Table) -> None:
    """For good. The table has to be locked. It is gone at once, and `staging.purge` frees it."""
    _close(table)
    _let_go(table.pk)


def restore(held_keys: Sequence[str], ident: str) -> SeatKey:
    with _locked(held_keys, ident) as deletion:
        code = _taken_back(deletion.details["code"])
        join_code = _taken_back(deletion.details["join_code"])
        Table.objects.filter(pk=deletion.table_id).update(
            code=code, join_code=join_code, name=deletion.name, discard_at=None
        )
        deletion.delete()
        with writing.locked(code) as write:
            write.table_fields["current_id"] = deletion.details["current"]
            gm_key_hash = write.before.key_hashes[GM]
    return SeatKey(code, GM, next(key for key in held_keys if keys.hashed(key) == gm_key_hash))


def delete_for_good(held_keys: Sequence[str], ident: str) -> None:
    with _locked(held_keys, ident) as deletion:
        _let_go(deletion.table_id)
    background.run_later(staging.purge)


def _close(table: Table) -> None:
    # Its address is a secret that posts to a channel, so it is forgotten at once.
    Webhook.objects.filter(table=table).delete()
    Table.objects.filter(pk=table.pk).update(discord="")
    staging.discard_table(table)
    retire_codes({table.code, table.join_code}, table_deleted=True)


def _let_go(table_id: int) -> None:
    Seat.objects.filter(table=table_id).delete()
    Deletion.objects.filter(table=table_id).delete()


@contextmanager
def _locked(held_keys: Sequence[str], ident: str) -> Iterator[Deletion]:
    with writing.one_writer(), transaction.atomic():
        Table.objects.filter(pk=find_table(held_keys, ident).table_id).select_for_update().exists()
        # Another request may have been first to the lock.
        yield find_table(held_keys, ident)


def _taken_back(code: str) -> str:
    """The table's old code, unless another table has got it meanwhile."""
    if codes.is_taken(code):
        return codes.new_code()
    RetiredCode.objects.filter(code=code).delete()
    return code
