"""Runs a part of a big request in a worker process that has Django set up.

    with background.stream(read_the_file, path) as parts:
        for part in parts: ...

The function may read the database, but only the server writes. Outside the server's threads for
big work, as in a command, nobody is kept waiting, and everything runs on the spot.
"""

import logging
import pickle
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

import django
from django.apps import apps
from django.conf import settings
from django.db import connection
from django.utils import translation

from combat import limits
from combat.errors import TooLarge, unfinished
from combat.workers import Worker, WorkerDied
from rules.basics.text import Text

IDLE_SECONDS = 60
"""A worker takes a second to start, so it stays for the next job, such as another preview."""

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)

_thread = threading.local()
_later = ThreadPoolExecutor(1, thread_name_prefix="later")
_idle: dict[Worker, threading.Timer] = {}
_idle_lock = threading.Lock()


def mark_thread() -> None:
    """Each of the server's threads for big work calls this first."""
    _thread.is_for_big_work = True


@contextmanager
def stream(
    function: Callable[P, Iterable[T]], *args: P.args, **kwargs: P.kwargs
) -> Iterator[Iterator[T]]:
    """Read the parts to their end. Taking one in blocks the interpreter, so keep them small."""
    job = partial(function, *args, **kwargs)
    if not hasattr(_thread, "is_for_big_work"):
        yield iter(job())
        return
    worker = _take_worker()
    try:
        yield _parts_from(worker, job)
    except BaseException:
        # It may be in the middle of the job, with a transaction open.
        worker.stop()
        raise
    _keep_for_a_while(worker)


def call(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    with stream(_as_one_part, partial(function, *args, **kwargs)) as parts:
        (result,) = parts
    return result


def run_later(task: Callable[[], None]) -> None:
    """For what the response need not wait for. Tasks run in the server, one at a time."""
    if hasattr(_thread, "is_for_big_work"):
        # It refuses once the server is stopping.
        with suppress(RuntimeError):
            _later.submit(_run_task, task)
    else:
        task()


def _run_task(task: Callable[[], None]) -> None:
    try:
        task()
    except Exception:
        logger.exception("A background task failed.")
    finally:
        connection.close()


def _parts_from(worker: Worker, job: Callable[[], Iterable[T]]) -> Iterator[T]:
    deadline = time.monotonic() + limits.MAX_BACKGROUND_SECONDS
    # It may hold models, which the worker can only unpickle once it has set Django up.
    pickled = pickle.dumps(job)
    try:
        worker.run(_begin, pickled, translation.get_language(), seconds=deadline - time.monotonic())
        while (part := worker.run(_next_part, seconds=deadline - time.monotonic())) is not _End:
            yield part
    except (WorkerDied, TimeoutError):
        raise unfinished() from None
    except MemoryError:
        raise TooLarge(Text("This needs more memory than the server allows.")) from None


def _take_worker() -> Worker:
    with _idle_lock:
        while _idle:
            worker, timer = _idle.popitem()
            timer.cancel()
            if worker.is_alive():
                return worker
            worker.stop()
    return Worker(limits.MAX_BACKGROUND_BYTES)


def _keep_for_a_while(worker: Worker) -> None:
    timer = threading.Timer(IDLE_SECONDS, _stop_if_idle, [worker])
    timer.daemon = True
    with _idle_lock:
        _idle[worker] = timer
        timer.start()


def _stop_if_idle(worker: Worker) -> None:
    with _idle_lock:
        if _idle.pop(worker, None):
            worker.stop()


# The rest runs in the worker, which holds one job while the server asks for part after part.

_parts: Iterator[Any]


class _End:
    """Follows the last part. A class is still the same object after pickling."""


def _begin(pickled_job: bytes, language: str) -> None:
    global _parts
    if not apps.ready:
        # One connection is enough.
        settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
        django.setup()
    _parts = _work_on(pickle.loads(pickled_job), language)


def _next_part() -> Any:
    return next(_parts, _End)


def _work_on(job: Callable[[], Iterable[T]], language: str) -> Iterator[T]:
    with translation.override(language):
        yield from job()
    connection.close()


def _as_one_part(job: Callable[[], T]) -> Iterator[T]:
    yield job()
