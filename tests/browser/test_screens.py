"""Around the board: the roster, menus and dialogs, tips, and the television between fights."""

import json
import re

from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.screens import asked, button_of


def post(page, route, **values):
    """As another tab of this seat would."""
    headers = json.loads(page.locator("body").get_attribute("hx-headers"))
    assert page.request.post(page.url + route, form=values, headers=headers).ok


def test_twenty_figures_have_a_line_each_and_more_fold_by_kind(screens, group):
    group.gm.start("zones", "high-priest")
    group.gm.answer("add_figures", name="Wolf", count=8)
    gm = screens.seat(group.gm, scenes.LAPTOP)
    gm.get_by_role("button", name="Show my link").click()
    gm.get_by_role("button", name="Close").click()
    lines = gm.locator("#figures .figure:visible")
    expect(lines).to_have_count(20)
    expect(lines.last).to_be_in_viewport(ratio=1)
    group.gm.answer("add_figures", name="Wolf")
    gm.locator("#figures summary", has_text="9 × Wolf").click()
    expect(lines).to_have_count(19)


def test_escape_closes_the_menu_and_a_dialog_from_it_returns_the_focus(screens, group):
    group.gm.start("melee", "five-orcs")
    gm, version = screens.gm, group.gm.version()
    menu = gm.get_by_label("Menu")
    menu.click()
    gm.get_by_role("button", name="My personal link").click()
    gm.get_by_role("button", name="Close").click()
    expect(menu).to_be_focused()
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("link", name="home page")).to_be_visible()
    gm.keyboard.press("Escape")
    expect(gm.get_by_role("link", name="home page")).to_be_hidden()
    gm.keyboard.press("d")
    expect(gm.get_by_label("Dice", exact=True)).to_be_focused()
    gm.keyboard.type("1W20")
    expect(gm.get_by_label("Dice", exact=True)).to_have_value("1W20")
    assert group.gm.version() == version


def test_invitations_and_titles_follow_a_new_code_and_a_new_name(screens, group):
    gm, anna = screens.gm, screens.anna
    television = screens.seat(group.gm, scenes.TELEVISION)
    television.goto(f"{television.url}/screen")
    anna.get_by_label("Menu").click()
    anna.get_by_role("button", name="Invite players").click()
    old = gm.locator("#seats code").inner_text()
    assert group.code not in television.url
    expect(television.locator("#invite")).to_be_empty()
    gm.locator("#seats .invite").click()
    gm.get_by_role("button", name="Show it on the shared screen").click()
    expect(gm.locator("#dialog")).to_contain_text("Take it off the shared screen")
    gm.keyboard.press("Escape")
    expect(television.locator("#invite .code")).to_have_text(old)
    expect(television.locator("#invite .qr")).to_be_in_viewport(ratio=1)

    post(gm, "/manage/name", name="Saturday")
    expect(anna).to_have_title(re.compile("Saturday"))
    expect(anna.locator(".title")).to_have_text("Saturday")
    post(gm, "/manage/invitation")
    expect(television.locator("#invite")).to_be_empty()
    post(gm, "/invitation", on_screen="on")
    expect(television.locator("#invite .code")).not_to_have_text(old)
    new = television.locator("#invite .code").inner_text()
    expect(anna.locator("#dialog .code")).to_have_text(new)

    group.gm.start("zones", "high-priest")
    gm.locator("#arrivals").get_by_role("button", name="Take it off the shared screen").click()
    expect(television.locator("#invite .qr")).to_have_count(0)
    television.reload()
    expect(television.locator("#status")).to_have_attribute("data-state", "live")
    assert television.locator("a[href^='/t/'], a[href='/']").count() == 0


def test_cannot_be_reached_goes_once_the_page_is_live_again(screens, group):
    group.gm.start("melee", "five-orcs")
    gm = screens.gm
    gm.context.set_offline(True)
    button_of(asked(gm)).click()
    expect(asked(gm).get_by_role("alert")).to_contain_text("cannot be reached")
    gm.context.set_offline(False)
    expect(gm.locator("#panel .alert")).to_be_empty()


def test_an_example_gives_each_tip_once_and_can_be_told_to_stop(screens, group):
    group.gm.start("melee", "five-orcs")
    anna = screens.anna
    tip = anna.locator(".coach p:visible")
    group.gm.play_defaults(until=lambda _: group.anna.required())
    expect(tip).to_contain_text("rolls for formation")
    anna.reload()
    expect(anna.locator("#panel form")).to_be_visible()
    expect(anna.get_by_text("rolls for formation")).to_be_hidden()
    screens.submit(asked(anna))
    anna.get_by_role("button", name="No more tips").click()
    for _ in range(6):
        group.gm.play_defaults(1)
        screens.catch_up(anna)
        expect(tip).to_have_count(0)
    group.gm.start("melee")
    screens.catch_up(screens.ben)
    expect(screens.ben.locator(".coach")).to_have_count(0)


def test_the_home_page_shows_the_screens_in_the_readers_language(screens, server):
    page = screens.blank(scenes.LAPTOP, locale="de")
    page.goto(server.url, wait_until="networkidle")
    loaded = "all => all.map(one => [one.currentSrc.includes('-de.'), one.naturalWidth > 0])"
    assert page.eval_on_selector_all(".showcase img", loaded) == [[True, True]] * 2


def test_a_phone_has_no_empty_sheet_below_it_before_the_fight(screens, group):
    desk = screens.anna.locator(".desk")
    assert desk.bounding_box()["height"] == 0
    group.gm.start("melee", "five-orcs")
    expect(desk).to_be_visible()
