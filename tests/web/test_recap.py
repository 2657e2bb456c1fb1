"""The recap of a fight: what it retells, and who gets what."""

import re

import pytest
from django.test import Client

from combat.forecast.series import seeded_die
from combat.models import Table
from combat.services import steps
from tests.cast import Group
from tests.web.browser import Browser
from tests.web.channels import Feed
from tests.web.forecasts import forget_everything, play_what_is_wanted, settled, settled_html, words
from tests.web.test_discord_secrets import CASES, SECRETS, do_in_secret, prepared
from tests.web.test_secrets import VOLATILE

pytestmark = pytest.mark.usefixtures("short_forecasts")


def address_of(group):
    return f"encounters/{Table.objects.get(code=group.code).current.ident}"


@pytest.fixture
def upset(group, monkeypatch):
    """Mira is all but lost against an ogre, until the roof comes down on it."""
    gm = group.gm
    gm.start("zones")
    gm.answer("add_figures", name="Mira", seat=group.anna.seat, player=True, stamina=40)
    ogre = {"stamina": 300, "damage": "32", "skill": 9, "morale": 12, "minor": True}
    gm.answer("add_figures", name="Ogre", is_boss=True, **ogre)
    monkeypatch.setattr(steps, "system_die", lambda sides: 3)
    gm.answer("begin", first="gm")
    gm.play_defaults(until=lambda fight: fight["figures"][0]["meters"][0]["value"] < 40)
    gm.answer("adjust", figures=[gm.figure("Ogre")["id"]], amount="300")
    gm.play_defaults()
    return address_of(group)


def test_the_gm_gets_the_course_the_turning_point_and_the_moments_in_order(upset, group):
    text = settled(Browser(group.gm), f"{upset}/recap")
    assert text.startswith("The party wins")
    assert "The party's chance began at 1%, ±8." in text
    assert re.search(
        "In all A close call: Mira is left with 8 of 40. "
        "Turning point, Round 1 Ogre takes 300 damage.* Ogre is beaten. "
        "Around then, the chance rises from 1% to 99%.$",
        text,
    )


@pytest.mark.parametrize("example", ["melee/back-to-back", "zones/high-priest"])
def test_a_fight_that_was_played_on_is_told_in_order_and_without_a_turning_point(group, example):
    group.gm.start(*example.split("/"))
    group.gm.answer("play_on", until="end")
    for person in (group.gm, group.anna):
        text = settled(Browser(person), f"{address_of(group)}/recap")
        clocks = [int(clock) for clock in re.findall(r"(?:Round|Second) (\d+) [A-Z]", text)]
        assert len(clocks) > 1
        assert clocks == sorted(clocks)
        assert ("only joins the ends" in text, "Turning point" in text) == (True, False)


def test_each_fallen_hero_is_one_moment_and_a_planned_arrival_turns_no_chance(group):
    gm = group.gm
    gm.start("zones")
    for name in ("Mira", "Odo"):
        gm.answer("add_figures", name=name, player=True, stamina=6, damage="1")
    gm.answer("add_figures", name="Rat", stamina=12, damage="1", morale=12, minor=True)
    gm.answer("add_figures", name="Warg", count=2, stamina=9, damage="9", skill=6, arrives=2)
    gm.answer("begin")
    gm.play_defaults()
    page = settled_html(Browser(gm), f"{address_of(group)}/recap")
    moments = [words(f"<li{moment}") for moment in page.split("<li")[1:]]
    for name in ("Mira", "Odo"):
        assert sum(bool(re.search(rf"\. {name} (is|dies|passes)", one)) for one in moments) == 1
    assert "Round 2 Now arriving: Warg 1, Warg 2." in moments


def test_reserves_that_the_gm_adds_turn_the_chance_in_the_gms_recap_alone(group):
    gm = group.gm
    gm.start("zones")
    gm.answer("add_figures", name="Mira", player=True, stamina=30, skill=5, damage="3")
    gm.answer("add_figures", name="Rat", stamina=12, damage="1", morale=12, minor=True)
    gm.answer("begin")
    gm.play_defaults(2)
    giants = {"count": 3, "stamina": 200, "damage": "40", "skill": 9, "morale": 12}
    gm.answer("add_figures", name="Giant", arrives=3, **giants)
    gm.play_defaults()
    recap = f"{address_of(group)}/recap"
    assert re.search(r"Turning point, Round \d In reserve", settled(Browser(gm), recap))
    assert "In reserve" not in Browser(group.anna).read(recap)


def test_a_fight_without_a_winner_is_not_drawn_as_lost(group):
    group.gm.start("zones", "high-priest")
    [winner] = group.gm.prompt("end_fight")["fields"]
    [nobody] = [one["value"] for one in winner["choices"] if one["label"] == "Nobody"]
    group.gm.answer("end_fight", winner=nobody)
    page = settled_html(Browser(group.gm), f"{address_of(group)}/recap")
    assert words(page).startswith("No winner")
    assert float(re.search(r'<polyline.*,([\d.]+)"', page)[1]) < 56


def test_a_moment_leads_to_its_step_in_the_readers_own_replay(upset, group):
    for person in (group.gm, group.anna):
        browser = Browser(person)
        pages = re.findall(
            r'data-page="(\d+)">.*?</b>\s*(.*?)\s*</a>', browser.read(f"{upset}/replay"), re.S
        )
        [page] = [page for page, text in pages if text.startswith("A close call")]
        step = browser.read(f"{upset}/replay?page={page}").partition("In this step")[2]
        assert "Ogre hits Mira: 32 damage." in step


def test_a_players_recap_has_what_they_saw_in_their_language_and_starts_no_forecast(upset, group):
    text = words(Browser(group.anna, headers={"Accept-Language": "de"}).read(f"{upset}/recap"))
    assert "mit 20 %. Gefallene Gegner: 1 von 1." in text
    assert "Wendepunkt" in text
    assert "Chance" not in text
    assert not play_what_is_wanted()


def test_the_chances_go_to_the_screens_only_if_the_gm_says_so_and_outlast_a_restart(upset, group):
    gm, anna = Browser(group.gm), Browser(group.anna)
    gm.submit(f"{upset}/recap/show")
    assert "Fight against Ogre" in anna.read()
    assert "chance began" not in anna.read() + anna.read("screen") + anna.read(f"{upset}/replay")

    gm.submit(f"{upset}/recap/show", {"chances": "on"}, status=409)
    play_what_is_wanted()
    gm.submit(f"{upset}/recap/show", {"chances": "on"})
    forget_everything()
    for page in ("", "screen", f"{upset}/replay"):
        assert "chance began at 1%" in anna.read(page)
    assert not play_what_is_wanted()
    gm.submit("recap/take-down")
    assert "chance began" not in anna.read() + anna.read(f"{upset}/replay")


@pytest.mark.parametrize("deed", ["undo", "delete", "next fight"])
def test_a_recap_makes_way_for_play(upset, group, deed):
    Browser(group.gm).submit(f"{upset}/recap/show")
    assert "shown-recap" in Browser(group.anna).read()
    if deed == "undo":
        group.gm.undo()
        Browser(group.gm).submit(f"{upset}/recap/show", status=409)
    elif deed == "delete":
        Browser(group.gm).submit(f"{upset}/delete")
    else:
        group.gm.start("zones", "high-priest")
    assert "shown-recap" not in Browser(group.anna).read()


def test_last_weeks_recap_can_be_shown_with_nothing_on_the_table(upset, group):
    gm = Browser(group.gm)
    gm.submit("encounters/pause")
    gm.submit(f"{upset}/recap/show")
    assert "Turning point" in Browser(group.anna).read("screen")
    assert "Take it down" in gm.read()


@pytest.mark.parametrize("example", ["initiative/goblin-ambush", "melee/five-orcs", "no heroes"])
def test_a_fight_that_the_gm_ends_at_once_has_a_recap_too(group, example):
    if example == "no heroes":
        group.gm.start("zones")
        for name, side in (("Rat", "Left"), ("Cat", "Right")):
            group.gm.answer("add_figures", name=name, side=side)
        group.gm.answer("begin")
    else:
        group.gm.start(*example.split("/"))
    group.gm.answer("end_fight")
    gm, fight = Browser(group.gm), address_of(group)
    assert ("Rounds" in settled(gm, f"{fight}/recap")) == example.startswith("initiative")
    gm.submit(f"{fight}/recap/show", {"chances": "on"})
    assert "shown-recap" in Browser(group.anna).read()


def test_without_a_channel_posting_is_refused(upset, group):
    assert "No channel" in Browser(group.gm).submit(f"{upset}/recap/post", status=409).text


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", CASES)
def test_twins_that_differ_only_in_secrets_pass_on_the_same_recap(discord, ruleset, monkeypatch):
    def passed_on(with_secrets):
        monkeypatch.setattr(steps, "system_die", seeded_die("discord"))
        feed = prepared(discord, ruleset, with_secrets)
        group = feed.group
        feed.play(steps=9)
        if with_secrets:
            with monkeypatch.context() as other_dice:
                other_dice.setattr(steps, "system_die", seeded_die("secret"))
                list(do_in_secret(group))
                dragon = group.gm.figure("Dragon")["id"]
                group.gm.answer("adjust", figures=[dragon], amount="99999")
                group.gm.answer("remove_figure", "Dragon")
        feed.play()
        fight = address_of(group)
        own = words(feed.gm.read(f"{fight}/recap"))
        assert ("Dragon" in own) == with_secrets
        feed.gm.submit(f"{fight}/recap/show")
        feed.gm.submit(f"{fight}/recap/post")
        anna = Browser(group.anna)
        pages = [anna.read(page) for page in ("screen", f"{fight}/replay", f"{fight}/recap")]
        pages.append(anna.read().partition('id="handout"')[2].partition("</details>")[0])
        seen = "\n".join([*feed.news(), *pages])
        return VOLATILE.sub("…", seen).replace(group.code, "CODE")

    plain, secretive = passed_on(False), passed_on(True)
    assert plain.startswith("### 📜 Fight against")
    assert plain.count("Turning point") == 5
    assert [secret for secret in SECRETS if secret in secretive] == []
    assert secretive == plain


def test_a_name_stays_text_on_the_screens_and_in_the_channel(discord):
    feed = Feed(discord, Group(Client()), language="de")
    gm = feed.group.gm
    gm.start("zones")
    gm.answer("add_figures", name="Mira", player=True, stamina=90, skill=5)
    gm.answer("add_figures", name="<b>@everyone", stamina=1, minor=True)
    gm.answer("begin")
    feed.play()
    feed.gm.submit(f"{address_of(feed.group)}/recap/post")
    feed.gm.submit(f"{address_of(feed.group)}/recap/show")
    [posted] = feed.news()
    assert "**Die Helden siegen**" in posted
    assert r"\<b\>\@everyone" in posted
    assert "<b>@" not in Browser(feed.group.anna).read()
    assert feed.news() == []
