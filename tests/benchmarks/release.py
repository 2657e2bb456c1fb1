"""The latest release, which benchmarks measure in turn with the present code."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager

from tests.server import ROOT

RELEASE = "2b4ca3d"
ONLY_THE_RELEASE_NEEDS = ("rcssmin", "rjsmin")


@contextmanager
def checked_out():
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--target", folder]
        subprocess.run([*install, *ONLY_THE_RELEASE_NEEDS], check=True)
        yield folder
