"""What the worker processes for pictures, workbooks, forecasts and big work have in common."""

import os
import signal
import subprocess
import sys

CREATION_FLAGS: int = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
"""For starting a worker. On Windows it is the parent that lowers a process's priority."""


def command(module: str) -> tuple[str, ...]:
    # -P keeps the working folder off the path, where any `combat` or `rules` might lie.
    return sys.executable, "-P", "-m", module


def stay_in_background(niceness: int) -> None:
    """A worker calls this first. Live tables come before it."""
    if sys.platform != "win32":
        os.nice(niceness)
    # Ctrl+C reaches all of a terminal's processes, and Python would answer it with a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def confine(max_bytes: int) -> None:
    """A worker that reads someone's file calls this in place of `stay_in_background`."""
    stay_in_background(niceness=5)
    # Other systems lack this limit, or do not enforce it. There the reader's own limits must do.
    if sys.platform == "linux":
        import resource

        _, allowed = resource.getrlimit(resource.RLIMIT_AS)
        cap = max_bytes if allowed == resource.RLIM_INFINITY else min(max_bytes, allowed)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
