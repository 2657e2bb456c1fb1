"""From the home page to the end of a fight, as people do it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.campaign import Campaign
from tests.browser.screens import LAPTOP, PHONE, asked, inspect, open_tool
from tests.browser.wire import Counter

KILOBYTE = 1000


def test_an_example_runs_after_one_click_and_a_phone_joins_by_code(screens, server):
    gm = screens.blank(LAPTOP)
    gm.goto(server.url)
    gm.get_by_role("button", name=re.compile("five orcs")).click()
    expect(gm.locator("#strip")).to_contain_text("Second 1")
    expect(gm.get_by_text("Keep your GM link")).to_be_visible()
    code = gm.locator("#seats code").inner_text()

    phone = screens.blank(PHONE)
    phone.goto(server.url)
    phone.get_by_label("The code or link from your GM").fill("BAKO")
    phone.get_by_role("button", name="Join").click()
    expect(phone.get_by_text("No table has this code")).to_be_visible()
    expect(phone.get_by_label("The code or link from your GM")).to_have_value("BAKO")
    phone.get_by_label("The code or link from your GM").fill(code.lower())
    phone.get_by_role("button", name="Join").click()
    phone.get_by_label("Your name").fill("Cem")
    phone.keyboard.press("Enter")
    gm.get_by_role("button", name="Give Gloron").click()
    expect(phone.locator("#mine")).to_contain_text("Gloron")

    phone.get_by_label("Menu").click()
    phone.get_by_role("button", name="My personal link").click()
    tablet = screens.blank(PHONE)
    tablet.goto(phone.get_by_label("Link", exact=True).input_value())
    expect(tablet.locator("#mine")).to_contain_text("Gloron")


def test_a_dialog_works_from_the_moment_it_is_shown(screens, group):
    group.gm.start("zones")
    gm = screens.gm
    gm.evaluate(
        """new MutationObserver((_, observer) => {
            observer.disconnect();
            const search = document.querySelector("#dialog [type=search]");
            search.value = "ogr";
            search.dispatchEvent(new Event("input"));
        }).observe(document.getElementById("dialog"), { attributeFilter: ["open"] })"""
    )
    gm.get_by_role("button", name="From the library").click()
    expect(gm.locator("#found form")).to_have_count(1)


def test_the_gm_prepares_a_fight_with_a_players_own_figure_and_five_orcs(screens, group):
    gm, anna = screens.gm, screens.anna
    group.gm.start("zones")
    expect(gm.locator("#strip")).to_contain_text("In preparation")
    anna.get_by_role("link", name="Write your own").click()
    anna.get_by_role("button", name="New hero").click()
    anna.get_by_label("Name", exact=True).fill("Mira")
    anna.get_by_role("button", name="Save").click()
    anna.get_by_role("link", name="Back to the fight").click()

    form = open_tool(gm, "add_figures")
    form.get_by_label("Name", exact=True).fill("Orc")
    form.get_by_label("How many").fill("5")
    form.get_by_role("button", name="Add").click()
    gm.get_by_role("button", name="From the library").click()
    gm.get_by_label("Search").fill("ogr")
    expect(gm.locator("#found form")).to_have_count(1)
    gm.locator("#found").get_by_role("button", name="Add").click()
    gm.get_by_role("button", name="Close").click()
    inspect(gm, "Orc 2", "hide_figure")
    expect(gm.locator("#figures .figure")).to_have_count(7)
    expect(gm.locator("#figures")).to_contain_text("Orc A")
    expect(anna.locator("main")).not_to_contain_text("Orc")
    screens.submit(asked(gm, "begin"))
    names = ["Mira", "Orc 1", "Orc 2", "Orc 3", "Orc 4", "Ogre"]
    expect(anna.locator("#figures .figure b")).to_have_text(names)


def test_the_gms_keys_play_on_undo_redo_and_can_be_switched_off(screens, group):
    group.gm.start("melee", "five-orcs")
    gm, start = screens.gm, group.gm.state()["version"]
    for steps, key in enumerate(["n", "u", "r"], 1):
        gm.keyboard.press(key)
        expect(gm.locator("#version input")).to_have_value(str(start + steps))
    expect(gm.locator("#undo")).to_contain_text(re.compile(r"Undo: \w"))
    gm.keyboard.press("?")
    gm.get_by_label("Use these shortcuts").uncheck()
    gm.keyboard.press("Escape")
    gm.keyboard.press("u")
    gm.locator("#undo").click()
    expect(gm.locator("#redo")).to_be_visible()
    assert group.gm.state()["version"] == start + 4


def test_a_phone_calls_its_player_once_when_next_and_once_on_their_turn(screens, group):
    anna = screens.anna
    anna.evaluate("window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern); 0")
    anna.get_by_label("Menu").click()
    anna.get_by_label("Vibrate on my turn").check()
    Campaign(group, "zones").post("encounters", start="zones/high-priest")
    (first,) = [f["name"] for f in group.gm.prompt("begin")["fields"] if f["type"] == "choice"]
    group.gm.answer("begin", **{first: "gm"})
    expect(anna).to_have_title(re.compile("You are next"))
    group.gm.play_defaults(until=lambda _: group.anna.required())
    expect(anna).to_have_title(re.compile("Your turn"))
    expect(anna.locator("#call")).to_have_text("Your turn")
    group.gm.answer("add_condition", "Fighter", text="wet")
    screens.catch_up(anna)
    assert anna.evaluate("buzzes.length") == 2


def test_each_person_has_their_own_language_the_log_included(screens, group):
    group.gm.start("melee", "five-orcs")
    anna = screens.seat(group.anna, locale="de-DE")
    group.gm.play_defaults(until=lambda _: group.anna.required())
    expect(asked(anna)).to_contain_text("2W10")
    expect(anna.locator("#log")).to_contain_text("Aufstellung")
    expect(screens.ben.locator("#log")).to_contain_text("Formation")
    anna.get_by_label("Menü").click()
    anna.get_by_role("button", name="English").click()
    expect(anna.locator("#log")).to_contain_text("Formation")


def test_the_shared_screen_shows_the_gm_only_what_players_know(screens, group):
    group.gm.start("zones", "high-priest")
    (hidden,) = [one["name"] for one in group.gm.encounter()["figures"] if one["hidden"]]
    television = screens.gm
    television.goto(f"{television.url}/screen")
    group.gm.answer("add_condition", hidden, text="lurking")
    group.gm.answer("add_condition", "Ranger", text="soaked")
    expect(television.locator("#drawing")).to_contain_text("soaked")
    television.on("request", lambda request: screens.errors.append(request.url))
    television.locator("#drawing .piece").last.click()
    group.gm.answer("add_condition", "Ranger", text="muddy")
    expect(television.locator("#drawing")).to_contain_text("muddy")
    assert hidden not in television.content()
    assert television.locator("main form").count() == 0


def test_a_finished_fight_is_replayed_forwards_and_back(screens, group):
    group.gm.start("melee", "five-orcs")
    group.gm.play_defaults()
    anna = screens.anna
    anna.get_by_role("link", name="Recap").click()
    moment = anna.locator("#moment")
    expect(moment).to_contain_text("The fight begins.")
    anna.get_by_role("button", name="Next").click()
    expect(moment.locator(".strip")).to_contain_text("2 of")
    anna.get_by_label("Step", exact=True).press("End")
    expect(moment).to_contain_text("The fight is over.")
    anna.get_by_role("button", name="Back").click()
    expect(moment).not_to_contain_text("The fight is over.")
    step = moment.locator(".strip .muted").first.inner_text()
    anna.reload()
    expect(moment.locator(".strip")).to_contain_text(step)


def test_the_calculator_needs_no_table(screens, server):
    page = screens.blank(PHONE)
    page.goto(f"{server.url}/calculator")
    page.get_by_label("The lone fighter's formation result").fill("2400")
    for row, result in enumerate(["1700", "1300", "1100", "1100", "1000"], 1):
        page.get_by_label(f"Formation result of opponent {row}", exact=True).fill(result)
    page.get_by_label("Attack of opponent 2", exact=True).fill("1500")
    page.get_by_label("Attack of opponent 3", exact=True).fill("1400")
    expect(page.locator("#result")).to_contain_text("1700 + 1300 = 3000 > 2400 → group 1")
    expect(page.locator("#result")).to_contain_text("1400 + 1500 = 2900")
    page.reload()
    expect(page.locator("#result")).to_contain_text("1400 + 1500 = 2900")


@pytest.mark.parametrize(
    "example",
    [("zones", "high-priest"), ("melee", "back-to-back"), ("initiative", "goblin-ambush")],
)
def test_a_players_first_load_is_at_most_80_kb_and_a_later_one_15(screens, group, server, example):
    group.gm.start(*example)
    group.gm.play_defaults(14)
    group.gm.play_defaults(until=lambda _: group.anna.required())
    with Counter(server.port) as wire:
        anna = screens.blank(PHONE, locale="de", reduced_motion="no-preference")
        fetched = []
        anna.on("request", lambda request: fetched.append(request.url))
        link = group.anna.link.replace(str(server.port), str(wire.port))
        anna.goto(link, wait_until="networkidle")
        expect(anna.locator("#status")).to_have_attribute("data-state", "live")
        expect(asked(anna).first).to_be_visible()
        assert 20 * KILOBYTE < wire.received <= 80 * KILOBYTE
        assert not [url for url in fetched if re.search("dashboard|selection|dragging", url)]

        first = wire.received
        anna.goto(link)
        expect(anna.locator("#status")).to_have_attribute("data-state", "live")
        assert KILOBYTE < wire.received - first <= 15 * KILOBYTE


def test_the_screen_is_kept_awake_until_the_player_says_otherwise(screens, group):
    anna = screens.blank(PHONE)
    anna.add_init_script(
        """window.lock = { released: true, release() { this.released = true; } };
        WakeLock.prototype.request = async () => Object.assign(lock, { released: false });"""
    )
    anna.goto(group.anna.link)
    assert not anna.evaluate("lock.released")
    anna.get_by_label("Menu").click()
    anna.get_by_label("Keep the screen on").uncheck()
    assert anna.evaluate("lock.released")


def test_a_double_tap_on_a_form_without_a_token_acts_once(screens, group):
    group.gm.start("zones")
    gm = screens.gm
    gm.get_by_role("button", name="From the library").click()
    add = gm.locator("#found form").first.get_by_role("button")
    add.evaluate("button => { button.click(); button.click(); }")
    expect(add).to_contain_text("Added")
    gm.wait_for_load_state("networkidle")
    group.gm.answer("settings", odds=False)
    assert len(group.gm.encounter()["figures"]) == 1


def test_an_open_page_gets_the_styles_of_another_rule_set(screens, group):
    anna = screens.anna
    for ruleset, example in (("melee", "five-orcs"), ("zones", "high-priest")):
        group.gm.start(ruleset, example)
        expect(anna.locator('link[href$="/board.css"]')).to_have_attribute(
            "href", re.compile(f"/{ruleset}/")
        )
    expect(anna.locator(".zones .ground")).to_have_css("display", "flex")
