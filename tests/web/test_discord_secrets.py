"""No secret reaches the channel, and the channel's own secrets reach nobody."""

import json
import logging

import pytest
from django.test import Client

from combat.forecast.series import seeded_die
from combat.models import Encounter, Table
from combat.services import steps
from combat.site.logs import WithoutKeys
from tests.cast import Group
from tests.discord import ANNA, BAD_GATEWAY, BEN
from tests.web.browser import Browser
from tests.web.channels import Feed
from tests.web.test_secrets import everything_seen

SECRETS = ("Betrayal", "Traitor", "Dragon", "cursed", "asleep", "psst", "Whisper")

# Values that move no outcome: melee's dice come in hundreds, and nothing here calls for a save.
CASES = {
    "melee": ("five-orcs", "Orc 4", {"parry": 701}),
    "zones": ("high-priest", "High priest", {"save": 3}),
}


def prepared(discord, ruleset, with_secrets):
    example, foe, values = CASES[ruleset]
    feed = Feed(discord, Group(Client()), pings=True)
    gm = feed.group.gm
    name = "Betrayal" if with_secrets else "Fight"
    feed.gm.set_up(f"{ruleset}/{example}", name=name)
    gm.answer("settings", foe_values="words", secret_rolls=True)
    for figure in gm.encounter()["figures"]:
        if figure["hidden"]:
            gm.answer("remove_figure", figure["name"])
    if with_secrets:
        side = gm.figure(foe)["side"]
        gm.answer("add_condition", foe, text="cursed", secret=True)
        shown = foe.rstrip("0123456789 ")
        gm.answer("edit_figure", foe, name="Traitor", shown_name=shown, notes="psst", **values)
        gm.answer("add_figures", name="Dragon", side=side, hidden=True)
        gm.answer("notes", notes="psst", reminders="2: psst")
    gm.answer("begin")
    return feed


def do_in_secret(group):
    """Yields after each deed."""
    yield group.gm.answer("add_condition", "Dragon", text="asleep")
    yield group.gm.undo()
    yield group.gm.answer("free_roll", purpose="psst", secret=True)
    yield group.anna.say("Whisper", roll="1d6", to="gm")
    yield group.gm.say("Whisper", roll="1d6", to="gm")


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", CASES)
def test_two_tables_that_differ_only_in_secrets_post_the_same(discord, ruleset, monkeypatch):
    monkeypatch.setattr(steps, "system_die", seeded_die("discord"))
    plain = prepared(discord, ruleset, with_secrets=False)
    plain.play()

    monkeypatch.setattr(steps, "system_die", seeded_die("discord"))
    secretive = prepared(discord, ruleset, with_secrets=True)
    for _ in range(3):
        secretive.play(steps=3)
        with monkeypatch.context() as other_dice:
            other_dice.setattr(steps, "system_die", seeded_die("secret"))
            for _ in do_in_secret(secretive.group):
                assert secretive.news() == []
    assert "Dragon" in secretive.gm.read()
    # It would come out in the end, and the two fights would part.
    secretive.group.gm.answer("remove_figure", "Dragon")
    secretive.play()

    assert "🏁" in plain.channel.contents[-1]
    assert len(plain.channel.messages) > 10
    assert secretive.channel.contents == plain.channel.contents
    assert secretive.channel.messages == plain.channel.messages

    group = secretive.group
    keys = [person.key for person in (group.gm, *group.players)]
    ids = [figure["id"] for figure in group.gm.encounter()["figures"]]
    received = "\n".join(secretive.channel.requests)
    assert [one for one in (*SECRETS, *keys, *ids, group.code) if one in received] == []


@pytest.mark.slow
def test_a_hidden_turn_and_a_foes_stat_block_reach_no_channel(discord):
    def two_rounds(with_lurker):
        group = Group(Client())
        feed = Feed(discord, group, pings=True)
        gm = group.gm
        gm.start("initiative")
        gm.answer("add_figures", name="Ada", seat=group.anna.seat, result=20)
        gm.answer("add_figures", name="Orc", result=10, stat_block="Venom. 1d1 + 4")
        if with_lurker:
            gm.answer("add_figures", name="Lurker", result=15, hidden=True)
        gm.answer("begin")
        gm.answer("roll_stat", "Orc")
        while gm.encounter()["clock"] != "Round 3":
            feed.deliver()
            gm.play_defaults(1)
        gm.answer("end_fight")
        feed.deliver()
        return feed.channel.contents

    posted = two_rounds(with_lurker=True)
    assert posted == two_rounds(with_lurker=False)
    assert ("Orc rolls: 5" in str(posted), "Venom" in str(posted)) == (True, False)


@pytest.mark.slow
def test_a_hidden_figures_step_changes_no_message_even_if_it_ends_the_turn(discord, toy):
    def first_volley(with_yeti):
        group = Group(Client())
        feed = Feed(discord, group, pings=True)
        feed.gm.set_up("toy/schoolyard")
        group.gm.answer("settings", auto_rolls=False)
        if with_yeti:
            group.gm.answer("add_figures", name="Yeti", side="Winter", hidden=True)
        group.gm.answer("begin")
        for name in ["Max", "Pia", "Snowman 1", "Snowman 2", *["Yeti"] * with_yeti]:
            feed.deliver()
            group.gm.answer("throw", name, throw="1 1" if name == "Pia" else "6 6")
        assert "Pia gets a snowball" in feed.news()[0]
        return feed.channel.messages

    assert first_volley(with_yeti=True) == first_volley(with_yeti=False)


@pytest.mark.slow
def test_a_hidden_figure_is_not_named_until_it_shows(discord, group):
    feed = Feed(discord, group)
    group.gm.start("zones", "high-priest")
    (hidden,) = [one["name"] for one in group.gm.encounter()["figures"] if one["hidden"]]
    while group.gm.figure(hidden)["hidden"]:
        assert hidden not in "".join(feed.channel.requests)
        feed.play(steps=1)
    assert f"{hidden} appears" in "".join([*feed.channel.contents, *feed.play(steps=5)])


@pytest.mark.slow
def test_the_address_is_never_shown_again_nor_an_id_to_another_player(discord, group):
    feed = Feed(discord, group, pings=True)
    group.gm.start("zones", "high-priest")
    feed.channel.next_answers = [BAD_GATEWAY]
    feed.play(steps=3)
    anna, gm = Browser(group.anna), feed.gm

    for_anna = everything_seen(group) + anna.read("discord/ping")
    assert ANNA in for_anna
    assert [one for one in (BEN, discord.host, "does not answer") if one in for_anna] == []
    encounter = f"encounters/{Encounter.objects.get().ident}"
    exports = "".join(map(gm.read, ["export", f"{encounter}/export", f"{encounter}/log.md"]))
    exports += json.dumps(group.gm.state())
    assert [one for one in (ANNA, BEN, discord.host) if one in exports] == []
    for_gm = "".join(map(gm.read, ["", "live", "manage", "discord"]))
    assert BEN in for_gm
    assert feed.channel.token not in for_anna + exports + for_gm


def test_the_address_is_in_no_log(discord, group, caplog):
    caplog.set_level(logging.DEBUG)
    feed = Feed(discord, group)
    discord.shutdown()
    discord.server_close()
    feed.gm.submit("discord/test")
    feed.deliver()
    assert Table.objects.get().discord == "failing"
    assert "Discord cannot be reached" in caplog.text
    assert feed.channel.token not in caplog.text

    try:
        raise ValueError(feed.channel.url)
    except ValueError:
        logging.getLogger("any").exception("With a traceback")
    line = WithoutKeys().format(caplog.records[-1])
    assert "ValueError: http" in line
    assert feed.channel.token not in line
