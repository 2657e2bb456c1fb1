"""Removes the tables that nobody comes back to.

It runs as a command of its own, and none of these tables has a screen that would need telling. So
it does not go through `writing`.
"""

from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from combat.models import Table
from combat.services import deleted_tables, staging


def prune(days: int, *, dry_run: bool) -> Iterator[Table]:
    """Yield each table that goes: it has not changed for so long, and nobody has it open."""
    now = timezone.now()
    unused = Table.objects.filter(discard_at=None, used_at__lt=now - timedelta(days=days)).exclude(
        seats__present_until__gt=now
    )
    if not dry_run:
        staging.purge()
    for table in unused.order_by("used_at"):
        if not dry_run:
            with transaction.atomic():
                # Asked again under the lock: its group may have come back just now.
                if not list(unused.filter(pk=table.pk).select_for_update()):
                    continue
                deleted_tables.remove(table)
            staging.purge()
        yield table
