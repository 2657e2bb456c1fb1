"""Figures land where the GM meant them to, and each encounter can be told from the others."""

import re

import pytest

from combat.models import Encounter, Entry
from tests.web.browser import Browser
from tests.web.test_archive import latest
from tests.web.test_rosters import take_in


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(("side", "joins"), [("", "Wald"), ("Banditen", "Banditen")])
def test_a_library_figure_without_a_side_joins_the_foes_who_are_there(group, language, side, joins):
    gm = Browser(group.gm, HTTP_ACCEPT_LANGUAGE=language)
    gm.submit("library/zones/new", {"value.name": "Troll", "value.side": side})
    group.gm.start("zones")
    group.gm.answer("add_figures", name="Wolf", side="Wald")
    Browser(group.gm).submit("pick", {"item": Entry.objects.get().ident})
    assert group.gm.figure("Troll")["side"] == joins


@pytest.mark.parametrize("page", ["rosters/zones", "pick"])
def test_figures_meant_for_one_encounter_never_land_in_another(group, page):
    gm = Browser(group.gm)
    group.gm.start("zones")
    shown = re.search(r'name="encounter" value="(\w+)"', gm.read(page))[1]

    def add(status):
        if page == "pick":
            return gm.submit("pick", {"item": "sample-3", "encounter": shown}, status)
        return take_in(gm, "Name;Stamina\nRat;3", status, bring="on", encounter=shown)

    group.gm.start("zones")
    assert "Another encounter" in add(409).json()["message"]
    assert group.gm.fight()["figures"] == []
    gm.submit(f"encounters/{shown}/open")
    add(204)
    assert len(group.gm.fight()["figures"]) == 1


def test_each_copy_of_an_encounter_has_a_name_of_its_own(group):
    gm, name = Browser(group.gm), "B" * 60
    gm.set_up("zones", name=name)
    for _ in range(2):
        gm.submit(f"encounters/{latest(group.gm)}/again")
    names = list(Encounter.objects.order_by("pk").values_list("name", flat=True))
    assert names == [name, f"{name[:56]} (2)", f"{name[:56]} (3)"]


def test_log_replay_and_past_fights_name_an_encounter_as_far_as_the_reader_may_know(toy):
    gm, anna, ident = Browser(toy.gm), Browser(toy.anna), latest(toy.gm)
    gm.submit(f"encounters/{ident}/name", {"name": "The yeti's ambush"})
    toy.gm.answer("add_figures", name="Yeti", hidden=True)
    assert ident not in anna.read("fights")
    toy.gm.answer("end_fight")
    toy.gm.start("toy")

    assert f"encounters/{ident}/replay" in anna.read("fights")
    for page in ("fights", f"encounters/{ident}/log", f"encounters/{ident}/replay"):
        assert "s ambush" in gm.read(page)
        assert "Fight against Snowman" in anna.read(page)
        assert "yeti" not in anna.read(page).lower()


@pytest.mark.parametrize("page", ["party", "library"])
def test_a_list_shows_a_stat_block_and_counters(group, page):
    gm = Browser(group.gm)
    sheet = {"value.stat_block": "Rapier +5, 1d8+3", "value.counters": "Luck 3 rest"}
    gm.submit(f"{page}/initiative/new", {"value.name": "Mira", **sheet})
    listed = gm.read(f"{page}/initiative?q=Mira")
    assert all(text in listed for text in sheet.values())


def test_players_read_the_stat_blocks_of_their_own_side_only(group):
    gm = Browser(group.gm)
    group.gm.start("initiative")
    group.gm.answer("settings", foe_values="exact")
    spy = {"value.name": "Spy", "value.side": "Foes", "flag.player": "off"}
    gm.submit("party/initiative/new", spy | {"value.hit_points": "77", "value.stat_block": "Venom"})
    Browser(group.ben).submit(
        "party/initiative/new", {"value.name": "Bo", "value.stat_block": "Axe"}
    )
    anna = Browser(group.anna)
    listed = "".join(anna.read(f"party/initiative?q={name}") for name in ("Bo", "Spy"))
    assert ("Axe" in listed, "<dd>77</dd>" in listed, "Venom" in listed) == (True, True, False)


def test_the_log_names_a_turn_once_and_the_replay_still_tells_it(group):
    group.gm.start("initiative", "goblin-ambush")
    group.gm.play_defaults(20, until=lambda fight: fight["log"][-1]["text"] == "Fighter is up.")
    browser = Browser(group.gm)
    here = f"encounters/{Encounter.objects.get().ident}"
    assert "Fighter is up." in browser.read(f"{here}/replay?page=99")
    group.gm.answer("roll_stat", "Fighter")
    log = browser.read(f"{here}/log")
    assert "Round 1 · Fighter" in log
    assert "is up." not in log
