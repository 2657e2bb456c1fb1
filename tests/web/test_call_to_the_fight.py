"""A player who reads another page of the table is told that a fight is running."""

import re

from tests.web.browser import Browser


def test_every_page_of_a_player_but_the_fight_asks_whether_one_is_running(group):
    gm, anna = Browser(group.gm), Browser(group.anna)
    ident = gm.set_up("zones/high-priest")
    group.gm.answer("begin")
    group.gm.answer("end_fight")
    pages = ("fights", "party/zones", f"encounters/{ident}/log", f"encounters/{ident}/replay")
    for page in pages:
        assert re.search(r'id="fighting"[^>]*>\s*<p[^>]* hidden>', anna.read(page))
        assert 'id="fighting"' not in gm.read(page)
    assert 'id="fighting"' not in anna.read()


def test_the_reply_says_only_that_and_nothing_of_a_prepared_encounter(group):
    gm, anna = Browser(group.gm), Browser(group.anna)
    assert anna.read("fighting") == "false"
    gm.set_up("zones")
    assert anna.read("fighting") == "false"
    group.gm.start("melee", "five-orcs")
    assert anna.read("fighting") == "true"
    gm.submit("encounters/pause")
    assert anna.read("fighting") == "false"


def test_a_players_party_page_is_not_sent_again_while_nothing_changes(group):
    anna = Browser(group.anna)
    version = re.search(r'data-version="(\d+)"', anna.read("party/zones"))[1]
    assert anna.get(anna.address("party/zones"), headers={"X-Version": version}).status_code == 204
