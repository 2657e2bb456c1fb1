"""Every route, tried as GM, player, spectator, another table's GM and a stranger."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from combat.auth import actors, keys
from combat.models import Encounter, Entry, Table
from combat.selectors import tables
from combat.services import seats
from tests.cast import Group, Person
from tests.web.browser import Browser

GM, PLAYER, SPECTATOR, RIVAL, STRANGER = ROLES = ("gm", "player", "spectator", "rival", "stranger")
SEATED, PLAYING = {GM, PLAYER, SPECTATOR}, {GM, PLAYER}

# A route that is not listed here is the GM's alone.
ALLOWED = {
    "t/<code>": SEATED,
    "t/<code>/live": SEATED,
    "t/<code>/screen": SEATED,
    "t/<code>/screen/invitation": SEATED,
    "t/<code>/link": SEATED,
    "t/<code>/figures/<ident>": SEATED,
    "t/<code>/pictures/<ident>/<size>": SEATED,
    "t/<code>/rules": SEATED,
    "t/<code>/fights": SEATED,
    "t/<code>/fighting": SEATED,
    "t/<code>/encounters/<ident>/log": SEATED,
    "t/<code>/encounters/<ident>/log.md": SEATED,
    "t/<code>/encounters/<ident>/replay": SEATED,
    "t/<code>/encounters/<ident>/recap": SEATED,
    "t/<code>/answer": PLAYING,
    "t/<code>/undo": PLAYING,
    "t/<code>/redo": PLAYING,
    "t/<code>/prompts/<handle>": PLAYING,
    "t/<code>/figures/<ident>/portrait": PLAYING,
    "t/<code>/portraits/<key>/<ident>": PLAYING,
    "t/<code>/talk": PLAYING,
    "t/<code>/messages": PLAYING,
    "t/<code>/favourites/<ident>/remove": PLAYING,
    "t/<code>/invitation": PLAYING,
    "t/<code>/library/<key>/understand": PLAYING,
    "t/<code>/party": PLAYING,
    "t/<code>/party/<key>": PLAYING,
    "t/<code>/party/<key>/new": PLAYING,
    "t/<code>/party/<key>/<ident>": PLAYING,
    "t/<code>/abilities/<key>/<ident>": PLAYING,
    "t/<code>/abilities/<key>/<ident>/heal": PLAYING,
    "t/<code>/discord/ping": {PLAYER},
    "api/v1/tables/<code>": SEATED,
    "api/v1/tables/<code>/answers": PLAYING,
    "api/v1/tables/<code>/undo": PLAYING,
    "api/v1/tables/<code>/redo": PLAYING,
    "api/v1/tables/<code>/messages": PLAYING,
    "api/v1/tables/<code>/seats": set(ROLES),
}


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(entry.pattern))
        if hasattr(entry, "url_patterns"):
            yield from routes(entry.url_patterns, route)
        elif "<code>" in route and not route.startswith("j/"):
            yield route


@pytest.fixture
def cast(toy):
    screen = seats.renew_link(actors.with_key(toy.gm.key), "screen", keys.new_key())
    spectator = Person(toy.http, toy.code, "screen", screen.key)
    rival = Group(Client(), names=()).gm
    return {GM: toy.gm, PLAYER: toy.anna, SPECTATOR: spectator, RIVAL: rival, STRANGER: None}


def filled(route, toy):
    """The address, with things that are Anna's where anything can be."""
    idents = {
        "figures": toy.gm.figure("Pia")["id"],
        "seats": "s2",
        "encounters": Encounter.objects.get().ident,
    }
    party = Entry.objects.get(blueprint__name="Pia").ident
    ident = next((value for word, value in idents.items() if f"/{word}/" in route), party)
    handle = toy.anna.prompt("throw")["token"][:12]
    parts = {"code": toy.code, "ident": ident, "key": "toy", "handle": handle, "shelf": "party"}
    parts |= {"size": "token", "kind": "settings", "first": idents["figures"]}
    return "/" + re.sub(r"<(\w+)>", lambda name: parts[name[1]], route)


def attempt(method, address, person, toy, token):
    """The reply, and whether the table changed. Everything is rolled back afterwards."""
    version = Table.objects.get(code=toy.code).version
    client, headers = Client(), {"HX-Request": "true"}
    if person:
        client.cookies[f"seat-{toy.code}"] = person.key
        headers["Authorization"] = f"Bearer {person.key}"
    body = {
        "token": token,
        "version": 0,
        "name": "Cem",
        "ruleset": "toy",
        "text": "Hello",
    }
    with transaction.atomic():
        if method == "GET":
            reply = client.get(address, headers=headers)
        elif address.startswith("/api/"):
            reply = client.post(address, body, "application/json", headers=headers)
        else:
            reply = client.post(address, body, headers=headers)
        changed = not Table.objects.filter(code=toy.code, version=version).exists()
        transaction.set_rollback(True)
    tables.forget(toy.code)
    return reply, changed


@pytest.mark.parametrize("route", list(routes()))
def test_a_route_serves_exactly_those_whom_it_is_for(route, cast, toy):
    address, served = filled(route, toy), set()
    token = toy.anna.prompt("throw")["token"]
    for role, person in cast.items():
        for method in ("GET", "POST"):
            reply, changed = attempt(method, address, person, toy, token)
            assert reply.status_code < 500
            sent_away = reply.get("HX-Redirect", "").startswith("/j/")
            if reply.status_code in (401, 403, 405) or sent_away or "no longer open" in reply.text:
                assert not changed
                assert "Snowman" not in reply.text
            else:
                served.add(role)
    assert served == ALLOWED.get(route, {GM})


def test_no_route_is_listed_that_does_not_exist():
    assert set(ALLOWED) <= set(routes())


def test_a_gm_cannot_reach_another_tables_things_through_their_own(toy):
    rival = Browser(Group(Client()).gm)
    encounter, entry = Encounter.objects.get().ident, Entry.objects.first().ident
    for action in ("open", "again", "copy", "delete", "name", "add", "move", "rest", "begin"):
        rival.submit(f"encounters/{encounter}/{action}", {"name": "Mine"}, status=404)
    for action in ("recap/show", "recap/post"):
        rival.submit(f"encounters/{encounter}/{action}", status=404)
    rival.submit(f"encounters/{encounter}/tune", {"changes": "{}"}, status=404)
    rival.submit(f"party/toy/{entry}", status=404)
    rival.submit(f"library/toy/{entry}/copy", status=404)
    rival.delete_figure("toy", entry)
    assert Entry.objects.filter(ident=entry, table__code=toy.code).exists()
