"""From the home page to a first fight, as a newcomer goes, and the taps that each act takes."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.campaign import SHEETS, VERDICT_MS

GAMES = {
    "melee": ("Das System", "Full recovery"),
    "zones": ("In die Tiefen", "A night's rest"),
    "initiative": ("Any other game", "A long rest"),
    "brawl": ("Tavern brawl", "A full rest"),
}

# It outlasts a new page. Typing into a field counts once, and so does Enter.
_COUNT_TAPS = """
    const count = () => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1);
    addEventListener("pointerdown", count, true);
    addEventListener("keydown", ({ key }) => key === "Enter" && count(), true);
    addEventListener("input", (event) => event.isTrusted && event.inputType && count(), true);
    addEventListener("toggle", ({ target }) => {
        if (target.matches(".menu")) sessionStorage.hasOpenedAMenu = true;
    }, true);
"""


@contextmanager
def at_most(page, taps):
    page.evaluate("sessionStorage.taps = 0")
    yield
    assert 0 < int(page.evaluate("sessionStorage.taps")) <= taps


def fill_sheet(page, name, sheet):
    form = page.locator("dialog[open] form")
    form.get_by_label("Name", exact=True).fill(name)
    for attribute, value in sheet.items():
        form.locator(f"[name='value.{attribute}']").fill(str(value))
    return form


def add(page, typed, lines):
    expect(page.get_by_role("searchbox")).to_have_value("")
    page.wait_for_load_state()
    page.get_by_role("searchbox").fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("#cast li")).to_have_count(lines)


def go_to(page, place):
    page.locator(".places-bar").get_by_role("link", name=place).click()
    expect(page.locator(".places-bar [aria-current]")).to_have_text(place)


def prepare_an_evening(screens, server, game):
    name_of_game, nights_rest = GAMES[game]
    hero, boss, _ = SHEETS[game]
    page = screens.blank(scenes.LAPTOP)
    page.add_init_script(_COUNT_TAPS)
    page.goto(server.url)
    page.get_by_role("button", name="Open as GM").click()
    page.get_by_role("button", name=name_of_game).first.click()

    page.get_by_role("button", name="New hero").click()
    form = fill_sheet(page, "Brandt", hero)
    for needless in ("Side", "Hidden", "Player figure"):
        expect(form.get_by_label(needless, exact=True)).to_have_count(0)
    form.get_by_role("button", name="Save, and the next").click()
    expect(page.get_by_text("Saved: Brandt")).to_be_visible()
    fill_sheet(page, "Ysolde", hero).get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator(".party li b")).to_have_text(["Brandt", "Ysolde"])

    page.get_by_role("button", name="New encounter").click()
    page.get_by_role("searchbox").fill("2 Mudling")
    page.get_by_role("button", name="Write it as a new figure").click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("How many: Mudling")).to_have_value("2")
    go_to(page, "Library")
    page.get_by_role("button", name="New figure").click()
    fill_sheet(page, "Swamp king", boss).get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#sheet h2")).to_have_text("Swamp king")

    go_to(page, "Evening")
    with at_most(page, 6):
        page.get_by_role("button", name="New encounter").click()
        add(page, "swamp", lines=1)
        add(page, "5 mudling", lines=2)
        verdict = "Foes: 6, with" if game == "initiative" else "Rested, the party wins"
        expect(page.locator("#danger")).to_contain_text(verdict, timeout=VERDICT_MS)

    go_to(page, "Evening")
    expect(page.locator(".encounter").last).to_contain_text("5 × Mudling")
    with at_most(page, 5):
        page.get_by_role("link", name="Ysolde").click()
        page.get_by_role("button", name="New ability").click()
        page.get_by_role("button", name="Sleep").click()
        expect(page.get_by_label("Name", exact=True)).to_have_value("Sleep")
        page.get_by_role("button", name="Save").click()
        expect(page.locator("#sheet .ability")).to_contain_text("“asleep” and unable to act")

    go_to(page, "Evening")
    is_asked_first = game in ("melee", "zones")
    with at_most(page, 1 + is_asked_first):
        page.get_by_role("button", name="Begin").first.click()
        if is_asked_first:
            page.locator("dialog").get_by_role("button", name="Begin").click()
        expect(page.locator("#figures .figure")).to_have_count(4)
    expect(page.locator("#log")).to_be_visible()
    assert not page.evaluate("sessionStorage.hasOpenedAMenu")

    _wound_brandt_and_end_the_fight(page)
    page.get_by_role("link", name="Next encounter").click()
    health = page.locator(".party li", has_text="Brandt").locator("progress")
    full = health.get_attribute("max")
    expect(health).not_to_have_attribute("value", full)
    with at_most(page, 1):
        page.get_by_role("button", name=nights_rest).click()
        expect(health).to_have_attribute("value", full)


def _wound_brandt_and_end_the_fight(page):
    page.locator("#figures .figure", has_text="Brandt").click()
    page.locator("#selection [name='value.amount']").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".toolbar.selecting")).to_have_count(0)
    page.locator("#more-tools summary").click()
    page.locator("#tools [data-kind=end_fight]").click()
    page.locator("dialog .submit [data-label]").click()
