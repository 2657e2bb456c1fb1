"""One browser with the GM's seat and a player's, in two tabs."""

from playwright.sync_api import expect

from tests.browser.screens import asked


def test_each_tab_keeps_its_seat_through_reloads_links_and_answers(screens, group):
    group.gm.start("melee", "five-orcs")
    group.gm.play_defaults(until=lambda _: group.anna.required())
    gm = screens.gm
    anna = gm.context.new_page()
    anna.goto(group.anna.link)
    for page, seat in [(gm, "gm"), (anna, "s1")]:
        page.reload()
        expect(page.locator("body")).to_have_attribute("data-seat", seat)
        expect(page.locator("#status")).to_have_attribute("data-state", "live")
    screens.submit(asked(anna))

    for link in ("Party", "Fight"):
        anna.locator(".bar > .menu summary").click()
        anna.get_by_role("link", name=link, exact=True).click()
        anna.wait_for_load_state()
    expect(anna.locator("body")).to_have_attribute("data-seat", "s1")
    anna.locator(".bar > .menu summary").click()
    anna.get_by_role("link", name="Back to the GM's seat").click()
    expect(anna.locator("body")).to_have_attribute("data-seat", "gm")
