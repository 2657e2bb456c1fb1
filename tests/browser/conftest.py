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
# Otherwise Chromium emulates a graphics card, and starts two processes for each page.
FRUGAL = ["--disable-gpu", "--disable-site-isolation-trials"]

PATIENCE_MS = 15_000

expect.set_options(timeout=PATIENCE_MS)


def find_browser(chromium):
    own = chromium.executable_path
    found = (shutil.which(name) for name in (os.environ.get("CHROMIUM", ""), *BROWSERS) if name)
    return next(filter(None, found), own if Path(own).exists() else None)


def find_fastest_browser(chromium):
    """The headless shell is Chromium without windows, and opens a page in a third of the time."""
    shell = shutil.which("chromium-headless-shell")
    if shell and not os.environ.get("CHROMIUM"):
        return shell
    return find_browser(chromium)


def launch(chromium, path, *arguments):
    if path is None:
        missing(
            "Chromium or Chrome",
            "Install one (apt install chromium, or .venv/bin/playwright install chromium),"
            " or set CHROMIUM to its path.",
        )
    return chromium.launch(executable_path=path, args=[*QUIET, *FRUGAL, *arguments])


# Not for the session: while Playwright's loop runs, Django refuses database access.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="package")
def browser(chromium):
    with launch(chromium, find_fastest_browser(chromium)) as launched:
        yield launched


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser") / "data"
    with Server(folder, command=SEEDED, KAMPFTISCH_TABLES_PER_HOUR=0) as running:
        yield running


@pytest.fixture
def patience_with_workers():
    """A worker process has a low priority. Beside other tests, it can take 15 s just to start."""
    expect.set_options(timeout=4 * PATIENCE_MS)
    yield
    expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def group(server):
    """The table, on the JSON routes: for setting a scene and for checking it."""
    with server.http() as http:
        yield Group(http)


@pytest.fixture
def screens(browser, group, request):
    opened = Screens(browser, group, gauge=bool(request.node.get_closest_marker("gauge")))
    yield opened
    opened.close()
    assert opened.errors == []
