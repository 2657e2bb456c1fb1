"""From the GM's key press to a change in a player's DOM, in Chromium."""

from contextlib import ExitStack
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.tables import seated_group
from tests.browser.conftest import QUIET, find_browser
from tests.browser.screens import Screens, asked

NOW = "performance.timeOrigin + performance.now()"


class Table:
    """A GM's page and a player's. `port` may be a relay's."""

    def __init__(self, browser, http, ruleset, server, port):
        self.group = seated_group(http, ruleset)
        for person in (self.group.gm, self.group.anna):
            person.link = person.link.replace(f":{server.port}/", f":{port}/")
        # These figures cannot fall, so the gauge would keep a core busy for ever.
        self.screens = Screens(browser, self.group, gauge=False)
        self.pause_ms = 150 if port == server.port else 300
        gm, anna = self.screens.gm, self.screens.anna
        gm.evaluate(f"addEventListener('keydown', () => window.pressed = {NOW}, true)")
        anna.evaluate(f"addEventListener('pushed', () => window.changed = {NOW}, true)")
        # An observer is called only once the page has also laid itself out, and fitted its board.
        anna.evaluate(
            f"new MutationObserver(() => window.fitted = {NOW})"
            ".observe(document.getElementById('version'), {attributes: true, subtree: true})"
        )

    def press(self):
        """The seconds until all swaps are made, and until the board is fitted."""
        gm, anna = self.screens.gm, self.screens.anna
        while not asked(gm).count():
            self.group.gm.play_defaults(1)
            self.screens.catch_up(gm, anna)
        # Nothing of ours may run while the clock does: there are only two cores.
        gm.wait_for_timeout(150)
        gm.keyboard.press("n")
        gm.wait_for_timeout(self.pause_ms)
        self.screens.catch_up(gm, anna)
        pressed = gm.evaluate("pressed")
        return [(end - pressed) / 1000 for end in anna.evaluate("[changed, fitted]")]


def measure(ruleset, *servers_and_ports, presses=30):
    """Both medians for each server. The servers take turns."""
    with sync_playwright() as playwright, ExitStack() as stack:
        browser = playwright.chromium.launch(
            executable_path=find_browser(playwright.chromium), args=QUIET
        )
        tables = []
        for server, port in servers_and_ports:
            http = stack.enter_context(server.http())
            tables.append(Table(browser, http, ruleset, server, port))
        times = {table: [] for table in tables}
        for _ in range(presses):
            for table in tables:
                times[table].append(table.press())
        browser.close()
    return [[median(column) for column in zip(*rows, strict=True)] for rows in times.values()]
