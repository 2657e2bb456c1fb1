"""Marks the tests that `scripts/test --quick` leaves out."""

from pathlib import Path

import pytest

# Every test in these folders starts a browser, a server or another program.
SLOW_FOLDERS = [Path(__file__).parent / name for name in ("browser", "js", "saves", "system")]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent in SLOW_FOLDERS:
            item.add_marker(pytest.mark.slow)
