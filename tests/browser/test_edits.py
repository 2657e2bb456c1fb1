"""Two people have one hero's form open, and a reply gets lost."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_a_hero_is_written_once_and_two_edits_of_her_both_stay(screens, group):
    gm = screens.visit(group.gm, "party/initiative")
    anna = screens.visit(group.anna, "party/initiative", PHONE)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    anna.locator("[hx-get$='/new']").click()
    anna.get_by_label("Name", exact=True).fill("Mira")
    anna.route("**/party/initiative/new", lose_the_reply, times=1)
    anna.get_by_role("button", name="Save").click()
    expect(anna.locator("dialog form .alert")).to_contain_text("cannot be reached")
    anna.get_by_role("button", name="Save").click()
    expect(anna.locator("#rows bdi")).to_have_text(["Mira"])

    gm.reload()
    for page in (gm, anna):
        page.get_by_role("button", name="Edit", exact=True).click()
    gms, annas = (page.locator("dialog form") for page in (gm, anna))
    annas.locator("[name='value.hit_points']").fill("44")
    annas.locator("[name='value.stat_block']").fill("Rapier +5")
    gms.locator("[name='value.hit_points']").fill("31")
    annas.get_by_role("button", name="Save").click()
    expect(anna.locator("#sheet")).to_contain_text("44")

    gms.get_by_role("button", name="Save").click()
    expect(gms.locator("[name='value.stat_block']")).to_have_value("Rapier +5")
    expect(gms.locator(".alert")).to_contain_text("Hit points “44”")
    expect(gms.locator("[name='value.hit_points']")).to_have_value("31")
    gms.get_by_role("button", name="Save").click()
    expect(gm.locator("#sheet")).to_contain_text("31")
    expect(gm.locator("#sheet")).to_contain_text("Rapier +5")
