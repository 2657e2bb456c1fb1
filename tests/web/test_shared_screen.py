"""Whoever watches the shared screen, or has its link, can join only while the GM invites there."""

import re

import pytest
from django.test import Client

from combat.auth.codes import hyphenated
from combat.models import Encounter, Table
from tests.cast import call
from tests.web.browser import Browser
from tests.web.pictures import set_map, set_portrait, upload


class Television(Client):
    """Has opened the shared screen's link, and knows nothing else of the table."""

    def __init__(self, group):
        super().__init__()
        dialog = Browser(group.gm).submit("seats/screen/link", status=200).text
        self.key = re.search(r"/s/([\w-]+)", dialog)[1]
        self.address = self.get(f"/s/{self.key}")["Location"]
        self.here = self.address.removesuffix("/screen")
        self.code = self.here.removeprefix("/t/")

    def all_it_gets(self, *paths):
        """With addresses, headers and cookies."""
        got = [self.address, str(self.cookies), self.get("/").text]
        got.append(str(call(self, "GET", f"/tables/{self.code}", key=self.key).body["messages"]))
        for path in ("", "/screen", "/screen/invitation", "/live", "/link", "/fights", *paths):
            reply = self.get(self.here + path, follow=True)
            assert reply.status_code == 200, path
            got += [reply.text, str(reply.headers), str(reply.redirect_chain)]
        return "".join(got)

    def learns(self, code, *paths):
        got = self.all_it_gets(*paths)
        return code in got or hyphenated(code) in got


def show_invitation(person, status=200):
    Browser(person).submit("invitation", {"on_screen": "on"}, status)


@pytest.mark.slow
def test_the_shared_screen_learns_no_code_before_in_or_after_a_fight(group):
    television = Television(group)
    assert not television.learns(group.code, "/rules")

    group.gm.start("zones", "high-priest")
    set_portrait(group.gm, "Fighter")
    set_map(group.gm)
    upload(group.anna, "messages", 201)
    handout = upload(group.gm, "handouts")
    Browser(group.gm).submit(f"handouts/{handout}/show")
    # What was rendered for a player must not be used for the shared screen.
    Browser(group.anna).read()
    fight = f"/encounters/{Encounter.objects.get().ident}"
    paths = [
        f"{fight}/log",
        f"{fight}/replay?page=3",
        f"/figures/{group.gm.figure('Fighter')['id']}",
    ]
    assert not television.learns(group.code, *paths)
    pictures = set(re.findall(r'src="(/t/[^"]+)"', television.get(television.address).text))
    assert [television.get(address).status_code for address in pictures] == [200] * 4

    group.gm.answer("end_fight")
    assert not television.learns(group.code, *paths)


def test_its_own_code_lets_nobody_join_or_watch(group):
    television = Television(group)
    assert call(group.http, "POST", f"/tables/{television.code}/seats", {"name": "X"}).status == 404
    assert Client().get(f"/j/{television.code}").status_code == 404
    assert Client().get(television.address).status_code == 401


def test_the_gms_own_browser_shows_it_without_the_code(group):
    gm = Browser(group.gm)
    address = re.search(r'href="(/t/\w+/screen)"', gm.read("manage"))[1]
    assert group.code not in address + gm.read(address)


def test_a_television_that_was_set_up_with_the_tables_code_goes_on(group):
    television, old = Television(group), Client()
    old.cookies[f"seat-{group.code}"] = television.key
    assert f'data-own-url="{television.address}"' in old.get(f"/t/{group.code}/screen").text
    assert old.get(television.address).status_code == 200


@pytest.mark.parametrize(
    ("path", "values"),
    [
        ("invitation", {"on_screen": "off"}),
        ("manage/lock", {"locked": "on"}),
        ("manage/invitation", {}),
    ],
)
def test_it_invites_from_the_gms_wish_until_that_a_lock_or_a_new_code_ends_it(group, path, values):
    television, gm = Television(group), Browser(group.gm)
    show_invitation(group.anna, status=403)
    assert not television.learns(group.code)
    show_invitation(group.gm)
    assert f"/j/{group.code}" in television.all_it_gets()
    assert "The shared screen shows the invitation" in gm.read()

    gm.post(gm.address(path), values)
    gm.submit("manage/lock", {"locked": "off"})
    assert not television.learns(Table.objects.get().join_code)
    assert "The shared screen shows the invitation" not in gm.read()


def test_a_locked_table_invites_nobody_there(group):
    Browser(group.gm).submit("manage/lock", {"locked": "on"})
    show_invitation(group.gm, status=409)


def test_a_second_link_asks_first(group):
    gm = Browser(group.gm)
    assert "A television that uses the old link" not in gm.read("manage")
    Television(group)
    assert "A television that uses the old link" in gm.read("manage")
