"""The tuner, the evening's odds, the gauge and the recap, as a GM and the table meet them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.axe import assert_accessible
from tests.browser.campaign import VERDICT_MS, Campaign
from tests.browser.screens import IN_THE_BACKGROUND

pytestmark = pytest.mark.gauge

SLOWLY = {"timeout": VERDICT_MS}


@pytest.fixture
def campaign(group):
    """Mira fells a foe with each blow, so these fights are short and their verdicts clear."""
    campaign = Campaign(group, "zones")
    mira = {"stamina": 30, "skill": 9, "damage": "20", "seat": group.anna.seat}
    campaign.write("party", "Mira", mira)
    brute = {"stamina": 5, "skill": 9, "damage": "9", "morale": 12}
    campaign.write("library", "Brute", brute, minor=True)
    return campaign


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_gm_tunes_an_encounter_takes_that_back_and_sees_the_evenings_odds(screens, campaign):
    campaign.prepare("Gate", "brute")
    ident = campaign.prepare("Hall", "9 brute")
    page = screens.visit(campaign.group.gm, f"encounters/{ident}/build", scenes.LAPTOP)
    verdict, count = page.locator("#danger header .verdict"), page.locator(".stepper input")
    expect(verdict).to_have_text("Deadly", **SLOWLY)
    page.get_by_role("link", name="Easy").click()
    proposal = page.locator("#proposals li").first
    expect(proposal).to_contain_text(re.compile("[12] × Brute in place of 9"), **SLOWLY)
    assert_accessible(page)
    proposal.get_by_role("button", name="Apply").click()
    expect(count).to_have_value(re.compile("[12]"))
    expect(verdict).to_have_text("Easy", **SLOWLY)
    page.get_by_role("button", name="Take it back").click()
    expect(count).to_have_value("9")
    expect(verdict).to_have_text("Deadly", **SLOWLY)

    phone = screens.visit(campaign.group.gm, "evening", scenes.SMALL_PHONE)
    odds = phone.locator(".odds")
    expect(odds).to_contain_text("Most often, the evening ends here: Hall.", **SLOWLY)
    expect(odds.locator("polyline")).to_be_visible()
    assert fits_its_width(phone)
    assert_accessible(phone)


def test_the_gauge_follows_the_fight_offers_a_way_out_and_can_be_turned_off(screens, campaign):
    gm = campaign.group.gm
    campaign.post(f"encounters/{campaign.prepare('Gate', 'brute')}/begin")
    page, anna = screens.gm, screens.anna
    gauge, chance = page.locator("#gauge"), page.locator("#gauge:not([data-behind]) .chance b")
    expect(chance).to_have_text(re.compile(r"9\d%"), **SLOWLY)

    held = []
    page.route("**/gauge", lambda route: held.append(route))
    gm.answer("add_figures", name="Giant", count=3, stamina=200, skill=9, damage="40", arrives=2)
    expect(gauge.get_by_text("catching up")).to_be_visible()
    expect(chance).to_have_count(0)
    page.unroute("**/gauge")
    expect(chance).to_have_text(re.compile(r"^[1-4]?\d%"), **SLOWLY)
    gauge.get_by_text("Ways out").click(**SLOWLY)
    way_out = gauge.get_by_role("button", name="Reserves stay away: 3 × Giant")
    expect(way_out).to_contain_text(re.compile(r"9\d%"), **SLOWLY)
    assert_accessible(page)
    way_out.click()
    expect(chance).to_have_text(re.compile(r"9\d%"), **SLOWLY)
    page.locator("#undo").click()
    expect(gauge.get_by_text("Ways out")).to_be_visible(**SLOWLY)
    assert "Chance to win" not in anna.content()

    page.locator(".bar > .menu summary").click()
    page.get_by_label("Show the chance to win").uncheck()
    expect(gauge).to_be_hidden()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    gm.play_defaults(1)
    screens.catch_up(page)
    page.wait_for_timeout(500)
    assert [url for url in asked if url.endswith("/gauge")] == []


@pytest.mark.parametrize(
    "put_away",
    ["document.querySelector('[data-preference=gauge]').click()", IN_THE_BACKGROUND],
    ids=["turned off", "tab hidden"],
)
def test_a_gauge_that_is_put_away_drops_the_request_it_had_planned(screens, campaign, put_away):
    campaign.post(f"encounters/{campaign.prepare('Gate', 'brute')}/begin")
    page = screens.gm
    expect(page.locator("#reading:not([data-pending]) .chance")).to_be_visible(**SLOWLY)
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    # The gauge hears of a push first, and so has planned its request when this listener runs.
    page.evaluate(f"document.addEventListener('pushed', () => {{ {put_away} }}, {{once: true}})")
    campaign.group.gm.answer("add_condition", "Mira", text="soaked")
    screens.catch_up(page)
    page.wait_for_timeout(500)
    assert [url for url in asked if url.endswith("/gauge")] == []

    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    page.locator(".bar > .menu summary").click()
    page.get_by_label("Show the chance to win").check()
    expect(page.locator("#gauge:not([data-behind]) .chance")).to_be_visible(**SLOWLY)


def test_a_recap_leads_through_the_replay_and_goes_to_every_screen(screens, campaign):
    group = campaign.group
    campaign.write("library", "Rat", {"stamina": 5, "damage": "1", "morale": 12}, minor=True)
    campaign.post(f"encounters/{campaign.prepare('Cellar', '4 rat')}/begin")
    group.gm.play_defaults()
    page, anna = screens.gm, screens.seat(group.anna, scenes.SMALL_PHONE, locale="de")
    television = screens.shared_screen(group.gm, scenes.SMALL_TELEVISION)
    page.get_by_role("link", name="Recap").click()
    expect(page.locator("#own-recap")).to_contain_text("The party's chance began at", **SLOWLY)
    assert_accessible(page)

    slider = page.get_by_role("slider")
    moment = page.get_by_role("link", name="Mira fells the most foes")
    moment.click()
    expect(page.locator("#moment")).to_contain_text("Mira hits Rat")
    expect(slider).to_have_value(moment.get_attribute("data-page"))
    last = int(slider.get_attribute("max"))
    slider.fill(str(last - 2))
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#play")).to_have_text("Pause")
    expect(page.locator("#moment")).to_contain_text(f"{last} of {last}")
    expect(page.locator("#play")).to_have_text("Play")

    page.get_by_role("button", name="Show on every screen").click()
    expect(anna.locator(".shown-recap")).to_contain_text("Die Helden siegen")
    shown = television.locator(".shown-recap")
    expect(shown).to_contain_text("The party began with 100% of its health")
    expect(shown.locator(".moments li").last).to_be_in_viewport(ratio=1)
    assert "chance" not in shown.inner_text()
    assert fits_its_width(anna)
    assert_accessible(anna)
    page.get_by_role("button", name="Take it down").click()
    expect(shown).to_have_count(0)
    expect(anna.locator(".shown-recap")).to_have_count(0)


def test_the_replay_plays_while_a_step_is_on_its_way_and_stops_if_one_fails(screens, campaign):
    gm = campaign.group.gm
    ident = campaign.prepare("Hall", "9 brute")
    campaign.post(f"encounters/{ident}/begin")
    gm.play_defaults(8)
    page = screens.visit(gm, f"encounters/{ident}/replay?page=1")
    play = page.locator("#play")

    page.route("**/replay?page=2", lambda route: None)
    page.get_by_role("button", name="Next").click()
    page.route("**/replay?page=5", lambda route: route.abort())
    play.click()
    expect(page.locator("#moment .strip")).to_contain_text("4 of")
    expect(page.get_by_role("slider")).to_have_value("5")
    expect(play).to_have_text("Play")
