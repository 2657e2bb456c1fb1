"""Keeps what is deleted or overwritten for a while, and then lets it go for good.

    deletion = deletions.keep(write, Kind.HANDOUT, handout.name, size=handout.size)
    Picture.objects.filter(pk=handout.pk).update(table=deletion.holder_id)

`restoring` is the way back.
"""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Count, QuerySet, Sum
from django.utils import timezone

from combat import background, limits
from combat.auth import keys
from combat.auth.actors import Actor
from combat.errors import TooLarge
from combat.models import Deletion, Table
from combat.services import picture_store, staging, writing
from combat.services.writing import Write
from rules.text import Text


def keep(
    write: Write,
    kind: Deletion.Kind,
    name: str,
    *,
    ruleset: str = "",
    size: int = 0,
    picture: str = "",
    details: dict[str, object] | None = None,
) -> Deletion:
    """The caller moves or copies the rows into its holder."""
    _require_room(write.before.pk, size)
    return Deletion.objects.create(
        table_id=write.before.pk,
        holder_id=staging.for_deletion(),
        ident=keys.new_ident(),
        kind=kind,
        name=name,
        ruleset=ruleset,
        size=size,
        picture=picture,
        details=details or {},
        expires_at=timezone.now() + limits.DELETED_LIFETIME,
    )


def delete_for_good(actor: Actor, idents: Sequence[str]) -> None:
    with writing.as_gm(actor):
        _let_go(actor.table_id, Deletion.objects.filter(ident__in=idents))
    background.run_later(staging.purge)


def expire() -> None:
    """Delete for good all that has had its time, at every table."""
    expired = Deletion.objects.filter(expires_at__lte=timezone.now())
    for table_id in set(expired.values_list("table", flat=True)):
        # No screen changes, and `prune` must not take this for a use of the table.
        with writing.one_writer(), transaction.atomic():
            Table.objects.filter(pk=table_id).select_for_update().exists()
            _let_go(table_id, expired)
    staging.purge()


def _let_go(table_id: int, deletions: QuerySet[Deletion]) -> None:
    """Their holders go with the next `staging.purge`."""
    deletions.filter(table=table_id).delete()
    picture_store.free_unused(table_id)


def _require_room(table_id: int, size: int) -> None:
    """Nothing goes early to make room, since each thing was promised its time."""
    kept = Deletion.objects.filter(table=table_id)
    used = kept.aggregate(count=Count("pk"), size=Sum("size", default=0))
    if used["count"] >= limits.MAX_DELETIONS or used["size"] + size > limits.MAX_DELETED_BYTES:
        reason = Text(
            "“Recently deleted” holds at most {count} things, of {size} MB together. The GM can"
            " make room there by deleting some for good.",
            count=limits.MAX_DELETIONS,
            size=limits.MAX_DELETED_BYTES // 2**20,
        )
        raise TooLarge(reason)
