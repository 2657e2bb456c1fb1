"""Importing and exporting in a browser."""

import os
import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.screens import LAPTOP, PHONE
from tests.rosters.monsters import DRAKES
from tests.rosters.trackers import BACKUP

pytestmark = pytest.mark.usefixtures("patience_with_workers")


@pytest.mark.parametrize(("theme", "device"), [("dark", LAPTOP), ("light", PHONE)])
def test_a_roster_from_german_excel_is_previewed_remapped_and_imported(screens, theme, device):
    page = screens.visit(screens.group.gm, "library/zones", device, color_scheme=theme)
    page.get_by_label("Import and export").click()
    page.get_by_role("link", name="Import a roster").click()
    save = page.get_by_role("button", name="Import the figures")
    expect(save).to_be_hidden()

    content = "Name;TP;Rüstung\r\nJägerin;8;1\r\nTroll;19;dick\r\n".encode("cp1252")
    page.get_by_label("A file").set_input_files(
        {"name": "Gegner.csv", "mimeType": "text/csv", "buffer": content}
    )
    expect(page.get_by_role("cell", name="Jägerin")).to_be_visible()
    expect(page.get_by_text("Row 3: Column “Rüstung” holds “dick”.")).to_be_visible()
    page.get_by_label("TP", exact=True).focus()
    page.get_by_label("TP", exact=True).select_option("damage")
    expect(page.get_by_role("columnheader", name="Damage")).to_be_visible()
    expect(page.get_by_label("TP", exact=True)).to_be_focused()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    save.click()
    expect(page.locator("#sheet")).to_contain_text(re.compile(r"Jägerin.*Damage8", re.DOTALL))
    page.get_by_label("Import and export").click()
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as CSV, with commas").click()
    assert "Jägerin" in download.value.path().read_text("utf-8-sig")


def test_a_paste_of_5000_rows_replaces_the_file_and_is_previewed(screens):
    page = screens.visit(screens.group.gm, "rosters/zones")
    page.get_by_label("A file").set_input_files(
        {"name": "poem.txt", "mimeType": "text/plain", "buffer": b"Roses are red"}
    )
    expect(page.get_by_text("No headings were found.")).to_be_visible()
    rows = "".join(f"Rat {number}\t1\t{'squeak ' * 9}\n" for number in range(5000))
    page.get_by_label("Or paste cells").evaluate(
        "(box, v) => { box.value = v; box.dispatchEvent(new Event('input', {bubbles: true})) }",
        f"Name\tHP\tNotes\n{rows}",
    )
    expect(page.get_by_text("5000 rows are ready")).to_be_visible()


def test_a_downloaded_table_opens_from_the_home_page(screens, server):
    screens.group.gm.start("zones", "high-priest")
    screens.gm.goto(f"{screens.gm.url}/manage")
    with screens.gm.expect_download() as download:
        screens.gm.get_by_role("link", name="Export the table").click()
    assert download.value.suggested_filename == "Friday.table.json"

    page = screens.blank(LAPTOP)
    page.goto(server.url)
    page.get_by_text("Import a table from a file").click()
    page.get_by_role("button", name="Import the table").click()
    expect(page.get_by_text("Choose a file first.")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("A table that Kampftisch exported").set_input_files(download.value.path())
    page.get_by_role("button", name="Import the table").click()
    expect(page.get_by_text("Anna", exact=True)).to_be_visible()
    assert screens.group.code not in page.url


def test_a_saved_encounter_arrives_and_a_tap_on_its_dice_rolls_them(screens, tmp_path):
    path = tmp_path / "improved-initiative.json"
    path.write_text(BACKUP)
    page = screens.visit(screens.group.gm, "evening")
    page.get_by_role("button", name="Any other game").click()
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_label("or a file from Improved Initiative").set_input_files(path)
    page.get_by_role("button", name="Import the encounter").click()
    expect(page.get_by_label("At the ford")).to_be_checked()
    expect(page.get_by_text("2 × Leech")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import what is ticked").click()

    page.get_by_role("button", name="Begin").click()
    expect(page.locator("#status")).to_have_attribute("data-state", "live")
    block = page.locator("#focus form.stat-block")
    expect(block).to_contain_text("Reek. Nobody can eat nearby.")
    block.get_by_role("button", name="2d6 + 3").click()
    total = int(block.get_by_role("button", name="Deal").inner_text().split()[-1])
    assert 5 <= total <= 15
    expect(page.locator("#log")).to_contain_text(re.compile(rf"Bog ogre.*Log\D+{total}\b"))


def save_later(path, content):
    """As a person does, and so at another time than the file was made."""
    path.write_text(content)
    later = path.stat().st_mtime + 10
    os.utime(path, (later, later))


def test_a_file_that_is_corrected_after_choosing_it_gives_its_new_contents(screens, tmp_path):
    path = tmp_path / "foes.csv"
    page = screens.visit(screens.group.gm, "rosters/zones")

    def choose_and_see(name):
        with page.expect_file_chooser() as chooser:
            page.get_by_label("A file").click()
        chooser.value.set_files(path)
        expect(page.get_by_role("cell", name=name)).to_be_visible()

    path.write_text("Name,HP\nWolv,4")
    choose_and_see("Wolv")
    save_later(path, "Name,HP\nWolfe,4")
    choose_and_see("Wolfe")

    path.write_text("Name,HP\nWarg,4")
    page.get_by_role("button", name="Import the figures").click()
    expect(page.get_by_text("The file has changed since you chose it.")).to_be_visible()
    choose_and_see("Warg")
    page.get_by_role("button", name="Import the figures").click()
    expect(page.locator("#rows tr", has_text="Warg")).to_be_visible()


@pytest.mark.parametrize("source", ["file", "paste"])
def test_going_back_shows_the_preview_again(screens, tmp_path, source):
    path = tmp_path / "foes.csv"
    path.write_text("Name,HP\nWarg,4")
    page = screens.visit(screens.group.gm, "rosters/zones")
    if source == "file":
        page.get_by_label("A file").set_input_files(path)
    else:
        page.get_by_label("Or paste cells").fill(path.read_text())
    page.get_by_role("button", name="Import the figures").click()
    expect(page.locator("#rows tr", has_text="Warg")).to_be_visible()

    page.go_back()
    expect(page.get_by_text("which will be updated: Warg.")).to_be_visible()


@pytest.mark.parametrize(("theme", "device"), [("dark", LAPTOP), ("light", PHONE)])
def test_an_update_is_previewed_and_the_fight_says_how_many_came(screens, theme, device):
    screens.group.gm.start("initiative")
    page = screens.seat(screens.group.gm, device, color_scheme=theme)
    address = f"{page.url}/rosters/initiative"
    page.goto(address)
    page.get_by_label("Or paste cells").fill("Name,HP,AC,Speed\nElk,13,11,50 ft")
    page.get_by_role("button", name="Import the figures").click()
    expect(page.locator("#notice")).to_have_text("Imported: 1 new figure in the library.")

    page.goto(address)
    page.get_by_label("Or paste cells").fill("Name,HP,AC,Speed\nElk,15,11,60 ft\nImp,,13,")
    expect(page.get_by_text("Hit points: 13 → 15")).to_be_visible()
    expect(page.get_by_text("for Imp: Hit points 10.")).to_be_visible()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_label("Add them to").check()
    page.get_by_role("button", name="Import the figures").click()

    notice = page.locator("#notice")
    expect(notice).to_contain_text("2 figures in the encounter.")
    expect(page).not_to_have_url(re.compile("notice"))
    if device is LAPTOP:
        page.locator("#panel .act").click()
    else:
        notice.get_by_role("button", name="Close").click()
    expect(notice).to_have_count(0)


def test_a_monster_is_previewed_from_a_file_and_imported_from_a_paste(screens):
    page = screens.visit(screens.group.gm, "rosters/initiative")
    content = DRAKES["Tetra-cube"].replace("Kiln", "Tile").encode()
    page.get_by_label("A file").set_input_files(
        {"name": "drake.monster", "mimeType": "application/octet-stream", "buffer": content}
    )
    expect(page.get_by_role("cell", name="Tile drake", exact=True)).to_be_visible()

    page.get_by_label("Or paste cells").fill(DRAKES["Homebrewery"])
    expect(page.get_by_role("cell", name="Kiln drake", exact=True)).to_be_visible()
    expect(page.get_by_role("cell", name="68", exact=True)).to_be_visible()
    expect(page.get_by_label("hit_points")).to_be_hidden()
    assert_accessible(page)
    page.get_by_role("button", name="Import the figures").click()
    expect(page.locator("#sheet")).to_contain_text("Kiln drake")


def test_a_page_shows_that_it_is_busy_with_a_file(screens, group):
    page = screens.visit(group.gm, "rosters/zones", PHONE)
    busy = page.get_by_text("Reading the file …")
    expect(busy).to_be_hidden()
    page.route("**/preview", lambda route: None)
    page.get_by_label("Or paste cells").fill("Name;Stamina\nRat;3")
    expect(busy).to_be_in_viewport()
    page.unroute("**/preview")
    expect(page.get_by_role("cell", name="Rat")).to_be_visible()
    expect(busy).to_be_hidden()

    page.goto(urljoin(page.url, "/"))
    page.get_by_text("Import a table from a file").click()
    page.route("**/import", lambda route: None)
    page.get_by_role("button", name="Import the table").click()
    expect(busy).to_be_in_viewport()
    page.unroute("**/import")
    expect(page.locator(".alert:not(:empty)")).to_be_visible()
    expect(busy).to_be_hidden()
