"""Takes the pictures of the README and the home page: `python -m tests.browser.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import scenes
from tests.browser.campaign import VERDICT_MS, Campaign
from tests.browser.conftest import QUIET, find_browser
from tests.browser.screens import Screens
from tests.cast import Group
from tests.server import ROOT, SEEDED, Server

README = ROOT / "docs" / "pictures"
HOME_PAGE = ROOT / "static" / "pictures"
RESULTS = {"Trantor": 2400, "Gloron": 2100}
RESULTS |= {f"Orc {n}": one for n, one in enumerate([1700, 1300, 1100, 1100, 1000], 1)}
ATTACKS = {"Orc 1": 1300, "Orc 2": 1500, "Orc 3": 1400, "Orc 4": 900, "Orc 5": 1250}


def until_a_parry(group):
    """The source's results, typed in, up to Trantor's first parry."""
    gm = group.gm
    gm.start("melee", "five-orcs", auto_rolls=False)
    ids = {one["name"]: one["id"] for one in gm.fight()["figures"]}
    while waiting := [one for one in gm.required() if one["kind"] != "parry"]:
        typed = RESULTS if waiting[0]["kind"] == "formation" else ATTACKS
        totals = {ids[name]: {"total": total} for name, total in typed.items()}
        names = [field["name"] for field in waiting[0]["fields"] if field["type"] == "roll"]
        assert gm.send(waiting[0], {name: totals[name] for name in names}).status == 200


def until_an_attack_after_a_hit(group):
    def is_the_moment(encounter):
        fields = [field for prompt in group.anna.required() for field in prompt["fields"]]
        can_attack = any(str(field["default"]).startswith("attack") for field in fields)
        return can_attack and "zones.hits" in [line["kind"] for line in encounter["log"][-3:]]

    for _ in range(20):
        group.gm.start("zones", "high-priest")
        group.gm.play_defaults(20, until=is_the_moment)
        if is_the_moment(group.gm.encounter()):
            return
        group.gm.answer("rest")


def take(screens, person, device, path, *, television=False, **options):
    page = screens.blank(device, **options)
    # As it looks after the first evening.
    page.add_init_script(
        f"localStorage.tips = 'false'; localStorage['link-kept-{person.code}'] = 1"
    )
    page.goto(person.link)
    if television:
        page.goto(f"{page.url}/screen")
    page.wait_for_selector("#status[data-state=live]")
    if page.locator("#gauge:not([hidden])").count():
        page.wait_for_selector("#gauge .chance", timeout=VERDICT_MS)
        wait_for_forecasts(page)
    path.parent.mkdir(exist_ok=True)
    picture_of(page).save(path, quality=88, optimize=True)


def take_the_builder(screens):
    campaign = Campaign(screens.group, "zones")
    campaign.write_party(("Brandt", "Fenn", "Odo", "Ysolde"))
    campaign.import_library(300)
    ident = campaign.prepare_evening()[-1]
    page = screens.visit(screens.group.gm, f"encounters/{ident}/build", scenes.LAPTOP)
    page.locator("[data-kind=layout]").click()
    page.locator("dialog .chip").nth(2).click()
    page.locator("dialog .submit button").click()
    page.wait_for_selector(".zone + .gap")
    page.get_by_role("link", name="Fair").click()
    page.get_by_role("searchbox").fill("2 spider")
    page.wait_for_selector("#proposals", timeout=VERDICT_MS)
    wait_for_forecasts(page)
    picture_of(page).save(README / "builder.png", optimize=True)


def take_the_gauge_and_the_recap(screens):
    """Two more foes are too much for the party, so the GM sends it an ally."""
    group = screens.group
    campaign = Campaign(group, "zones")
    campaign.write_party(("Brandt", "Fenn", "Odo", "Ysolde"))
    campaign.import_library(300)
    ident = campaign.prepare_evening()[-1]
    campaign.post(f"encounters/{ident}/begin")
    group.gm.play_defaults(8)
    group.gm.answer("add_figures", name="Wight", count=2, stamina=14, skill=1, morale=10)
    group.gm.play_defaults(3)
    page = screens.blank(scenes.device(1366, 800))
    page.add_init_script(f"localStorage['link-kept-{group.code}'] = 1")
    page.goto(group.gm.link)
    page.wait_for_selector("#ways-out summary", timeout=VERDICT_MS)
    wait_for_forecasts(page)
    page.locator("#ways-out summary").click()
    page.mouse.move(700, 5)
    gauge = picture_of(page.locator("#gauge"))
    page.locator("#way-ally").click()
    page.wait_for_timeout(500)
    group.gm.play_defaults()

    page.get_by_role("link", name="Recap").click()
    page.wait_for_selector("#own-recap")
    wait_for_forecasts(page)
    page.locator("#with-chances").check()
    page.get_by_role("button", name="Show on every screen").click()
    page.wait_for_url("**/" + group.code)
    recap = picture_of(screens.shared_screen(group.gm, scenes.device(960, 540)))
    both = Image.new("RGB", (gauge.width + 40 + recap.width, recap.height), gauge.getpixel((0, 0)))
    both.paste(gauge, (20, (recap.height - gauge.height) // 2))
    both.paste(recap, (gauge.width + 40, 0))
    both.save(README / "danger.png", optimize=True)


def wait_for_forecasts(page):
    page.wait_for_selector("[data-pending]", state="detached", timeout=VERDICT_MS)


def picture_of(shown):
    return Image.open(io.BytesIO(shown.screenshot()))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", command=SEEDED) as server,
        server.http() as http,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=find_browser(playwright.chromium), args=QUIET
        )
        group = Group(http)
        gm, anna = group.gm, group.anna
        screens = Screens(browser, group, gauge=True)
        screens.seat(group.ben)
        until_a_parry(group)
        take(screens, anna, scenes.PHONE, README / "phone-melee.png")
        take(screens, gm, scenes.SMALL_TELEVISION, README / "television.png", television=True)
        for language in ("en", "de"):
            take(screens, anna, scenes.PHONE, HOME_PAGE / f"phone-{language}.webp", locale=language)
        until_an_attack_after_a_hit(group)
        german = {"locale": "de", "color_scheme": "light"}
        take(screens, anna, scenes.PHONE, README / "phone-zones.png", **german)
        take(screens, gm, scenes.LAPTOP, README / "dashboard.png")
        for language in ("en", "de"):
            path = HOME_PAGE / f"dashboard-{language}.webp"
            take(screens, gm, scenes.LAPTOP, path, locale=language)

        take_the_builder(Screens(browser, Group(http)))
        take_the_gauge_and_the_recap(Screens(browser, Group(http), gauge=True))
