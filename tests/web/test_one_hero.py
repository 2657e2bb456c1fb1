"""Nobody joins the party unasked, and nobody joins it twice."""

import pytest

from combat.models import Encounter, Entry
from tests.web.browser import Browser
from tests.web.test_heroes import begin, meter, names, party, prepare

MIRA = {"value.name": "Mira", "value.stamina": "12"}


@pytest.fixture
def gm(group):
    return Browser(group.gm)


@pytest.fixture
def anna(group):
    browser = Browser(group.anna)
    browser.submit("party/zones/new", MIRA)
    return browser


@pytest.mark.slow
@pytest.mark.parametrize("begun_by", ["page", "program"])
def test_an_example_leaves_the_party_as_it_was(group, gm, anna, begun_by):
    if begun_by == "page":
        gm.set_up("zones/high-priest")
        group.gm.answer("begin")
    else:
        group.gm.start("zones", "high-priest")
    group.gm.play_defaults(10)
    assert party() == ["Mira"]
    for move in (group.gm.undo, group.gm.redo):
        while move().status == 200:
            assert party() == ["Mira"]
    gm.submit(f"figures/{group.gm.figure('Fighter')['id']}/join")
    prepare(group)
    assert names(group) == ["Fighter", "Mira", "Rat"]


def test_a_name_that_the_party_has_is_refused_wherever_it_is_written(group, gm, anna):
    ben = Browser(group.ben)
    refused = ben.submit("party/zones/new", {"value.name": " mira"}, 422).json()
    assert (refused["field"], "already has" in refused["message"]) == ("name", True)
    ben.submit("party/zones/new", {"value.name": "Tom"})
    ben.submit(f"party/zones/{Entry.objects.latest('pk').ident}", MIRA, 422)
    begin(group)
    assert group.ben.send(group.ben.prompt("edit_own_figure"), {"name": "Mira"}).status == 422
    prepare(group, without_party="on")
    group.gm.answer("add_figures", name="Tom", player=True)
    gm.submit(f"figures/{group.gm.figure('Tom')['id']}/join", status=422)
    assert party() == ["Mira", "Tom"]


@pytest.mark.parametrize("secret", [{"flag.hidden": "on"}, {"value.shown_name": "Stranger"}])
def test_a_player_cannot_try_out_a_secret_name(gm, anna, secret):
    gm.submit("party/zones/new", {"value.name": "Baron", "flag.player": "off", **secret})
    anna.submit("party/zones/new", {"value.name": "Baron"})
    assert party() == ["Mira", "Baron", "Baron"]


@pytest.fixture
def written_anew(group, gm, anna):
    """A paused fight holds Mira with 5 stamina. Since then she was deleted, and written again."""
    paused = begin(group)
    group.gm.answer("set_health", "Mira", stamina=5)
    gm.submit("encounters/pause")
    gm.delete_figure("zones", Entry.objects.get(party=True).ident)
    anna.submit("party/zones/new", MIRA)
    return f"encounters/{paused}/open"


def test_a_hero_who_is_written_anew_is_the_one_in_the_paused_fight(group, gm, written_anew):
    question = gm.read(gm.submit(written_anew, {"heroes": "ask"})["HX-Redirect"])
    assert "5/12" in question
    gm.submit(written_anew, {"heroes": "now"})
    assert (names(group), meter(group)) == (["Mira", "Rat"], (12, 12))
    assert "Bring in" not in gm.read()
    group.gm.answer("set_health", "Mira", stamina=9)
    assert Entry.objects.get(table__discard_at=None).blueprint["health"]["stamina"] == 9


def test_resumed_as_she_was_she_does_not_come_in_twice(group, gm, written_anew):
    gm.submit(written_anew, {"heroes": "then"})
    assert "Bring in" not in gm.read()
    gm.submit("pick", {"item": Entry.objects.get(table__discard_at=None).ident}, 422)
    assert (names(group), meter(group)) == (["Mira", "Rat"], (5, 12))
    assert Encounter.objects.count() == 1
