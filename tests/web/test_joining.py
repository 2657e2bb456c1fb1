"""What can go wrong on the way to a seat, and one browser with several."""

import re
from copy import deepcopy

import pytest
from django.test import Client

from combat import limits
from combat.models import RetiredCode, Seat, Table
from combat.services.pruning import prune
from tests.cast import Group, call
from tests.web.browser import Browser

HTMX = {"HX-Request": "true"}


def seat_on(page):
    return re.search(r'"X-Seat":"(\w+)"', page)[1]


def open_link(browser, person):
    """Returns the address of the tab that the link opens."""
    reply = browser.get(f"/s/{person.key}")
    assert reply.status_code == 303
    return reply["Location"]


def test_the_gms_tab_stays_the_gms_beside_players_tabs_even_after_a_reload(group):
    browser = Browser(group.gm)
    annas_tab, bens_tab = open_link(browser, group.anna), open_link(browser, group.ben)
    assert [seat_on(browser.read(tab)) for tab in ("", annas_tab, bens_tab)] == ["gm", "s1", "s2"]
    assert "Table" in browser.read("manage")
    assert "Back to the GM" in browser.read(annas_tab)


def test_each_tab_acts_as_the_seat_that_it_shows(toy):
    browser = Browser(toy.gm)
    browser.post(f"/j/{toy.code}", {"name": "Cem"})
    assert 'id="seats"' in browser.read("live?seat=gm")
    assert 'id="seats"' not in browser.read("live?seat=s3")
    assert browser.get(browser.address("live?seat=s1")).status_code == 401
    assert toy.gm.key in browser.get(browser.address("link"), headers={"X-Seat": "gm"}).text
    assert toy.gm.key not in browser.get(browser.address("link"), headers={"X-Seat": "s3"}).text
    assert browser.get(browser.address("manage"), headers={"X-Seat": "s3"}).status_code == 403
    assert '"X-Seat":"s3"' in browser.read("party/toy?seat=s3")


def test_a_form_on_a_players_tab_leads_on_as_that_player(toy):
    browser = Browser(toy.gm)
    open_link(browser, toy.anna)
    address = browser.address("party/toy/new")
    reply = browser.post(address, {"value.name": "Olaf"}, headers=HTMX | {"X-Seat": "s1"})
    assert reply["HX-Redirect"].endswith("&seat=s1")


def test_the_shared_screen_works_in_a_browser_with_several_seats(group):
    browser = Browser(group.gm)
    open_link(browser, group.anna)
    reply = browser.get(browser.address("screen/invitation"), headers={"X-Seat": "screen"})
    assert reply.status_code == 200


def test_renewing_the_tried_link_leaves_the_gm_a_way_back(group):
    browser = Browser(group.gm)
    annas_tab = open_link(browser, group.anna)
    browser.submit("seats/s1/link", status=200)
    lost = browser.get(annas_tab)
    assert (lost.status_code, "Back to my own seat" in lost.text) == (401, True)
    assert seat_on(browser.read()) == "gm"


@pytest.fixture
def gms_key_in_another_cookie(group):
    """Release 1.0 left the browser of a GM like this who had tried a player's link."""
    browser = Browser(group.anna)
    browser.cookies[f"gm-{group.code}"] = group.gm.key
    return browser


def test_a_key_opens_its_seat_whatever_its_cookie_is_called(gms_key_in_another_cookie):
    browser = gms_key_in_another_cookie
    assert [seat_on(browser.read(tab)) for tab in ("", f"{browser.here}?seat=s1")] == ["gm", "s1"]


def test_such_a_gm_is_not_locked_out_by_removing_the_tried_seat(gms_key_in_another_cookie):
    browser = gms_key_in_another_cookie
    browser.submit("seats/s1/remove")
    assert seat_on(browser.read()) == "gm"


def test_the_next_link_moves_such_a_key_to_the_usual_cookie(gms_key_in_another_cookie, group):
    browser = gms_key_in_another_cookie
    open_link(browser, group.ben)
    assert browser.cookies[f"seat-{group.code}"].value == group.gm.key
    assert browser.cookies[f"gm-{group.code}"].value == ""
    tabs = ["", f"{browser.here}?seat=s1", f"{browser.here}?seat=s2"]
    assert [seat_on(browser.read(tab)) for tab in tabs] == ["gm", "s1", "s2"]


@pytest.mark.parametrize(("other", "warning"), [("ben", "seat of Ben"), ("gm", "every secret")])
def test_a_player_who_opens_anothers_link_is_asked_and_has_a_way_back(group, other, warning):
    browser, other = Browser(group.anna), getattr(group, other)
    assert warning in browser.read(f"/s/{other.key}")
    assert seat_on(browser.read()) == "s1"

    page = browser.read(browser.submit(f"/s/{other.key}")["HX-Redirect"])
    assert seat_on(page) == other.seat
    way_back = re.search(r'href="([^"]+)">\s*Change to Anna', page)[1]
    assert seat_on(browser.read(way_back)) == "s1"
    assert way_back in browser.read("/")


def test_her_first_tab_stays_hers_after_she_has_opened_anothers_link(group):
    browser = Browser(group.anna)
    browser.submit(f"/s/{group.ben.key}")
    assert seat_on(browser.read()) == "s1"
    Browser(group.gm).submit("seats/s1/remove")
    assert seat_on(browser.read()) == "s2"


def test_a_tab_whose_seat_is_gone_does_not_act_for_the_next_one(group):
    browser = Browser(group.anna)
    Browser(group.gm).submit("seats/s1/remove")
    open_link(browser, group.ben)
    sent = browser.post(browser.address("messages"), {"text": "Hi"}, headers={"X-Seat": "s1"})
    assert (sent.status_code, group.gm.heard()) == (401, [])


def test_a_players_own_link_and_its_successor_open_without_a_question(group):
    browser = Browser(group.anna)
    assert open_link(browser, group.anna) == browser.here
    dialog = Browser(group.gm).submit("seats/s1/link", status=200).text
    group.anna.key = re.search(r"/s/([\w-]+)", dialog)[1]
    assert open_link(browser, group.anna) == browser.here


@pytest.mark.parametrize("retry", ["post", "get"])
def test_when_the_reply_to_taking_a_seat_is_lost_a_retry_or_a_reload_gets_it(group, retry):
    phone = Client()
    phone.get(f"/j/{group.code}")
    before_the_reply = deepcopy(phone.cookies)
    phone.post(f"/j/{group.code}", {"name": "Cem"})
    phone.cookies = before_the_reply
    page = getattr(phone, retry)(f"/j/{group.code}", {"name": "Cem"}, follow=True).text
    assert (seat_on(page), Seat.objects.count()) == ("s3", 4)


def test_the_makings_of_a_key_give_another_key_at_another_table(group):
    for code in (group.code, Group(Client()).code):
        phone = Client()
        phone.cookies[f"next-{code}"] = "x"
        assert seat_on(phone.post(f"/j/{code}", {"name": "Cem"}, follow=True).text) == "s3"


@pytest.mark.parametrize(
    "pasted",
    [
        "https://old-name.test/j/{code}",
        "Come and play: HTTP://192.168.1.20:8000/J/{code}?from=chat !",
        "127.0.0.1:8000/t/{code}/party/melee",
    ],
)
def test_an_invitation_can_be_pasted_into_the_code_box(group, pasted):
    reply = Client().post("/join", {"code": pasted.format(code=group.code)})
    assert reply["Location"] == f"/j/{group.code}"


def test_a_personal_link_from_an_old_address_can_be_pasted_too(group):
    pasted = f"https://old-name.test/s/{group.anna.key}"
    assert seat_on(Client().post("/join", {"code": pasted}, follow=True).text) == "s1"


@pytest.mark.parametrize(
    ("name", "status"),
    [(name, 422) for name in ("The GM", "gm", "G.M.", "Die SL", "Spielleiterin", "Game Master")]
    + [("Sigmund", 201), ("Theo", 201)],
)
def test_no_player_can_pass_for_the_gm(group, name, status):
    assert call(group.http, "POST", f"/tables/{group.code}/seats", {"name": name}).status == status


def test_a_deleted_table_says_so_at_each_of_its_addresses(group):
    gm, anna = Browser(group.gm), Browser(group.anna)
    gm.submit("manage/invitation")
    join_code = Table.objects.get().join_code
    gm.submit("manage/delete", {"confirmation": "Friday"})
    for address in (anna.here, f"/j/{group.code}", f"/j/{join_code}"):
        reply = anna.get(address)
        assert (reply.status_code, "has been deleted" in reply.text) == (404, True)


def test_a_pruned_table_says_so_too(group):
    Table.objects.update(used_at="2020-01-01T00:00Z")
    assert len(list(prune(1, dry_run=False))) == 1
    assert "has been deleted" in Client().get(f"/j/{group.code}").text


def test_an_old_invitation_says_that_it_was_replaced_and_only_so_many_are_kept(group, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_RETIRED_CODES", 2)
    gm = Browser(group.gm)
    gm.submit("manage/invitation")
    assert "has been replaced" in Client().get(f"/j/{group.code}").text
    for _ in range(3):
        gm.submit("manage/invitation")
    assert RetiredCode.objects.count() == 2


def test_whoever_has_lost_a_seat_is_shown_the_way_to_ask_for_it(group):
    browser = Browser(group.anna)
    Browser(group.gm).submit("seats/s1/link", status=200)
    lost = browser.get(browser.here)
    assert (lost.status_code, f'href="/j/{group.code}"' in lost.text) == (401, True)
    assert 'name="seat" value="s1"' in browser.read(f"/j/{group.code}")
