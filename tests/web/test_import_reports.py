"""An import says what it has brought, and offers the party to an encounter that lacks it."""

import json
import re
from types import SimpleNamespace

import pytest

from tests.web.browser import Browser
from tests.web.test_archive import as_upload, each_ruleset, fighting, import_table, latest


@pytest.fixture
def gm(group):
    return Browser(group.gm)


def notice(browser, reply):
    page = browser.read(reply["HX-Redirect"])
    return "".join(re.findall(r'(?s)<div id="notice".*?<p>(.*?)</p>', page))


@pytest.mark.slow
def test_an_imported_table_says_what_it_holds(gm, group):
    group.gm.start("zones")
    for path in "party/zones/new", "library/zones/new", "library/melee/new":
        gm.submit(path, {"value.name": "Mira"})
    reply = gm.submit("/tables/import", as_upload(json.loads(gm.read("export"))))
    expected = "Imported: 1 encounter, 2 new figures in the library, 1 member of the party."
    assert notice(gm, reply) == expected
    forged = {"HX-Redirect": gm.address("manage?") + reply["HX-Redirect"].partition("?")[2]}
    assert notice(gm, forged) == ""


@pytest.mark.slow
@each_ruleset
def test_an_encounter_of_other_heroes_can_be_run_with_the_party(gm, group, key):
    other = SimpleNamespace(gm=import_table(json.loads(gm.read("export"))))
    ident = fighting(other, key, steps=1)
    figures = other.gm.fight()["figures"]
    file = json.loads(Browser(other.gm).read(f"encounters/{ident}/export"))
    file["encounter"]["is_example"] = False
    gm.submit(f"party/{key}/new", {"value.name": "Tamsin", "value.side": "Band"})
    group.gm.start(key)
    assert "Run it with your party" not in gm.read("evening")

    told = notice(gm, gm.submit("encounters/import", as_upload(file)))
    assert f"with {len(figures)} figures. Your party is not in it." in told
    assert "Run it with your party" in gm.read("evening")

    gm.submit(f"encounters/{latest(group.gm)}/again", {"party": "own"})
    group.gm.answer("begin")
    others = {(one["name"], one["side"]) for one in figures if not one["player"]}
    now = {(one["name"], one["side"]) for one in group.gm.fight()["figures"]}
    assert now == {("Tamsin", "Heroes"), *others}
