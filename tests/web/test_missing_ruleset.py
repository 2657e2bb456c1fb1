"""A table whose rule set has been uninstalled says so, works otherwise, and loses nothing."""

import json
import re

import pytest

from combat.models import Encounter, Entry
from combat.selectors import tables
from rules.registry import RULESETS
from tests.rules.toy import TOY
from tests.web import pictures
from tests.web.browser import Browser
from tests.web.test_access import routes
from tests.web.test_archive import import_table, send_table

SAYS_SO = "The rule set “toy” is not installed"


class Evening:
    """A finished fight, a running one, a party with a portrait, a library and a deleted figure."""

    def __init__(self, group):
        self.group = group
        gm = Browser(group.gm)
        group.gm.play_defaults()
        group.gm.start("toy", "schoolyard")
        group.gm.play_defaults(1)
        for name in ("Yeti", "Troll"):
            gm.submit("library/toy/new", {"value.name": name})
        self.portraits = [pictures.set_saved_portrait(group.gm, name) for name in ("Pia", "Yeti")]
        gm.delete_figure("toy", Entry.objects.get(blueprint__name="Troll").ident)
        self.running = pictures.on_the_table(group.gm).ident
        self.before = group.gm.fight()
        self.exported = gm.read("export")

    def uninstall(self):
        del RULESETS["toy"]
        tables.forget(self.group.code)

    def install(self):
        RULESETS["toy"] = TOY
        tables.forget(self.group.code)


@pytest.fixture
def evening(toy):
    made = Evening(toy)
    made.uninstall()
    yield made
    made.install()


def without_prompts(fight):
    return fight | {"prompts": [prompt["title"] for prompt in fight["prompts"]]}


@pytest.mark.slow
@pytest.mark.postgresql
def test_every_screen_says_so_and_no_page_fails(evening):
    group = evening.group
    for person in (group.gm, group.anna):
        assert SAYS_SO in Browser(person).read()
    assert (
        "„toy“ ist auf diesem Server nicht" in Browser(group.anna, HTTP_ACCEPT_LANGUAGE="de").read()
    )
    assert "“toy”, is not installed" in Browser(group.gm).read("evening")

    idents = [*Encounter.objects.values_list("ident", flat=True), evening.portraits[0]]
    for person in (group.gm, group.anna):
        browser = Browser(person, HTTP_AUTHORIZATION=f"Bearer {person.key}")
        for route in routes():
            for ident in idents if "<ident>" in route else [""]:
                parts = {"code": group.code, "key": "toy", "ident": ident, "size": "token"}
                address = re.sub(
                    r"<(\w+)>", lambda name, parts=parts: parts.get(name[1], "x"), route
                )
                reply = browser.get(f"/{address}")
                assert reply.status_code < 500, address
                reply.getvalue()


@pytest.mark.slow
def test_all_is_there_once_it_is_installed_again_whatever_was_played_meanwhile(evening):
    group, gm = evening.group, Browser(evening.group.gm)
    group.gm.start("zones", "high-priest")
    # Replacing a picture frees those that nothing uses.
    for colour in ("red", "blue"):
        pictures.set_map(group.gm, data=pictures.plain(colour=colour))
    group.join("Cem")
    refused = gm.submit(f"encounters/{evening.running}/open", {"heroes": "ask"}, status=422)
    assert SAYS_SO in refused.json()["message"]

    evening.install()
    gm.submit(f"encounters/{evening.running}/open")
    assert without_prompts(group.gm.fight()) == without_prompts(evening.before)
    assert group.gm.undo().status == 200
    assert all(pictures.sees(group.gm, portrait) for portrait in evening.portraits)
    assert "Yeti" in gm.read("library/toy")
    assert "Troll" in gm.read("deleted")


@pytest.mark.slow
def test_the_table_can_still_be_exported_whole_for_a_server_that_has_it(evening):
    exported = Browser(evening.group.gm).read("export")
    assert json.loads(exported) == json.loads(evening.exported)

    refused = send_table(exported.encode())
    assert refused.status_code == 422
    assert SAYS_SO in refused.json()["message"]
    assert "damaged" not in refused.json()["message"]
    evening.install()
    assert import_table(exported.encode()).fight()["log"] == evening.before["log"]
