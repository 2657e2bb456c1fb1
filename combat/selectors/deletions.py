"""Reads what has been deleted recently, and can still be restored."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum
from django.utils import timezone

from combat.auth import keys
from combat.auth.actors import Actor
from combat.errors import NotFound
from combat.models import Deletion, Seat
from rules.basics.figures import GM
from rules.basics.text import Text


class Usage(NamedTuple):
    things: int
    size: int


def newest_first(table_id: int) -> QuerySet[Deletion]:
    return _unexpired().filter(table=table_id).order_by("-pk")


def find(actor: Actor, ident: str) -> Deletion:
    actor.require_gm()
    return _one_of(newest_first(actor.table_id), ident)


def deleted_with(deletion: Deletion) -> QuerySet[Deletion]:
    """It and those that were deleted at one stroke with it."""
    return newest_first(deletion.table_id).filter(
        kind=deletion.kind, expires_at=deletion.expires_at
    )


def usage(table_id: int) -> Usage:
    kept = newest_first(table_id)
    return Usage(**kept.aggregate(things=Count("pk"), size=Sum("size", default=0)))


def tables_of_gm(held_keys: Sequence[str]) -> QuerySet[Deletion]:
    """The deleted tables whose GM had one of these keys."""
    seats = Seat.objects.filter(ident=GM, key_hash__in=[keys.hashed(key) for key in held_keys])
    deleted = _unexpired().filter(kind=Deletion.Kind.TABLE, table__in=seats.values("table"))
    return deleted.order_by("-pk")


def find_table(held_keys: Sequence[str], ident: str) -> Deletion:
    return _one_of(tables_of_gm(held_keys), ident)


def _unexpired() -> QuerySet[Deletion]:
    return Deletion.objects.filter(expires_at__gt=timezone.now())


def _one_of(deletions: QuerySet[Deletion], ident: str) -> Deletion:
    deletion = deletions.filter(ident=ident).first()
    if deletion is None:
        raise NotFound(Text("That has already been restored, or is gone for good."))
    return deletion
