"""Keeps personal links out of the log, tracebacks included."""

import logging
import re

_PERSONAL_LINK = re.compile(r"/s/[\w-]+")


class WithoutKeys(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _PERSONAL_LINK.sub("/s/...", super().format(record))
