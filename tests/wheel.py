"""Installs Kampftisch as a user would, in an environment that holds nothing of the checkout."""

import subprocess
import sys

from scripts.bootstrap import packages
from tests.server import ROOT


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]


def build_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    return wheel


def installer(folder):
    """Makes an environment. Returns a function that installs there, and gives the command."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    pip = [sys.executable, "-m", "pip", "--python", folder]
    ceilings = folder / "ceilings.txt"
    ceilings.write_text(packages.ceilings(), encoding="utf-8")

    def install(source):
        run(*pip, "uninstall", "--yes", "kampftisch")
        run(
            *pip,
            "install",
            "--no-compile",
            "--constraint",
            ceilings,
            *packages.wheels_only(),
            source,
        )
        return (str(folder / ("Scripts" if sys.platform == "win32" else "bin") / "kampftisch"),)

    return install
