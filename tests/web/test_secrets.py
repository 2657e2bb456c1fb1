"""Two tables that differ only in their secrets must look the same to a player."""

import json
import re

import pytest
from django.test import Client

from combat.models import Encounter
from combat.services import steps
from tests.cast import Group
from tests.web.browser import Browser

VOLATILE = re.compile(
    r"\b(?:x[0-9a-f]{10}|[0-9a-f]{24}|[0-9a-f]{12})\b"
    r'|(?<="version": )\d+|(?<=name="version" value=")\d+|(?<="X-CSRFToken":")\w+'
    r'|(?<=data-version=")\d+'
)

# Values that differ without moving any outcome: melee's dice come in hundreds.
CASES = {
    # This formation changes who ranks first in a group, but not the groups, which are public.
    "melee": ("five-orcs", "Orc 4", {"parry": 701, "formation": 899, "stamina": 450}),
    "zones": ("high-priest", "High priest", {"speed": 2, "save": 3, "morale": 10}),
    "initiative": ("goblin-ambush", "Goblin 2", {"defence": 19, "counters": "Curses 3"}),
}


def everything_seen(group):
    """Anna's JSON, pages, frames and errors, with ids, versions and tokens blanked."""
    anna, browser = group.anna, Browser(group.anna)
    state = anna.state()
    ident = Encounter.objects.get(table__code=group.code).ident
    pages = ["", "live", "screen", f"encounters/{ident}/log", f"encounters/{ident}/replay?page=999"]
    pages += [f"figures/{one['id']}" for one in state["encounter"]["figures"]]
    pages.append(f"party/{state['encounter']['ruleset']}")
    seen = [json.dumps(state, indent=1), *map(browser.read, pages)]
    secret = [one["id"] for one in group.gm.fight()["figures"] if one["hidden"]]
    for guess in [*secret, "x0123456789"][:1]:
        seen.append(browser.get(browser.address(f"figures/{guess}")).content.decode())
        for prompt in anna.required():
            for field in (one for one in prompt["fields"] if "choices" in one):
                values = [choice["value"] for choice in field["choices"]]
                for value in dict.fromkeys([guess, *(VOLATILE.sub(guess, one) for one in values)]):
                    if value not in values:
                        refused = anna.send(prompt, {field["name"]: value})
                        assert refused.status == 422
                        seen.append(json.dumps(refused.body))
    text = "\n".join(seen)
    assert not [one for one in secret if one in text]
    return VOLATILE.sub("…", text).replace(group.code, "CODE")


def prepared(ruleset, with_secrets):
    example, foe, values = CASES[ruleset]
    group = Group(Client())
    gm = group.gm
    Browser(gm).set_up(f"{ruleset}/{example}", name=str(with_secrets))
    gm.answer("settings", foe_values="words", secret_rolls=True)
    for figure in gm.fight()["figures"]:
        if figure["hidden"]:
            gm.answer("remove_figure", figure["name"])
    if with_secrets:
        gm.answer("add_condition", foe, text="cursed", secret=True)
        shown = re.sub(r" \d+$", "", foe)
        gm.answer("edit_figure", foe, name="Traitor", shown_name=shown, notes="psst", **values)
        gm.answer("add_figures", name=shown, count=2, hidden=True)
        gm.answer("add_figures", name="Dragon", side="Third party", hidden=True)
    gm.answer("begin")
    return group


def public_step(group):
    """The next answer that players can notice. Hidden figures stay as they are."""
    before = group.anna.fight()["log"]
    while group.anna.fight()["log"] == before:
        group.gm.play_defaults(1)


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", CASES)
def test_encounters_that_differ_only_in_secrets_look_the_same_to_a_player(ruleset, monkeypatch):
    monkeypatch.setattr(steps, "system_die", lambda sides: (sides + 1) // 2)
    plain, secretive = prepared(ruleset, False), prepared(ruleset, True)
    assert "Dragon" in Browser(secretive.gm).read()
    for _ in range(8):
        secretive.gm.answer("add_condition", "Dragon", text="asleep")
        assert everything_seen(secretive) == everything_seen(plain)
        public_step(plain)
        public_step(secretive)


@pytest.mark.slow
def test_the_examples_hidden_figure_is_in_nothing_that_a_player_gets_until_it_shows(group):
    group.gm.start("zones", "high-priest")
    (hidden,) = [one for one in group.gm.fight()["figures"] if one["hidden"]]
    assert hidden["name"] not in Client().get("/rules/zones").content.decode()
    while group.gm.figure(hidden["name"])["hidden"]:
        assert hidden["name"] not in everything_seen(group)
        group.gm.play_defaults(3)
    assert hidden["name"] in everything_seen(group)


@pytest.mark.parametrize(
    ("secrecy", "listed"),
    [({"flag.hidden": "on"}, False), ({"value.disclosure": "none"}, True)],
    ids=["hidden", "values not at all"],
)
@pytest.mark.parametrize("seat", ["gm", "removed"])
def test_the_party_page_keeps_the_secrets_that_a_fight_would(group, secrecy, listed, seat):
    gm = Browser(group.gm)
    spy = {"value.name": "Spy", "value.side": "Cult", "value.stamina": "777", "flag.player": "off"}
    spy["value.seat"] = group.ben.seat if seat == "removed" else "gm"
    gm.submit("party/zones/new", spy | secrecy)
    gm.submit(f"seats/{group.ben.seat}/remove")

    page = Browser(group.anna).read("party/zones")
    assert ("Spy" in page, "<dd>777</dd>" in page) == (listed, False)
    assert "<dd>777</dd>" in gm.read("party/zones")


def test_the_shared_screens_bar_leads_nowhere_on_the_gms_browser(group):
    bar = Browser(group.gm).read("screen").split("<header")[1].split("</header>")[0]
    assert "Friday" in bar
    assert 'href="/' not in bar


def test_an_old_line_does_not_wear_the_face_of_a_later_disguise(group):
    group.gm.start("zones", "high-priest")
    group.gm.answer("hide_figure", "Goblin 1")
    group.gm.answer("edit_figure", "Goblin 1", shown_name="Peasant")
    group.gm.answer("reveal_figure")
    log = Browser(group.anna).read().split('id="log"')[1].split("</ol>")[0]
    assert "Goblin 1 is no longer in sight" in log
    assert log.count("🌾") == 1
