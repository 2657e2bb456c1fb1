"""A room holds the sockets of one table in this process, and a task that keeps them current.

The heartbeat compares versions with the database, so a lost ring costs at most one heartbeat. A
room serves all its sockets in one go, players first. If rooms took turns socket by socket, every
table would have to wait until nearly all others were served.
"""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from django.conf import settings

from combat.auth.actors import Actor
from combat.live import doorbell
from combat.live.threads import in_thread
from combat.network import addresses
from combat.ops.outages import OnceAMinute
from combat.rendering.frame import Frames
from combat.selectors import tables, talk
from combat.selectors.state import TableState
from combat.selectors.talk import NO_TALK, Talk
from combat.services import presence

SEAT_REVOKED = 4401
"""The one close code after which a client must not reconnect."""
CANNOT_SHOW = 4500

_ROOMS_IN_A_QUERY = 25
_REASSURE_EVERY_SECONDS = 3.5
"""A page pings after 4 s of silence. Seven pings cost far more than seven pongs in a row."""

logger = logging.getLogger(__name__)
logger.addFilter(OnceAMinute())

_rooms: dict[str, "Room"] = {}
_heartbeat: asyncio.Task[None] | None = None


class Socket(Protocol):
    actor: Actor

    async def show(self, frames: Frames, talk: Talk, online: frozenset[str]) -> None: ...
    async def reassure(self) -> None: ...
    async def leave_and_close(self, code: int) -> None: ...


class _Shown(NamedTuple):
    """All that decides what the sockets of a room show."""

    version: int
    talk_version: int
    online: frozenset[str]
    addresses: addresses.Addresses


def room_for(code: str) -> "Room":
    """Opens the room if need be. It closes by itself once its last socket has left."""
    global _heartbeat
    bell = doorbell.for_running_loop()
    if code not in _rooms:
        _rooms[code] = Room(code)
        bell.start_task(_rooms[code].run())
    if _heartbeat is None or _heartbeat.done():
        _heartbeat = bell.loop.create_task(_beat())
    return _rooms[code]


async def _beat() -> None:
    """Wakes the rooms whose tables have changed, in case a ring was lost."""
    while _rooms:
        await asyncio.sleep(settings.HEARTBEAT_SECONDS)
        tables.forget_idle()
        rooms = list(_rooms.values())
        for start in range(0, len(rooms), _ROOMS_IN_A_QUERY):
            await _check_in(rooms[start : start + _ROOMS_IN_A_QUERY])


async def _check_in(rooms: list["Room"]) -> None:
    here = {room.code: room.seats for room in rooms}
    try:
        statuses = await in_thread(partial(presence.heartbeat, here))
    except Exception:
        # Each room then reads for itself, and finds out that it is not current.
        statuses = {}
    for room in rooms:
        if _rooms.get(room.code) is room:
            room.on_heartbeat(statuses.get(room.code))


class Room:
    def __init__(self, code: str) -> None:
        self.code = code
        self.sockets: list[Socket] = []
        self.is_current = True
        """Whether the last look at the database succeeded."""
        self._seats_that_left: set[str] = set()
        self._online: frozenset[str] = frozenset()
        self._talk = NO_TALK
        self._shown: _Shown | None = None
        """None if the sockets may lack something even though none of this has changed."""
        self._has_newcomer = False
        self._newest_version = 0
        self._must_ask_database = True
        self._wake_up = asyncio.Event()

    def enter(self, socket: Socket) -> None:
        self.sockets.append(socket)
        self._has_newcomer = True
        self._on_ring(doorbell.UNKNOWN)

    def leave(self, socket: Socket) -> None:
        if socket in self.sockets:
            self.sockets.remove(socket)
            self._seats_that_left.add(socket.actor.seat)
            self._on_ring(doorbell.UNKNOWN)

    @property
    def seats(self) -> set[str]:
        return {socket.actor.seat for socket in self.sockets}

    async def run(self) -> None:
        """Refresh the sockets on every ring, and in between tell them that they are current."""
        bell = doorbell.for_running_loop()
        bell.subscribe(self.code, self._on_ring)
        # A fixed rhythm: one that rings reset would betray whispers.
        reassure_at = bell.loop.time() + _REASSURE_EVERY_SECONDS
        try:
            # After the last socket, one more round marks its seat as away.
            while self.sockets or self._seats_that_left:
                try:
                    async with asyncio.timeout_at(reassure_at):
                        await self._wake_up.wait()
                except TimeoutError:
                    reassure_at = bell.loop.time() + _REASSURE_EVERY_SECONDS
                    await self._reassure()
                else:
                    # Cleared first, so that a ring during the refresh starts another one.
                    self._wake_up.clear()
                    await self._refresh()
                    # Other tables have their turn, however fast this one rings.
                    await asyncio.sleep(0)
        finally:
            del _rooms[self.code]
            bell.unsubscribe(self.code)
            tables.forget(self.code)

    def on_heartbeat(self, status: presence.TableStatus | None) -> None:
        doorbell.for_running_loop().subscribe(self.code, self._on_ring)
        if not (status and self.is_current and self._shows(status) and self.seats <= status.online):
            self._on_ring(doorbell.UNKNOWN)

    async def _reassure(self) -> None:
        for socket in list(self.sockets):
            # Some servers raise one of these for a socket that has just closed.
            with suppress(OSError, RuntimeError):
                await socket.reassure()

    def _shows(self, status: presence.TableStatus) -> bool:
        return self._shown == _Shown(*status, addresses.current())

    def _on_ring(self, version: int) -> None:
        # Rings may come twice or out of order.
        self._newest_version = max(self._newest_version, version)
        if version == doorbell.UNKNOWN:
            self._must_ask_database = True
        self._wake_up.set()

    async def _refresh(self) -> None:
        sockets = list(self.sockets)
        left = self._seats_that_left
        self._seats_that_left = set()

        if self._has_newcomer:
            self._has_newcomer = False
            self._shown = None

        # A write in this process has left its state in the cache.
        table = None if self._must_ask_database else tables.cached(self.code, self._newest_version)
        self._must_ask_database = False
        if table is None:
            try:
                has_news, table = await in_thread(partial(self._read, sockets, left))
            except Exception as error:
                self.is_current = False
                logger.warning("A table cannot be read: %r", error)
                return
            self.is_current = True
            if not has_news:
                return
        self.is_current = True

        # A request for a seat ends with time, so the heartbeat has to look at it again.
        self._shown = None
        if table and not table.seat_requests:
            where = addresses.current()
            self._shown = _Shown(table.version, self._talk.version, self._online, where)
        frames = Frames(table) if table else None
        # Phones first: they are the slowest to draw, and can start while the rest is rendered.
        for socket in sorted(sockets, key=lambda socket: socket.actor.is_gm):
            await self._update_socket(socket, frames)

    async def _update_socket(self, socket: Socket, frames: Frames | None) -> None:
        if frames is None or not frames.table.admits(socket.actor):
            await socket.leave_and_close(SEAT_REVOKED)
            return
        try:
            await socket.show(frames, self._talk, self._online)
        except Exception:
            # The others play on, and this page says that it is not current.
            logger.exception("A table cannot be shown.")
            await socket.leave_and_close(CANNOT_SHOW)

    def _read(self, sockets: list[Socket], left: set[str]) -> tuple[bool, TableState | None]:
        """Whether there is news, and then the table unless it is gone. Only news loads it."""
        status = presence.check_in(self.code, {socket.actor.seat for socket in sockets}, left)
        if status is None:
            return True, None
        if self._shows(status):
            return False, None
        self._online = status.online
        self._talk = talk.current(self.code, status.talk_version)
        return True, tables.current(self.code, status.version)
