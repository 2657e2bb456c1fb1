"""Connecting a channel, and the ways in which a player who looks elsewhere is called."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.conftest import find_browser, launch
from tests.browser.screens import IN_THE_BACKGROUND, LAPTOP
from tests.discord import ANNA, BAD_GATEWAY, Discord, pinged
from tests.server import SEEDED, Server, wait_until

SHOWN = """async () => {
  const [worker] = await navigator.serviceWorker.getRegistrations();
  return worker?.active && (await worker.getNotifications()).map((one) => [one.title, one.body]);
}"""
# Chromium forgets a notification that it is asked for while it is putting it up. So a test waits
# for this count, and does not ask again and again.
COUNT_SHOWN = """window.timesShown = 0;
  const show = ServiceWorkerRegistration.prototype.showNotification;
  ServiceWorkerRegistration.prototype.showNotification = async function (...notification) {
    await show.apply(this, notification);
    window.timesShown++;
  };"""
# A notification cannot be tapped from here, and only a real tap lets a worker focus a tab.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((focused) => {
    WindowClient.prototype.focus = function () { focused(this.url); };
    const tap = new NotificationEvent("notificationclick", { notification });
    tap.waitUntil = () => {};
    dispatchEvent(tap);
  });
}"""


@pytest.fixture(scope="module")
def browser(chromium):
    """The whole Chromium, since its headless shell shows no notifications."""
    with launch(chromium, find_browser(chromium)) as launched:
        yield launched


@pytest.fixture(scope="module")
def discord():
    with Discord() as stand_in:
        yield stand_in


@pytest.fixture(scope="module")
def server(browser, discord, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser") / "data"
    with Server(folder, command=SEEDED, KAMPFTISCH_DISCORD_HOSTS=discord.host) as running:
        yield running


def notify_switch(page):
    with page.expect_response("**/notifications.js") as module:
        page.get_by_label("Menu").click()
    # It is fetched as the menu opens, and this waits until it has run.
    page.evaluate("(address) => import(address).then(() => {})", module.value.url)
    return page.get_by_label("Notify me on my turn")


def test_the_gm_connects_a_channel_and_is_told_while_it_fails(screens, group, discord):
    channel, gm, anna = discord.channel(), screens.gm, screens.anna
    gm.get_by_role("link", name="Table", exact=True).click()
    gm.get_by_role("link", name="Discord").click()
    gm.get_by_label("Address of the webhook").fill("the tavern")
    gm.get_by_role("button", name="Connect").click()
    expect(gm.locator("#channel .alert")).to_contain_text("no webhook's address")
    gm.get_by_label("Address of the webhook").fill(channel.url)
    gm.get_by_role("button", name="Connect").click()
    expect(gm.locator("#delivery")).to_contain_text("has taken the last message")
    assert "Friday" in channel.text
    assert channel.token not in gm.content()

    anna.get_by_label("Menu").click()
    anna.get_by_role("button", name="Ping in Discord").click()
    anna.get_by_label("Discord user ID").fill(ANNA)
    anna.get_by_role("button", name="Save").click()
    expect(gm.get_by_label("Anna")).to_have_value(ANNA)
    assert_accessible(gm)

    gm.get_by_role("link", name="Friday").click()
    channel.next_answers = [BAD_GATEWAY] * 2
    group.gm.start("zones", "high-priest")
    expect(gm.locator("#discord")).to_contain_text("does not answer")
    expect(gm.locator("#discord")).to_be_empty()
    assert pinged(channel.messages[-1]) == [ANNA]


def test_a_tab_in_the_background_notifies_of_the_turn(screens, group):
    anna = screens.seat(group.anna, LAPTOP, permissions=["notifications"])
    notify_switch(anna).check()
    wait_until(lambda: anna.evaluate(SHOWN) == [], "the worker")
    anna.add_init_script(COUNT_SHOWN)
    anna.reload()
    expect(anna.locator("#status")).to_have_attribute("data-state", "live")

    group.gm.start("zones", "high-priest")
    screens.catch_up(anna)
    group.gm.play_defaults(until=lambda _: not group.anna.required())
    screens.catch_up(anna)
    assert anna.evaluate(SHOWN) == []

    anna.evaluate(IN_THE_BACKGROUND)
    # It loses its socket there, and has to find a new one without being looked at.
    anna.evaluate('dispatchEvent(new Event("offline"))')
    group.gm.play_defaults(until=lambda _: group.anna.required())
    wait_until(lambda: anna.evaluate("timesShown"), "the notification")
    assert anna.evaluate(SHOWN) == [["Your turn", "Friday · Kampftisch"]]
    assert anna.context.service_workers[0].evaluate(TAP) == anna.url
    wait_until(lambda: anna.evaluate(SHOWN) == [], "the notification to go")


def test_a_turn_notifies_while_the_page_loads_and_when_it_comes_again(screens, group):
    anna = screens.seat(group.anna, LAPTOP, permissions=["notifications"])
    notify_switch(anna).check()
    held = []
    anna.route("**/notifications.js", lambda route: held.append(route))
    anna.add_init_script(COUNT_SHOWN)
    anna.reload(wait_until="domcontentloaded")
    anna.evaluate(IN_THE_BACKGROUND)
    group.gm.start("zones", "high-priest")
    group.gm.play_defaults(until=lambda _: group.anna.required())
    screens.catch_up(anna)
    held[0].continue_()
    wait_until(lambda: anna.evaluate("timesShown"), "the notification", seconds=20)

    # As after a tied roll-off, she is asked the same in the same round.
    group.anna.send(group.anna.required()[0])
    expect(anna.locator("[data-call^=turn]")).to_have_count(0)
    group.gm.undo()
    wait_until(lambda: anna.evaluate("timesShown") == 2, "another notification", seconds=20)


def test_the_switch_stays_off_without_permission(screens, group):
    anna = screens.seat(group.anna, permissions=[])
    switch = notify_switch(anna)
    switch.click()
    expect(switch).to_have_js_property(
        "validationMessage", "Allow notifications for this site in your browser."
    )
    expect(switch).not_to_be_checked()


def test_an_iphone_has_no_switch_that_would_do_nothing(screens, group):
    anna = screens.blank()
    anna.add_init_script("delete Navigator.prototype.vibrate; delete window.Notification")
    anna.goto(group.anna.link)
    anna.get_by_label("Menu").click()
    expect(anna.get_by_label("Sound on my turn")).to_be_visible()
    for switch in ("Vibrate on my turn", "Notify me on my turn"):
        expect(anna.get_by_label(switch)).to_be_hidden()
