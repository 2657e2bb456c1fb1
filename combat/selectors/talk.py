"""Loads a table's talk, and caches the newest of each table.

Talk has a version of its own, so that a message leaves the table's state, and all that was
rendered from it, as it is. That version counts whispers too, so no seat may ever see it.

For the same reason, ids are random, each seat has its own latest messages, and a socket sends
only when its own seat's lines have changed.
"""

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

import msgspec
from cachetools import LRUCache
from msgspec import Struct, structs

from combat import limits
from combat.auth.actors import Actor
from combat.models import FavouriteRoll, Message, Seat
from rules.basics.figures import GM
from rules.dice import Roll

MAX_CACHED = 256

EVERYONE = ""
"""In place of the seat that a message is whispered to."""


class Line(Struct, frozen=True):
    """A message as its readers may know it. The row's `pk` would give away whispers in between."""

    ident: str
    sent_at: datetime
    seat: str
    name: str
    to: str
    to_name: str
    text: str
    roll: Roll | None
    picture: str
    shut_out: frozenset[str] = frozenset()
    """Those of its seats that may not read it, since they have a new key."""

    @property
    def is_kept_from_gm(self) -> bool:
        return self.to != EVERYONE and GM not in (self.seat, self.to)

    def may_be_read_by(self, seat: str) -> bool:
        if seat in self.shut_out:
            return False
        return self.to == EVERYONE or seat in (self.seat, self.to)


class Favourite(Struct, frozen=True):
    formula: str
    text: str = ""
    to: str = EVERYONE
    to_name: str = ""
    ident: str = ""


@dataclass(frozen=True)
class Talk:
    """It never changes, so all threads and sockets of a process share it."""

    version: int = 0
    lines: Sequence[Line] = ()
    favourites_by_seat: Mapping[str, Sequence[Favourite]] = field(default_factory=dict)
    _lines_by_seat: dict[str, list[Line]] = field(default_factory=dict, init=False)

    def lines_for(self, seat: str) -> list[Line]:
        if seat not in self._lines_by_seat:
            self._lines_by_seat[seat] = latest_for(seat, self.lines)
        return self._lines_by_seat[seat]

    def favourites_of(self, seat: str) -> Sequence[Favourite]:
        return self.favourites_by_seat.get(seat, ())


NO_TALK = Talk()

_cache: LRUCache[str, Talk] = LRUCache(MAX_CACHED)
_cache_lock = threading.Lock()


def latest_for(seat: str, lines: Iterable[Line]) -> list[Line]:
    """What a seat reads, oldest first. Others' whispers take up none of its places."""
    readable = [line for line in lines if line.may_be_read_by(seat)]
    with_picture = [line.ident for line in readable if line.picture]
    too_old = set(with_picture[: -limits.KEPT_MESSAGES_WITH_PICTURE])
    readable = [line for line in readable if line.ident not in too_old]
    return readable[-limits.KEPT_MESSAGES :]


def whisperer_to(seat: str, lines: Sequence[Line]) -> str:
    """Who last whispered to this seat, unless it has spoken to others since. Else `EVERYONE`."""
    spoken_to: set[str] = set()
    for line in reversed(lines):
        if line.seat != seat and line.to == seat:
            return line.seat if spoken_to <= {line.seat} else EVERYONE
        # A bare roll in between does not end the conversation.
        if line.seat == seat and (line.text or line.picture):
            spoken_to.add(line.to)
    return EVERYONE


def for_actor(actor: Actor) -> Talk:
    return current(actor.code, actor.talk_version)


def current(code: str, at_least: int) -> Talk:
    """The talk at this version or a later one."""
    with _cache_lock:
        talk = _cache.get(code, NO_TALK)
    if talk.version >= at_least:
        return talk
    # The rows may be newer than the version says. They are then just read once more.
    talk = Talk(at_least, read_lines(code), _read_favourites(code))
    with _cache_lock:
        if _cache.get(code, NO_TALK).version < talk.version:
            _cache[code] = talk
    return talk


def read_lines(code: str) -> list[Line]:
    key_hashes = dict(Seat.objects.filter(table__code=code).values_list("ident", "key_hash"))
    lines = []
    for row in Message.objects.filter(table__code=code).order_by("pk"):
        line = as_line(row)
        # The GM can make a new key for any seat, and would read along with it.
        if line.is_kept_from_gm:
            renewed = [
                one for one in (row.seat, row.to) if key_hashes.get(one) not in row.key_hashes
            ]
            line = structs.replace(line, shut_out=frozenset(renewed))
        lines.append(line)
    return lines


def as_line(row: Message) -> Line:
    roll = msgspec.convert(row.roll, Roll) if row.roll else None
    return Line(
        ident=row.ident,
        sent_at=row.sent_at,
        seat=row.seat,
        name=row.name,
        to=row.to,
        to_name=row.to_name,
        text=row.text,
        roll=roll,
        picture=row.picture,
    )


def _read_favourites(code: str) -> dict[str, list[Favourite]]:
    rows = FavouriteRoll.objects.filter(seat__table__code=code).select_related("seat", "to")
    by_seat: dict[str, list[Favourite]] = {}
    for row in rows.order_by("pk"):
        to, to_name = (row.to.ident, row.to.name) if row.to else (EVERYONE, "")
        favourite = Favourite(row.formula, row.text, to, to_name, row.ident)
        by_seat.setdefault(row.seat.ident, []).append(favourite)
    return by_seat
