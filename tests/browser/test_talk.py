"""Table talk between the dashboard, two small phones and the shared screen."""

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, asked

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


def test_the_table_talks_whispers_and_rolls_during_a_fight(screens, group):
    group.gm.start("zones", "high-priest")
    group.gm.play_defaults(until=lambda _: group.anna.required())
    gm = screens.gm
    anna = screens.seat(group.anna, SMALL_PHONE)
    ben = screens.seat(group.ben, SMALL_PHONE, locale="de")
    television = screens.shared_screen(group.gm, LAPTOP)
    fight_button = asked(anna).first.locator(".submit [data-label]")
    place = fight_button.bounding_box()

    gm.keyboard.press("t")
    gm.get_by_label("Message").fill("The floor shakes. " * 25)
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("Message")).to_have_value("")
    expect(anna.locator("#talk-notice")).to_contain_text("The floor shakes.")
    expect(television.locator("#talk")).to_contain_text("The floor shakes.")
    assert fight_button.bounding_box() == place

    ben.locator("#talk-button").tap()
    ben.get_by_label("Nachricht").fill("Taschendiebstahl")
    ben.get_by_label("Würfel", exact=True).fill("1W+")
    ben.get_by_label("Wer liest mit").select_option(label="Nur Anna")
    ben.get_by_label("Als Favorit merken").check()
    ben.get_by_role("button", name="Senden").tap()
    expect(ben.locator("#talk-form .alert")).to_contain_text("1W+")
    group.gm.say("Meanwhile")
    expect(ben.locator("#talk-history")).to_contain_text("Meanwhile")
    expect(ben.get_by_label("Nachricht")).to_have_value("Taschendiebstahl")
    ben.get_by_label("Würfel", exact=True).fill("1W+2")
    ben.get_by_role("button", name="Senden").tap()
    expect(ben.locator("#talk-history li").first).to_contain_text("1W6+2 =")

    # A tap on a whisper answers in a whisper.
    expect(anna.locator("#talk-notice")).to_contain_text("whispers to you")
    expect(anna.locator("#talk-button")).to_have_class("unread")
    anna.locator("#talk-notice").tap()
    expect(anna.get_by_label("Who reads it")).to_have_value(group.ben.seat)
    expect(anna.locator("#talk-button")).not_to_have_class("unread")

    # The reply to the first tap on the favourite gets lost, so the second is a retry.
    def lose_reply(route):
        route.fetch()
        route.abort()

    ben.locator("#dialog").get_by_label("Schließen").tap()
    ben.locator("#latest button").tap()
    favourite = ben.locator("#talk").get_by_role("button", name="Taschendiebstahl")
    ben.route("**/messages", lose_reply, times=1)
    favourite.tap()
    expect(ben.locator("#toast")).not_to_be_empty()
    for expected in (2, 3):
        with ben.expect_response("**/messages"):
            favourite.press("Enter")
        expect(ben.locator(".htmx-request")).to_have_count(0)
        assert group.anna.heard().count("Taschendiebstahl") == expected

    group.gm.say("Last words")
    for page in (gm, television):
        expect(page.locator("#talk")).to_contain_text("Last words")
        assert "Taschendiebstahl" not in page.content()


def test_a_whisper_turns_a_blank_form_into_a_reply_and_leaves_a_begun_one_alone(screens, group):
    gm = screens.gm
    readers, message = gm.get_by_label("Who reads it"), gm.get_by_label("Message")
    gm.keyboard.press("t")
    message.fill("To all of you")
    group.anna.say("Psst", to="gm")
    expect(gm.locator("#talk-history")).to_contain_text("Psst")
    expect(readers).to_have_value("")

    message.fill("")
    latecomer = group.join("Cem")
    latecomer.say("Over here", to="gm")
    expect(readers.locator(":checked")).to_have_text("Only Cem")
    gm.keyboard.press("Escape")
    gm.get_by_role("button", name="Say or whisper").click()
    expect(readers).to_be_visible()
    expect(readers).to_have_value(latecomer.seat)
