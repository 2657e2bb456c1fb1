"""A database that is away, as it is while the server stops, is no bug and gets no traceback."""

import pytest
from django.db import InterfaceError, OperationalError

from combat.discord import senders
from tests.server import wait_until


def failing_with(error):
    def fail(*arguments):
        raise error("the pool is closed")

    return fail


@pytest.mark.parametrize(
    ("error", "is_a_bug"), [(OperationalError, False), (InterfaceError, False), (KeyError, True)]
)
def test_a_sender_logs_a_traceback_only_for_a_bug(caplog, monkeypatch, error, is_a_bug):
    monkeypatch.setattr(senders, "deliver_next", failing_with(error))
    senders.on_news(error.__name__)
    wait_until(lambda: "the pool is closed" in caplog.text, "the log's line")
    (record,) = caplog.records
    assert bool(record.exc_info) == is_a_bug
