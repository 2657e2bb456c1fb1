"""Keeps the log readable while PostgreSQL or Redis is down."""

import logging
import time

_SECONDS_BETWEEN_WARNINGS = 60


class OnceAMinute(logging.Filter):
    """Every table fails on every heartbeat, and every retry fails. Errors still pass."""

    def __init__(self) -> None:
        super().__init__()
        self._next_time: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        # The wording without its values, of which a logger has only a few.
        kind, now = str(record.msg), time.monotonic()
        if now < self._next_time.get(kind, now):
            return False
        self._next_time[kind] = now + _SECONDS_BETWEEN_WARNINGS
        return True
