"""How often things may be done. docs/limits.md lists the rates.

Each process counts in its own memory. With Redis, all of them count there as well, so a rate holds
across processes, and still holds within each while Redis is down.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from django.conf import settings
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage, Storage

from combat.errors import TooOften
from rules.basics.text import Text

MAX_COUNTERS = 10_000
REDIS_TIMEOUT_SECONDS = 0.5
REDIS_PAUSE_SECONDS = 10
"""Redis is left alone for so long after a failure, or every answer would wait for the timeout."""

_MINUTE = 60
_HOUR = 60 * 60

_redis_paused_until = 0.0


class Rate:
    """Events for each key within so many seconds, up to what a setting says. 0 is no limit."""

    def __init__(self, setting: str, seconds: int, reason: Text) -> None:
        self._setting = setting
        self._seconds = seconds
        self._reason = reason

    def check(self, key: str) -> None:
        """Refuse if the key has used up the rate."""
        with _pausing_redis_if_it_fails():
            for storage in _storages():
                events = storage.get(f"{self._setting}/{key}")
                self._require_room_for(events + 1)

    def spend(self, key: str) -> None:
        """Count an event, and refuse it if it is one too many."""
        with _pausing_redis_if_it_fails():
            for storage in _storages():
                events = storage.incr(f"{self._setting}/{key}", expiry=self._seconds)
                self._require_room_for(events)

    def count(self, key: str) -> None:
        """Count an event that is refused for another reason."""
        with suppress(TooOften):
            self.spend(key)

    def _require_room_for(self, events: int) -> None:
        limit = getattr(settings, self._setting)
        if limit and events > limit:
            raise TooOften(self._reason)


ANSWERS = Rate("ANSWERS_PER_MINUTE", _MINUTE, Text("That was too many changes. Wait a minute."))
MESSAGES = Rate("MESSAGES_PER_MINUTE", _MINUTE, Text("That was too many messages. Wait a minute."))
PICTURES = Rate("PICTURES_PER_MINUTE", _MINUTE, Text("That was too many pictures. Wait a minute."))
DISCORD_TESTS = Rate(
    "DISCORD_TESTS_PER_MINUTE", _MINUTE, Text("That was too many messages. Wait a minute.")
)
OPEN5E_PAGES = Rate(
    "OPEN5E_PAGES_PER_HOUR", _HOUR, Text("This table has asked Open5e too often. Wait an hour.")
)
TABLES = Rate(
    "TABLES_PER_HOUR", _HOUR, Text("Too many tables were opened from here. Try again in an hour.")
)
GUESSES = Rate(
    "WRONG_GUESSES_PER_HOUR", _HOUR, Text("Too many wrong tries from here. Try again in an hour.")
)
SEAT_REQUESTS = Rate(
    "SEAT_REQUESTS_PER_HOUR",
    _HOUR,
    Text("Too many seats were asked for from here. Ask the GM for a link to yours."),
)


def reset() -> None:
    """Forget what this process has counted, as a restart would."""
    _in_memory.cache_clear()
    _in_redis.cache_clear()


class _BoundedMemory(MemoryStorage):
    """Clients choose their addresses, so the counters need a limit too. The oldest gives way."""

    # Without it, two threads may start the library's timer twice, which fails.
    _lock = threading.Lock()

    def incr(self, key: str, expiry: float, amount: int = 1) -> int:
        with self._lock:
            if len(self.storage) >= MAX_COUNTERS and key not in self.storage:
                # An iterator would fail if that timer cleared a counter meanwhile.
                oldest = list(self.storage)[0]  # noqa: RUF015
                self.clear(oldest)
            return super().incr(key, expiry, amount)


def _storages() -> list[Storage]:
    if settings.REDIS_URL and time.monotonic() >= _redis_paused_until:
        return [_in_memory(), _in_redis()]
    return [_in_memory()]


@cache
def _in_memory() -> Storage:
    return _BoundedMemory()


@cache
def _in_redis() -> Storage:
    return RedisStorage(
        settings.REDIS_URL,
        key_prefix="kampftisch",
        wrap_exceptions=True,
        socket_connect_timeout=REDIS_TIMEOUT_SECONDS,
        socket_timeout=REDIS_TIMEOUT_SECONDS,
    )


@contextmanager
def _pausing_redis_if_it_fails() -> Iterator[None]:
    global _redis_paused_until
    try:
        yield
    except StorageError:
        # The doorbell and /health report the outage.
        _redis_paused_until = time.monotonic() + REDIS_PAUSE_SECONDS
