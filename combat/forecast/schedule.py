"""Plays forecasts in worker processes, for as long as a page keeps asking for them.

Nothing is stored. A result belongs to the digest of its job, so it cannot be out of date, and
after a restart it is played again.
"""

import logging
import threading
import time
from collections.abc import Hashable, Sequence
from typing import Any, Generic, NamedTuple

from cachetools import LRUCache, TTLCache

from combat import limits
from combat.forecast.jobs import Job, Result
from combat.workers import Worker, WorkerDied

WANTED_SECONDS = 5
"""A job waits for so long after a page last asked for it."""
IDLE_SECONDS = 300
"""A worker takes a second to start, so it stays for the table's next step."""
RETRY_SECONDS = 60

_NICENESS = 15
"""A forecast gives way to files too, since somebody waits for those."""
_MAX_WAITING_BYTES = 64 * 2**20
_MAX_RESULTS = 5000

logger = logging.getLogger(__name__)


class Progress(NamedTuple, Generic[Result]):
    """`seconds` is what the job has cost so far. One that `is_over` may have been cut short."""

    result: Result | None = None
    seconds: float = 0
    is_over: bool = False
    is_complete: bool = False


_changed = threading.Condition()
_wanted: TTLCache[Hashable, Sequence[Job[Any]]] = TTLCache(
    _MAX_WAITING_BYTES,
    WANTED_SECONDS,
    getsizeof=lambda jobs: min(sum(job.size for job in jobs), _MAX_WAITING_BYTES),
)
_results: LRUCache[str, Progress[Any]] = LRUCache(_MAX_RESULTS)
_failed: TTLCache[str, bool] = TTLCache(_MAX_RESULTS, RETRY_SECONDS)
_being_played: set[str] = set()
_threads: set[threading.Thread] = set()


def ask(asker: Hashable, *jobs: Job[Any]) -> None:
    """Have these played, in place of whatever this `asker` wanted before."""
    with _changed:
        unfinished = [job for job in jobs if not progress_of(job).is_over]
        if not unfinished:
            _wanted.pop(asker, None)
            return
        _wanted[asker] = unfinished
        _changed.notify_all()
        if len(_threads) < limits.MAX_RUNNING_FORECASTS and len(_threads) < len(_open_jobs()):
            _start_thread()


def progress_of(job: Job[Result]) -> Progress[Result]:
    with _changed:
        progress = _results.get(job.digest, Progress())
        if job.digest in _failed:
            return progress._replace(is_over=True)
        return progress


def _open_jobs() -> list[Job[Any]]:
    wanted = [job for jobs in list(_wanted.values()) for job in jobs]
    return [job for job in wanted if not progress_of(job).is_over]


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


def _take_next(patience: float) -> Job[Any] | None:
    """The job that has cost least, so that a new one has its first figures at once."""

    def free_jobs() -> list[Job[Any]]:
        return [job for job in _open_jobs() if job.digest not in _being_played]

    with _changed:
        free = _changed.wait_for(free_jobs, patience)
        if not free:
            return None
        job = min(free, key=lambda job: progress_of(job).seconds)
        _being_played.add(job.digest)
        return job


def _play_batch(worker: Worker, job: Job[Any]) -> None:
    before = progress_of(job)
    started = time.monotonic()
    after = None
    try:
        batch = worker.run(job.play_batch, before.result, seconds=limits.MAX_FORECAST_SECONDS)
        seconds = before.seconds + time.monotonic() - started
        is_over = batch.is_last or seconds >= limits.MAX_FORECAST_SECONDS
        after = Progress(batch.result, seconds, is_over, batch.is_last)
    finally:
        with _changed:
            _being_played.discard(job.digest)
            if after:
                _results[job.digest] = after
            else:
                _failed[job.digest] = True
