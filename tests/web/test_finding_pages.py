"""Links lead to the rule set that the group plays, and a page without a seat says what to do."""

import re

import pytest
from django.test import Client

from tests.web.browser import Browser


def follow(browser, page, label):
    address = re.search(rf'<a href="([^"]+)"[^>]*>(?:<svg.*?<span>)?{label}<', page)[1]
    return browser.get(address, follow=True).request["PATH_INFO"]


def test_the_menu_of_a_page_that_was_opened_earlier_leads_to_the_fights_rule_set(group):
    anna, gm = Browser(group.anna), Browser(group.gm)
    phone, dashboard = anna.read(), gm.read()
    group.gm.start("initiative")
    assert follow(anna, phone, "Party") == f"{anna.here}/party/initiative"
    assert follow(anna, phone, "Rules") == "/rules/initiative"
    assert follow(gm, dashboard, "Library") == f"{gm.here}/library/initiative"


def test_between_fights_the_party_is_that_of_the_latest_encounter(group):
    group.gm.start("melee")
    group.gm.start("zones", "high-priest")
    Browser(group.gm).submit("encounters/pause")
    anna = Browser(group.anna)
    assert group.gm.encounter() is None
    assert follow(anna, anna.read(), "Party") == f"{anna.here}/party/zones"


def test_the_links_of_an_idle_page_lead_to_the_latest_encounters_rule_set(group):
    anna, gm = Browser(group.anna), Browser(group.gm)
    group.gm.start("zones", "high-priest")
    gm.submit("encounters/pause")
    assert follow(anna, anna.read(), "Your figure and the party") == f"{anna.here}/party/zones"
    assert follow(gm, gm.read(), "Party") == f"{gm.here}/party/zones"
    assert follow(gm, gm.read(), "Library") == f"{gm.here}/library/zones"


def test_at_a_new_table_the_gm_picks_the_game_and_the_players_follow(group):
    anna, gm = Browser(group.anna), Browser(group.gm)
    assert "yet to choose" in anna.read("party")
    assert follow(gm, gm.read(), "Party") == f"{gm.here}/evening"
    assert "Which game does your group play?" in gm.read("evening")
    gm.submit("game", {"game": "initiative"})
    assert follow(anna, anna.read(), "Party") == f"{anna.here}/party/initiative"


@pytest.mark.parametrize(
    ("key", "told"), [(None, "has a link of its own"), ("lapsed", "no longer valid")]
)
def test_the_shared_screen_tells_a_browser_without_a_seat_where_its_link_is(group, key, told):
    television = Client()
    if key:
        television.cookies[f"seat-{group.code}"] = key
    reply = television.get(f"/t/{group.code}/screen")
    assert reply.status_code == 401
    assert told in reply.text
