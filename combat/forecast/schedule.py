"""Plays forecasts in worker processes, for as long as a page keeps asking for them.

Nothing is stored. A result belongs to the digest of its fight, so it cannot be out of date, and
after a restart it is played again.
"""

import logging
import threading
import time
from collections.abc import Hashable
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from combat import limits
from combat.forecast import jobs
from combat.forecast.jobs import Job
from combat.forecast.series import FIGHTS
from combat.workers import Worker, WorkerDied
from rules.engine.tools.forecast import Tally

WANTED_SECONDS = 5
"""A job waits for so long after a page last asked for it."""
IDLE_SECONDS = 30
"""A worker takes a second to start, so it stays for the GM's next change."""
RETRY_SECONDS = 60

_NICENESS = 15
"""A forecast gives way to files too, since somebody waits for those."""
_MAX_WAITING_BYTES = 64 * 2**20
_MAX_RESULTS = 2000

logger = logging.getLogger(__name__)


class Progress(NamedTuple):
    """`seconds` is what the forecast has cost so far."""

    tally: Tally | None = None
    seconds: float = 0
    is_over: bool = False


_changed = threading.Condition()
_wanted: TTLCache[Hashable, Job] = TTLCache(
    _MAX_WAITING_BYTES, WANTED_SECONDS, getsizeof=lambda job: len(job.snapshot)
)
_results: LRUCache[str, Progress] = LRUCache(_MAX_RESULTS)
_failed: TTLCache[str, bool] = TTLCache(_MAX_RESULTS, RETRY_SECONDS)
_being_played: set[str] = set()
_threads: set[threading.Thread] = set()


def ask(asker: Hashable, job: Job) -> Progress:
    """How far the job has come. It takes the place of whatever this `asker` wanted before."""
    with _changed:
        progress = _progress_of(job)
        if not progress.is_over:
            _wanted[asker] = job
            _changed.notify()
            if len(_threads) < min(len(_open_jobs()), limits.MAX_RUNNING_FORECASTS):
                _start_thread()
        return progress


def _progress_of(job: Job) -> Progress:
    progress = _results.get(job.digest, Progress())
    if job.digest in _failed:
        return progress._replace(is_over=True)
    return progress


def _open_jobs() -> list[Job]:
    return [job for job in list(_wanted.values()) if not _progress_of(job).is_over]


def _start_thread() -> None:
    thread = threading.Thread(target=_work, name="forecast", daemon=True)
    _threads.add(thread)
    thread.start()


def _work() -> None:
    """After a failure it ends, and the next page that asks starts another."""
    try:
        with Worker(limits.MAX_BACKGROUND_BYTES, niceness=_NICENESS) as worker:
            while job := _take_next(IDLE_SECONDS):
                _play_batch(worker, job)
    except (TimeoutError, WorkerDied):
        logger.warning("A forecast broke off, since it took too long or its worker was ended.")
    except Exception:
        logger.exception("A forecast broke off.")
    finally:
        with _changed:
            _threads.discard(threading.current_thread())


def _take_next(patience: float) -> Job | None:
    """The job that has cost least, so that a new one has its first figures at once."""

    def free_jobs() -> list[Job]:
        return [job for job in _open_jobs() if job.digest not in _being_played]

    with _changed:
        free = _changed.wait_for(free_jobs, patience)
        if not free:
            return None
        job = min(free, key=lambda job: _progress_of(job).seconds)
        _being_played.add(job.digest)
        return job


def _play_batch(worker: Worker, job: Job) -> None:
    with _changed:
        before = _progress_of(job)
    started = time.monotonic()
    after = None
    try:
        tally = worker.run(jobs.play_batch, job, before.tally, seconds=limits.MAX_FORECAST_SECONDS)
        seconds = before.seconds + time.monotonic() - started
        is_over = tally.fights >= FIGHTS or seconds >= limits.MAX_FORECAST_SECONDS
        after = Progress(tally, seconds, is_over)
    finally:
        with _changed:
            _being_played.discard(job.digest)
            if after:
                _results[job.digest] = after
            else:
                _failed[job.digest] = True
