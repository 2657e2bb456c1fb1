"""A player joins and takes a turn in Firefox and in WebKit."""

import pytest

from rules.registry import RULESETS
from tests.browser.other_browsers import PHONE_SIZE, firefox, listening_server, webkit
from tests.cast import Group
from tests.server import wait_until

BUTTON = "#panel form.required .submit button.act"
FIGURES = "#drawing [data-figure]"
BOXES = """
return [...document.querySelectorAll(arguments[0])]
  .map((element) => element.getBoundingClientRect())
  .map((box) => [box.width, box.height]);
"""


# In place of the shared one, which would need Chromium too.
@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with listening_server(tmp_path_factory.mktemp("other-browsers") / "data") as running:
        yield running


@pytest.fixture
def group(server):
    with server.http() as http:
        yield Group(http, names=())


@pytest.fixture(scope="module", params=[firefox, webkit])
def tab(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as opened:
        yield opened


@pytest.fixture
def page(tab):
    yield tab
    tab.forget_errors()


def catch_up(page, gm):
    version = str(gm.version())
    script = "return document.querySelector('#version input').value"
    wait_until(lambda: page.run(script) == version, f"the page to show version {version}")


def questions(encounter):
    """The tokens of what the table's only player has to answer."""
    return {one["token"] for one in encounter["prompts"] if one["required"] and one["seat"] != "gm"}


@pytest.mark.parametrize("key", RULESETS)
def test_a_player_joins_and_takes_a_turn(page, server, group, key):
    gm = group.gm
    page.goto(f"{server.url}/j/{group.code}")
    wait_until(lambda: page.run("return 'value' in document.activeElement"), "the name's field")
    page.type("Cem\n")
    page.wait_for("#status[data-state=live]")
    assert page.run("return [innerWidth, innerHeight]") == list(PHONE_SIZE)
    # A reload would lose this, and would hide that no push came.
    page.run("window.neverReloaded = true")

    gm.start(key, next(iter(RULESETS[key].examples)))
    gm.play_defaults(until=questions)
    asked = questions(gm.fight())
    assert asked
    catch_up(page, gm)
    for selector in (BUTTON, FIGURES):
        boxes = page.run(BOXES, selector)
        assert boxes, selector
        assert all(width > 0 and height > 0 for width, height in boxes), (selector, boxes)
    assert page.run("return getComputedStyle(document.body).backgroundColor") != "rgba(0, 0, 0, 0)"

    before = gm.version()
    page.click(BUTTON)
    wait_until(lambda: gm.version() > before, "the answer to be taken")
    assert asked - questions(gm.fight())
    catch_up(page, gm)
    page.wait_for("#status[data-state=live]")
    assert page.run("return window.neverReloaded")
    assert page.errors() == []


def test_an_error_is_still_known_on_the_next_page_and_a_screenshot_is_taken(page, server, tmp_path):
    page.goto(server.url)
    page.run("setTimeout(() => null.anything)")
    wait_until(page.errors, "the error")
    page.goto(server.url)
    [error] = page.errors()
    assert "TypeError" in error
    page.screenshot(tmp_path / "home.png")
    assert (tmp_path / "home.png").read_bytes().startswith(b"\x89PNG")
