"""Getting the SRD's monsters: the library gets all or nothing, and the GM is told why."""

import gzip
import html
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from combat import limits
from combat.files.attributions import OF_SRD
from combat.models import Entry
from tests import open5e as faults
from tests.cast import Group
from tests.open5e import Open5e, answers, changes, changes_a_creature, creature
from tests.web.browser import Browser
from tests.web.test_import_reports import notice
from tests.web.test_importing_again import edit_first
from tests.web.test_rosters import library

HUGE = b" " * (limits.MAX_OPEN5E_PAGE_BYTES + 1)
NO_LIST = "something other than a list of monsters"
MISCOUNTED = "not sent as many monsters as it has announced"


@pytest.fixture
def gm(group):
    return Browser(group.gm)


@pytest.fixture
def open5e(settings):
    with Open5e() as stand_in:
        settings.OPEN5E_URL = stand_in.url
        yield stand_in


def get_monsters(gm, edition="5.2", **form):
    """Follows each step as the page does. Returns the last reply."""
    address, values, pages = gm.address("srd/initiative/fetch"), {"edition": edition, "page": 1}, {}
    while True:
        sent = values if address.endswith("fetch") else values | pages | form
        reply = gm.post(address, sent, headers={"HX-Request": "true"})
        if reply.status_code != 200:
            return reply
        name, creatures = re.search(r'name="(.+?)" value="(.*?)"', reply.text).groups()
        pages[name] = SimpleUploadedFile("blob", html.unescape(creatures).encode())
        address = re.search(r'hx-post="(.+?)"', reply.text)[1]
        values = json.loads(re.search(r"hx-vals='(.+?)'", reply.text)[1])


def test_all_monsters_of_one_srd_come_into_the_library(gm, open5e):
    assert notice(gm, get_monsters(gm)) == "Imported: 120 new figures in the library."
    assert [request["page"] for request in open5e.requests] == ["1", "2", "3"]
    assert [one["name"] for one in library()] == [f"Bog Lurker {n}" for n in range(120)]
    sheet = library()[7]["sheet"]
    assert (sheet["hit_points"], sheet["defence"], sheet["initiative"]) == ("17", 14, "3")
    assert 'It\'s "hard" to see in <mud> & 1½ ft. of fog.' in sheet["stat_block"]


def test_nothing_is_fetched_before_the_click(gm, open5e):
    gm.submit("game", {"game": "initiative:5e"})
    assert "Get the SRD monsters" in gm.read("library/initiative")
    assert OF_SRD["5.2"] in gm.read("srd/initiative")
    assert gm.get(gm.address("srd/initiative/fetch")).status_code == 405
    assert open5e.requests == []


def test_only_a_library_with_stat_blocks_offers_them(gm, open5e):
    assert "SRD" not in gm.read("library/zones") + gm.read("party/initiative")
    gm.submit("srd/zones/fetch", {"edition": "5.2", "page": 1}, status=404)
    assert open5e.requests == []


def test_a_player_cannot_start_it(group, open5e):
    assert get_monsters(Browser(group.anna)).status_code == 403
    assert open5e.requests == []


@pytest.mark.parametrize(("edition", "page"), [("4", 1), ("5.2", 0), ("5.2", 21), ("5.2", "x")])
def test_only_pages_of_an_srd_are_asked_for(gm, open5e, edition, page):
    gm.submit("srd/initiative/fetch", {"edition": edition, "page": page}, status=404)
    assert open5e.requests == []


@pytest.mark.parametrize(("edition", "count"), [("5.2", 120), ("5.1", 3)])
def test_the_attribution_travels_with_an_export(gm, open5e, edition, count):
    get_monsters(gm, edition)
    exported = gm.get(gm.address("rosters/initiative/library.csv")).getvalue().decode()
    assert exported.count(OF_SRD[edition]) == count


def test_the_attribution_is_neither_searched_nor_shown_with_each_turn(gm, open5e):
    get_monsters(gm, "5.1")
    assert gm.listed("library/initiative?q=common&show=own") == []
    edit_first(gm, notes=f"{OF_SRD['5.1']}\nFears fire")
    assert gm.listed("library/initiative?q=fears") == ["Bog Lurker 118"]
    encounter = gm.set_up("initiative")
    gm.submit(f"encounters/{encounter}/add", {"q": "Bog Lurker 118"})
    gm.submit(f"encounters/{encounter}/begin")
    assert "</b> Fears fire</p>" in gm.read()


def test_a_second_click_changes_nothing_that_is_there(gm, open5e):
    get_monsters(gm)
    edit_first(gm, hit_points=99, stat_block="Mine", notes="Fears fire")
    before = library()
    Entry.objects.latest("pk").delete()
    assert notice(gm, get_monsters(gm)) == (
        "Imported: 1 new figure in the library."
        " 119 figures were in the library already, and stay as they are."
    )
    assert library() == before


def test_namesakes_are_replaced_on_request_and_can_be_restored(gm, open5e):
    get_monsters(gm, "5.1")
    edit_first(gm, hit_points=99, stat_block="Mine")
    report = notice(gm, get_monsters(gm, replace="on"))
    assert "118 new figures in the library, 2 updated figures" in report
    replaced = library()[0]
    assert (replaced["sheet"]["hit_points"], replaced["notes"]) == ("128", OF_SRD["5.2"])
    assert "Mine" not in replaced["sheet"]["stat_block"]
    assert "Bog Lurker 118" in gm.read("deleted")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (answers(b"<h1>Server Error</h1>", 500), "HTTP status 500"),
        (answers({"detail": "Invalid page."}, 404), "HTTP status 404"),
        (answers({"detail": "Request was throttled."}, 429), "too many requests"),
        (faults.hangs_up, "has broken off"),
        (faults.breaks_off, "has broken off"),
        (answers(b"<html>Log in to this network</html>"), NO_LIST),
        (answers(b""), NO_LIST),
        (answers([]), NO_LIST),
        (answers(b'{"count": 120, "next": "3", "results": [' + b"7," * 49 + b'"\xff"]}'), NO_LIST),
        (answers(b'{"count": 51, "results": ' + b"[" * 100_000), NO_LIST),
        (answers(b"not packed", headers={"Content-Encoding": "gzip"}), NO_LIST),
        (changes(count="many"), NO_LIST),
        (changes(results=[7] * 50), NO_LIST),
        (changes_a_creature(hit_points=None), NO_LIST),
        (changes_a_creature(name=""), "monsters cannot be read"),
        (changes_a_creature(document={"key": "another-book"}), "not from this SRD"),
        (changes_a_creature(key=creature(0)["key"]), MISCOUNTED),
        (changes(count=70), MISCOUNTED),
        (changes(count=100, next=None), MISCOUNTED),
        (changes(next=None), MISCOUNTED),
        (changes(results=[]), MISCOUNTED),
        (changes(count=0, results=[]), "lists no monsters"),
        (changes(count=10**9), "more than 1000 monsters"),
        (answers(HUGE), "far more than a page"),
        (answers(gzip.compress(HUGE), headers={"Content-Encoding": "gzip"}), "far more than"),
    ],
)
def test_a_fault_midway_leaves_the_library_empty_and_is_named(gm, open5e, fault, cause):
    open5e.faults[2] = fault
    assert cause in get_monsters(gm).json()["message"]
    assert not Entry.objects.exists()
    open5e.faults.clear()
    get_monsters(gm)
    assert len(library()) == 120


@pytest.mark.parametrize("fault", [faults.hangs, faults.drips])
def test_a_page_has_a_deadline(gm, open5e, monkeypatch, fault):
    monkeypatch.setattr(limits, "MAX_OPEN5E_PAGE_SECONDS", 1)
    open5e.faults[2] = fault
    assert "has not answered within" in get_monsters(gm).json()["message"]
    assert not Entry.objects.exists()


@pytest.mark.parametrize(("count", "requests"), [(50, 1), (1000, 20), (1001, 1)])
def test_endless_pages_come_to_an_end(gm, open5e, count, requests):
    for number in range(1, 100):
        results = [creature(50 * number + place) for place in range(50)]
        open5e.faults[number] = answers({"count": count, "next": "more", "results": results})
    assert get_monsters(gm).status_code == 422
    assert len(open5e.requests) == requests
    assert not Entry.objects.exists()


def test_neither_a_link_nor_a_redirect_is_followed(gm, open5e):
    with Open5e() as other:
        elsewhere = f"{other.url}/v2/creatures/"
        open5e.faults[1] = changes(next=elsewhere)
        open5e.faults[3] = answers(b"", 302, {"Location": elsewhere})
        assert "HTTP status 302" in get_monsters(gm).json()["message"]
        assert other.requests == []


def test_offline_it_says_so(gm, settings):
    assert settings.OPEN5E_URL == faults.NOWHERE
    assert "The server may be offline." in get_monsters(gm).json()["message"]


def test_a_library_without_room_for_all_gets_none(gm, open5e, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LIBRARY", 119)
    assert "at most 119 figures" in get_monsters(gm).json()["message"]
    assert not Entry.objects.exists()


def test_each_table_has_a_rate(gm, open5e, settings):
    settings.OPEN5E_PAGES_PER_HOUR = 3
    assert get_monsters(gm).status_code == 204
    assert get_monsters(gm).status_code == 429
    assert len(open5e.requests) == 3
    assert get_monsters(Browser(Group(Client()).gm)).status_code == 204
