"""A player gets their seat back on a new phone or at a new address, if the GM agrees."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from combat import limits
from combat.auth import seat_requests
from combat.models import Seat, Table
from tests.web.browser import Browser

HTMX = {"HX-Request": "true"}


class NewPhone(Client):
    def __init__(self, code, **defaults):
        super().__init__(**defaults)
        self.invitation = f"/j/{code}"
        self.page = self.get(self.invitation).text

    def ask(self, seat):
        return self.post(self.invitation, {"seat": seat}, headers=HTMX)

    def look(self):
        return self.get(f"{self.invitation}/waiting", follow=True).text

    def word(self):
        return re.search(r'id="word">(\w+)<', self.look())[1]


def asking(group, seat="s1", **where):
    phone = NewPhone(group.code, **where)
    assert phone.ask(seat).status_code == 204
    return phone


def requests_on(page):
    """The id of each request that the page shows, by its word."""
    found = re.findall(r'id="request-(\w+)".*?class="word">(\w+)<', page, re.DOTALL)
    return {word: ident for ident, word in found}


def decide(group, word, decision="let-in", status=204):
    gm = Browser(group.gm)
    return gm.submit(f"seat-requests/{requests_on(gm.read())[word]}/{decision}", status=status)


def test_one_tap_gives_the_seat_back_with_its_figure_and_ends_the_old_key(toy):
    phone = asking(toy)
    assert "Anna" in phone.page
    assert toy.anna.get().status == 200
    decide(toy, phone.word())
    page = phone.look()
    assert 'data-seat="s1"' in page
    assert "Pia" in page
    assert (toy.anna.get().status, Seat.objects.count()) == (401, 3)
    assert requests_on(Browser(toy.gm).read()) == {}


def test_until_then_the_phone_has_no_seat(group):
    phone = asking(group)
    assert phone.get(f"/t/{group.code}/live").status_code == 401


def test_the_word_tells_the_player_from_someone_who_claims_her_name(group):
    fraud, anna = asking(group), asking(group)
    assert fraud.word() != anna.word()
    fraud_request = requests_on(Browser(group.gm).read())[fraud.word()]
    decide(group, anna.word())
    assert "has not let you in" in fraud.look()
    Browser(group.gm).submit(f"seat-requests/{fraud_request}/let-in", status=409)
    assert 'data-seat="s1"' in anna.look()


def test_only_the_gm_sees_the_word(group):
    word = asking(group).word()
    assert word in requests_on(Browser(group.gm).read("manage"))
    for page in (Browser(group.ben).read(), Browser(group.gm).read("screen")):
        assert word not in page
    assert word not in str(group.ben.state())


def test_the_gm_is_warned_when_the_seat_is_in_use(group):
    asking(group)
    assert "another device" not in Browser(group.gm).read("live")
    Browser(group.anna).read()
    assert "another device" in Browser(group.gm).read("live")


def test_whoever_is_turned_away_is_told_and_the_seat_stays(group):
    phone = asking(group)
    decide(group, phone.word(), "turn-away")
    assert "has not let you in" in phone.look()
    assert group.anna.get().status == 200


@pytest.mark.parametrize("seat", ["gm", "screen", "s9", ""])
def test_only_a_players_seat_can_be_asked_for(group, seat):
    Browser(group.gm).submit("seats/screen/link", status=200)
    assert NewPhone(group.code).ask(seat).status_code == 409
    assert Table.objects.get().seat_requests == []


def test_asking_again_keeps_the_word_and_asking_for_another_seat_replaces_it(group):
    phone = asking(group)
    word = phone.word()
    phone.ask("s1")
    assert phone.word() == word
    phone.ask("s2")
    assert list(requests_on(Browser(group.gm).read())) == [phone.word()]
    phone.post(f"{phone.invitation}/stop-waiting")
    assert requests_on(Browser(group.gm).read()) == {}


def test_taking_a_new_seat_instead_ends_the_request(group):
    phone = asking(group)
    phone.post(phone.invitation, {"name": "Cem"})
    assert requests_on(Browser(group.gm).read()) == {}


def test_a_locked_table_says_so_at_once_and_still_takes_its_players_back(group):
    Browser(group.gm).submit("manage/lock", {"locked": "on"})
    phone = asking(group)
    assert "locked" in phone.page
    assert 'name="name"' not in phone.page
    decide(group, phone.word())
    assert 'data-seat="s1"' in phone.look()


def test_a_player_who_closed_the_page_finds_the_seat_behind_the_invitation(group):
    phone = asking(group)
    decide(group, phone.word())
    assert 'data-seat="s1"' in phone.get(phone.invitation, follow=True).text


@pytest.mark.parametrize("path", ["manage/invitation", "seats/s1/remove"])
def test_a_request_ends_with_its_invitation_or_its_seat(group, path):
    word = asking(group).word()
    gm = Browser(group.gm)
    ident = requests_on(gm.read())[word]
    gm.submit(path)
    gm.submit(f"seat-requests/{ident}/let-in", status=409)


def test_a_request_ends_with_time(group, monkeypatch):
    phone = asking(group)
    gm = Browser(group.gm)
    ident = requests_on(gm.read())[phone.word()]
    later = timezone.now() + limits.SEAT_REQUEST_LIFETIME + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert requests_on(gm.read()) == {}
    gm.submit(f"seat-requests/{ident}/let-in", status=409)
    assert "did not answer in time" in phone.look()


@pytest.mark.slow
def test_requests_are_limited_for_a_table_and_every_one_has_its_own_word(group):
    assert len(set(seat_requests.WORDS)) > limits.MAX_SEAT_REQUESTS
    homes = [f"192.168.0.{number}" for number in range(limits.MAX_SEAT_REQUESTS)]
    words = {asking(group, REMOTE_ADDR=home).word() for home in homes}
    assert len(words) == limits.MAX_SEAT_REQUESTS
    assert NewPhone(group.code).ask("s1").status_code == 429


def test_one_address_cannot_take_all_the_room_for_requests(group):
    for _ in range(limits.MAX_SEAT_REQUESTS_OF_A_CLIENT):
        asking(group)
    assert NewPhone(group.code).ask("s1").status_code == 429
    asking(group, REMOTE_ADDR="192.168.0.7")


def test_requests_are_limited_for_an_address(group, settings):
    settings.SEAT_REQUESTS_PER_HOUR = 1
    asking(group)
    assert NewPhone(group.code).ask("s2").status_code == 429
    assert NewPhone(group.code, REMOTE_ADDR="192.168.0.7").ask("s2").status_code == 204


def test_a_request_leaves_open_questions_valid(toy):
    prompt = toy.ben.prompt("throw")
    decide(toy, asking(toy).word())
    assert toy.ben.send(prompt).status == 200
