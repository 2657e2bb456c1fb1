"""Says "this table has changed" to every process. A ring may get lost; the heartbeat repairs that.

Each process listens on one channel, which joins the group of every table that it has sockets for.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from channels.layers import get_channel_layer

UNKNOWN = 0
"""In place of a version: something other than a step changed, so ask the database."""

_PATIENCE_SECONDS = 2
_QUIET_SECONDS = 60

logger = logging.getLogger(__name__)


class Switchboard:
    """One event loop's end of the channel layer."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._layer: Any = get_channel_layer()
        self._listeners: dict[str, Callable[[int], None]] = {}
        self._channel = ""
        self._quiet_until = 0.0
        self._opening = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = self.loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def subscribe(self, code: str, listener: Callable[[int], None]) -> None:
        """Call again on every heartbeat: a layer may drop its members without a word."""
        first = code not in self._listeners
        self._listeners[code] = listener
        self.spawn(self._try(self._join, code, first))

    def unsubscribe(self, code: str) -> None:
        del self._listeners[code]
        self.spawn(self._try(self._leave, code))

    def announce(self, code: str, version: int) -> None:
        # Sockets in this process need not wait for the layer, nor for Redis to be up.
        self._deliver(code, version)
        message = {"type": "changed", "code": code, "version": version, "from": self._channel}
        self.spawn(self._try(self._layer.group_send, _group(code), message))

    def _deliver(self, code: str, version: int) -> None:
        if listener := self._listeners.get(code):
            listener(version)

    async def _join(self, code: str, first: bool) -> None:
        async with self._opening:
            if not self._channel:
                self._channel = await self._layer.new_channel()
                self.spawn(self._listen())
        await self._layer.group_add(_group(code), self._channel)
        if first:
            # Another process may have rung since the listener last read.
            self._deliver(code, UNKNOWN)

    async def _leave(self, code: str) -> None:
        if self._channel and code not in self._listeners:
            await self._layer.group_discard(_group(code), self._channel)

    async def _listen(self) -> None:
        while True:
            try:
                message = await self._layer.receive(self._channel)
                if message["from"] != self._channel:
                    self._deliver(message["code"], message["version"])
            except Exception as error:
                self._complain(error)
                await asyncio.sleep(_PATIENCE_SECONDS)

    async def _try(self, call: Callable[..., Awaitable[None]], *arguments: object) -> None:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await call(*arguments)
        except Exception as error:
            self._complain(error)

    def _complain(self, error: Exception) -> None:
        """Every table fails on every heartbeat, which is no reason to flood the log."""
        if self.loop.time() >= self._quiet_until:
            self._quiet_until = self.loop.time() + _QUIET_SECONDS
            logger.warning("The channel layer does not answer: %r", error)


_switchboard: Switchboard | None = None


def attach() -> Switchboard:
    """The running loop's switchboard, to which rings from other threads go from now on."""
    global _switchboard
    if _switchboard is None or _switchboard.loop is not asyncio.get_running_loop():
        _switchboard = Switchboard()
    return _switchboard


def ring(code: str, version: int = UNKNOWN) -> None:
    """From any thread, after the commit. It never blocks and never fails."""
    if _switchboard and not _switchboard.loop.is_closed():
        _switchboard.loop.call_soon_threadsafe(_switchboard.announce, code, version)


def _group(code: str) -> str:
    return f"table.{code}"
