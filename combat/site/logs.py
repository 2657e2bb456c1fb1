"""Keeps personal links and webhooks out of the log, tracebacks included."""

import logging
import re

_PERSONAL_LINK = re.compile(r"/s/[\w-]+")
_WEBHOOK = re.compile(r"/webhooks/\d+/[\w-]+")


def without_keys(text: str) -> str:
    return _PERSONAL_LINK.sub("/s/...", _WEBHOOK.sub("/webhooks/...", text))


class WithoutKeys(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return without_keys(super().format(record))
