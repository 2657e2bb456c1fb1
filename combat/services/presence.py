"""Who is connected. A seat holds a short lease, so a crashed process leaves nobody online."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import OperationalError
from django.utils import timezone

from combat import doorbell
from combat.models import Seat
from combat.prepared import Prepared
from combat.services.writing import one_writer

LEASE = timedelta(seconds=120)

_LEASES = Prepared(
    lambda code: (
        Seat.objects.filter(table__code=code)
        .order_by()
        .values_list("ident", "present_until", "table__version")
    )
)


class Pulse(NamedTuple):
    version: int
    online: frozenset[str]


def pulse(code: str, here: Collection[str] = (), left: Collection[str] = ()) -> Pulse | None:
    """The table's version and who is online, after noting who is `here` and who has `left`."""
    now = timezone.now()
    rows = _LEASES.rows(code)
    if not rows:
        return None
    leases = {ident: until or now for ident, until, _ in rows}
    online = frozenset(ident for ident, until in leases.items() if until > now)
    present = leases.keys() & set(here)
    gone = online.intersection(left) - present
    # On a full disk the fight can still be looked at; who is online then stays as it was.
    with suppress(OperationalError):
        if any(leases[ident] < now + LEASE / 2 for ident in present):
            with one_writer():
                Seat.objects.filter(table__code=code, ident__in=present).update(
                    present_until=now + LEASE
                )
        if gone:
            with one_writer():
                Seat.objects.filter(table__code=code, ident__in=gone).update(present_until=None)
        if gone or present - online:
            online = (online - gone) | present
            doorbell.ring(code)
    return Pulse(rows[0][2], online)
