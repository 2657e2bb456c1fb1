"""Chromium with what Safari on an iPhone lacks or takes away."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE

IPHONE = PHONE | {"user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 16_3 like Mac OS X)"}
SILENCED = "An iPhone that is set to silent plays no sound."


def test_the_menu_has_no_wake_lock_that_cannot_work_and_tells_of_silence(screens, group):
    iphone = screens.blank(IPHONE)
    iphone.add_init_script("delete Navigator.prototype.wakeLock")
    iphone.goto(group.anna.link)
    for page, is_iphone in ((iphone, True), (screens.ben, False)):
        page.get_by_label("Menu").click()
        expect(page.get_by_text(SILENCED)).to_be_visible(visible=is_iphone)
        expect(page.get_by_label("Keep the screen on")).to_be_visible(visible=not is_iphone)


def test_settings_outlast_all_that_scripts_have_stored(screens, group):
    phone = screens.blank(IPHONE)
    phone.add_init_script("Document.prototype.__defineSetter__('cookie', () => {})")
    phone.goto(group.anna.link)
    phone.get_by_label("Menu").click()
    with phone.expect_response("**/preferences"):
        phone.get_by_label("Sound on my turn").check()
    with phone.expect_response("**/preferences"):
        phone.get_by_role("button", name="Light").click()
    phone.get_by_role("button", name="Deutsch").click()
    expect(phone.locator("html")).to_have_attribute("lang", "de")

    phone.evaluate("localStorage.clear()")
    phone.reload()
    expect(phone.locator("html")).to_have_attribute("lang", "de")
    expect(phone.locator("html")).to_have_attribute("data-theme", "light")
    expect(phone.locator("[data-preference=sound]")).to_be_checked()
