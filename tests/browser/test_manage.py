"""The page "Table" follows what happens elsewhere."""

import pytest
from playwright.sync_api import expect

LONGER_THAN_A_POLL_MS = 3000


@pytest.fixture
def page(screens):
    return screens.visit(screens.group.gm, "manage")


@pytest.fixture
def other_tab(page):
    opened = page.context.new_page()
    opened.on("dialog", lambda question: question.accept())
    opened.goto(page.url)
    return opened


def seat_of(page, name):
    return page.locator("main .row").filter(has_text=name)


def rename(page, name):
    page.get_by_label("Name of the table").fill(name)
    page.get_by_role("button", name="Rename").click()


def requests_in_a_while(page):
    seen = []
    page.on("request", lambda request: seen.append(request.url))
    page.wait_for_timeout(LONGER_THAN_A_POLL_MS)
    return list(seen)


def test_a_new_code_a_lock_and_a_new_name_arrive_from_another_tab(page, other_tab):
    old_code = page.locator("main .code").inner_text()
    other_tab.get_by_role("button", name="New code").click()
    expect(other_tab.locator("main .code")).not_to_have_text(old_code)
    expect(page.locator("main .code")).to_have_text(other_tab.locator("main .code").inner_text())

    rename(other_tab, "Orcs & <Elves>")
    expect(page.locator(".bar .title")).to_have_text("Orcs & <Elves>")
    expect(page).to_have_title("Table · Orcs & <Elves> · Kampftisch")
    expect(page.get_by_label("Name of the table")).to_have_value("Orcs & <Elves>")

    other_tab.get_by_role("button", name="Lock the table").click()
    page.get_by_role("button", name="Unlock the table").click()
    expect(other_tab.get_by_role("button", name="Lock the table", exact=True)).to_be_visible()


def test_a_player_who_joins_appears_behind_the_open_invitation_and_can_be_removed(page, group):
    page.locator("main").get_by_role("button", name="Invite players").click()
    expect(page.locator("#dialog")).to_be_visible()
    cem = group.join("Cem")
    expect(seat_of(page, "Cem")).to_be_visible()
    expect(page.locator("#dialog")).to_be_visible()

    page.keyboard.press("Escape")
    page.on("dialog", lambda question: question.accept())
    seat_of(page, "Cem").get_by_role("button", name="Remove").click()
    expect(seat_of(page, "Cem")).to_have_count(0)
    assert cem.get().status == 401


def test_typing_an_open_fold_and_a_refusal_outlast_a_change(page, other_tab):
    page.locator("main summary").click()
    page.get_by_label("Type the table's name").fill("Fri")
    page.get_by_role("button", name="Delete the table").click()
    refusal = page.get_by_text("Type the table's name to delete it.")
    expect(refusal).to_be_visible()
    name = page.get_by_label("Name of the table")
    name.fill("Sunay")
    name.press("ArrowLeft")
    name.press("ArrowLeft")

    rename(other_tab, "Monday")
    expect(page.locator(".bar .title")).to_have_text("Monday")
    page.keyboard.type("d")
    expect(name).to_have_value("Sunday")
    expect(page.get_by_label("Type the table's name")).to_have_value("Fri")
    expect(refusal).to_be_visible()


def test_the_focus_stays_with_its_seat_when_an_earlier_one_goes(page, other_tab):
    button = seat_of(page, "Ben").get_by_role("button", name="New link")
    button.focus()
    seat_of(other_tab, "Anna").get_by_role("button", name="Remove").click()
    expect(seat_of(page, "Anna")).to_have_count(0)
    expect(button).to_be_focused()


def test_it_catches_up_after_the_network_was_gone(page, group):
    with page.expect_event("requestfailed"):
        page.context.set_offline(True)
    group.join("Cem")
    page.context.set_offline(False)
    expect(seat_of(page, "Cem")).to_be_visible()


def test_a_hidden_tab_asks_for_nothing_until_it_is_shown(page, group):
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    group.join("Cem")
    assert page.url not in requests_in_a_while(page)
    page.evaluate("delete document.hidden")
    expect(seat_of(page, "Cem")).to_be_visible()


def test_it_says_that_its_table_is_deleted_and_stops_asking(page, other_tab):
    other_tab.locator("main summary").click()
    other_tab.get_by_label("Type the table's name").fill("Friday")
    with page.expect_response(lambda response: response.status == 404):
        other_tab.get_by_role("button", name="Delete the table").click()
    expect(page.locator("main")).to_contain_text("This table has been deleted.")
    assert requests_in_a_while(page) == []


def test_an_open_invitation_follows_and_a_seat_that_has_gone_is_told(page, other_tab, screens):
    page.locator("main").get_by_role("button", name="Invite players").click()
    old_code = page.locator("#dialog .code").inner_text()
    other_tab.get_by_role("button", name="New code").click()
    expect(page.locator("#dialog .code")).not_to_have_text(old_code)

    elsewhere = screens.visit(screens.group.gm, "manage")
    elsewhere.on("dialog", lambda question: question.accept())
    elsewhere.locator("#seat-gm").get_by_role("button", name="New link").click()
    expect(elsewhere.locator("#dialog")).to_contain_text("Your GM link")
    expect(page.locator("main")).to_contain_text("no longer valid")
    expect(page.locator("#dialog")).to_be_hidden()
