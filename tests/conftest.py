"""Sets pytest up, and marks the tests that `scripts/test --quick` leaves out."""

import gc
from pathlib import Path

import pytest

# These are no test files, so their checks would fail without saying what they found.
pytest.register_assert_rewrite("tests.rules.zones.agreement", "tests.saves.additions")

# As in the server. With Python's own threshold, the tests spend much time on finding no garbage.
gc.set_threshold(20_000)

# A test is slow if it takes more than a third of a second. In these folders that goes without
# saying, since they start browsers, servers and other programs. Elsewhere the test has the mark.
SLOW_FOLDERS = [
    Path(__file__).parent / name for name in ("browser", "js", "saves", "setup", "system")
]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent in SLOW_FOLDERS:
            item.add_marker(pytest.mark.slow)
