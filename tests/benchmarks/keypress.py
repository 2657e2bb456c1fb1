"""From the GM's key press to a change in a player's DOM, in Chromium."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.tables import seated_group
from tests.browser.conftest import QUIET, find_browser
from tests.browser.screens import Screens, asked

NOW = "performance.timeOrigin + performance.now()"


def measure(server, ruleset, port, presses=50):
    """Until all swaps are made, and until the board is fitted. `port` may be a relay's."""
    with sync_playwright() as playwright, server.http() as http:
        browser = playwright.chromium.launch(
            executable_path=find_browser(playwright.chromium), args=QUIET
        )
        group = seated_group(http, ruleset)
        for person in (group.gm, group.anna):
            person.link = person.link.replace(f":{server.port}/", f":{port}/")
        screens = Screens(browser, group)
        gm, anna = screens.gm, screens.anna
        gm.evaluate(f"addEventListener('keydown', () => window.pressed = {NOW}, true)")
        anna.evaluate(f"addEventListener('pushed', () => window.changed = {NOW}, true)")
        # An observer is called only once the page has also laid itself out, and fitted its board.
        anna.evaluate(
            f"new MutationObserver(() => window.fitted = {NOW})"
            ".observe(document.getElementById('version'), {attributes: true, subtree: true})"
        )
        times = []
        while len(times) < presses:
            if not asked(gm).count():
                group.gm.play_defaults(1)
                screens.catch_up(gm, anna)
                continue
            # Nothing of ours may run while the clock does: there are only two cores.
            gm.wait_for_timeout(150)
            gm.keyboard.press("n")
            gm.wait_for_timeout(150 if port == server.port else 250)
            screens.catch_up(gm, anna)
            pressed = gm.evaluate("pressed")
            times.append([(end - pressed) / 1000 for end in anna.evaluate("[changed, fitted]")])
        browser.close()
    return [median(column) for column in zip(*times, strict=True)]
