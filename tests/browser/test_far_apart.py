"""A GM on this computer, and players who come through Caddy and a stand-in for cloudflared."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import find_fastest_browser, launch
from tests.browser.screens import LAPTOP, Screens, asked, button_of
from tests.cast import Group, call
from tests.server import SEEDED, Server, free_port, wait_until
from tests.system.fake_cloudflared import FakeCloudflared, name_at
from tests.system.programs import Caddy


@pytest.fixture
def tunnel(tmp_path):
    return FakeCloudflared(tmp_path / "programs", free_port())


@pytest.fixture
def caddy(tunnel):
    """In place of Cloudflare's edge, which ends TLS and names the client."""
    with Caddy(name_at(1), name_at(2)).before(tunnel.edge_port) as running:
        yield running


@pytest.fixture
def server(tmp_path, tunnel):
    settings = {"KAMPFTISCH_HEARTBEAT_SECONDS": 1, "KAMPFTISCH_WRONG_GUESSES_PER_HOUR": 2}
    running = Server(tmp_path / "data", "--share", command=SEEDED, PATH=tunnel.path, **settings)
    with running:
        wait_until(lambda: name_at(1) in running.log.read_text(), "the tunnel")
        yield running


@pytest.fixture
def screens(chromium, server, caddy):
    """In a Chromium of its own, to which the tunnel's names mean Caddy. No player has joined."""
    names = f"--host-resolver-rules=MAP *.tunnel.test 127.0.0.1:{caddy.port}"
    far = launch(chromium, find_fastest_browser(chromium), names)
    with server.http() as http:
        opened = Screens(far, Group(http, names=()))
        yield opened
    far.close()
    assert opened.errors == []


def read_invitation(gm):
    link = gm.locator("dialog[open] input").first.input_value()
    gm.keyboard.press("Escape")
    return link


def wait_until_seated(page, seat):
    expect(page.locator("body")).to_have_attribute("data-seat", seat)
    expect(page.locator("#status")).to_have_attribute("data-state", "live")


def play_a_round(screens):
    """Everyone answers on their own screen. Returns the pages that did."""
    screens.catch_up()
    clock = screens.gm.locator("#strip .clock")
    this_round = clock.inner_text()
    played = set()
    while clock.inner_text() == this_round:
        page = next(one for one in reversed(screens.everyone) if asked(one).count())
        with page.expect_response("**/answer") as reply:
            button_of(asked(page)).press("Enter")
        assert reply.value.status == 204
        screens.catch_up()
        played.add(page)
    return played


def test_a_group_plays_far_apart_and_gets_its_seats_back_at_a_new_address(screens, tunnel):
    gm = screens.gm = screens.seat(screens.group.gm, LAPTOP)
    assert urlsplit(gm.url).hostname == "127.0.0.1"
    gm.locator("#seats .invite").click()
    link = read_invitation(gm)
    assert link.startswith(f"https://{name_at(1)}/j/")

    screens.anna, screens.ben = (screens.blank(ignore_https_errors=True) for _ in range(2))
    players = [("Anna", "s1", screens.anna), ("Ben", "s2", screens.ben)]
    for name, seat, phone in players:
        phone.goto(link)
        phone.get_by_label("Your name").fill(name)
        phone.get_by_role("button", name="Take a seat").tap()
        wait_until_seated(phone, seat)
    screens.group.gm.start("zones", "high-priest")
    assert play_a_round(screens) >= {screens.anna, screens.ben}
    figures = [phone.locator("#mine").inner_text() for *_, phone in players]

    tunnel.crash()
    notice = gm.locator("[data-address]")
    expect(notice).to_be_visible()
    expect(notice).to_contain_text(name_at(2))
    expect(screens.anna.locator("#cut-off")).to_be_visible()
    notice.get_by_role("button").click()
    link = read_invitation(gm)
    assert link.startswith(f"https://{name_at(2)}/j/")
    expect(notice).to_be_hidden()

    for name, seat, phone in players:
        phone.goto(link)
        phone.get_by_role("button", name=name).tap()
        request = gm.locator(".seat-request", has_text=phone.locator("#word").inner_text())
        expect(request).to_contain_text(name)
        request.get_by_role("button", name="Let in").click()
        wait_until_seated(phone, seat)
    assert [phone.locator("#mine").inner_text() for *_, phone in players] == figures
    assert play_a_round(screens) >= {screens.anna, screens.ben}
    expect(gm.locator("#seats summary")).to_have_text("Seats 2/2")


def test_a_stranger_opens_no_table_and_uses_up_only_their_own_guesses(server, caddy):
    with (
        server.http() as laptop,
        caddy.http(name_at(1), source="127.0.0.2") as stranger,
        caddy.http(name_at(1), source="127.0.0.3") as player,
    ):
        code = Group(laptop).code
        assert call(stranger, "POST", "/tables", {"name": "Mine"}).status == 403
        guesses = []
        for made_up in ("198.51.100.1", "198.51.100.2", "198.51.100.3"):
            reply = stranger.get("/j/WRONG", headers={"X-Forwarded-For": made_up})
            guesses.append(reply.status_code)
        assert guesses == [404, 404, 429]
        assert [one.get(f"/j/{code}").status_code for one in (player, laptop)] == [200, 200]
