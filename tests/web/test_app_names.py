"""An English GM's example, on German pages."""

from combat.models import Encounter, Entry
from tests.web.browser import Browser
from tests.web.test_untouched_forms import Forms, stored


def german(person):
    return Browser(person, HTTP_ACCEPT_LANGUAGE="de")


def test_the_party_the_log_and_the_replay_are_in_the_readers_language(group):
    group.gm.start("zones", "high-priest")
    group.gm.play_defaults(30)
    ident = Encounter.objects.get().ident
    anna = german(group.anna)
    for page in ("party/zones", f"encounters/{ident}/log", f"encounters/{ident}/replay"):
        html = anna.read(page)
        assert "Kämpfer" in html, page
        assert "Fighter" not in html, page
    assert "Dagger" not in anna.read("party/zones")


def test_german_forms_that_are_saved_untouched_change_nothing(group):
    group.gm.start("zones", "high-priest")
    gm = german(group.gm)
    gm.submit("pick", {"item": "sample-15"})
    assert "high priest" not in gm.read("encounters")
    pages = {"encounters": "/name"}
    for entry in Entry.objects.all():
        pages[f"party/zones/{entry.ident}"] = entry.ident
    cleric = Entry.objects.latest("pk").ident
    pages[f"abilities/zones/{cleric}?name=Segen"] = cleric
    before = stored()
    for page, ending in pages.items():
        ((address, form),) = [one for one in Forms(gm.read(page)).found if ending in str(one[0])]
        gm.submit(address, form)
        assert stored() == before, page
    assert group.gm.figure("Cleric")["abilities"][0]["name"] == "Blessing"


def test_a_hero_who_is_renamed_on_the_party_page_is_no_longer_translated(group):
    group.gm.start("zones", "high-priest")
    gm = german(group.gm)
    gm.submit(f"party/zones/{Entry.objects.earliest('pk').ident}", {"value.name": "Fighter"})
    assert "Kämpfer" not in gm.read("party/zones")
    assert "Was tut Kämpfer" not in gm.read()
    gm.submit("pick", {"item": "sample-1"}, status=422)
