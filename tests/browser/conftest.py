"""Chromium against a real server: a GM on a laptop, and Anna and Ben on phones."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screens import Screens
from tests.cast import Group
from tests.server import SEEDED, Server, missing

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=15_000)


def find_browser(chromium):
    own = chromium.executable_path
    found = (shutil.which(name) for name in (os.environ.get("CHROMIUM", ""), *BROWSERS) if name)
    return next(filter(None, found), own if Path(own).exists() else None)


# Not for the session: while Playwright's loop runs, Django refuses database access.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = find_browser(playwright.chromium)
        if path is None:
            missing(
                "Chromium or Chrome",
                "Install one (apt install chromium, or .venv/bin/playwright install chromium),"
                " or set CHROMIUM to its path.",
            )
        launched = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser") / "data"
    with Server(folder, command=SEEDED, KAMPFTISCH_TABLES_PER_HOUR=0) as running:
        yield running


@pytest.fixture
def group(server):
    """The table, on the JSON routes: for setting a scene and for checking it."""
    with server.http() as http:
        yield Group(http)


@pytest.fixture
def screens(browser, group):
    opened = Screens(browser, group)
    yield opened
    opened.close()
    assert opened.errors == []
