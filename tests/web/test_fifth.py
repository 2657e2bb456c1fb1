"""What the pages have of `5e`: choosing it, pasting, the book's budget, the gauge and the XP."""

import json
import re
from html import unescape

import pytest

from tests.rules.initiative.lair import DRAKE, ROGUE, THUG
from tests.web.browser import Browser
from tests.web.forecasts import settled, words

pytestmark = pytest.mark.usefixtures("short_forecasts")


def read_block(browser, text, **more):
    data = {"value.stat_block": text, **more}
    page = browser.submit("library/initiative/understand", data, status=200).text
    return json.loads(unescape(re.search("data-values='(.*?)'", page)[1])), words(page)


def test_the_choice_of_the_game_sets_that_of_new_encounters(group):
    gm = Browser(group.gm)
    for choice, game, rests in (("initiative:5e", "5e", "A short rest"), ("initiative", "any", "")):
        gm.submit("game", {"game": choice})
        assert f'value="{choice}" aria-pressed="true"' in " ".join(gm.read("manage").split())
        group.gm.start("initiative")
        fields = {one["name"]: one["default"] for one in group.gm.prompt("settings")["fields"]}
        assert fields["game"] == game
        group.gm.answer("add_figures", name="Ada", player=True)
        offered = [one["label"] for one in group.gm.prompt("rest")["fields"][0]["choices"]]
        assert offered[0].startswith(rests or "A long rest")
    gm.submit("game", {"game": "initiative:6e"}, status=404)


def test_a_pasted_block_gives_its_values_and_says_what_it_lacks(group):
    gm = Browser(group.gm)
    values, said = read_block(gm, DRAKE, plays="yes")
    assert values == {"name": "Soot Drake", "hit_points": 150, "defence": 18, "initiative": 3}
    assert "Left to the GM: Reek" in said
    assert "Cinders: recharges on 5\N{EN DASH}6" in said
    values, said = read_block(gm, "<b>Blob</b>\nHit Points 7")
    assert (values["hit_points"], "defence" in values) == (7, False)
    assert said == "Not in this stat block, and so left as it is: Defence, Initiative"
    values, said = read_block(gm, f"{DRAKE}\n{DRAKE.replace('Soot', 'Tar')}")
    assert (values, "several stat blocks" in said) == ({}, True)


def test_a_program_that_sends_only_a_stat_block_gets_its_values(group):
    group.gm.start("initiative")
    group.gm.answer("add_figures", stat_block=DRAKE, defence=10)
    sheet = group.gm.figure("Soot Drake")["sheet"]
    assert (sheet["hit_points"], sheet["defence"], sheet["initiative"]) == ("150", 10, "3")


def test_the_builder_has_the_books_budget_beside_the_verdict_and_a_tuner(group):
    gm = Browser(group.gm)
    gm.submit("game", {"game": "initiative:5e"})
    for shelf, name, block, hit_points in (
        ("party", "Vex", ROGUE, 40),
        ("library", "Tough", THUG, 20),
    ):
        values = {"name": name, "stat_block": block, "hit_points": hit_points}
        gm.submit(f"{shelf}/initiative/new", {f"value.{key}": values[key] for key in values})
    ident = gm.prepare("initiative")
    gm.submit(f"encounters/{ident}/add", {"q": "6 tough"})
    page = settled(gm, f"encounters/{ident}/build?aim=easy")
    assert "Deadly 30 fights" in page
    assert "By the book: moderate, with 600 XP." in page
    assert "Actions and traits played: 4 of 4" in page
    assert "× Tough in place of 6" in page
    assert "Map picture" not in page


def test_a_fight_has_a_gauge_that_says_what_it_leaves_out_and_ends_with_the_xp(group):
    group.gm.start("initiative", "ash-wyrm")
    assert "Left out: Smoke veil, Blessing." in settled(Browser(group.gm), "gauge")
    foes = [one["id"] for one in group.gm.fight()["figures"] if not one["player"]]
    group.gm.answer("adjust", figures=foes, amount="500")
    group.gm.answer("one_side_left")
    assert "worth 3975 XP, 993 a hero" in Browser(group.anna).read()


def test_with_no_foe_left_any_game_puts_the_end_forward_and_keeps_its_default(group):
    gm = group.gm
    gm.start("initiative")
    gm.answer("add_figures", name="Ada", player=True, result=1)
    gm.answer("add_figures", name="Gnoll", hit_points="5", result=20)
    gm.answer("begin")
    gm.answer("adjust", figures=[gm.figure("Gnoll")["id"]], amount="9")
    assert gm.prompt("one_side_left")["fields"][0]["default"] == "go_on"
    page = Browser(gm).read()
    assert 'data-label="End the fight"' in page
    assert "After this" not in page


def test_a_table_is_offered_only_the_examples_and_monsters_of_its_game(group):
    gm = Browser(group.gm)
    for game, is_fifth in (("initiative:5e", True), ("initiative", False)):
        gm.submit("game", {"game": game})
        evening = gm.read("evening")
        assert ("ash-wyrm" in evening, "goblin-ambush" in evening) == (is_fifth, not is_fifth)
        assert ("Get the SRD monsters" in gm.read("library/initiative")) == is_fifth
