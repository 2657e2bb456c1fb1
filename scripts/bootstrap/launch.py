"""Hands the script's process over to a command in `.venv`."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from typing import NoReturn

from . import ROOT, SetupFailed, environment


def kampftisch(arguments: list[str]) -> NoReturn:
    """It stays in the working folder, to which the arguments may refer."""
    _set_up(dev=False)
    # -P keeps the working folder off the path, where any `combat` or `rules` might lie.
    _become([str(environment.PYTHON), "-P", "-m", "combat", *arguments])


def tool(module: str, arguments: list[str]) -> NoReturn:
    """Run a module in the checkout, with the developers' packages."""
    _set_up(dev=True)
    os.chdir(ROOT)
    if sys.platform == "win32":
        # Otherwise pytest's workers misread an umlaut in the checkout's path, and do not start.
        os.environ.setdefault("PYTHONUTF8", "1")
    _become([str(environment.PYTHON), "-m", module, *arguments])


def _set_up(*, dev: bool) -> None:
    # As an exception, the signal also ends a running pip.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        environment.prepare(dev=dev)
    except SetupFailed as failure:
        sys.exit(str(failure))
    except OSError as error:
        sys.exit(f"Kampftisch cannot be set up in {ROOT}: {error}")
    except KeyboardInterrupt:
        print("Stopped. The next start finishes the set-up.", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)


def _become(command: list[str]) -> NoReturn:
    if sys.platform != "win32":
        os.execv(command[0], command)
    else:
        from . import windows

        # Windows cannot replace a process, so this one waits. Its child gets Ctrl+C by itself.
        for key in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(key, lambda number, frame: None)
        child = subprocess.Popen(command)
        windows.end_with_this_process(child.pid)
        sys.exit(child.wait())
