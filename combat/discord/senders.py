"""A table with news has one thread, which delivers until nothing is left and then ends.

It compares a bookmark in the webhook's row with the public steps and talk, so a secret step cannot
even change where one message ends.
"""

import logging
import threading

from django.db import InterfaceError, OperationalError, connection

from combat import limits
from combat.discord.delivery import deliver_next

logger = logging.getLogger(__name__)

_requests = threading.BoundedSemaphore(limits.MAX_DISCORD_SENDERS)
_senders: dict[str, threading.Event] = {}
"""The codes of the tables that have a thread, each with the event that tells it of more news."""
_senders_lock = threading.Lock()


def on_news(code: str, **signal: object) -> None:
    """Called after the commit, in any thread. It does not wait, and never fails."""
    with _senders_lock:
        if code in _senders:
            _senders[code].set()
            return
        news = threading.Event()
        try:
            # As a daemon, so that a request that hangs cannot keep the server from ending.
            threading.Thread(target=_send, args=(code, news), name="discord", daemon=True).start()
        except RuntimeError:
            logger.warning("No thread can be started for Discord.")
        else:
            _senders[code] = news


def _send(code: str, news: threading.Event) -> None:
    while True:
        news.clear()
        wait = _deliver(code)
        with _senders_lock:
            if wait is None and not news.is_set():
                del _senders[code]
                return
        # News ends the wait, since the GM may have connected another channel.
        news.wait(wait)


def _deliver(code: str) -> float | None:
    """A failure loses nothing: the table's next change starts from the same bookmark."""
    with _requests:
        try:
            return deliver_next(code)
        except (OperationalError, InterfaceError) as error:
            logger.warning("News for Discord waits, since the database is away: %r", error)
        except Exception:
            logger.exception("A table's news cannot be posted to Discord.")
        finally:
            connection.close()
    return None
