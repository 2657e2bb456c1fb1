"""Installs Kampftisch as a user would, in an environment that holds nothing of the checkout."""

import subprocess
import sys

from scripts.bootstrap import packages
from tests.server import ROOT

# pip would install the same, and take twenty times as long.
UV = (sys.executable, "-m", "uv")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]


def build_wheel(folder):
    run(*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    return wheel


def installer(folder):
    """Makes an environment. Returns a function that installs there, and gives the command."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    ceilings = folder / "ceilings.txt"
    ceilings.write_text(packages.ceilings(), encoding="utf-8")
    options = ["--python", folder, "--constraint", ceilings, *packages.wheels_only()]

    def install(*sources):
        run(*UV, "pip", "install", "--reinstall-package=kampftisch", *options, *sources)
        return (str(folder / ("Scripts" if sys.platform == "win32" else "bin") / "kampftisch"),)

    return install
