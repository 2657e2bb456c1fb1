"""On a slow connection, a page is in view before its scripts have arrived."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.screens import asked, button_of
from tests.browser.test_initiative import begin_ambush
from tests.server import Server

SECRET = "open-sesame"


@contextmanager
def waiting_for(script, page, address):
    """Open the page, and hold that script back for the time of the block."""
    page.route(f"**/{script}", lambda route: None)
    with page.expect_request(f"**/{script}"):
        page.goto(address, wait_until="commit")
    page.wait_for_function("() => document.readyState === 'interactive'")
    yield
    page.unroute(f"**/{script}")
    page.wait_for_load_state()


@pytest.fixture(scope="module")
def closed_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("closed") / "data"
    with Server(folder, KAMPFTISCH_TABLE_PASSWORD=SECRET) as running:
        yield running


def send_the_secret(field):
    field.fill(SECRET)
    with field.page.expect_navigation():
        field.press("Enter")


def test_a_form_that_is_sent_early_counts_once_the_scripts_are_there(screens, closed_server):
    page = screens.blank()
    with waiting_for("htmx-2.min.js", page, closed_server.url):
        page.get_by_label("Name of the table").fill("Friday")
        page.get_by_label("This server's password").first.fill(SECRET)
        page.keyboard.press("Enter")
    expect(page.locator(".bar .title")).to_contain_text("Friday")


def test_an_answer_that_is_given_early_and_twice_counts_once(screens, group):
    begin_ambush(group)
    version = group.gm.version()
    page = screens.blank()
    with waiting_for("htmx-2.min.js", page, group.anna.link):
        for _ in range(2):
            button_of(asked(page)).press("Enter")
    expect(page.locator("#version input")).to_have_value(str(version + 1))
    assert group.gm.version() == version + 1


def test_an_early_tap_is_dropped_if_the_fight_has_moved_on_meanwhile(screens, group):
    begin_ambush(group)
    page = screens.blank()
    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    with waiting_for("dashboard.js", page, group.gm.link):
        page.locator("#undo").press("Enter")
        group.gm.answer("add_condition", "Mage", text="soaked")
        screens.catch_up(page)
    page.wait_for_timeout(200)
    assert [url for url in posted if url.endswith("/undo")] == []


@pytest.mark.parametrize("index", range(3), ids=["new table", "example", "import"])
def test_without_scripts_the_password_stays_out_of_the_address(screens, closed_server, index):
    page = screens.blank(java_script_enabled=False)
    page.goto(closed_server.url)
    for fold in page.locator("main summary").all():
        fold.press("Enter")
    send_the_secret(page.get_by_label("This server's password").nth(index))
    assert SECRET not in page.url


def test_without_scripts_the_webhook_stays_out_of_the_address(screens, group):
    page = screens.visit(group.gm, "discord", java_script_enabled=False)
    send_the_secret(page.get_by_label("Address of the webhook"))
    assert SECRET not in page.url
