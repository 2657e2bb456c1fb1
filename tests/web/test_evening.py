"""The table's game, the order of an evening, its rests, and beginning an encounter."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.models import Deletion, Entry, Table
from combat.selectors import tables
from tests.web.browser import Browser
from tests.web.test_archive import import_table
from tests.web.test_long_campaigns import add_old_fights


@pytest.fixture
def gm(group):
    browser = Browser(group.gm)
    for name in ("Mira", "Odo"):
        browser.submit("party/zones/new", {"value.name": name, "value.stamina": 9})
    return browser


def with_foes(gm, name):
    ident = gm.prepare("zones", name)
    gm.submit(f"encounters/{ident}/add", {"q": "goblin"})
    return ident


def order(gm):
    return re.findall(r"<h3><bdi>(.*?)</bdi>", gm.read("evening"))


def wound(gm, name, **health):
    ident = gm.set_up("zones")
    gm.person.answer("set_health", name, **health)
    gm.submit(f"encounters/{ident}/delete")


def stamina(name):
    member = Entry.objects.get(blueprint__name=name, table__discard_at=None).blueprint
    return (member["health"] or member["sheet"])["stamina"]


def game_of(gm):
    return gm.get(gm.address("library"))["Location"].rpartition("/")[2]


def test_a_stored_table_gets_the_game_that_it_last_played(group):
    gm = Browser(group.gm)
    group.gm.start("melee", "five-orcs")
    first = Table.objects.get().current.ident
    group.gm.start("zones", "high-priest")
    gm.submit(f"encounters/{first}/open")
    group.gm.play_defaults(1)
    group.gm.start("initiative")
    Table.objects.update(game="")
    tables.forget(group.code)
    assert game_of(gm) == "melee"


def test_other_games_are_out_of_sight_and_a_change_loses_nothing(gm):
    with_foes(gm, "Ford")
    gm.submit("library/zones/new", {"value.name": "Mudling"})
    gm.submit("game", {"game": "melee"})
    assert (game_of(gm), order(gm)) == ("melee", [])
    assert "Mira" not in gm.read("evening")
    gm.submit("game", {"game": "chess"}, status=404)
    gm.submit("game", {"game": "zones"})
    assert (order(gm), gm.listed("party/zones")) == (["Ford"], ["Mira", "Odo"])
    assert gm.listed("library/zones?show=own") == ["Mudling"]


def test_a_program_starts_any_rule_set_at_any_table_and_the_game_follows(gm, group):
    gm.submit("game", {"game": "zones"})
    group.gm.start("initiative", "goblin-ambush")
    assert (group.anna.fight()["ruleset"], game_of(gm)) == ("initiative", "initiative")


def test_the_gms_link_opens_the_evening_unless_a_fight_is_on(gm, group):
    def opens():
        return gm.get(f"/s/{group.gm.key}", follow=True).request["PATH_INFO"]

    assert opens() == f"{gm.here}/evening"
    group.gm.start("zones", "high-priest")
    assert opens() == gm.here
    group.gm.answer("end_fight")
    assert opens() == f"{gm.here}/evening"


def test_the_order_the_rests_the_game_and_the_abilities_outlast_an_export(gm):
    ford, crypt, tower = (with_foes(gm, name) for name in ("Ford", "Crypt", "Tower"))
    gm.submit(f"encounters/{tower}/move", {"before": ford})
    gm.submit(f"encounters/{ford}/move")
    gm.submit(f"encounters/{ford}/move", {"before": "gone"}, status=409)
    gm.submit(f"encounters/{crypt}/rest", {"rest": "night"})
    gm.submit(f"encounters/{crypt}/rest", {"rest": "nap"}, status=404)
    gm.submit("abilities/zones", {"value.name": "Spark", "value.health": "1d4"})
    gm.prepare("melee")
    gm.submit("game", {"game": "zones"})
    with_foes(gm, "Gate")

    for browser in (gm, Browser(import_table(gm.read("export").encode()))):
        assert order(browser) == ["Tower", "Crypt", "Ford", "Gate"]
        assert browser.read("evening").count('"night" selected') == 1
        assert "Spark" in browser.read("library/zones/abilities")


def test_one_tap_rests_the_party_and_another_takes_that_back(gm):
    wound(gm, "Mira", stamina=2)
    wound(gm, "Odo", stamina=3)
    page = gm.read(gm.submit("rest/zones", {"rest": "short"})["HX-Redirect"])
    assert (stamina("Mira"), stamina("Odo")) == (9, 9)
    assert "changes nothing" in gm.read(gm.submit("rest/zones", {"rest": "short"})["HX-Redirect"])
    wound(gm, "Odo", stamina=1)
    gm.submit(re.search(r'class="undo" hx-post="([^"]+)"', page)[1])
    assert (stamina("Mira"), stamina("Odo")) == (2, 1)


def test_a_rest_uses_up_the_planned_one_only_if_that_is_next_and_undo_plans_it_again(gm):
    def is_planned():
        return '"short" selected' in gm.read("evening")

    def rest():
        return gm.read(gm.submit("rest/zones", {"rest": "short"})["HX-Redirect"])

    ford, crypt = with_foes(gm, "Ford"), with_foes(gm, "Crypt")
    gm.submit(f"encounters/{crypt}/rest", {"rest": "short"})
    gm.submit(f"encounters/{ford}/begin")
    gm.person.answer("set_health", "Mira", stamina=2)
    gm.submit("encounters/pause")
    rest()
    assert is_planned()

    gm.submit(f"encounters/{ford}/delete")
    assert "changes nothing" in rest()
    assert is_planned()
    wound(gm, "Mira", stamina=2)
    page = rest()
    assert not is_planned()
    gm.submit(re.search(r'class="undo" hx-post="([^"]+)"', page)[1])
    assert is_planned()


def test_a_card_lists_no_ally_among_the_foes(gm, group):
    gm.submit(f"encounters/{with_foes(gm, 'Ford')}/begin")
    group.gm.answer("add_figures", name="Squire", side="Heroes")
    gm.submit("encounters/pause")
    page = gm.read("evening")
    assert ("Goblin" in page, "Squire" in page) == (True, False)


def test_begin_opens_its_dialog_only_if_that_has_something_to_ask_or_to_say(group):
    def asks(ident):
        pages = (gm.read("evening"), gm.read(f"encounters/{ident}/build"))
        (verb,) = {re.search(rf'hx-(\w+)="[^"]+{ident}/begin"', page)[1] for page in pages}
        return verb == "get"

    gm = Browser(group.gm)
    ford, crypt = gm.prepare("initiative"), gm.prepare("initiative")
    for ident in (ford, crypt):
        gm.submit(f"encounters/{ident}/add", {"q": "goblin"})
    assert not asks(ford)
    gm.submit(f"encounters/{ford}/rest", {"rest": "full"})
    assert (asks(ford), asks(crypt)) == (True, False)
    gm.submit(f"encounters/{ford}/begin")
    assert asks(crypt)


def test_nobody_rests_in_a_running_fight_and_no_rest_wakes_the_dead(gm, group):
    wound(gm, "Mira", stamina=0, fate="dead")
    gm.submit(f"encounters/{with_foes(gm, 'Ford')}/begin")
    assert 'name="rest" value' not in gm.read("evening")
    gm.submit("rest/zones", {"rest": "night"}, status=409)
    group.gm.answer("end_fight")
    gm.submit("rest/zones", {"rest": "night"})
    assert stamina("Mira") == 0


def test_beginning_takes_the_planned_rest_and_pauses_the_running_fight(gm, group):
    ford, crypt = with_foes(gm, "Ford"), with_foes(gm, "Crypt")
    gm.submit(f"encounters/{crypt}/rest", {"rest": "short"})
    gm.submit(f"encounters/{ford}/begin")
    group.gm.answer("set_health", "Mira", stamina=2)
    dialog = gm.read(f"encounters/{crypt}/begin")
    assert "“Ford” is running" in dialog
    assert "First the party rests" in dialog

    gm.submit(f"encounters/{crypt}/begin", {"value.first": "nobody"}, status=422)
    assert stamina("Mira") == 2
    gm.submit(f"encounters/{crypt}/begin", {"value.first": group.anna.seat}, status=422)
    gm.submit(f"encounters/{crypt}/begin")
    assert group.anna.fight()["phase"] == "running"
    assert group.anna.figure("Mira")["meters"][0]["value"] == 9
    assert order(gm) == ["Ford"]
    assert Deletion.objects.get().kind == "rest"
    assert group.gm.undo().status == 200
    assert group.gm.fight()["phase"] == "setup"


def test_beginning_warns_of_whoever_is_still_out_after_the_planned_rest(gm):
    wound(gm, "Mira", stamina=0, fate="out")
    wound(gm, "Odo", stamina=0, fate="unconscious")
    ford = f"encounters/{with_foes(gm, 'Ford')}"
    for rest, out in (("", ["Mira", "Odo"]), ("short", ["Mira"]), ("night", [])):
        gm.submit(f"{ford}/rest", {"rest": rest})
        dialog = gm.read(f"{ford}/begin")
        assert re.findall(r"(\w+) is out of the fight", dialog) == out
        assert ("More rest would bring back" in dialog) == bool(out)


def test_an_encounter_without_foes_does_not_begin(gm, group):
    empty = gm.prepare("zones")
    assert re.search(rf'{empty}/begin"[^>]* disabled>', gm.read("evening"))
    reply = gm.submit(f"encounters/{empty}/begin", status=409)
    assert "two sides" in reply.json()["message"]
    assert group.gm.encounter() is None


def test_a_copy_joins_the_evening_and_leaves_the_table_alone(gm, group):
    ford = with_foes(gm, "Ford")
    gm.submit(f"encounters/{ford}/begin")
    fight = group.gm.encounter()
    gm.submit(f"encounters/{ford}/copy")
    assert (order(gm), group.gm.encounter()) == (["Ford (2)"], fight)


def test_a_page_that_shows_the_present_version_is_not_sent_again(gm, group):
    version = re.search(r'data-version="(\d+)"', gm.read("evening"))[1]
    assert gm.get(gm.address("evening"), headers={"X-Version": version}).status_code == 204
    group.join("Cem")
    assert gm.get(gm.address("evening"), headers={"X-Version": version}).status_code == 200


def test_played_fights_cost_the_page_no_queries(gm, group):
    counts = []
    for year in (2021, 2022):
        add_old_fights(group, 30, year)
        gm.submit("encounters/pause")
        for ident in Table.objects.get(code=group.code).encounters.filter(phase="setup"):
            gm.submit(f"encounters/{ident}/delete")
        gm.read("evening")
        with CaptureQueriesContext(connection) as queries:
            assert f"Played ({30 * (year - 2020)})" in gm.read("evening")
        counts.append(len(queries))
    assert counts[0] == counts[1]
