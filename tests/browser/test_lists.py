"""The library and the played fights keep up with the GM."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP
from tests.system.installation import Installation

pytestmark = pytest.mark.usefixtures("patience_with_workers")


def test_the_library_keeps_its_search_and_page_through_edits_and_deletions(screens):
    page = screens.visit(screens.group.gm, "rosters/zones")
    rows = "".join(f"Rat {number};3\n" for number in range(1, 56))
    page.get_by_label("Or paste cells").fill(f"Name;Stamina\n{rows}")
    expect(page.get_by_text("55 rows are ready")).to_be_visible()
    page.get_by_role("button", name="Import the figures").click()
    page.on("dialog", lambda question: question.accept())
    cards = page.locator("#rows tr")
    sheet = page.locator("#sheet")

    # The box is there before the script that listens to it.
    page.wait_for_url("**/library/**")
    page.get_by_label("Search").fill("rat")
    expect(page).to_have_url(page.url.split("?")[0] + "?q=rat")
    page.get_by_role("link", name="Next").click()
    expect(cards).to_have_count(5)
    sheet.get_by_role("button", name="Edit", exact=True).click()
    page.get_by_label("Hidden").check()
    page.get_by_role("button", name="Save").click()
    expect(cards.first).to_contain_text(re.compile("Rat 51.*hidden", re.DOTALL))

    delete_selected = page.get_by_role("button", name="Delete the selected figures")
    expect(delete_selected).to_be_hidden()
    for name in ("Rat 52", "Rat 53"):
        page.get_by_label(f"Select {name}").check()
    delete_selected.click()
    expect(cards).to_have_count(3)
    cards.last.click()
    expect(sheet.locator("h2")).to_have_text("Rat 55")
    sheet.get_by_role("button", name="Delete").click()
    expect(cards).to_have_count(2)
    expect(page.get_by_label("Search")).to_have_value("rat")


def test_ticked_encounters_are_named_in_the_question_and_can_be_restored(screens, group):
    for name in ("Ford", "Crypt", "Tower"):
        fight = {"ruleset": "melee", "example": "five-orcs", "name": name}
        assert group.gm.post("encounters", fight).status == 201
        group.gm.answer("end_fight")
    page, questions = screens.visit(group.gm, "evening"), []
    page.on("dialog", lambda question: (questions.append(question.message), question.accept()))
    page.get_by_text("Played (3)").click()
    for name in ("Crypt", "Ford"):
        page.get_by_label(f"Select {name}").check()
    page.get_by_role("button", name="Delete the selected encounters").click()
    expect(page.locator("#found article")).to_have_count(1)
    assert questions[0].endswith("Crypt, Ford")

    page.goto(page.url.replace("/evening", "/deleted"))
    page.get_by_role("button", name="Restore all 2").first.click()
    expect(page.get_by_text("Restored 2 things.")).to_be_visible()


def test_an_encounters_date_is_that_of_the_readers_time_zone(screens, group, server):
    group.gm.start("zones", "high-priest")
    group.gm.answer("end_fight")
    christmas_eve_in_honolulu = datetime(2026, 12, 25, 8, 45, tzinfo=UTC)
    Installation(server.data_dir.parent).sql(
        f"UPDATE combat_encounter SET created_at = '{christmas_eve_in_honolulu:%Y-%m-%d %H:%M:%S}'"
    )
    page = screens.visit(group.gm, "evening", LAPTOP, timezone_id="Pacific/Honolulu")
    expect(page.locator("article time")).to_have_text("Dec 24, 2026")
