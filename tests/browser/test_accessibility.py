"""WCAG 2.2 AA by axe, on every page and dialog in both themes, and the fit on a small phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.screens import LAPTOP, PHONE, open_tool

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# A theme changes nothing but colours, and only these rules look at them.
RULES_OF_COLOUR = ["color-contrast", "link-in-text-block"]
NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}
EXAMPLES = [("melee", "five-orcs"), ("zones", "high-priest"), ("initiative", "goblin-ambush")]


def check(page):
    for theme, rules in (("dark", TAGS), ("light", RULES_OF_COLOUR)):
        page.emulate_media(color_scheme=theme)
        assert_accessible(page, theme, runOnly=rules)
    too_wide = page.evaluate(
        """boxes => [...document.querySelectorAll(boxes)]
            .filter(box => box.scrollWidth > box.clientWidth + 1)
            .map(box => box.id || box.className)""",
        "html, .stage, .desk, .cast, #drawer, #panel, #dialog-body, .question",
    )
    assert too_wide == [], page.url


def check_dialog(page):
    expect(page.locator("dialog[open] #dialog-title")).to_be_visible()
    check(page)
    page.keyboard.press("Escape")


def test_the_pages_without_a_seat(screens, server, group):
    page = screens.blank(NARROW, locale="de")
    calculation = "calculator?defender=2400&result-1=1700&result-2=1300&result-3=900&attack-1=1300"
    for path in (
        "",
        f"j/{group.code}",
        "rules/melee",
        "rules/zones",
        "rules/initiative",
        calculation,
        "nowhere",
    ):
        page.goto(f"{server.url}/{path}")
        check(page)


@pytest.mark.parametrize(("ruleset", "example"), EXAMPLES)
def test_a_players_pages(screens, group, ruleset, example):
    anna = screens.seat(group.anna, NARROW, locale="de")
    table = anna.url
    check(anna)
    group.gm.start(ruleset, example)
    group.gm.play_defaults(8)
    group.gm.play_defaults(until=lambda _: group.anna.required())
    screens.catch_up(anna)
    check(anna)
    anna.locator("#latest button").click()
    check(anna)
    open_tool(anna, "edit_own_figure")
    check_dialog(anna)
    anna.keyboard.press("Escape")
    group.gm.say("W" * 200, roll="40d6", to=group.anna.seat)
    expect(anna.locator("#talk li")).to_have_count(1)
    check(anna)
    anna.locator("#talk-button").click()
    check_dialog(anna)
    anna.locator("#mine .figure").click()
    check_dialog(anna)
    group.gm.finish()
    screens.catch_up(anna)
    check(anna)
    replay = anna.locator("#summary a").evaluate("link => link.href")
    for address in (
        f"{replay}?page=6",
        replay.replace("replay", "log"),
        f"{table}/party/{ruleset}",
    ):
        anna.goto(address)
        check(anna)


@pytest.mark.gauge
@pytest.mark.parametrize(("ruleset", "example"), EXAMPLES)
def test_the_gms_pages_in_a_fight(screens, group, ruleset, example):
    gm = screens.gm
    group.gm.start(ruleset, example)
    group.gm.play_defaults(7)
    screens.catch_up(gm)
    check(gm)
    for kind in ("add_figures", "settings"):
        open_tool(gm, kind)
        check_dialog(gm)
    gm.locator("#figures .figure").last.click()
    check(gm)
    gm.locator("[data-inspect]").click()
    check_dialog(gm)
    gm.set_viewport_size(NARROW["viewport"])
    check(gm)
    gm.set_viewport_size(LAPTOP["viewport"])
    gm.goto(f"{gm.url}/screen")
    check(gm)


def test_the_dashboard_before_a_fight(screens, group):
    gm = screens.gm
    check(gm)
    gm.get_by_role("link", name="To the evening").click()
    gm.get_by_role("button", name="Das System").click()
    gm.locator("button[value='melee/five-orcs']").click()
    expect(gm.locator("#strip")).to_contain_text("In preparation")
    for name in (re.compile("^Invite [A-Z]{4}"), "Show my link", "From the library"):
        gm.get_by_role("button", name=name).click()
        check_dialog(gm)
    gm.keyboard.press("?")
    check_dialog(gm)
    gm.get_by_label("Menu").click()
    check(gm)
