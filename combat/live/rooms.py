"""The sockets of one table in this process, and the task that keeps them current."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import ClassVar, Protocol, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings

from combat import doorbell, scenes
from combat.access import Actor
from combat.scenes import Scene
from combat.services import presence

SEAT_REVOKED = 4401
"""The one close code after which a client must not reconnect."""
CANNOT_SHOW = 4500

T = TypeVar("T")

logger = logging.getLogger(__name__)

# Not Channels' one shared thread, in which a slow table would hold up all the others.
_READERS = ThreadPoolExecutor(4, thread_name_prefix="socket")


async def in_thread(work: Callable[[], T]) -> T:
    return await database_sync_to_async(work, thread_sensitive=False, executor=_READERS)()


class Watcher(Protocol):
    actor: Actor

    async def show(self, scene: Scene, online: frozenset[str]) -> None: ...
    async def dismiss(self, code: int) -> None: ...


class Room:
    open: ClassVar[dict[str, "Room"]] = {}

    def __init__(self, code: str) -> None:
        self.code = code
        self.watchers: list[Watcher] = []
        self.in_touch = True
        """Whether the last look at the database succeeded."""
        self._left: set[str] = set()
        self._online: frozenset[str] = frozenset()
        self._version = 0
        self._unsure = True
        self._bell = asyncio.Event()

    @classmethod
    def of(cls, code: str) -> "Room":
        if code not in cls.open:
            cls.open[code] = cls(code)
            doorbell.attach().spawn(cls.open[code]._run())
        return cls.open[code]

    def enter(self, watcher: Watcher) -> None:
        self.watchers.append(watcher)
        self._ring(doorbell.UNKNOWN)

    def leave(self, watcher: Watcher) -> None:
        if watcher in self.watchers:
            self.watchers.remove(watcher)
            self._left.add(watcher.actor.seat)
            self._ring(doorbell.UNKNOWN)

    def _ring(self, version: int) -> None:
        self._version = max(self._version, version)
        self._unsure |= version == doorbell.UNKNOWN
        self._bell.set()

    async def _run(self) -> None:
        switchboard, next_beat = doorbell.attach(), 0.0
        try:
            while self.watchers or self._left:
                if switchboard.loop.time() >= next_beat:
                    next_beat = switchboard.loop.time() + settings.HEARTBEAT_SECONDS
                    switchboard.subscribe(self.code, self._ring)
                    self._unsure = True
                self._bell.clear()
                await self._refresh()
                if self.watchers:
                    with suppress(TimeoutError):
                        async with asyncio.timeout_at(next_beat):
                            await self._bell.wait()
        finally:
            del self.open[self.code]
            switchboard.unsubscribe(self.code)

    async def _refresh(self) -> None:
        watchers, left, self._left = list(self.watchers), self._left, set()
        scene = None if self._unsure else scenes.cached(self.code, self._version)
        self._unsure = False
        try:
            scene = scene or await in_thread(lambda: self._read(watchers, left))
        except Exception as error:
            self.in_touch = False
            logger.warning("A table cannot be read: %r", error)
            return
        self.in_touch = True
        # Phones first: they are the slowest to draw, and can start while the rest is rendered.
        for watcher in sorted(watchers, key=lambda one: one.actor.is_gm):
            await asyncio.sleep(0)
            if scene is None or not scene.admits(watcher.actor):
                await watcher.dismiss(SEAT_REVOKED)
                continue
            try:
                await watcher.show(scene, self._online)
            except Exception:
                # The others play on, and this page says that it is not current.
                logger.exception("A table cannot be shown.")
                await watcher.dismiss(CANNOT_SHOW)

    def _read(self, watchers: list[Watcher], left: set[str]) -> Scene | None:
        pulse = presence.pulse(self.code, {watcher.actor.seat for watcher in watchers}, left)
        if pulse is None:
            return None
        self._online = pulse.online
        return scenes.current(self.code, pulse.version)
