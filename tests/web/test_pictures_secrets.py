"""A picture is as secret as what it belongs to, even from those who know its id."""

import json

import pytest
from django.test import Client

from combat import limits
from combat.models import Entry
from combat.selectors import history
from rules.basics.figures import PUBLIC
from rules.engine.tools import pictures
from rules.engine.views.fight_views import fight_view
from rules.registry import ruleset
from tests.cast import Group
from tests.web.browser import Browser
from tests.web.pictures import (
    form,
    on_the_table,
    portrait_path,
    prepare,
    sees,
    set_map,
    set_portrait,
    set_saved_portrait,
    upload,
)
from tests.web.test_secrets import everything_seen
from tests.web.test_talk import shared_screen


@pytest.fixture
def public(group):
    """Says whether a player and the shared screen can fetch a picture. The two must agree."""
    screen = shared_screen(group)

    def is_public(ident):
        assert sees(group.gm, ident)
        assert sees(screen, ident) == sees(group.ben, ident)
        return sees(screen, ident)

    return is_public


@pytest.mark.slow
def test_of_an_encounter_in_preparation_players_get_only_their_own(group, public):
    prepare(group)
    hero, foe = set_portrait(group.gm, "Mira"), set_portrait(group.gm, "Rat 1")
    discarded, board = set_map(group.gm), set_map(group.gm)
    assert [public(one) for one in (hero, foe, discarded, board)] == [True, False, False, False]
    group.gm.answer("begin")
    assert [public(one) for one in (hero, foe, discarded, board)] == [True, True, False, True]
    group.gm.undo()
    assert [public(one) for one in (foe, board)] == [False, False]


def test_a_hidden_figures_portrait_appears_with_it_and_undo_hides_it_again(group, public):
    prepare(group)
    group.gm.answer("begin")
    ghost = set_portrait(group.gm, "Ghost")
    group.gm.play_defaults(1)
    assert not public(ghost)
    group.gm.answer("edit_figure", "Ghost", hidden=False)
    assert public(ghost)
    group.gm.undo()
    assert not public(ghost)


def test_the_hidden_one_of_a_kind_is_left_out_of_the_players_log(group):
    prepare(group)
    group.gm.answer("begin")
    group.gm.answer("edit_figure", "Rat 2", hidden=True)
    set_portrait(group.gm, "Rat 1", whole_kind="on")
    assert group.anna.fight()["log"][-1]["text"] == "New portrait: Rat 1, Rat 3."


def test_a_reserves_portrait_is_secret(group, public):
    prepare(group)
    group.gm.answer("add_figures", name="Wolf", arrives=5)
    group.gm.answer("begin")
    row = on_the_table(group.gm)
    path = f"figures/{history.fight_at(row, row.head).reserves[0].id}/portrait"
    assert "Wolf" in Browser(group.gm).read(path)
    wolf = upload(group.gm, path)
    group.gm.play_defaults(1)
    assert not public(wolf)
    guesses = [path, portrait_path(group.gm, "Ghost"), "figures/x0123456789/portrait"]
    assert len({Browser(group.anna).submit(one, form(), 403).text for one in guesses}) == 1


@pytest.mark.slow
def test_a_replay_has_the_pictures_that_were_public_then(group, public):
    prepare(group)
    group.gm.answer("begin")
    replaced, ghost = set_portrait(group.gm, "Rat 1"), set_portrait(group.gm, "Ghost")
    set_portrait(group.gm, "Rat 1")
    row = on_the_table(group.gm)
    assert public(replaced)
    Browser(group.gm).submit("encounters/pause")
    assert not public(replaced)
    Browser(group.gm).submit(f"encounters/{row.ident}/open")
    group.gm.answer("end_fight")
    Browser(group.gm).submit("encounters/pause")
    assert (public(replaced), public(ghost)) == (True, False)


def test_what_counts_as_public_is_what_the_players_view_holds(group):
    prepare(group)
    for name in ("Mira", "Rat 1", "Ghost"):
        set_portrait(group.gm, name)
    set_map(group.gm)
    group.gm.answer("begin")
    row, rules, counts = on_the_table(group.gm), ruleset("zones"), []
    for number in range(row.head + 1):
        fight = history.fight_at(row, number)
        view = fight_view(rules, fight, PUBLIC)
        shown = {*view.pictures.values(), *(one.portrait for one in view.figures)} - {""}
        assert pictures.public(rules, fight) == shown
        counts.append(len(shown))
    assert counts[-2:] == [1, 3]


def test_the_library_and_hidden_members_of_the_party_are_secret(group, public):
    gm = Browser(group.gm)
    gm.submit("library/zones/new", {"value.name": "Troll", "flag.player": "on"})
    gm.submit("party/zones/new", {"value.name": "Spy", "flag.player": "off", "flag.hidden": "on"})
    assert not public(set_saved_portrait(group.gm, "Troll"))
    assert not public(set_saved_portrait(group.gm, "Spy"))
    troll = Entry.objects.get(party=False).ident
    Browser(group.anna).submit(f"portraits/zones/{troll}", form(), 404)


def test_a_handout_is_public_only_while_it_is_shown(group, public):
    ident = upload(group.gm, "handouts", 200, keep="on")
    assert not public(ident)
    Browser(group.gm).submit(f"handouts/{ident}/show")
    assert public(ident)
    Browser(group.gm).submit("handouts/take-down")
    assert not public(ident)


def test_a_whispered_picture_is_for_its_two_seats_and_not_even_for_the_gm(group):
    screen, gm = shared_screen(group), Browser(group.gm)
    before = gm.read("handouts"), gm.read("export")
    ident = upload(group.anna, "messages", 201, to=group.ben.seat)
    everyone = (group.anna, group.ben, group.gm, screen)
    assert [sees(one, ident) for one in everyone] == [True, True, False, False]
    assert (gm.read("handouts"), gm.read("export")) == before
    gm.submit(f"handouts/{ident}/show", status=404)
    gm.submit(f"handouts/{ident}/delete", status=200)
    assert sees(group.ben, ident)
    for_all = upload(group.anna, "messages", 201)
    assert all(sees(one, for_all) for one in everyone)


def test_whispered_pictures_push_out_none_of_a_third_seats(group, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_MESSAGES_WITH_PICTURE", 1)
    ident = upload(group.anna, "messages", 201)
    before = group.ben.state()
    upload(group.anna, "messages", 201, to="gm")
    assert group.ben.state() == before
    assert sees(group.ben, ident)


def test_another_tables_pictures_are_out_of_reach(group):
    ident, rival = upload(group.gm, "handouts"), Group(Client()).gm
    assert not sees(rival, ident)
    assert Browser(rival).get(f"/t/{group.code}/pictures/{ident}/480").status_code == 401
    Browser(rival).submit(f"handouts/{ident}/show", status=404)
    Browser(rival).submit(f"handouts/{ident}/delete", status=200)
    assert sees(group.anna, ident)


def test_a_gm_who_tries_a_players_link_keeps_the_dashboards_pictures(group):
    ident, browser = upload(group.gm, "handouts", 200, keep="on"), Browser(group.gm)
    browser.get(f"/s/{group.anna.key}")
    assert browser.cookies[f"seat-{group.code}-{group.anna.seat}"].value == group.anna.key
    assert browser.get(browser.address(f"pictures/{ident}/480")).status_code == 200


@pytest.mark.slow
def test_nothing_that_a_player_gets_changes_with_a_secret_picture(group):
    prepare(group)
    group.gm.answer("begin")
    before = everything_seen(group)
    Browser(group.gm).submit("library/zones/new", {"value.name": "Troll"})
    secrets = [
        set_portrait(group.gm, "Ghost"),
        set_saved_portrait(group.gm, "Troll"),
        upload(group.gm, "handouts", 200, keep="on"),
        upload(group.gm, "messages", 201, to=group.ben.seat),
    ]
    assert everything_seen(group) == before
    seen = json.dumps(group.anna.state()) + Browser(group.anna).read()
    assert [one for one in secrets if one in seen] == []
