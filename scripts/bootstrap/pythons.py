"""Finds a Python that can run Kampftisch, or says how to get one."""

from __future__ import annotations

import subprocess
import sys

from . import SetupFailed

# The newest comes last, since packages take a while to have wheels for it.
VERSIONS = ("3.14", "3.13", "3.12", "3.11", "3.15")

_PROBE = """
import importlib.util, sys
if sys.version_info >= (3, 11):
    print("%d.%d" % sys.version_info[:2], bool(importlib.util.find_spec("ensurepip")))
"""
_HOW_TO_GET = {
    "win32": "Install it from https://www.python.org/downloads/ or with"
    " `winget install Python.Python.3.13`, then open a new terminal.",
    "darwin": "Install it from https://www.python.org/downloads/ or with"
    " `brew install python`, then open a new terminal.",
}
_HOW_TO_GET_ELSEWHERE = (
    "Install it with your package manager: `sudo apt install python3.11-venv` or"
    " `sudo dnf install python3.12`, for example."
)


def find() -> list[str]:
    """The command of the first Python that is new enough and can make an environment."""
    incomplete = []
    for command in candidates():
        answer = output_of([*command, "-c", _PROBE])
        version, _, has_ensurepip = answer.partition(" ")
        if has_ensurepip == "True":
            return command
        if has_ensurepip == "False":
            incomplete.append(version)
    if incomplete:
        raise SetupFailed(
            f"Python {incomplete[0]} was installed without its part for virtual environments.\n"
            f"On Debian and Ubuntu, add it with `sudo apt install python{incomplete[0]}-venv`."
        )
    how = _HOW_TO_GET.get(sys.platform, _HOW_TO_GET_ELSEWHERE)
    raise SetupFailed(f"Kampftisch needs Python 3.11 or newer, and none was found.\n{how}")


def candidates() -> list[list[str]]:
    # Not the environment's own Python, which may be running this and is about to be deleted.
    running = [getattr(sys, "_base_executable", sys.executable)]
    if sys.platform == "win32":
        others = [["py", "-3"], *(["py", f"-{version}"] for version in VERSIONS)]
    else:
        others = [["python3"], *([f"python{version}"] for version in VERSIONS)]
    return [running, *others, ["python"]]


def output_of(command: list[str]) -> str:
    """The last line that a command prints. It is empty if the command fails or does not exist."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return done.stdout.decode("ascii", "replace").strip().rpartition("\n")[2]
