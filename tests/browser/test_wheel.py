"""The wheel holds all that a browser needs: every script, and each rule set's board and styles."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.server import SEEDED, Server
from tests.wheel import build_wheel, installer


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (command,) = installer(folder / "environment")(build_wheel(folder))
    seeded = (Path(command).with_name("python"), *SEEDED[1:])
    with Server(folder / "data", command=seeded) as running:
        yield running


@pytest.mark.parametrize(("ruleset", "example"), [("melee", "five-orcs"), ("zones", "high-priest")])
def test_an_example_is_played_to_its_end(screens, group, ruleset, example):
    group.gm.start(ruleset, example)
    screens.play_to_the_end()
    for page in screens.everyone:
        expect(page.locator(".summary")).to_be_visible()
        board_styles = page.locator(f'link[href$="/{ruleset}/board.css"]')
        assert board_styles.evaluate("link => link.sheet.cssRules.length") > 0
