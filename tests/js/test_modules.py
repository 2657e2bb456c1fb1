"""Runs the JavaScript unit tests in this folder with Node's own test runner."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.server import ROOT, missing

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_module(file):
    if not shutil.which("node") or not (ROOT / "node_modules").is_dir():
        missing("Node with the test packages", "Install Node 20 or newer, then run `npm install`.")
    done = subprocess.run(["node", "--test", file], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
