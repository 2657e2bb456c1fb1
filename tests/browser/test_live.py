"""Screens stay current, and keep what people are doing, whatever the network does."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, Screens, asked, button_of, open_tool, use_own_dice
from tests.cast import Group
from tests.server import SEEDED, Server


def status(page, state):
    expect(page.locator("#status")).to_have_attribute("data-state", state)


@pytest.fixture
def checks(group):
    """Five orcs, with both players' formation checks open."""
    group.gm.start("melee", "five-orcs")
    group.gm.play_defaults(until=lambda _: group.anna.required() and group.ben.required())
    return group


def test_a_push_keeps_text_focus_open_folds_and_scroll_position(screens, checks):
    anna = screens.anna
    anna.locator("#latest button").click()
    fold = anna.locator("#log details").first
    fold.locator("summary").click()
    fold = fold.element_handle()
    anna.keyboard.press("Escape")
    use_own_dice(asked(anna))
    scrolled = anna.locator(".fights").evaluate("row => (row.scrollLeft = 999, row.scrollLeft)")
    box = asked(anna).locator(".roll input")
    box.press_sequentially("17")
    checks.ben.send(checks.ben.required()[0])
    checks.gm.answer("add_condition", "Trantor", text="dazzled")
    screens.catch_up(anna)
    expect(anna.locator("#mine")).to_contain_text("dazzled")
    expect(box).to_be_focused()
    anna.keyboard.type("00")
    expect(box).to_have_value("1700")
    assert fold.evaluate("fold => fold.isConnected && fold.open")
    assert anna.locator(".fights").evaluate("row => row.scrollLeft") == scrolled > 120
    screens.submit(asked(anna))
    assert any("1700" in line["text"] for line in checks.ben.fight()["log"])


def test_a_page_picks_its_own_figures_and_news_from_those_of_all_players(screens, checks):
    anna, ben = screens.anna, screens.ben
    for name in ("Trantor", "Gloron"):
        checks.gm.answer("adjust", figures=[checks.gm.figure(name)["id"]], amount="5")
    screens.catch_up(anna, ben)
    for page, name in ((anna, "Trantor"), (ben, "Gloron")):
        expect(page.locator("#mine .name b")).to_have_text([name])
        expect(page.locator("#latest button")).to_have_count(1)
        expect(page.locator("#latest strong").first).to_contain_text(name)

    checks.gm.answer("edit_figure", "Gloron", seat=checks.anna.seat)
    expect(anna.locator("#mine .name b")).to_have_text(["Trantor", "Gloron"])
    expect(ben.locator("#mine > *")).to_have_count(0)
    expect(ben.locator("#party")).to_contain_text("You have no figure in play.")
    anna.locator("#mine [data-kind=stance]").last.click()
    expect(anna.locator("#dialog-title")).to_have_text("Stance of Gloron")


def test_an_impossible_die_gets_a_message_in_the_form_which_keeps_what_was_typed(screens, checks):
    before, form = checks.gm.version(), asked(screens.anna)
    use_own_dice(form)
    form.locator(".roll input").fill("11 4")
    form.locator(".submit [data-label]").click()
    expect(form.get_by_role("alert")).to_contain_text("cannot show 11")
    expect(form.locator(".roll input")).to_have_value("11 4")
    assert checks.gm.version() == before


def test_a_stale_dialog_says_so_keeps_what_was_typed_and_takes_over_what_changed(screens, checks):
    form = open_tool(screens.anna, "edit_own_figure")
    form.locator("[name='value.armour']").fill("333")
    checks.gm.answer("edit_figure", "Trantor", parry=1234, armour=222)
    form.locator(".submit [data-label]").click()
    expect(form.get_by_role("alert")).to_contain_text("Armour “222”")
    expect(form.locator("[name='value.parry']")).to_have_value("1234")
    form.locator(".submit [data-label]").click()
    expect(form).to_be_hidden()
    assert {"armour": 333, "parry": 1234}.items() <= checks.gm.figure("Trantor")["sheet"].items()


def test_the_second_tap_of_a_double_tap_does_not_answer_the_next_form(screens, group):
    group.gm.start("zones", "high-priest")
    group.gm.play_defaults(until=lambda _: group.gm.required()[0]["seat"] == "gm")
    group.gm.answer("give_figure", "Fighter", seat="gm")
    group.gm.answer("give_figure", "Ranger", seat="gm")
    gm, before = screens.gm, group.gm.version()
    # With timers stopped, the second tap comes in time however slow this machine is.
    gm.evaluate("window.setTimeout = () => 0")
    asked(gm).first.locator(".act").click()
    expect(gm.locator("#version input")).to_have_value(str(before + 1))
    asked(gm).first.locator(".act").click(force=True)
    gm.keyboard.press("u")
    expect(gm.locator("#redo")).to_be_visible()
    assert group.gm.version() == before + 2


def test_every_screen_recovers_by_itself_after_a_restart_in_mid_fight(browser, tmp_path):
    with Server(tmp_path / "data", command=SEEDED) as server, server.http() as http:
        group = Group(http)
        screens = Screens(browser, group)
        group.gm.start("zones", "high-priest")
        group.gm.play_defaults(5)
        for page in screens.everyone:
            page.evaluate("window.neverReloaded = true")
        server.kill()
        for page in screens.everyone:
            status(page, "stale")
        server.start()
        group.gm.play_defaults(3)
        screens.catch_up()
        for page in screens.everyone:
            status(page, "live")
            assert page.evaluate("window.neverReloaded")
        screens.play(6)
        group.gm.play_defaults()
        for page in screens.everyone:
            expect(page.locator(".summary")).to_be_visible()
        screens.close()


def test_with_sockets_blocked_play_goes_on_by_polling(screens, checks):
    anna = screens.blank(PHONE)
    anna.route_web_socket("**/ws/**", lambda socket: socket.close())
    anna.goto(checks.anna.link)
    status(anna, "polling")
    screens.submit(asked(anna))
    checks.gm.play_defaults(4)
    screens.catch_up(anna)
    status(anna, "polling")
    expect(screens.gm.locator("#seat-s1")).to_have_attribute("data-online", "true")


class Wifi:
    """Lets a page's traffic through, or swallows it without closing anything."""

    def __init__(self, page):
        self.up = True
        page.route_web_socket("**/ws/**", self._carry)
        page.route("**/live?*", lambda route: route.continue_() if self.up else route.abort())

    def _carry(self, socket):
        server, born_up = socket.connect_to_server(), self.up
        server.on_message(lambda frame: self.up and born_up and socket.send(frame))


def test_a_socket_that_dies_in_silence_is_marked_stale_and_the_page_catches_up(screens, checks):
    anna = screens.blank(PHONE)
    wifi = Wifi(anna)
    anna.goto(checks.anna.link)
    status(anna, "live")
    wifi.up = False
    checks.gm.play_defaults(6)
    status(anna, "stale")
    wifi.up = True
    screens.catch_up(anna)
    status(anna, "live")


def test_taps_that_a_silent_cut_has_swallowed_are_sent_again_as_they_were(screens, checks):
    anna = screens.blank(PHONE)
    wifi = Wifi(anna)
    anna.goto(checks.anna.link)
    status(anna, "live")
    anna.locator("#talk-button").tap()
    anna.get_by_label("Message").fill("Hello & good luck")

    wifi.up = False
    # The message never arrives. The answer does, and only its reply is lost.
    anna.route("**/messages", lambda route: None, times=1)
    anna.route("**/answer", lambda route: route.fetch(), times=1)
    anna.get_by_role("button", name="Send").tap()
    anna.get_by_label("Message").fill("The next one")
    anna.once("dialog", lambda question: question.accept())
    anna.keyboard.press("Escape")
    version = checks.gm.version()
    button_of(asked(anna)).tap()
    status(anna, "stale")
    with anna.expect_response("**/answer") as answer, anna.expect_response("**/messages"):
        wifi.up = True

    assert (answer.value.status, checks.gm.version()) == (204, version + 1)
    assert checks.gm.heard() == ["Hello & good luck"]
    expect(anna.locator(".htmx-request")).to_have_count(0)
    expect(anna.locator("#talk-form [name=text]")).to_have_value("The next one")


def test_a_button_whose_request_hangs_works_again_and_counts_once(screens, group):
    gm = screens.gm
    gm.locator("#seats summary").click()
    gm.route("**/move", lambda route: route.fetch(), times=1)
    earlier = gm.get_by_label("Earlier: Ben")
    earlier.click()
    expect(gm.locator(".seats b")).to_have_text(["GM", "Ben", "Anna"])
    gm.evaluate("() => { const now = Date.now; Date.now = () => now() + 2500; }")
    with gm.expect_response("**/move"):
        earlier.click()
    screens.catch_up(gm)
    expect(gm.locator(".seats b")).to_have_text(["GM", "Ben", "Anna"])


def test_a_phone_that_slept_is_marked_stale_the_moment_it_wakes(screens, checks):
    anna = screens.anna
    state_on_waking = anna.evaluate(
        """() => {
            const now = Date.now;
            Date.now = () => now() + 60_000;
            document.dispatchEvent(new Event("visibilitychange"));
            return document.getElementById("status").dataset.state;
        }"""
    )
    assert state_on_waking == "stale"
    checks.gm.play_defaults(3)
    screens.catch_up(anna)
    status(anna, "live")


def test_the_gm_sees_who_is_connected(screens):
    ben = screens.gm.locator("#seat-s2")
    expect(ben).to_have_attribute("data-online", "false")
    status(screens.ben, "live")
    expect(ben).to_have_attribute("data-online", "true")
    screens.ben.close()
    expect(ben).to_have_attribute("data-online", "false")


def test_a_removed_seat_is_told_at_once(screens, checks):
    anna, gm = screens.anna, screens.gm
    gm.get_by_role("link", name="Table", exact=True).click()
    gm.on("dialog", lambda confirmation: confirmation.accept())
    gm.get_by_role("button", name="Remove").first.click()
    expect(anna.locator("main")).to_contain_text("no longer valid")
