"""A room holds the sockets of one table in this process, and a task that keeps them current."""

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
from combat.selectors import tables, talk
from combat.selectors.state import TableState
from combat.selectors.talk import NO_TALK, Talk
from combat.services import presence

SEAT_REVOKED = 4401
"""The one close code after which a client must not reconnect."""
CANNOT_SHOW = 4500

logger = logging.getLogger(__name__)
logger.addFilter(OnceAMinute())

_rooms: dict[str, "Room"] = {}


class Socket(Protocol):
    actor: Actor

    async def show(self, table: TableState, talk: Talk, online: frozenset[str]) -> None: ...
    async def leave_and_close(self, code: int) -> None: ...


class _Shown(NamedTuple):
    """All that decides what the sockets of a room show."""

    version: int
    talk_version: int
    online: frozenset[str]
    addresses: addresses.Addresses


def room_for(code: str) -> "Room":
    """Opens the room if need be. It closes by itself once its last socket has left."""
    if code not in _rooms:
        _rooms[code] = Room(code)
        doorbell.for_running_loop().start_task(_rooms[code].run())
    return _rooms[code]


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

    async def run(self) -> None:
        """Refresh the sockets on every ring, and on every heartbeat in case a ring was lost."""
        bell = doorbell.for_running_loop()
        next_heartbeat = 0.0
        try:
            # After the last socket, one more round marks its seat as away.
            while self.sockets or self._seats_that_left:
                if bell.loop.time() >= next_heartbeat:
                    next_heartbeat = bell.loop.time() + settings.HEARTBEAT_SECONDS
                    bell.subscribe(self.code, self._on_ring)
                    self._must_ask_database = True
                    tables.forget_idle()
                # Cleared first, so that a ring during the refresh starts another one.
                self._wake_up.clear()
                await self._refresh()
                if self.sockets:
                    with suppress(TimeoutError):
                        async with asyncio.timeout_at(next_heartbeat):
                            await self._wake_up.wait()
        finally:
            del _rooms[self.code]
            bell.unsubscribe(self.code)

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
        # Phones first: they are the slowest to draw, and can start while the rest is rendered.
        for socket in sorted(sockets, key=lambda socket: socket.actor.is_gm):
            # Lets the last frame go out, and other tables have their turn.
            await asyncio.sleep(0)
            await self._update_socket(socket, table)
        if table:
            await asyncio.sleep(0)
            table.slim_down()

    async def _update_socket(self, socket: Socket, table: TableState | None) -> None:
        if table is None or not table.admits(socket.actor):
            await socket.leave_and_close(SEAT_REVOKED)
            return
        try:
            await socket.show(table, self._talk, self._online)
        except Exception:
            # The others play on, and this page says that it is not current.
            logger.exception("A table cannot be shown.")
            await socket.leave_and_close(CANNOT_SHOW)

    def _read(self, sockets: list[Socket], left: set[str]) -> tuple[bool, TableState | None]:
        """Whether there is news, and then the table unless it is gone. Only news loads it."""
        status = presence.check_in(self.code, {socket.actor.seat for socket in sockets}, left)
        if status is None:
            return True, None
        if self._shown == _Shown(*status, addresses.current()):
            return False, None
        self._online = status.online
        self._talk = talk.current(self.code, status.talk_version)
        return True, tables.current(self.code, status.version)
