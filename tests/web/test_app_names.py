"""An English GM's example, on German pages."""

import re

import pytest
from django.test import Client

from combat.models import Encounter, Entry
from tests.web.browser import Browser
from tests.web.forms import Forms
from tests.web.pictures import set_map
from tests.web.test_untouched_forms import stored


def german(person):
    return Browser(person, HTTP_ACCEPT_LANGUAGE="de")


@pytest.mark.slow
def test_the_party_the_log_and_the_replay_are_in_the_readers_language(group):
    group.gm.start("zones", "high-priest")
    Browser(group.gm).add_heroes_to_party()
    group.gm.play_defaults(30)
    ident = Encounter.objects.get().ident
    anna = german(group.anna)
    for page in ("party/zones", f"encounters/{ident}/log", f"encounters/{ident}/replay"):
        html = anna.read(page)
        assert "Kämpfer" in html, page
        assert "Fighter" not in html, page
    assert "Dagger" not in anna.read("party/zones")


@pytest.mark.slow
@pytest.mark.postgresql
def test_german_forms_that_are_saved_untouched_change_nothing(group):
    group.gm.start("zones", "high-priest")
    Browser(group.gm).add_heroes_to_party()
    gm = german(group.gm)
    gm.submit("pick", {"item": "sample-15"})
    gm.submit(f"figures/{group.gm.figure('Cleric')['id']}/join")
    gm.submit("encounters/pause")
    assert "high priest" not in gm.read("evening")
    pages = {"evening": "/name"}
    for entry in Entry.objects.all():
        pages[f"party/zones/{entry.ident}"] = entry.ident
    cleric = Entry.objects.latest("pk").ident
    pages[f"abilities/zones/{cleric}?name=Segen"] = cleric
    before = stored()
    for page, ending in pages.items():
        ((address, form),) = [one for one in Forms(gm.read(page)).found if ending in str(one[0])]
        gm.submit(address, form)
        assert stored() == before, page
    gm.submit(f"encounters/{Encounter.objects.get().ident}/open")
    assert group.gm.figure("Cleric")["abilities"][0]["name"] == "Blessing"


def test_a_hero_who_is_renamed_on_the_party_page_is_no_longer_translated(group):
    group.gm.start("zones", "high-priest")
    Browser(group.gm).add_heroes_to_party()
    gm = german(group.gm)
    gm.submit(f"party/zones/{Entry.objects.earliest('pk').ident}", {"value.name": "Fighter"})
    assert "Kämpfer" not in gm.read("party/zones")
    assert "Was tut Kämpfer" not in gm.read()
    gm.submit("pick", {"item": "sample-1"}, status=422)


def test_a_table_that_nobody_has_named_is_named_in_the_readers_language():
    gm = Client()
    code = gm.post("/tables")["Location"].split("/")[2]
    for page in ("/", f"/j/{code}", f"/t/{code}/manage"):
        html = gm.get(page, HTTP_ACCEPT_LANGUAGE="de").text
        assert "Our table" not in html, page
        assert "Unser Tisch" in html, page
    gm.post(f"/t/{code}/manage/name", {"name": "Our table, too"})
    assert "Our table, too" in gm.get(f"/j/{code}", HTTP_ACCEPT_LANGUAGE="de").text


def test_the_log_names_the_zone_of_a_map_in_the_readers_language(group):
    group.gm.start("zones", "high-priest")
    zone = re.search(r'value="(\w+)"[^>]*>\s*Shrine', Browser(group.gm).read("map-picture"))[1]
    set_map(group.gm, zone)
    assert group.anna.fight()["log"][-1]["text"] == "New map picture: Shrine."
    assert "Shrine" not in german(group.anna).read(
        f"encounters/{Encounter.objects.get().ident}/log"
    )


def test_each_gm_is_shown_dice_as_their_language_writes_them(group):
    group.gm.start("zones", "high-priest")
    for language, example in (("en", "7, 2d6, +5"), ("de", "7, 2W6, +5")):
        page = Browser(group.gm, HTTP_ACCEPT_LANGUAGE=language).read()
        assert f'placeholder="{example}"' in page
