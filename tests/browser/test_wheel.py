"""The wheel, and the tutorial's package beside it, installed outside the checkout."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.first_evening import prepare_an_evening
from tests.browser.screens import PHONE, asked, button_of
from tests.server import ROOT, SEEDED, Server
from tests.wheel import build_wheel, installer

BROKEN = "[kampftisch.rulesets]\nchess = not_there:CHESS\n"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    tutorial = shutil.copytree(ROOT / "examples" / "brawl", folder / "tutorial")
    environment = folder / "environment"
    (command,) = installer(environment)(build_wheel(folder), tutorial)
    shutil.rmtree(tutorial)

    (site_packages,) = environment.glob("**/site-packages")
    broken = site_packages / "chess-1.0.dist-info"
    broken.mkdir()
    (broken / "METADATA").write_text("Name: chess\nVersion: 1.0\n")
    (broken / "entry_points.txt").write_text(BROKEN)

    seeded = (Path(command).with_name("python"), *SEEDED[1:])
    with Server(folder / "data", command=seeded) as running:
        yield running


def rules_of_board_css(page, ruleset):
    link = page.locator(f'link[href$="/{ruleset}/board.css"]')
    return link.evaluate("link => link.sheet.cssRules.length")


@pytest.mark.parametrize(("ruleset", "example"), [("melee", "five-orcs"), ("zones", "high-priest")])
def test_an_example_is_played_to_its_end(screens, group, ruleset, example):
    group.gm.start(ruleset, example)
    screens.play(steps=4)
    group.gm.play_defaults()
    for page in screens.everyone:
        expect(page.locator(".summary")).to_be_visible()
        assert rules_of_board_css(page, ruleset) > 0


def test_a_broken_package_is_named_at_the_start_and_the_others_are_offered(server):
    assert "The rule set “chess” of the package not_there is left out" in server.log.read_text()
    with server.http() as http:
        home = http.get("/").text
    assert "Play: Last orders" in home
    assert "chess" not in home


def test_the_tutorials_game_is_played_on_phones_in_english_and_german(screens, group):
    group.gm.start("brawl", "last-orders")
    screens.ben = ben = screens.seat(group.ben, PHONE, locale="de-DE")
    anna = screens.anna
    expect(anna.locator(".corner h3")).to_have_text(["Corner: Heroes", "Corner: Foes"])
    expect(ben.locator(".corner h3")).to_have_text(["Ecke: Helden", "Ecke: Gegner"])
    expect(anna.locator(".corner").first).to_have_css("border-top-style", "solid")

    anna.locator(f'.board [data-figure="{group.gm.figure("Thug 2")["id"]}"]').tap()
    expect(button_of(asked(anna))).to_have_text("Punch Thug 2")
    screens.submit(asked(anna))
    expect(asked(ben)).to_contain_text("Barde schlägt zu")
    expect(button_of(asked(ben))).to_have_text("Zuschlagen: Schläger 1")
    expect(screens.gm.locator("#log")).to_contain_text("for punch, needs 4")

    screens.play_to_the_end()
    for page in screens.everyone:
        expect(page.locator(".summary")).to_be_visible()
    expect(ben.locator(".summary")).to_contain_text("Schmiedin")


def test_an_evening_of_the_tutorials_game_is_prepared_like_any_other(screens, server):
    prepare_an_evening(screens, server, "brawl")
