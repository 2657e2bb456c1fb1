"""Sets pytest up, and marks the tests that `scripts/test --quick` leaves out."""

from pathlib import Path

import pytest

# These are no test files, so their checks would fail without saying what they found.
pytest.register_assert_rewrite("tests.rules.zones.agreement", "tests.saves.additions")

# Every test in these folders starts a browser, a server or another program.
SLOW_FOLDERS = [Path(__file__).parent / name for name in ("browser", "js", "saves", "system")]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent in SLOW_FOLDERS:
            item.add_marker(pytest.mark.slow)
