"""Setting a channel up, and what follows from each answer that Discord may give."""

import re
from contextlib import nullcontext

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from combat import limits
from combat.discord import client, delivery
from combat.models import Table, Webhook
from tests.cast import Group
from tests.discord import ANNA, BAD_GATEWAY, FORUM, INVALID_TOKEN, UNKNOWN_WEBHOOK, rate_limited
from tests.web.browser import Browser
from tests.web.channels import Feed


@pytest.fixture
def feed(discord, group):
    return Feed(discord, group)


def roll(feed, *purposes):
    for purpose in purposes:
        feed.group.anna.say(str(purpose), roll="1d6")


def purposes(contents):
    return [re.findall("“(.+)”", content) for content in contents]


def test_connecting_says_hello_in_the_gms_language_and_into_the_thread(discord, group):
    channel = discord.channel()
    gm = Browser(group.gm, headers={"Accept-Language": "de"})
    refused = gm.submit("discord/connect", {"address": "the tavern"}, status=422)
    assert refused.json()["field"] == "address"
    gm.submit("discord/test", status=409)

    gm.submit("discord/connect", {"address": f"{channel.url}?thread_id={ANNA}"})
    assert "Wird gesendet" in gm.read("discord")
    delivery.deliver_next(group.code)
    (hello,) = channel.messages
    assert ("ist verbunden" in hello["content"], hello["thread_id"]) == (True, ANNA)
    assert "hat die letzte Nachricht angenommen" in gm.read("discord")


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_channel_gets_nothing_from_before_it_was_connected_or_after(discord, toy):
    toy.anna.say(roll="1d6")
    toy.gm.play_defaults()
    feed = Feed(discord, toy)
    assert len(feed.hello) == 1
    feed.gm.submit("discord/disconnect")
    roll(feed, "late")
    assert feed.news() == []
    assert not Webhook.objects.exists()


def test_test_messages_have_a_rate(feed, settings):
    settings.DISCORD_TESTS_PER_MINUTE = 2
    feed.gm.submit("discord/test")
    assert feed.news() == feed.hello
    feed.gm.submit("discord/test", status=429)


def test_an_answer_and_a_roll_ask_the_database_nothing_about_discord(feed, toy):
    prompt = toy.anna.prompt("throw")
    with CaptureQueriesContext(connection) as queries:
        assert toy.anna.send(prompt).status == 200
        roll(feed, "luck")
        feed.gm.read("live")
    assert len(queries) > 5
    assert [query for query in queries if "webhook" in query["sql"]] == []


def test_an_exhausted_bucket_is_waited_out_and_what_piles_up_is_merged(feed):
    feed.channel.limit = 2, 300
    roll(feed, 1, 2, 3, 4)
    assert 200 < feed.deliver() <= 300
    roll(feed, 5)
    assert feed.news() == []
    feed.channel.limit = None
    feed.skip_the_wait()
    feed.deliver()
    assert purposes(feed.channel.contents[1:]) == [["1"], ["2"], ["3", "4", "5"]]
    assert feed.channel.times_limited == 0


@pytest.mark.parametrize(
    ("answer", "wait", "is_told"),
    [
        (rate_limited(6.25), 6.25, False),
        (rate_limited(1336.57, "shared"), 1336.57, True),
        (rate_limited(1e12), limits.MAX_DISCORD_WAIT_SECONDS, True),
        ((429, "<html>Banned</html>", {"Retry-After": 65}), 65, True),
        ((429, {"retry_after": "soon"}, {"Retry-After": "nan"}), 5, False),
    ],
)
def test_a_429_is_waited_out_and_nothing_is_lost(feed, answer, wait, is_told):
    feed.channel.next_answers = [answer]
    roll(feed, 1)
    assert feed.deliver() == wait
    assert ("pause" in feed.notice()) == is_told
    roll(feed, 2)
    assert feed.news() == []
    feed.skip_the_wait()
    assert purposes(feed.news()) == [["1", "2"]]
    assert feed.notice() == ""


def test_a_global_limit_holds_for_other_tables_too(discord, feed, monkeypatch):
    monkeypatch.setattr(client, "_paused_hosts", {})
    other = Feed(discord, Group(Client()))
    feed.channel.next_answers = [rate_limited(300, "global")]
    for one in (feed, other):
        roll(one, 1)
        assert one.deliver() > 200
    assert len(other.channel.requests) == 1


@pytest.mark.parametrize("answer", [UNKNOWN_WEBHOOK, INVALID_TOKEN])
def test_a_webhook_that_discord_disowns_is_never_tried_again(discord, feed, answer):
    feed.channel.next_answers = [answer]
    roll(feed, 1, 2)
    feed.deliver()
    roll(feed, 3)
    feed.gm.submit("discord/test", status=409)
    assert feed.deliver() is None
    assert len(feed.channel.requests) == 2
    assert "no longer knows the webhook" in feed.notice()
    assert Feed(discord, feed.group).notice() == ""


def test_a_failure_is_retried_in_order_and_the_gm_is_told_while_it_lasts(feed):
    feed.channel.next_answers = [BAD_GATEWAY]
    roll(feed, 1, 2)
    assert feed.deliver() == 1
    assert "does not answer" in feed.notice()
    feed.skip_the_wait()
    assert purposes(feed.news()) == [["1", "2"]]
    assert feed.notice() == ""


def test_retries_end_and_the_channel_learns_of_the_gap(feed):
    feed.channel.next_answers = [BAD_GATEWAY] * 5
    roll(feed, "lost")
    waits = []
    for _ in range(6):
        waits.append(feed.deliver())
        feed.skip_the_wait()
    assert waits == [1, 4, 15, 40, None, None]
    assert "does not answer" in feed.notice()
    roll(feed, "later")
    (message,) = feed.news()
    assert message.startswith("-# Some messages are missing")
    assert purposes([message]) == [["later"]]


def test_a_request_that_hangs_is_given_up(feed, monkeypatch):
    monkeypatch.setattr(limits, "DISCORD_TIMEOUT_SECONDS", 0.1)
    monkeypatch.setattr(client, "_client", client._client.__wrapped__)
    feed.channel.answering.clear()
    roll(feed, 1)
    assert feed.deliver() == 1
    assert "does not answer" in feed.notice()


def test_a_refused_message_is_dropped_and_a_redirect_is_not_followed(discord, feed):
    elsewhere = discord.channel()
    redirect = 307, "", {"Location": elsewhere.url.replace("/api/", "/api/v10/")}
    feed.channel.next_answers = [FORUM, redirect]
    roll(feed, 1, 2)
    assert feed.deliver() is None
    assert (len(feed.channel.requests), elsewhere.requests) == (3, [])
    assert "has refused" in feed.notice()


def test_the_host_is_checked_again_when_sending(feed, settings):
    settings.DISCORD_HOSTS = []
    roll(feed, 1)
    assert feed.deliver() is None
    assert len(feed.channel.requests) == 1
    assert "no longer allows" in feed.notice()


def test_the_outbox_is_bounded_and_keeps_the_newest(feed, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DISCORD_OUTBOX", 3)
    roll(feed, *range(5))
    gap, *rolls = feed.news()
    assert "missing" in gap
    assert purposes(rolls) == [["3"], ["4"]]


def test_a_second_process_keeps_off_a_message_that_is_under_way(feed, monkeypatch):
    send, waits = client.send, []

    def send_while_another_looks(url, post):
        waits.append(delivery.deliver_next(feed.group.code))
        return send(url, post)

    monkeypatch.setattr(client, "send", send_while_another_looks)
    roll(feed, 1)
    assert purposes(feed.news()) == [["1"]]
    assert waits[0] > limits.DISCORD_TIMEOUT_SECONDS


def test_of_two_processes_that_have_read_the_same_news_only_one_sends_it(feed, monkeypatch):
    fill = delivery._fill_outbox

    def fill_and_be_overtaken(webhook, progress):
        fill(webhook, progress)
        monkeypatch.setattr(delivery, "_fill_outbox", fill)
        feed.deliver()

    monkeypatch.setattr(delivery, "_database", nullcontext())
    monkeypatch.setattr(delivery, "_fill_outbox", fill_and_be_overtaken)
    roll(feed, 1)
    assert purposes(feed.news()) == [["1"]]


@pytest.mark.parametrize("route", ["discord/disconnect", "manage/delete"])
def test_an_answer_that_comes_after_the_gm_has_moved_on_changes_nothing(feed, monkeypatch, route):
    def send_too_late(url, post):
        feed.gm.submit(route, {"confirmation": "Friday"})
        return client.Reply("gone")

    monkeypatch.setattr(client, "send", send_too_late)
    roll(feed, 1)
    assert feed.deliver() is None
    assert not Table.objects.exclude(discord="").exists()
