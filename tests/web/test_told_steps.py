"""What the dashboard, a phone and the shared screen tell of a step."""

import random
import re
from collections import Counter
from html import unescape

import pytest
from django.test import Client

from combat.models import Encounter
from combat.services import steps
from tests import captions
from tests.cast import Group
from tests.web import pictures
from tests.web.browser import Browser
from tests.web.test_secrets import everything_seen

HEALTH = {"melee": "condition", "zones": "stamina", "initiative": "hit_points"}


def region(person, name, page=""):
    return Browser(person).region(name, page)


def words(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def caption(group):
    html = region(group.anna, "result", "screen")
    return [unescape(text) for text in re.findall('<span id="r-[^>]+>([^<]+)', html)]


def marks(person, sign):
    names = {one["id"]: one["name"] for one in person.fight()["figures"]}
    found = re.findall(rf'data-on="(\w+)">{sign}(\d+)<', region(person, "blows"))
    return +Counter({names[figure]: int(amount) for figure, amount in found})


def health(group):
    return {one["name"]: one["meters"][0]["value"] for one in group.gm.fight()["figures"]}


def skirmish(group, ruleset, full, orcs=5, **options):
    gm = group.gm
    gm.start(ruleset, **options)
    sheet = {HEALTH[ruleset]: str(full) if ruleset == "initiative" else full}
    gm.answer("add_figures", name="Mira", seat=group.anna.seat, **sheet)
    gm.answer("add_figures", name="Orc", count=orcs, **sheet)
    return gm


def ids(gm, *names):
    return [gm.figure(name)["id"] for name in names]


@pytest.mark.slow
@pytest.mark.parametrize(("ruleset", "unit"), [("melee", 100), ("zones", 1), ("initiative", 1)])
def test_the_pages_show_what_each_figure_has_lost_in_any_step(group, ruleset, unit):
    chance = random.Random(ruleset)
    gm = skirmish(group, ruleset, 60 * unit, foe_values="exact")
    spell = {"name": "Blast", "targets": "area", "health": f"-2d4*{unit}", "check": "halves"}
    gm.answer("add_ability", "Mira", **spell)
    gm.answer("begin")
    for name, sign in (("Mira", "+"), ("Orc 1", "-"), ("Orc 2", "-")):
        gm.answer("add_condition", name, text="curse", modifies="health", amount=f"{sign}{unit}")
    everyone = ids(gm, *health(group))
    for way in chance.choices(["answer", "adjust", "use_ability", "play_on"], [4, 1, 1, 1], k=20):
        before = health(group)
        if way == "adjust":
            some = chance.sample(everyone, 3)
            gm.answer(way, figures=some, halved=some[:1], amount=f"{chance.choice('+-')}{4 * unit}")
        elif way == "play_on" and ruleset != "initiative":
            gm.answer(way, until="round")
        elif way == "use_ability" and gm.is_asked(way):
            gm.answer(way)
        else:
            gm.play_defaults(1)
        if gm.fight()["finished"]:
            break
        harm, healing = marks(group.anna, "−"), marks(group.anna, r"\+")
        captions.assert_explains(harm, healing, before, health(group))
        if harm:
            assert captions.harm_in(caption(group)) == harm


def test_a_step_of_more_lines_than_the_log_shows_is_summed_up_whole(group):
    gm = skirmish(group, "zones", 600, orcs=9)
    gm.answer("begin", first="gm")
    before = health(group)
    gm.answer("play_on", until="danger")
    assert Encounter.objects.get().steps.latest("number").events.count(b'"clock"') > 100
    lost = Counter(before) - Counter(health(group))
    assert marks(gm, "−") == marks(group.anna, "−") == captions.harm_in(caption(group)) == lost
    assert f"times: {lost['Mira']} damage." in Browser(group.anna).own_news()


def test_undo_calls_playing_on_by_its_name(group):
    gm = skirmish(group, "zones", 30)
    gm.answer("begin")
    gm.answer("play_on", until="danger")
    assert "Undo: Play on" in words(region(gm, "steps"))


@pytest.mark.slow
def test_the_sums_of_a_step_that_also_harms_in_secret_are_those_of_one_that_does_not(monkeypatch):
    monkeypatch.setattr(steps, "system_die", lambda sides: (sides + 1) // 2)

    def seen(with_secrets):
        group = Group(Client())
        gm = skirmish(group, "initiative", 30, foe_values="none")
        if with_secrets:
            gm.answer("set_health", "Orc 1", hit_points=20, temporary=3)
            gm.answer("add_figures", name="Spy", hidden=True)
        gm.answer("begin")
        everyone = [one["id"] for one in gm.fight()["figures"]]
        gm.answer("adjust", figures=everyone, amount="5")
        assert marks(group.anna, "−") == {"Mira": 5}
        return everything_seen(group)

    assert seen(True) == seen(False)


def test_a_phone_tells_its_players_spell_with_what_it_did(group):
    gm = skirmish(group, "melee", 3000)
    gm.answer("add_ability", "Mira", name="Blast", targets="area", health="-200")
    gm.answer("begin")
    gm.play_defaults(until=lambda fight: fight["board"]["engagements"])
    gm.answer("use_ability", "Mira")
    news = words(Browser(group.anna).own_news())
    assert "Mira uses Blast on Orc 1 to 5. Orc 1 to 5 take 200 damage." in news


def test_parry_dice_under_a_hit_say_whose_they_are(group):
    group.gm.start("melee", "five-orcs")
    group.gm.play_defaults(until=lambda fight: fight["log"][-1]["kind"] == "melee.harm.dealt")
    for _ in range(200):
        if hit := re.fullmatch(r".+ hits (.+) for \d+\.", caption(group)[0]):
            working = words(region(group.anna, "result", "screen").split('class="working">')[1])
            if "Parry" in working:
                assert working.startswith(f"{hit[1]} :")
                return
        group.gm.play_defaults(1)
    raise AssertionError("no parry has failed")


def test_the_board_names_those_whose_formation_checks_are_missing(group):
    gm = skirmish(group, "melee", 3000, orcs=2)
    gm.answer("begin")
    gm.play_defaults(until=lambda _: [one["seat"] for one in gm.required()] == [group.anna.seat])
    board = words(region(group.anna, "board"))
    assert "Formation checks are due: Mira Rolled so far: Orc 1" in board


@pytest.mark.slow
def test_quiet_turns_and_the_preparation_leave_nothing_in_the_log(group):
    gm = skirmish(group, "initiative", 30)
    assert "Preparation" in region(gm, "log")
    gm.answer("begin")
    gm.play_defaults(10)
    whole_log = Browser(gm).read(f"encounters/{Encounter.objects.get().ident}/log")
    for html in (region(gm, "log"), whole_log):
        assert "The fight begins" in html
        assert "Preparation" not in html
        assert not re.search(r'class="log">\s*</ol>', html)
        assert html.count('class="turn"') == html.count('class="log"')


def test_what_the_gm_prepares_in_a_fight_stays_off_the_shared_screen(group):
    gm = skirmish(group, "zones", 30)
    gm.answer("begin")
    gm.answer("adjust", figures=ids(gm, "Orc 1"), amount="4")
    pictures.set_portrait(gm, "Mira")
    gm.answer("edit_figure", "Mira", skill=2)
    assert caption(group) == ["Orc 1 takes 4 damage (30 → 26)."]


def test_initials_do_not_stand_beside_the_name(group):
    gm = skirmish(group, "initiative", 30)
    gm.answer("begin")
    gm.play_defaults(until=lambda _: "Mira" in words(region(gm, "strip")))
    for name in ("figures", "strip", "log"):
        assert "Mira" in words(region(gm, name))
        assert "Mi Mira" not in words(region(gm, name))


def test_a_drawing_calls_a_figure_by_its_name_and_not_its_epithet(group):
    gm = skirmish(group, "melee", 3000, orcs=2)
    gm.answer("edit_figure", "Mira", name="Trantor der Jüngere")
    gm.answer("begin")
    gm.play_defaults(until=lambda fight: fight["board"]["engagements"])
    assert "Trantor" in re.findall('<text class="name"[^>]*>([^<]+)', region(gm, "board"))


def test_a_stack_counts_those_who_are_still_up(group):
    gm = skirmish(group, "zones", 4)
    gm.answer("edit_figure", "Orc 1", minor=True)
    gm.answer("edit_figure", "Orc 2", minor=True)
    gm.answer("begin")
    gm.answer("adjust", figures=ids(gm, "Orc 1", "Orc 2"), amount="4")
    assert "3 × Orc" in words(region(group.anna, "board"))


def test_a_portrait_is_also_on_target_buttons_and_in_the_log(group):
    gm = skirmish(group, "zones", 30, orcs=1)
    portrait = pictures.set_portrait(gm, "Orc")
    gm.answer("begin", first=group.anna.seat)
    gm.answer("adjust", figures=ids(gm, "Orc"), amount="4")
    for name in ("panel", "log"):
        assert re.search(f'<img class="mini" src="[^"]*{portrait}', region(group.anna, name))
