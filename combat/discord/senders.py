"""The threads that deliver. They are started when a table has news, and end when none has.

A table is in the queue at most once, and is served by at most one thread, for one request. Waiting
for a retry or a rate limit takes no thread away from the others.
"""

import logging
import threading
import time
from collections.abc import Callable

from django.db import InterfaceError, OperationalError, close_old_connections, connection

from combat import limits
from combat.discord.delivery import deliver_next

_IDLE_SECONDS = 60

logger = logging.getLogger(__name__)


class Senders:
    """`deliver` takes a table's code, and returns the seconds until it is due again, or None."""

    def __init__(self, deliver: Callable[[str], float | None], most: int) -> None:
        self._deliver = deliver
        self._most = most
        self._due: dict[str, float] = {}
        self._being_served: set[str] = set()
        self._threads = 0
        self._changed = threading.Condition()

    def wake(self, code: str) -> None:
        """Call this from any thread, after the commit. It does not wait, and never fails."""
        with self._changed:
            self._schedule(code, time.monotonic())
            self._staff()

    def _schedule(self, code: str, due: float) -> None:
        self._due[code] = min(due, self._due.get(code, due))
        self._changed.notify()

    def _staff(self) -> None:
        """Keep one thread free for whatever is due next."""
        if self._threads > len(self._being_served) or self._threads >= self._most:
            return
        # A pool's threads would keep the process from ending while a request hangs.
        thread = threading.Thread(target=self._work, name="discord", daemon=True)
        try:
            thread.start()
        except RuntimeError:
            logger.warning("No thread can be started for Discord.")
        else:
            self._threads += 1

    def _work(self) -> None:
        while code := self._take():
            # A failure loses nothing: the table's next change starts from the same bookmark.
            wait = None
            try:
                wait = self._deliver(code)
            except (OperationalError, InterfaceError) as error:
                logger.warning("News for Discord waits, since the database is away: %r", error)
            except Exception:
                logger.exception("A table's news cannot be posted to Discord.")
            close_old_connections()
            with self._changed:
                self._being_served.remove(code)
                if wait is not None:
                    self._schedule(code, time.monotonic() + wait)
        connection.close()

    def _take(self) -> str | None:
        """The table that has been due for longest. None if this thread is no longer needed."""
        with self._changed:
            while True:
                waiting = self._due.keys() - self._being_served
                code = min(waiting, key=self._due.__getitem__, default=None)
                wait = self._due[code] - time.monotonic() if code else _IDLE_SECONDS
                if code and wait <= 0:
                    del self._due[code]
                    self._being_served.add(code)
                    if len(waiting) > 1:
                        self._changed.notify()
                        self._staff()
                    return code
                is_spare = self._threads - len(self._being_served) > 1
                if is_spare or not (self._changed.wait(wait) or self._due):
                    self._threads -= 1
                    self._changed.notify()
                    return None


SENDERS = Senders(deliver_next, limits.MAX_DISCORD_SENDERS)


def on_news(code: str, **signal: object) -> None:
    SENDERS.wake(code)
