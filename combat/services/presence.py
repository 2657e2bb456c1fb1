"""Who is connected. A seat holds a short lease, so a crashed process leaves nobody online."""

from collections.abc import Collection, Mapping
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

_LEASES = Seat.objects.values_list(
    "table__code", "table__version", "table__talk_version", "pk", "ident", "present_until"
)

SeatsByTable = Mapping[str, Collection[str]]


class _Seat(NamedTuple):
    code: str
    pk: int
    ident: str


class TableStatus(NamedTuple):
    version: int
    talk_version: int
    online: frozenset[str]


def check_in(code: str, here: Collection[str], left: Collection[str] = ()) -> TableStatus | None:
    """Note which seats are `here` and which have `left`. Returns None if the table is gone."""
    return check_in_all({code: here}, {code: left}).get(code)


def check_in_all(here: SeatsByTable, left: SeatsByTable) -> dict[str, TableStatus]:
    """This runs on every heartbeat, so its one query fetches the tables' versions as well."""
    now = timezone.now()
    versions: dict[str, tuple[int, int]] = {}
    online: dict[str, set[str]] = {code: set() for code in here}
    to_renew, gone = [], []
    for code, version, talk_version, pk, ident, until in _LEASES.filter(table__code__in=here):
        seat = _Seat(code, pk, ident)
        versions[code] = version, talk_version
        lasts = (until or now) - now
        if lasts > timedelta():
            online[code].add(seat.ident)
        if seat.ident in here[code]:
            # Renewing only when half of a lease is over keeps most heartbeats free of writes.
            if lasts < LEASE / 2:
                to_renew.append(seat)
        elif seat.ident in left.get(code, ()) and seat.ident in online[code]:
            gone.append(seat)

    changed = set()
    # On a full disk the fight can still be looked at; who is online then stays as it was.
    with suppress(OperationalError):
        _set_leases(to_renew, now + LEASE)
        _set_leases(gone, None)
        for seat in to_renew:
            if seat.ident not in online[seat.code]:
                online[seat.code].add(seat.ident)
                changed.add(seat.code)
        for seat in gone:
            online[seat.code].remove(seat.ident)
            changed.add(seat.code)
    for code in changed:
        doorbell.ring(code)
    return {code: TableStatus(*versions[code], frozenset(online[code])) for code in versions}


def online(actor: Actor) -> frozenset[str]:
    """Mark the actor's seat as online, and return all that are."""
    status = check_in(actor.code, here={actor.seat})
    return status.online if status else frozenset()


def _set_leases(seats: Collection[_Seat], until: datetime | None) -> None:
    if seats:
        with one_writer():
            Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(present_until=until)
