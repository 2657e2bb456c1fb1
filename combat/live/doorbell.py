"""Tells every process that a table has changed.

A ring carries no data, only the table's code and version, and may get lost: each room's heartbeat
repairs that. A process listens on one channel of the channel layer, which joins the group of every
table that it has sockets for.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer

from combat.ops.outages import OnceAMinute

UNKNOWN = 0
"""In place of a version: something other than a step changed, so ask the database."""

_TIMEOUT_SECONDS = 2

logger = logging.getLogger(__name__)
logger.addFilter(OnceAMinute())


class Doorbell:
    """One event loop's end of the channel layer."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._layer: Any = get_channel_layer()
        self._listeners: dict[str, Callable[[int], None]] = {}
        self._channel = ""
        self._opening_channel = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def start_task(self, work: Coroutine[object, object, None]) -> None:
        task = self.loop.create_task(work)
        # The loop holds its tasks only weakly, and one that nobody else holds may vanish.
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def subscribe(self, code: str, listener: Callable[[int], None]) -> None:
        """Call this again on every heartbeat: a layer may drop its members without a word."""
        first_time = code not in self._listeners
        self._listeners[code] = listener
        self.start_task(self._attempt(self._join_group, code, first_time))

    def unsubscribe(self, code: str) -> None:
        del self._listeners[code]
        self.start_task(self._attempt(self._leave_group, code))

    def announce(self, code: str, version: int) -> None:
        # Sockets in this process need not wait for the layer, nor for Redis to be up.
        self._deliver(code, version)
        if isinstance(self._layer, InMemoryChannelLayer):
            # No other process can hear it, and it would look through all its groups.
            return
        message = {"type": "changed", "code": code, "version": version, "from": self._channel}
        self.start_task(self._attempt(self._layer.group_send, _group(code), message))

    def _deliver(self, code: str, version: int) -> None:
        listener = self._listeners.get(code)
        if listener:
            listener(version)

    async def _join_group(self, code: str, first_time: bool) -> None:
        async with self._opening_channel:
            if not self._channel:
                self._channel = await self._layer.new_channel()
                self.start_task(self._listen())
        await self._layer.group_add(_group(code), self._channel)
        if first_time:
            # Another process may have rung since the listener last read.
            self._deliver(code, UNKNOWN)

    async def _leave_group(self, code: str) -> None:
        # A new room for the same table may have subscribed in the meantime.
        if self._channel and code not in self._listeners:
            await self._layer.group_discard(_group(code), self._channel)

    async def _listen(self) -> None:
        while True:
            try:
                message = await self._layer.receive(self._channel)
                # Our own rings come back too, but `announce` has delivered those already.
                if message["from"] != self._channel:
                    self._deliver(message["code"], message["version"])
            except Exception as error:
                _warn(error)
                await asyncio.sleep(_TIMEOUT_SECONDS)

    async def _attempt(self, call: Callable[..., Awaitable[None]], *arguments: object) -> None:
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                await call(*arguments)
        except Exception as error:
            _warn(error)


_doorbell: Doorbell | None = None


def for_running_loop() -> Doorbell:
    """The running loop's doorbell, to which rings from other threads go from now on."""
    global _doorbell
    if _doorbell is None or _doorbell.loop is not asyncio.get_running_loop():
        _doorbell = Doorbell()
    return _doorbell


def ring(code: str, version: int = UNKNOWN) -> None:
    """Call this from any thread, after the commit. It never blocks and never fails."""
    if _doorbell and not _doorbell.loop.is_closed():
        _doorbell.loop.call_soon_threadsafe(_doorbell.announce, code, version)


def _group(code: str) -> str:
    return f"table.{code}"


def _warn(error: BaseException) -> None:
    logger.warning("The channel layer does not answer: %r", error)


def _as_our_warning(record: logging.LogRecord) -> bool:
    """While Redis is down, its layer would log a traceback every second."""
    _, error, _ = record.exc_info or (None, None, None)
    if error:
        _warn(error)
    return error is None


logging.getLogger("channels_redis.pubsub").addFilter(_as_our_warning)
