"""Takes big work out of the server's interpreter, where one long call would stall every table.

    with background.stream(read_the_file, path) as parts:
        for part in parts: ...

The function runs in a worker process, `python -m combat.background`. It may read the database, but
only the server writes. Arguments, results and refusals travel as pickles. Outside the server's
threads for big work, as in a command, nobody is kept waiting, and everything runs on the spot.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import IO, Any, ParamSpec, TypeVar

import django
from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.utils import translation

from combat import limits, workers
from combat.errors import TooLarge, unfinished
from rules.basics.text import Refusal, Text

WORKER = workers.command("combat.background")
IDLE_SECONDS = 60
"""A worker takes a second to start, so it stays for the next job, such as another preview."""

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)

_thread = threading.local()
_later = ThreadPoolExecutor(1, thread_name_prefix="later")
_idle: dict["_Worker", threading.Timer] = {}
_idle_lock = threading.Lock()


def mark_thread() -> None:
    """Each of the server's threads for big work calls this first."""
    _thread.is_for_big_work = True


@contextmanager
def stream(
    function: Callable[P, Iterable[T]], *args: P.args, **kwargs: P.kwargs
) -> Iterator[Iterator[T]]:
    """What the function yields. Taking in a part blocks the interpreter, so keep each one small."""
    if not hasattr(_thread, "is_for_big_work"):
        yield iter(function(*args, **kwargs))
        return
    worker = _take_worker()
    deadline = _timer(limits.MAX_BACKGROUND_SECONDS, worker.process.kill)
    try:
        yield worker.run((translation.get_language(), function, args, kwargs))
    finally:
        deadline.cancel()
        if worker.is_busy:
            worker.stop()
        else:
            with _idle_lock:
                _idle[worker] = _timer(IDLE_SECONDS, _stop_if_idle, worker)


def call(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    with stream(_result_of, function, args, kwargs) as results:
        (result,) = results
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


class _Worker:
    def __init__(self) -> None:
        self.is_busy = False
        self.process: Any = subprocess.Popen(
            WORKER,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=workers.CREATION_FLAGS,
        )

    def run(self, job: object) -> Iterator[Any]:
        self.is_busy = True
        try:
            _send(self.process.stdin, job)
            while (message := pickle.load(self.process.stdout))[0] == "part":
                yield message[1]
        except (EOFError, OSError, pickle.UnpicklingError):
            raise unfinished() from None
        self.is_busy = False
        _, error = message
        if error:
            raise error

    def stop(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


def _take_worker() -> _Worker:
    with _idle_lock:
        while _idle:
            worker, timer = _idle.popitem()
            timer.cancel()
            if worker.process.poll() is None:
                return worker
            worker.stop()
    return _Worker()


def _stop_if_idle(worker: _Worker) -> None:
    with _idle_lock:
        if _idle.pop(worker, None):
            worker.stop()


def _timer(seconds: float, action: Callable[..., object], *args: object) -> threading.Timer:
    timer = threading.Timer(seconds, action, args)
    timer.daemon = True
    timer.start()
    return timer


def _result_of(function: Callable[..., T], args: Any, kwargs: Any) -> Iterator[T]:
    yield function(*args, **kwargs)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _work_on(job: Any, results: IO[bytes]) -> Exception | None:
    """Any other error is a bug, and ends the worker with a traceback in the server's log."""
    language, function, args, kwargs = job
    try:
        with translation.override(language):
            for part in function(*args, **kwargs):
                _send(results, ("part", part))
    except (Refusal, OperationalError, InterfaceError) as error:
        return error
    except MemoryError:
        return TooLarge(Text("This needs more memory than the server allows."))
    finally:
        connection.close()
    return None


def main() -> None:
    workers.confine(limits.MAX_BACKGROUND_BYTES)
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    # Daphne is slow to import, and one connection is enough.
    settings.INSTALLED_APPS.remove("daphne")
    settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
    django.setup()
    with suppress(EOFError, BrokenPipeError):
        while True:
            _send(results, ("end", _work_on(pickle.load(sys.stdin.buffer), results)))
    # The server has gone. An orderly exit would complain of what it can no longer send.
    os._exit(0)


if __name__ == "__main__":
    main()
