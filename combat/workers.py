"""Worker processes, in which files are read and made, and forecasts are played.

    with Worker(max_bytes) as worker:
        result = worker.run(function, argument, seconds=30)

A thread could be neither capped nor killed, and one long call in it would stall every table.
Functions, arguments, results and errors travel as pickles.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future
from multiprocessing.util import Finalize
from typing import Any, Self, TypeVar, TypeVarTuple

from pebble import ProcessExpired, ProcessPool

_WINDOWS_BELOW_NORMAL_PRIORITY = 0x4000

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


class WorkerDied(Exception):
    """It has crashed or was killed, for example when the system ran out of memory."""


class Worker:
    """A fresh process of low priority, for one caller at a time. It starts with its first job.

    Each has a Pebble pool to itself. The workers of one pool share a pipe and its lock, so one
    that is killed while it is idle or sending would break the jobs of other tables.
    """

    def __init__(self, max_bytes: int, *, niceness: int = 5, quiet: bool = False) -> None:
        """What a `quiet` worker prints stays out of the server's log."""
        # Some ASGI servers run us as a daemon, to which Python allows no children for fear of
        # orphans. Ours end with their parent.
        multiprocessing.current_process().daemon = False
        self._pool = ProcessPool(
            max_workers=1,
            initializer=_confine,
            initargs=(max_bytes, niceness, quiet),
            # A fork would inherit the server's memory, sockets and locks.
            context=multiprocessing.get_context("spawn"),
        )
        self._job: Future[Any] = Future()
        # Unlike `atexit`, this also runs where the server is itself a child of `multiprocessing`,
        # which would wait for the worker. It runs once, at the latest when the process ends.
        self._finalize = Finalize(None, self._kill, exitpriority=1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def is_alive(self) -> bool:
        return self._pool.active

    def run(self, function: Callable[[*Arguments], T], *args: *Arguments, seconds: float) -> T:
        """Raises what the function raises. After `WorkerDied` or `TimeoutError`, stop it."""
        try:
            if not self.is_alive():
                raise WorkerDied
            job: Future[T] = self._pool.schedule(function, args)
            self._job = job
            # Pebble's own timeout would not cover a process that hangs while it starts.
            return job.result(seconds)
        except (ProcessExpired, BrokenExecutor, CancelledError) as error:
            raise WorkerDied from error

    def stop(self) -> None:
        self._finalize()

    def _kill(self) -> None:
        self._job.cancel()
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


# The rest runs in the worker.


def _confine(max_bytes: int, niceness: int, quiet: bool) -> None:
    _lower_priority(niceness)
    # Ctrl+C reaches all of a terminal's processes. Ignored, it would leave the server waiting.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if quiet:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    _cap_memory(max_bytes)


def _lower_priority(niceness: int) -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_BELOW_NORMAL_PRIORITY)
    else:
        os.nice(niceness)


def _end_with_parent() -> None:
    """A server that is killed cannot stop its workers."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _cap_memory(max_bytes: int) -> None:
    # Other systems lack this limit, or do not enforce it. There the readers' own limits must do.
    if sys.platform == "linux":
        import resource

        _, allowed = resource.getrlimit(resource.RLIMIT_AS)
        if allowed == resource.RLIM_INFINITY or allowed > max_bytes:
            resource.setrlimit(resource.RLIMIT_AS, (max_bytes, max_bytes))
