"""Uploads from a small phone: a portrait on the party page, and a picture in table talk."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, line_of
from tests.browser.test_talk import SMALL_PHONE
from tests.pictures.samples import first_half, plain

pytestmark = pytest.mark.usefixtures("patience_with_workers")


def choose(page, data):
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data}
    page.locator("dialog[open] input[type=file]").set_input_files(file)


def press(page, name):
    button = page.locator("dialog[open]").get_by_role("button", name=name, exact=True)
    expect(button).to_be_visible()
    # htmx takes over a form only once it has settled, which is sooner than any person presses.
    expect(page.locator(".htmx-settling")).to_have_count(0)
    button.press("Enter")


def test_a_player_gives_their_hero_a_portrait_and_removes_it(screens, group):
    anna = screens.seat(group.anna, SMALL_PHONE)
    anna.goto(anna.url + "/party/zones")
    anna.get_by_role("button", name="New hero").tap()
    anna.get_by_label("Name", exact=True).fill("Mira")
    press(anna, "Save")

    anna.get_by_role("button", name="Portrait").tap()
    choose(anna, first_half("JPEG"))
    press(anna, "Save")
    expect(anna.locator(".picture-form .alert")).to_contain_text("damaged or incomplete")
    choose(anna, plain((4000, 3000), "JPEG"))
    press(anna, "Save")
    expect(anna.locator("#sheet img")).to_have_js_property("naturalWidth", 192)

    anna.get_by_role("button", name="Portrait").tap()
    anna.on("dialog", lambda question: question.accept())
    press(anna, "Remove")
    expect(anna.locator("#sheet img")).to_have_count(0)


def test_a_picture_in_table_talk_reaches_the_others_once(screens, group):
    anna, ben = screens.seat(group.anna, SMALL_PHONE), screens.ben
    anna.locator("#talk-button").tap()
    choose(anna, plain((1200, 800), "JPEG"))
    with ben.expect_response("**/pictures/**") as served:
        press(anna, "Send")
    assert served.value.status == 200
    assert served.value.url.endswith("/480")
    expect(anna.locator("#talk-history img")).to_be_visible()
    expect(anna.locator("#talk-picture input")).to_have_value("")

    anna.get_by_label("Message").fill("That is the door")
    press(anna, "Send")
    expect(ben.locator("#talk")).to_contain_text("That is the door")
    assert [bool(one["picture"]) for one in group.ben.state()["messages"]] == [True, False]


def test_a_map_a_portrait_and_a_handout_reach_the_phone_and_the_television(
    screens, group, tmp_path
):
    file = tmp_path / "map.png"
    Image.new("RGB", (900, 600), "green").save(file)
    group.gm.start("zones", "high-priest")
    gm, anna = screens.gm, screens.anna
    television = screens.shared_screen(group.gm, LAPTOP)

    def upload(button, address):
        gm.get_by_role("button", name=button).click()
        form = gm.locator(f"#dialog form[hx-post$='{address}']").first
        form.locator("[type=file]").set_input_files(file)
        form.locator(".main").click()

    def is_shown(picture):
        expect(picture).to_be_in_viewport()
        expect(picture).not_to_have_js_property("naturalWidth", 0)

    gm.locator("#more-tools summary").click()
    upload("Map picture", "map-picture")
    for page in (anna, television):
        is_shown(page.locator(".board > .backdrop"))
    line_of(gm, "Fighter").dblclick()
    upload("Portrait", "portrait")
    is_shown(anna.locator("#mine img"))
    expect(television.locator(".piece image")).to_have_count(1)
    gm.locator("#more-tools summary").click()
    upload("Show a picture", "handouts")
    for page in (anna, television):
        is_shown(page.locator("#handout img"))
    anna.locator("#handout summary").click()
    expect(anna.locator("#handout img")).to_be_hidden()
