"""What the worker processes for pictures and forecasts have in common."""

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
