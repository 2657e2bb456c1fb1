"""Who is connected. A seat holds a short lease, so a crashed process leaves nobody online."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import OperationalError
from django.utils import timezone

from combat.auth.actors import Actor
from combat.live import doorbell
from combat.models import Seat
from combat.services.writing import one_writer

LEASE = timedelta(seconds=120)


class TableStatus(NamedTuple):
    version: int
    talk_version: int
    online: frozenset[str]


def check_in(code: str, here: Collection[str], left: Collection[str] = ()) -> TableStatus | None:
    """Note which seats are `here` and which have `left`. Returns None if the table is gone.

    This runs on every heartbeat, so its one query fetches the table's versions as well.
    """
    now = timezone.now()
    seats = Seat.objects.filter(table__code=code)
    rows = list(
        seats.values_list("ident", "present_until", "table__version", "table__talk_version")
    )
    if not rows:
        return None
    version, talk_version = rows[0][2:]
    leases = {ident: until or now for ident, until, *_ in rows}
    online = frozenset(ident for ident, until in leases.items() if until > now)
    present = leases.keys() & set(here)
    # A seat that has closed one socket may still have another.
    gone = online.intersection(left) - present

    # On a full disk the fight can still be looked at; who is online then stays as it was.
    with suppress(OperationalError):
        # Renewing only when half of a lease is over keeps most heartbeats free of writes.
        if any(leases[ident] < now + LEASE / 2 for ident in present):
            _set_leases(code, present, now + LEASE)
        if gone:
            _set_leases(code, gone, None)
        if gone or present - online:
            online = (online - gone) | present
            doorbell.ring(code)
    return TableStatus(version, talk_version, online)


def online(actor: Actor) -> frozenset[str]:
    """Mark the actor's seat as online, and return all that are."""
    status = check_in(actor.code, here={actor.seat})
    return status.online if status else frozenset()


def _set_leases(code: str, seats: Collection[str], until: datetime | None) -> None:
    with one_writer():
        Seat.objects.filter(table__code=code, ident__in=seats).update(present_until=until)
