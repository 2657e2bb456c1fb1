"""Who is connected. A seat holds a short lease, so a crashed process leaves nobody online."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from combat.auth.actors import Actor
from combat.live import doorbell
from combat.models import Seat
from combat.services.writing import one_writer

LEASE = timedelta(seconds=120)

_LEASES = Seat.objects.values_list(
    "table__code", "table__version", "table__talk_version", "ident", "pk", "present_until"
)


class TableStatus(NamedTuple):
    version: int
    talk_version: int
    online: frozenset[str]


class _Lease(NamedTuple):
    seat_id: int
    remaining: timedelta


class _Table(NamedTuple):
    version: int
    talk_version: int
    leases: dict[str, _Lease]

    @property
    def status(self) -> TableStatus:
        online = [seat for seat, lease in self.leases.items() if lease.remaining > timedelta()]
        return TableStatus(self.version, self.talk_version, frozenset(online))

    def due_for_renewal(self, here: Collection[str]) -> list[int]:
        """Renewing only when half of a lease is over keeps most heartbeats free of writes."""
        leases = [lease for seat, lease in self.leases.items() if seat in here]
        return [lease.seat_id for lease in leases if lease.remaining < LEASE / 2]


def check_in(code: str, here: Collection[str], left: Collection[str] = ()) -> TableStatus | None:
    """Note which seats are `here` and which have `left`. Returns None if the table is gone."""
    table = _read([code]).get(code)
    if table is None:
        return None
    status = table.status
    present = table.leases.keys() & set(here)
    # A seat that has closed one socket may still have another.
    gone = status.online.intersection(left) - present

    # On a full disk the fight can still be looked at; who is online then stays as it was.
    with suppress(OperationalError):
        if due := table.due_for_renewal(here):
            _set_leases(Seat.objects.filter(pk__in=due), timezone.now() + LEASE)
        if gone:
            _set_leases(Seat.objects.filter(table__code=code, ident__in=gone), None)
        if gone or present - status.online:
            status = status._replace(online=(status.online - gone) | present)
            doorbell.ring(code)
    return status


def heartbeat(here: Mapping[str, Collection[str]]) -> dict[str, TableStatus]:
    """Extend the leases of these tables' seats. One query fetches the tables' versions as well."""
    tables = _read(here)
    due = [pk for code, table in tables.items() for pk in table.due_for_renewal(here[code])]
    if due:
        # Only those that still run: a seat may have left since it was listed as here.
        running = Seat.objects.filter(pk__in=due, present_until__gt=timezone.now())
        with suppress(OperationalError):
            _set_leases(running, timezone.now() + LEASE)
    return {code: table.status for code, table in tables.items()}


def online(actor: Actor) -> frozenset[str]:
    """Mark the actor's seat as online, and return all that are."""
    status = check_in(actor.code, here={actor.seat})
    return status.online if status else frozenset()


def _read(codes: Collection[str]) -> dict[str, _Table]:
    now = timezone.now()
    tables: dict[str, _Table] = {}
    for code, version, talk_version, seat, pk, until in _LEASES.filter(table__code__in=codes):
        table = tables.setdefault(code, _Table(version, talk_version, {}))
        table.leases[seat] = _Lease(pk, (until or now) - now)
    return tables


def _set_leases(seats: QuerySet[Seat], until: datetime | None) -> None:
    with one_writer():
        seats.update(present_until=until)
