"""The Evening page, the builder, the library and the party, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.campaign import HEROES, VERDICT_MS, Campaign
from tests.browser.first_evening import add, prepare_an_evening
from tests.browser.screens import asked
from tests.browser.test_accessibility import check, check_dialog
from tests.cast import Group

LONG = "W" * 60
_IN_VIEW = """rows => rows.filter(row => {
    const { top, bottom } = row.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
}).length"""
_MAIN_WITHOUT_VERSION = """() => {
    const main = document.querySelector("main").cloneNode(true);
    for (const changing of main.querySelectorAll("#version, #have")) changing.remove();
    return main.innerHTML;
}"""


@pytest.fixture
def campaign(group):
    made = Campaign(group, "zones")
    made.write_party()
    return made


def visit(screens, path, device=scenes.LAPTOP, **options):
    return screens.visit(screens.group.gm, path, device, **options)


def order_on(page):
    return page.locator(".encounter h3")


@pytest.mark.parametrize("game", ["melee", "zones", "initiative"])
def test_a_newcomer_prepares_an_evening_in_few_taps_and_without_a_menu(screens, server, game):
    prepare_an_evening(screens, server, game)


def test_building_in_a_second_tab_leaves_the_running_fight_and_the_players_alone(screens, campaign):
    group = screens.group
    campaign.post(f"encounters/{campaign.prepare('Ford', '3 goblin')}/begin")
    group.gm.play_defaults(3)
    dashboard, phones = screens.gm, (screens.anna, screens.ben)
    frames = []
    screens.anna.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    screens.anna.reload()
    screens.catch_up()
    before = [phone.evaluate(_MAIN_WITHOUT_VERSION) for phone in phones]
    fight, undo = group.gm.encounter(), dashboard.locator("#undo").inner_text()

    builder = dashboard.context.new_page()
    builder.goto(f"{dashboard.url}/evening")
    builder.get_by_role("button", name="New encounter").click()
    add(builder, "4 skeleton", lines=1)
    builder.locator("[data-kind=add_zone]").click()
    builder.locator("dialog").get_by_label("Name", exact=True).fill("Ossuary")
    builder.locator("dialog").get_by_role("button", name="Add").click()
    ossuary = builder.get_by_role("group", name="Ossuary")
    builder.locator(".board [title='Skeleton 1']").drag_to(ossuary)
    expect(ossuary.locator(".piece")).to_have_count(1)
    builder.get_by_role("button", name="One more: Skeleton").click()
    expect(builder.locator(".board .piece.side-1")).to_have_count(5)
    builder.locator("#undo").click()
    expect(builder.get_by_label("How many: Skeleton")).to_have_value("4")

    screens.catch_up()
    assert [phone.evaluate(_MAIN_WITHOUT_VERSION) for phone in phones] == before
    assert frames
    assert not [frame for frame in frames if re.search("Skeleton|Ossuary", frame)]
    assert group.gm.encounter() == fight
    expect(dashboard.locator("#undo")).to_have_text(undo)

    # Nor does the fight get in the builder's way.
    screens.play(1)
    builder.locator("#redo").click()
    expect(builder.get_by_label("How many: Skeleton")).to_have_value("5")
    assert asked(dashboard).count() + sum(asked(phone).count() for phone in phones)


def test_quick_taps_on_a_stepper_all_count_and_the_verdict_follows(screens, campaign):
    page = visit(screens, f"encounters/{campaign.prepare('Ford', 'ogre')}/build")
    verdict = page.locator("#danger .verdict")
    expect(verdict).to_have_text(re.compile("Easy|Fair"), timeout=VERDICT_MS)
    page.get_by_role("button", name="One more: Ogre").click(click_count=8, delay=40)
    expect(page.locator(".board .piece.side-1")).to_have_count(9)
    expect(verdict).to_have_text("Deadly", timeout=VERDICT_MS)
    page.get_by_label("How many: Ogre").fill("many")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("whole number")
    expect(page.get_by_label("How many: Ogre")).to_have_value("9")
    page.get_by_role("button", name="One fewer: Ogre").click()
    expect(page.locator(".board .piece.side-1")).to_have_count(8)
    assert page.locator("#toast").is_hidden()


def test_a_refusal_outlasts_the_search_that_follows_the_last_letter(screens, campaign):
    page = visit(screens, f"encounters/{campaign.prepare('Ford')}/build")
    search, refusal = page.get_by_role("searchbox"), page.locator("#adding .alert")
    search.fill("999 goblin")
    search.press("Enter")
    expect(refusal).to_be_visible()
    with page.expect_response(re.compile("/found")):
        search.evaluate("box => htmx.ajax('get', box.getAttribute('hx-get'), { source: box })")
    expect(refusal).to_be_visible()
    search.fill("9 goblin")
    expect(refusal).to_be_hidden()


def test_a_player_at_the_party_is_given_a_hero_and_called_to_the_fight(screens, campaign):
    phone = screens.visit(screens.group.anna, "party/zones", scenes.PHONE)
    page = visit(screens, f"party/zones?figure={campaign.heroes[-1]}")
    page.get_by_label("Played by").select_option(label="Ben")
    expect(phone.locator("#rows tr", has_text="Grimma")).to_contain_text("Ben")
    expect(phone.locator("#fighting")).to_be_hidden()
    campaign.post(f"encounters/{campaign.prepare('Ford', 'goblin')}/begin")
    phone.locator("#fighting").get_by_role("link").click()
    expect(phone.locator(".board")).to_contain_text("Goblin")


def test_a_dialog_asks_before_it_drops_what_was_typed(screens, campaign):
    page = visit(screens, "library/zones")
    dialog, name = page.locator("#dialog"), page.get_by_label("Name", exact=True)
    page.get_by_role("button", name="New figure").click()
    name.fill("Mudl")
    # Unless a test listens, Playwright answers a question with no.
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    dialog.get_by_role("button", name="Close").click()
    expect(name).to_be_visible()
    page.once("dialog", lambda question: question.accept())
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()

    page.get_by_role("button", name="New figure").click()
    expect(name).to_have_value("")
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()


def test_encounters_are_dragged_and_moved_by_keyboard(screens, campaign):
    for name in ("Ford", "Crypt", "Tower"):
        campaign.prepare(name, "goblin")
    page = visit(screens, "evening")
    with page.expect_response("**/move"):
        page.locator(".handle").last.drag_to(page.locator("#plan > header"))
    expect(order_on(page)).to_have_text(["Tower", "Ford", "Crypt"])
    page.get_by_label("Move with the arrow keys: Ford").focus()
    with page.expect_response("**/move"):
        page.keyboard.press("ArrowDown")
    with page.expect_response("**/rest"):
        page.get_by_label("Rest before: Crypt").select_option("short")
    page.reload()
    expect(order_on(page)).to_have_text(["Tower", "Crypt", "Ford"])
    expect(page.get_by_label("Rest before: Crypt")).to_have_value("short")


def test_the_gms_link_opens_the_evening_and_goes_on_to_a_fight_that_begins(screens, group):
    page = screens.blank(scenes.LAPTOP)
    page.goto(group.gm.link)
    expect(page.get_by_text("Which game does your group play?")).to_be_visible()
    group.gm.start("zones", "high-priest")
    expect(page.locator(".board [data-figure]").first).to_be_visible()


def test_a_pasted_line_fills_in_the_form_and_says_what_was_read(screens, campaign):
    page = visit(screens, "library/zones", locale="de")
    page.get_by_role("button", name="Neue Figur").click()
    page.locator("[name=line]").fill("Keiler: RK 7 [12], TW 3 (13 TP), Angriffe 1 × Hauer (2W4)")
    expect(page.locator(".line-read")).to_contain_text("Rüstungsklasse von 12")
    expect(page.locator(".line-read")).to_contain_text("bleibt, wie es ist: Moral")
    page.get_by_role("button", name="Speichern", exact=True).click()
    expect(page.locator("#sheet h2")).to_have_text("Keiler")
    expect(page.locator("#sheet dd")).to_have_text(["13", "1", "2W4", "1", "7"])


def test_a_sentence_is_changed_part_by_part_and_given_to_several(screens, campaign):
    page = visit(screens, "party/zones")
    for name in ("Fenn", "Odo"):
        page.get_by_label(f"Select {name}").check()
    page.get_by_role("button", name="Give them an ability").click()
    form = page.locator("dialog form")
    expect(form.get_by_label("Name of the condition")).to_be_hidden()
    form.get_by_label("Harm or healing").select_option(label="Heals")
    form.get_by_label("Condition that it leaves").select_option(label="leaves them")
    form.get_by_label("Name of the condition").fill("warm")
    form.get_by_label("It changes").select_option(label="with defence")
    form.get_by_label("Up or down").select_option(label="raised")
    form.get_by_label("Uses", exact=True).select_option(label="at will")
    form.get_by_label("Keep it in the library too").check()
    form.get_by_role("button", name="Save").click()

    expect(page.locator("#rows tr", has_text="Bolt").locator("bdi")).to_have_text(["Fenn", "Odo"])
    page.goto(page.url.replace("party/zones", "library/zones/abilities"))
    expect(page.locator(".ability span")).to_have_text(
        "Heals one ally up to 2 zones away for 1d6; leaves them “warm”, with defence raised by 1;"
        " at will."
    )


def test_twenty_figures_or_eight_heroes_are_in_view_and_the_keys_walk_through_them(screens, group):
    campaign = Campaign(group, "melee")
    campaign.write_party(HEROES)
    campaign.import_library(60)
    page = visit(screens, "party/melee", locale="de")
    assert page.locator("#rows tr").evaluate_all(_IN_VIEW) == 8
    page = visit(screens, "library/melee", locale="de")
    assert page.locator("#rows tr").evaluate_all(_IN_VIEW) >= 20

    page.locator("#sort-attack").focus()
    page.keyboard.press("Enter")
    expect(page.locator("#rows bdi").first).to_have_text("Junger Drache")
    page.locator("[name=figure]").first.focus()
    page.keyboard.press("ArrowDown")
    second = page.locator("#rows bdi").nth(1).inner_text()
    expect(page.locator("#sheet h2")).to_have_text(second)
    page.keyboard.press("Enter")
    expect(page.locator(".sheet-actions button").first).to_be_focused()


def test_an_encounter_is_built_and_begun_by_keyboard(screens, campaign):
    page = visit(screens, f"encounters/{campaign.prepare('Ford')}/build")
    page.keyboard.type("2 gob")
    expect(page.locator("#found b")).to_have_text(["Goblin", "Goblin archer"])
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("How many: Goblin archer")).to_have_value("2")
    page.locator(".board [title='Goblin archer 1']").press("Enter")
    expect(page.locator("#selection button").first).to_be_focused()
    page.locator("#selection [data-kind=hide_figures]").press("Enter")
    expect(page.locator("#cast li")).to_have_count(2)
    page.locator("#heading .act").press("Enter")
    expect(page.locator("dialog .act")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#figures .figure")).to_have_count(7)


@pytest.mark.parametrize(("game", "device"), [("zones", scenes.PHONE), ("melee", scenes.LAPTOP)])
def test_every_page_is_accessible_and_holds_the_longest_names(screens, server, game, device):
    with server.http() as http:
        screens.group = Group(http, ("M" * 60,))
        page = visit(screens, "evening", device, locale="de")
        check(page)
        campaign = Campaign(screens.group, game)
        page.reload()
        check(page)
        campaign.write_party([LONG, "Odo"])
        campaign.write_boss("V" * 60)
        campaign.post(f"abilities/{game}", {"value.name": LONG[:40], "taker": campaign.heroes})
        campaign.play_fights(1)
        ident = campaign.prepare(LONG, "3 VVV", "wolf")
        campaign.prepare("Crypt")
    table = page.url.removesuffix("/evening")

    def check_page(path, *dialogs):
        page.goto(f"{table}/{path}")
        if page.locator(".verdict").count():
            reached = page.locator(".verdict:is(.easy, .fair, .hard, .deadly)")
            expect(reached.last).to_be_visible(timeout=VERDICT_MS)
        check(page)
        for opener in dialogs:
            page.locator(opener).first.click()
            check_dialog(page)

    check_page("evening?page=1", ".encounter .act")
    check_page(f"encounters/{ident}/build", ".kind-name")
    check_page(f"library/{game}", ".list-tools .main")
    check_page(f"party/{game}?figure={campaign.heroes[0]}", "#sheet .ability")
    check_page(f"library/{game}/abilities", ".list-tools .main")
    check_page("manage")
