"""What follows from a new code, a new link or a deletion under "Table"."""

import re

from django.test import Client

from combat.models import Table
from tests.web.browser import Browser


def test_a_table_without_a_name_is_deleted_by_the_name_on_screen():
    gm = Client()
    here = gm.post("/tables")["Location"].partition("/evening")[0]
    gm.cookies["language"] = "de"
    assert "Our table" not in gm.get(here).text
    name = re.search(r'class="title"[^>]*>(.*?)<', gm.get(f"{here}/manage").text)[1]
    assert name != "Our table"
    assert gm.post(f"{here}/manage/delete", {"confirmation": "Tisch"}).status_code == 422
    assert gm.post(f"{here}/manage/delete", {"confirmation": name}).status_code == 303
    assert gm.get(here).status_code == 404


def test_a_players_open_invitation_is_told_of_a_new_code_at_a_locked_table(group):
    gm, anna = Browser(group.gm), Browser(group.anna)
    gm.submit("manage/lock", {"locked": "on"})
    before = re.search('data-invitation="(.*?)"', anna.read())[1]
    gm.submit("manage/invitation")
    assert re.search('data-invitation="(.*?)"', anna.read())[1] != before


def test_a_lost_seat_and_an_old_invitation_ask_for_the_new_code_and_do_not_tell_it(group):
    gm, anna = Browser(group.gm), Browser(group.anna)
    gm.submit("seats/s1/link", status=200)
    gm.submit("manage/invitation")
    new_code = Table.objects.get().join_code
    for address in (anna.here, f"/j/{group.code}"):
        page = anna.get(address).text
        assert 'name="code"' in page
        assert f'href="/j/{group.code}"' not in page
        assert new_code not in page
    assert 'name="seat" value="s1"' in anna.post("/join", {"code": new_code}, follow=True).text


def test_the_gm_whose_new_link_got_lost_on_the_way_gets_it_by_asking_again(group):
    gm = Browser(group.gm)
    gm.read("manage")
    address, headers = gm.address("seats/gm/link"), {"Idempotency-Key": "1-2-3-4"}
    cookie = f"seat-{group.code}"
    gm.post(address, headers=headers)
    new_key = gm.cookies[cookie].value
    gm.cookies[cookie] = group.gm.key
    assert gm.post(address, headers={"Idempotency-Key": "5-6-7-8"}).status_code == 401
    assert f"/s/{new_key}" in gm.post(address, headers=headers).text
    assert gm.cookies[cookie].value == new_key != group.gm.key
