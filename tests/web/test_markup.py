"""Markup typed into any text field stays text on every page."""

from html import escape

import pytest
from django.test import Client

from combat.models import Encounter, Entry
from tests.cast import Group
from tests.web.browser import Browser

MARKUP = "\"'></textarea><img src=x>{{7*7}}{x}%(y)s"


def fill_every_text_field(gm):
    """Send the markup in each text field of each kind of prompt. Returns how many took it."""
    taken = 0
    for kind in dict.fromkeys(prompt["kind"] for prompt in gm.encounter()["prompts"]):
        fields = gm.prompt(kind)["fields"]
        for name in [field["name"] for field in fields if field["type"] == "text"]:
            status = gm.send(gm.prompt(kind), {name: MARKUP}).status
            assert status in (200, 422)
            taken += status == 200
            if not gm.is_asked(kind):
                break
    return taken


@pytest.mark.slow
@pytest.mark.parametrize(("ruleset", "example"), [("melee", "five-orcs"), ("zones", "high-priest")])
@pytest.mark.postgresql
def test_markup_in_every_text_field_stays_text(ruleset, example):
    group = Group(Client(), names=(MARKUP, "Ben"))
    gm, anna = Browser(group.gm), Browser(group.anna)
    gm.submit("manage/name", {"name": MARKUP})
    gm.set_up(f"{ruleset}/{example}", name=MARKUP)
    written = {f"value.{name}": MARKUP for name in ("name", "side", "notes", "shown_name")}
    gm.submit(f"library/{ruleset}/new", written)
    group.gm.answer("begin")
    group.gm.play_defaults(3)
    assert fill_every_text_field(group.gm) >= 10
    group.gm.play_defaults(6)

    encounter, ident = group.gm.encounter(), Encounter.objects.get().ident
    prepared = f"encounters/{gm.prepare(ruleset, MARKUP)}"
    gm.submit(f"{prepared}/add-new", written)
    gm.submit(f"abilities/{ruleset}", {"value.name": MARKUP[:40], "value.words": MARKUP})
    shared = ["", "/", "live", "screen", "link", "invitation", f"party/{ruleset}"]
    shared += [f"encounters/{ident}/{page}" for page in ("log", "replay?page=99")]
    shared += [f"figures/{one['id']}" for one in encounter["figures"] if not one["hidden"]]
    gms = ["evening", "manage", "pick", f"/j/{group.code}", f"library/{ruleset}/abilities"]
    gms += [f"{prepared}/{page}" for page in ("build", f"found?q={MARKUP}", f"add-new?q={MARKUP}")]
    gms += [
        f"abilities/{ruleset}?start=kept:{MARKUP[:40]}",
        f"library/zones/read?line={MARKUP} AC 7",
    ]
    gms += [f"library/{ruleset}?q={MARKUP}", f"/calculator?defender={MARKUP}&order={MARKUP}"]
    gms += [f"library/{ruleset}/{entry.ident}" for entry in Entry.objects.all()]
    gms += [f"prompts/{prompt['token'][:12]}" for prompt in encounter["prompts"]]
    pages = [*map(anna.read, shared), *map(gm.read, shared + gms)]
    group.gm.answer("end_fight", winner=f"side:{MARKUP}")
    pages.append(anna.read())
    assert not [page for page in pages if "<img" in page or "49{" in page]
    assert all(escape("<img src=x>{{7*7}}{x}%(y)s") in page for page in (pages[0], pages[-1]))
