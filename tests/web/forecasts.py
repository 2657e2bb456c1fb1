"""Forecasts without a worker process: a test plays them when it wants to."""

import re

from combat.forecast import schedule
from tests.workers import OnTheSpot


def play_what_is_wanted():
    """Returns the jobs' digests."""
    played = set()
    while job := schedule._take_next(patience=0):
        schedule._play_batch(OnTheSpot(), job)
        played.add(job.digest)
    return played


def forget_everything():
    """As a restart does."""
    for known in (schedule._wanted, schedule._results, schedule._failed):
        known.clear()


def settled_html(browser, path):
    """Ask as a page does, until nothing is pending."""
    for _ in range(6):
        reply = browser.get(browser.address(path))
        if reply.status_code == 200 and "data-pending" not in reply.text:
            return reply.text
        assert play_what_is_wanted(), reply.text
    raise AssertionError("the forecast does not settle")


def words(html):
    return " ".join(re.sub("<[^>]+>", "", html).split()).replace("&#39;", "'")


def settled(browser, path):
    return words(settled_html(browser, path))
