"""Takes the README's screenshots from a real fight: `python -m tests.browser.screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.conftest import QUIET, find_browser
from tests.browser.screens import PHONE, Screens
from tests.cast import Group
from tests.server import ROOT, SEEDED, Server

PICTURES = ROOT / "docs" / "pictures"
RESULTS = {"Trantor": 2400, "Gloron": 2100}
RESULTS |= {f"Orc {n}": one for n, one in enumerate([1700, 1300, 1100, 1100, 1000], 1)}
ATTACKS = {"Orc 1": 1300, "Orc 2": 1500, "Orc 3": 1400, "Orc 4": 900, "Orc 5": 1250}


def until_a_parry(group):
    """The source's results, typed in, up to Trantor's first parry."""
    gm = group.gm
    gm.start("melee", "five-orcs", auto_rolls=False)
    ids = {one["name"]: one["id"] for one in gm.encounter()["figures"]}
    while waiting := [one for one in gm.required() if one["kind"] != "parry"]:
        typed = RESULTS if waiting[0]["kind"] == "formation" else ATTACKS
        totals = {ids[name]: {"total": total} for name, total in typed.items()}
        names = [field["name"] for field in waiting[0]["fields"] if field["type"] == "roll"]
        assert gm.send(waiting[0], {name: totals[name] for name in names}).status == 200


def until_an_attack(group):
    def can_attack(_):
        fields = [field for prompt in group.anna.required() for field in prompt["fields"]]
        return any(str(field["default"]).startswith("attack") for field in fields)

    group.gm.start("zones", "high-priest")
    group.gm.play_defaults(until=can_attack)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", command=SEEDED) as server,
        server.http() as http,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_browser(playwright), args=QUIET)
        group = Group(http)
        screens = Screens(browser, group)
        screens.gm.get_by_role("button", name="Show my link").click()
        screens.gm.get_by_role("button", name="Close").click()
        until_a_parry(group)
        screens.catch_up()
        screens.gm.screenshot(path=PICTURES / "dashboard.png")
        screens.anna.screenshot(path=PICTURES / "phone-melee.png")
        until_an_attack(group)
        german = screens.seat(group.anna, PHONE, locale="de", color_scheme="light")
        german.screenshot(path=PICTURES / "phone-zones.png")
