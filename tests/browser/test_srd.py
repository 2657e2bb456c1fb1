"""Getting the SRD's monsters, from a stand-in for Open5e."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.open5e import Open5e, answers, creature, hangs
from tests.server import Server

pytestmark = pytest.mark.usefixtures("patience_with_workers")


@pytest.fixture(scope="module")
def open5e():
    with Open5e() as stand_in:
        yield stand_in


@pytest.fixture(scope="module")
def server(open5e, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser") / "data"
    with Server(folder, KAMPFTISCH_OPEN5E_URL=open5e.url) as running:
        yield running


def test_the_gm_sees_a_failure_then_the_progress_and_then_the_monsters(screens, group, open5e):
    # Together, they are more than the server takes in the fields of a form.
    open5e.creatures = [creature(number) for number in range(330)]
    gm = screens.visit(group.gm, "evening")
    gm.locator("button[value='initiative:5e']").click()
    expect(gm.get_by_text("Your first evening")).to_be_visible()
    gm.get_by_role("link", name="Library").click()
    gm.get_by_role("link", name="Get the SRD monsters").click()
    expect(gm.get_by_text("The SRD 5.2 is licensed")).to_be_visible()
    expect(gm.get_by_text("The SRD 5.1 is licensed")).to_be_hidden()
    button = gm.get_by_role("button", name="Get the monsters")
    other_way = gm.get_by_role("link", name="Import a roster")

    open5e.faults = {2: answers(b"<h1>Server Error</h1>", 500)}
    button.click()
    expect(gm.locator("#srd .alert")).to_contain_text("HTTP status 500")
    expect(other_way).to_be_visible()
    expect(gm.get_by_role("progressbar")).to_be_hidden()

    open5e.faults = {3: hangs}
    button.click()
    expect(gm.get_by_role("progressbar", name="Fetched: 100 of 330.")).to_be_visible()
    expect(button).to_be_hidden()
    expect(other_way).to_be_hidden()
    assert_accessible(gm)

    open5e.released.set()
    expect(gm.locator("#notice")).to_contain_text("330 new figures in the library")
    expect(gm.locator("#sheet")).to_contain_text("The SRD 5.2 is licensed")
