"""What the channel is told, and when."""

import re
from itertools import groupby

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from combat import limits
from combat.discord import posts
from combat.models import Encounter, Step
from tests.discord import ANNA, BEN, pinged
from tests.web.browser import Browser
from tests.web.channels import Feed

HOSTILE = "**@everyone** <@1> <t:1> :eyes: ||a|| [b](http://c.d) `e` _f_"


@pytest.fixture
def feed(discord, toy):
    return Feed(discord, toy)


def unescaped(content):
    """What is left for Discord to take as markup."""
    return re.sub(r"\\[^0-9A-Za-z\s]", "", content)


def latest_encounter():
    return Encounter.objects.latest("pk").ident


@pytest.mark.slow
@pytest.mark.parametrize("example", [("zones", "high-priest"), ("melee", "five-orcs")])
@pytest.mark.postgresql
def test_a_fight_is_one_message_for_each_turn_of_the_players_log_and_then_the_summary(
    discord, group, example
):
    feed = Feed(discord, group)
    group.gm.start(*example)
    *turns, summary = feed.play()

    anna, titles = Browser(group.anna), []
    for page in range(Step.objects.filter(public=True).count() // 40 + 1):
        log = anna.read(f"encounters/{latest_encounter()}/log?page={page + 1}")
        for title, lines in re.findall(r'class="turn">([^<]+)<(.*?)</ol>', log, re.DOTALL):
            # The summary stands for this line.
            if lines.count("<li") > lines.count("<span>The fight is over"):
                titles.append(title)
    assert [turn.split("\n")[0] for turn in turns] == [f"**{one}**" for one, _ in groupby(titles)]
    end = group.anna.encounter()
    assert summary.startswith(f"### 🏁 Victory: {end['winner']}\n")
    assert all(f"- {figure['name']} · " in summary for figure in end["figures"])
    assert feed.news() == []


def test_a_turn_is_posted_when_it_is_over_and_not_step_by_step(feed, toy):
    assert feed.hello == [
        "👋 Kampftisch is connected. This channel follows the fights of “Friday”."
    ]
    toy.anna.answer("throw", throw="6 5")
    assert feed.news() == []
    toy.ben.answer("throw", throw="1 1")
    (turn,) = feed.news()
    assert turn.startswith("**Volley 1**\n▫️ Pia throws")
    assert "\n-# 11 (typed 6, 5)" in turn
    assert turn.endswith("Max gets a snowball.")


def test_nothing_is_posted_in_preparation(discord, group):
    feed = Feed(discord, group, pings=True)
    feed.gm.set_up("zones/high-priest", name="Ambush")
    group.gm.answer("add_figures", name="Ogre")
    group.gm.answer("free_roll")
    group.gm.undo()
    assert feed.news() == []
    group.gm.answer("begin")
    assert feed.news()


@pytest.mark.slow
def test_public_rolls_come_at_once_and_in_their_order_among_the_turns(feed, toy):
    toy.anna.answer("throw")
    toy.anna.answer("free_roll", formula="1d6", purpose="luck")
    (roll,) = feed.news()
    assert re.fullmatch(r"🎲 Anna rolls 1d6 for “luck”: (\d) \(rolled \1\)", roll)

    toy.ben.say("Sneak", roll="1d20")
    toy.ben.say("Only words")
    toy.ben.answer("throw")
    toy.gm.say(roll="2d6")
    before, turn, after = feed.news()
    assert before.startswith("🎲 Ben rolls 1d20 for “Sneak”")
    assert "Pia throws" in turn
    assert "luck" not in turn
    assert after.startswith("🎲 The GM rolls 2d6: ")


@pytest.mark.slow
def test_a_player_is_pinged_once_each_time_they_come_up(discord, toy):
    toy.gm.answer("edit_figure", "Pia", coats=9)
    toy.gm.answer("set_health", "Pia", dry=9)
    feed = Feed(discord, toy, pings=True)

    def pings():
        before = len(feed.channel.messages)
        feed.deliver()
        return [user for one in feed.channel.messages[before:] for user in pinged(one)]

    assert pinged(feed.channel.messages[-1]) == [ANNA, BEN]
    toy.anna.answer("throw", throw="1 1")
    toy.gm.answer("add_condition", "Max", text="cold")
    assert pings() == []
    toy.ben.answer("throw")
    assert pings() == [ANNA, BEN]
    feed.gm.submit(f"discord/seats/{toy.ben.seat}", {"user_id": ""})
    toy.anna.answer("throw", throw="1 1")
    toy.gm.play_defaults(until=lambda _: toy.anna.required())
    assert pings() == [ANNA]


@pytest.mark.slow
def test_undo_is_told_only_of_what_was_posted_and_redo_posts_it_again(feed, toy):
    toy.anna.answer("throw")
    feed.news()
    toy.gm.undo()
    assert feed.news() == []

    toy.anna.answer("free_roll", formula="1d6")
    (roll,) = feed.news()
    toy.gm.undo()
    assert feed.news() == [roll.replace("🎲", "↩️ Taken back:")]
    toy.gm.redo()
    assert feed.news() == [roll]

    toy.gm.undo()
    toy.ben.answer("free_roll", formula="1d8")
    undone, other = feed.news()
    assert "Taken back: Anna" in undone
    assert other.startswith("🎲 Ben rolls 1d8")


@pytest.mark.slow
def test_an_end_that_is_undone_gets_a_new_summary(feed, toy):
    summary = feed.play()[-1]
    toy.gm.undo()
    (undone,) = feed.news()
    assert undone.startswith("↩️ Taken back: ")
    toy.gm.redo()
    assert feed.news()[-1] == summary


@pytest.mark.slow
def test_a_fight_that_has_left_the_table_is_told_to_its_end_and_never_again(feed, toy):
    first = latest_encounter()
    toy.gm.play_defaults()
    toy.gm.start("toy", "schoolyard")
    assert "\n".join(feed.news()).count("🏁") == 1
    toy.anna.answer("throw")
    feed.gm.submit("encounters/pause")
    (unfinished_turn,) = feed.news()
    assert "Pia throws" in unfinished_turn

    exported = feed.gm.read(f"encounters/{first}/export").encode()
    feed.gm.submit(f"encounters/{first}/open", {"heroes": "then"})
    assert toy.gm.encounter()["finished"]
    assert feed.news() == []
    feed.gm.submit("encounters/import", {"file": SimpleUploadedFile("fight.json", exported)})
    feed.gm.submit(f"encounters/{latest_encounter()}/open", {"heroes": "then"})
    assert toy.gm.encounter()["finished"]
    assert feed.news() == []


def test_the_channel_has_the_language_that_the_gm_picks(discord, group):
    feed = Feed(discord, group, language="de")
    assert "Kampftisch ist verbunden" in feed.hello[0]
    group.anna.say(roll="2d6")
    assert "Anna würfelt 2W6" in feed.news()[0]
    feed.gm.submit("discord/language", {"language": "fr"}, status=422)
    feed.gm.submit("discord/language", {"language": "en"})
    group.anna.say(roll="2d6")
    assert "Anna rolls 2d6" in feed.news()[0]


@pytest.mark.slow
def test_what_users_type_can_neither_mention_nor_format(discord, toy):
    Browser(toy.gm).submit("manage/name", {"name": HOSTILE[:60]})
    feed = Feed(discord, toy)
    toy.gm.answer("edit_figure", "Pia", name=HOSTILE[:50], side=HOSTILE[10:50])
    toy.join(f"<@{BEN}>").say(f"{HOSTILE}\n# Big", roll="1d6")
    feed.play()

    assert feed.channel.text.count(r"\@everyone") > 3
    for message in feed.channel.messages:
        assert message["allowed_mentions"] == {"parse": [], "users": []}
        assert message["flags"] == 1 << 2
        for line in unescaped(message["content"]).split("\n"):
            ours_removed = re.sub(r"^-# |^### |^\*\*(.*)\*\*$", r"\1", line)
            assert not re.search(r"[*_`|<>\[\]@#]|:\S", ours_removed), line


@pytest.mark.parametrize("text", ["# a", "- a", "+ a", "> a", "1. a", "-# a", "~~a~~", "a.gg/b"])
def test_no_text_opens_a_heading_a_list_or_a_link(text):
    assert re.fullmatch(r"[\w /]+", unescaped(posts.escaped(text)))


@given(st.lists(st.tuples(st.text("a *\\.:\n🎲", min_size=1), st.integers(1, 700)), max_size=6))
def test_lines_of_any_length_fit_and_keep_their_order(repeated):
    lines = [f"- {posts.escaped(text * times)}" for text, times in repeated]
    contents = [post.content for post in posts.of_lines(lines)]
    assert all(len(content.encode("utf-16-le")) <= 2 * 2000 for content in contents)
    assert "\n".join(contents) == "\n".join(lines)


@pytest.mark.slow
def test_a_crowd_takes_several_messages_and_nobody_is_left_out(feed, toy):
    toy.gm.answer("add_figures", name="Snowman with a long name", count=70)
    toy.anna.answer("throw")
    toy.ben.answer("throw")
    news = feed.play(steps=2)
    assert len(news) > 1
    assert len(feed.channel.requests) == len(feed.channel.messages)
    assert all(f"long name {number} throws" in feed.channel.text for number in range(1, 71))


@pytest.mark.slow
def test_the_bookmark_stays_small_and_a_long_backlog_is_cut(feed, toy, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_DISCORD_STEPS", 2)
    monkeypatch.setattr(limits, "MAX_DISCORD_BACKLOG", 4)
    for number in range(6):
        toy.anna.answer("free_roll", purpose=f"roll {number}")
    gap, *rolls = feed.news()
    assert "missing" in gap
    assert re.findall(r"roll (\d)", "".join(rolls)) == ["2", "3", "4", "5"]
    for _ in range(4):
        toy.gm.undo()
    assert re.findall(r"roll (\d)", "".join(feed.news())) == ["5", "4"]
