"""Work that a server does unasked, at its start and then every hour."""

import logging
from collections.abc import Callable

from django.db import Error as DatabaseError
from django.db import connection

from combat.network.watching import Watcher

PAUSE_SECONDS = 60 * 60.0

logger = logging.getLogger(__name__)


class Hourly(Watcher):
    def __init__(self, chore: Callable[[], None]) -> None:
        super().__init__()
        self._chore = chore

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                self._chore()
            except DatabaseError as error:
                logger.warning("Tidying up has to wait for the next hour: %r", error)
            connection.close()
            self.stopping.wait(PAUSE_SECONDS)
