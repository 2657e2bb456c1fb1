"""Installs Kampftisch as a user would, in an environment that holds nothing of the checkout."""

import subprocess
import sys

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
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]

    def install(source):
        run(*pip, "uninstall", "--yes", "kampftisch")
        run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", source)
        return (str(folder / "bin" / "kampftisch"),)

    return install
