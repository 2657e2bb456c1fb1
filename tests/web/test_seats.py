import re

import pytest
from django.test import Client

from combat.models import Deletion, Encounter, Entry, Seat, Step, Table
from tests.cast import Group, call
from tests.web.browser import Browser


def join(group, name, code=None):
    return call(group.http, "POST", f"/tables/{code or group.code}/seats", {"name": name})


def key_in(reply):
    return re.search(r"/s/([\w-]+)", reply.content.decode())[1]


def test_a_code_is_found_however_it_is_typed(group):
    typed = f" {group.code[:4].lower()} - {group.code[4:].replace('O', '0')}"
    reply = Client().post("/join", {"code": typed})
    assert reply["Location"] == f"/j/{group.code}"


def test_a_wrong_code_gets_a_message_at_its_field():
    reply = Client().post("/join", {"code": "XXXX"}, headers={"HX-Request": "true"})
    assert (reply.status_code, reply.json()["field"]) == (404, "code")


def test_a_player_who_comes_back_has_the_same_seat_and_no_second_one(toy):
    toy.anna.answer("throw")
    browser = Browser(toy.anna)
    assert browser.get(f"/j/{toy.code}")["Location"] == browser.here
    assert browser.post(f"/j/{toy.code}", {"name": "Anna again"})["Location"] == browser.here
    assert Seat.objects.count() == 3
    assert "Waiting for: Ben" in browser.read()


def test_a_name_that_is_taken_points_to_the_gm(group):
    refused = join(group, "ANNA")
    assert refused.status == 422
    assert "ask the GM" in refused.body["message"]


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "\u200b"])
def test_a_seat_needs_a_name_of_sensible_length(group, name):
    assert join(group, name).status == 422


def test_a_table_has_24_players(group):
    assert [join(group, f"Player {n}").status for n in range(3, 26)] == [201] * 22 + [422]


def test_a_locked_table_lets_nobody_in_until_it_is_unlocked(group):
    gm = Browser(group.gm)
    gm.submit("manage/lock", {"locked": "on"})
    assert (join(group, "Cem").status, group.anna.get().status) == (403, 200)
    gm.submit("manage/lock", {"locked": "off"})
    assert join(group, "Cem").status == 201


def test_a_new_code_ends_the_old_invitation_and_keeps_everyone_seated(group):
    Browser(group.gm).submit("manage/invitation")
    assert (join(group, "Cem").status, group.anna.get().status) == (404, 200)
    assert join(group, "Cem", Table.objects.get().join_code).status == 201


def test_a_lost_seat_is_handed_back_with_its_figure_and_the_old_link_ends(toy):
    key = key_in(Browser(toy.gm).submit("seats/s1/link", status=200))
    assert toy.anna.get().status == 401
    toy.anna.key = key
    toy.anna.answer("throw")


def test_the_gm_who_renews_their_own_link_stays_seated(group):
    gm = Browser(group.gm)
    gm.submit("seats/gm/link", status=200)
    assert group.gm.get().status == 401
    assert "Table" in gm.read("manage")


@pytest.mark.slow
def test_the_gm_plays_on_for_a_removed_seat(toy):
    Browser(toy.gm).submit("seats/s1/remove")
    assert toy.anna.get().status == 401
    toy.ben.answer("throw")
    toy.gm.play_defaults()
    assert toy.ben.fight()["finished"]


def test_the_gm_orders_the_seats(group):
    gm = Browser(group.gm)
    gm.submit("seats/s2/move", {"places": "-1"})
    group.join("Cem")
    assert re.findall(r'id="seat-(\w+)"', gm.read()) == ["gm", "s2", "s1", "s3"]


def test_the_shared_screens_link_does_not_push_out_a_seat(group):
    gm = Browser(group.gm)
    reply = gm.get(f"/s/{key_in(gm.submit('seats/screen/link', status=200))}")
    assert reply["Location"].endswith("/screen")
    assert 'data-seat="gm"' in gm.read()


def test_the_home_page_lists_the_tables_that_this_browser_knows(group):
    other = Group(Client())
    home = Browser(group.anna).read("/")
    assert f"/t/{group.code}" in home
    assert other.code not in home


def test_deleting_a_table_takes_its_name_and_for_good_leaves_nothing(toy):
    gm = Browser(toy.gm)
    gm.submit("manage/delete", {"confirmation": "Monday"}, status=422)
    gm.submit("manage/delete", {"confirmation": "friday"})
    gm.submit(f"/deleted/{Deletion.objects.get().ident}/delete")
    assert [model.objects.count() for model in (Table, Seat, Encounter, Step, Entry)] == [0] * 5
    assert toy.anna.get().status == 404


def test_a_removed_seats_questions_are_open_on_the_gms_panel_and_its_hero_can_be_given_away(toy):
    gm = Browser(toy.gm)
    gm.submit("seats/s1/remove")
    toy.join("Cem")
    assert "Your turn" in gm.read()
    assert "Give Pia" in gm.read()
