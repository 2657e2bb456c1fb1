"""The board sits still, sums give way on the television, and the ending says who has fallen."""

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.screens import line_of, open_tool

BOXES_OF_ZONES = """() => [...document.querySelectorAll(".zone")].map((zone) => {
    const { x, y, width, height } = zone.getBoundingClientRect();
    return [x, y, width, height].map(Math.round);
})"""


@pytest.mark.parametrize("who", ["gm", "screen", "ben"])
def test_zones_keep_their_places_and_sizes_while_figures_move(screens, group, who):
    gm = group.gm
    gm.start("zones")
    gm.answer("layout", layout="open_field")
    gm.answer("add_figures", name="Ada", seat=group.anna.seat)
    gm.answer("add_figures", name="Orc", count=4)
    gm.answer("begin", first=group.anna.seat)
    if who == "screen":
        page = screens.shared_screen(gm, scenes.SMALL_TELEVISION)
    else:
        page = screens.seat(getattr(group, who), scenes.LAPTOP if who == "gm" else scenes.PHONE)
    zones = [zone["id"] for rank in gm.fight()["board"]["ranks"] for zone in rank["zones"]]

    def move(name, zone):
        gm.answer("place_figures", figures=[gm.figure(name)["id"]], zone=zone)
        screens.catch_up(page)
        return page.evaluate(BOXES_OF_ZONES)

    before = move("Ada", zones[1])
    for name, zone in ("Orc 1", 1), ("Orc 2", 0), ("Orc 3", 1), ("Ada", 2), ("Orc 1", 0):
        assert move(name, zones[zone]) == before


def test_on_the_television_sums_give_way_to_health(screens, group):
    gm = group.gm
    gm.start("melee", "five-orcs", break_margin=9000, hit_threshold=0)
    television = screens.shared_screen(gm, scenes.TELEVISION)
    card = television.locator(".engagement").first
    gm.play_defaults(
        until=lambda fight: any(one["groups"] for one in fight["board"]["engagements"])
    )
    screens.catch_up(television)
    expect(card.locator(".sums")).to_be_visible()
    gm.play_defaults(until=lambda fight: fight["clock"] == "Second 3")
    screens.catch_up(television)
    expect(card.locator(".sums")).to_be_hidden()
    health = gm.figure("Trantor")["meters"][0]["value"]
    expect(card.locator(".lone .left")).to_have_text(str(health))
    expect(card.locator(".lone .left")).to_be_visible()


def test_the_fallen_leave_the_pickers_and_fold_away_in_the_list(screens, group):
    group.gm.start("melee", "five-orcs")
    group.gm.answer("set_health", "Orc 2", condition=0)
    gm = screens.gm
    expect(line_of(gm, "Orc 2")).to_be_hidden()
    gm.locator("#figures").get_by_text("Fallen: 1").click()
    expect(line_of(gm, "Orc 2")).to_be_visible()
    picker = open_tool(gm, "adjust").locator('[data-field="figures"]')
    expect(picker.get_by_text("Orc 1")).to_be_visible()
    expect(picker.get_by_text("Orc 2")).to_be_hidden()


def test_the_ending_says_what_became_of_whom_and_offers_a_rest(screens, group):
    gm = group.gm
    gm.start("zones")
    for name, seat in ("Ada", group.anna.seat), ("Bo", group.ben.seat), ("Cem", group.ben.seat):
        gm.answer("add_figures", name=name, seat=seat, stamina=9)
    gm.answer("add_figures", name="Kobold", count=6, minor=True)
    gm.answer("add_ability", "Cem", name="Potion", targets="self", health="+2", uses=1, per="rest")
    gm.answer("begin")
    gm.answer("set_health", "Ada", fate="dead")
    gm.answer("set_health", "Bo", fate="out", maimings="leg")
    gm.answer("set_health", "Cem", stamina=3)
    gm.answer("adjust", figures=[gm.figure(f"Kobold {n}")["id"] for n in range(1, 5)], amount="50")
    gm.answer("end_fight", winner="side:Heroes")

    for page in screens.gm, screens.anna, screens.shared_screen(gm):
        expect(page.locator(".summary .fate")).to_have_text(["Ada – dead", "Bo – maimed: leg"])
        expect(page.locator(".summary .crowd")).to_contain_text("6 × Kobold: 4 fallen, 2 still up")
        expect(page.locator(".summary .piece")).to_have_count(3)

    ben = screens.ben
    ben.locator("#mine [data-kind=heal]").click()
    ben.locator("dialog[open] button.main").click()
    expect(ben.locator("dialog[open]")).to_contain_text("Cem is healed by 2 (3 → 5).")
    expect(screens.gm.locator(".summary .piece", has_text="Cem")).to_contain_text("5/9")
    screens.gm.get_by_role("button", name="Short rest").click()
    expect(screens.gm.locator(".summary .piece", has_text="Cem")).to_contain_text("9/9")
    expect(screens.gm.get_by_role("link", name="Next encounter")).to_be_visible()
