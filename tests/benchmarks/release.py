"""The latest release, which benchmarks measure in turn with the present code."""

import subprocess
import tempfile
from contextlib import contextmanager

from tests.server import ROOT

RELEASE = "2b4ca3d"


@contextmanager
def checked_out():
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield folder
