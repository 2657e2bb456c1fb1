"""Keeps what is deleted or overwritten for a while, and then lets it go for good.

    deletion = Deletion(kind=Deletion.Kind.HANDOUT, name=handout.name, size=handout.size)
    deletions.keep(write, deletion)
    Picture.objects.filter(pk=handout.pk).update(table=deletion.holder_id)

`restoring` is the way back.
"""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from combat import background, limits
from combat.auth import keys
from combat.auth.actors import Actor
from combat.errors import TooLarge
from combat.models import Deletion, Table
from combat.selectors.deletions import find, usage
from combat.selectors.pictures import unused
from combat.services import staging, writing
from combat.services.writing import Write
from rules.basics.text import Text


def keep(write: Write, *deletions: Deletion) -> None:
    """Save these, each with an empty holder. The caller then moves or copies the rows into it."""
    expires_at = timezone.now() + limits.DELETED_LIFETIME
    for deletion, holder in zip(deletions, staging.holders(len(deletions)), strict=True):
        deletion.table_id, deletion.holder = write.before.pk, holder
        deletion.ident, deletion.expires_at = keys.new_ident(), expires_at
    if deletions:
        Deletion.objects.bulk_create(deletions)
        _check_usage(write.before.pk)


def delete_for_good(actor: Actor, ident: str) -> None:
    with writing.as_gm(actor):
        _let_go(actor.table_id, Deletion.objects.filter(pk=find(actor, ident).pk))
    background.run_later(staging.purge)


def delete_all_for_good(actor: Actor, newest: int) -> None:
    """`newest` is the id of the last deletion that the GM's page knew of. Later ones stay."""
    with writing.as_gm(actor):
        _let_go(actor.table_id, Deletion.objects.filter(pk__lte=newest))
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
    """Their holders, and the pictures that only they needed, go with the next `staging.purge`."""
    deletions.filter(table=table_id).delete()
    unused(table_id).update(table=staging.for_deletion())


def _check_usage(table_id: int) -> None:
    """Nothing goes early to make room, since each thing was promised its time."""
    used = usage(table_id)
    if used.things > limits.MAX_DELETIONS or used.size > limits.MAX_DELETED_BYTES:
        reason = Text(
            "“Recently deleted” holds at most {count} things, of {size} MB together. The GM can"
            " make room there by deleting some for good.",
            count=limits.MAX_DELETIONS,
            size=limits.MAX_DELETED_BYTES // 2**20,
        )
        raise TooLarge(reason)
