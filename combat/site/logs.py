"""Keeps personal links out of the log."""

import logging
import re

_PERSONAL_LINK = re.compile(r"/s/[\w-]+")


class WithoutKeys(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _PERSONAL_LINK.sub("/s/…", record.getMessage()), None
        return True
