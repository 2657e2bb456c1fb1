"""Real servers, with their threads, against the stand-in for Discord."""

import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from combat import limits
from combat.discord import senders
from tests.cast import Group, Person
from tests.discord import Discord
from tests.server import outside_environment, wait_until
from tests.system.installation import patched
from tests.system.watching import Watcher, as_browser, play_on

NEVER_GIVING_UP = patched("import combat.limits\ncombat.limits.DISCORD_TIMEOUT_SECONDS = 600")


@pytest.fixture
def discord():
    with Discord() as stand_in:
        yield stand_in


def connected(http, discord):
    group, channel = Group(http), discord.channel()
    headers = as_browser(http, group.gm)
    reply = http.post(
        f"/t/{group.code}/discord/connect", data={"address": channel.url}, headers=headers
    )
    assert reply.status_code == 204, reply.text
    wait_until(lambda: channel.messages, "the hello")
    return group, channel


def test_a_hanging_webhook_holds_up_neither_play_nor_other_tables_nor_the_end(on_sqlite, discord):
    server = on_sqlite.server(command=NEVER_GIVING_UP, KAMPFTISCH_DISCORD_HOSTS=discord.host)
    with server, server.http() as http:
        stuck, hanging = connected(http, discord)
        hanging.answering.clear()
        stuck.anna.say(roll="1d6")
        wait_until(lambda: len(hanging.requests) == 2, "the request that hangs")
        for _ in range(10):
            play_on(stuck.gm)

        other, channel = connected(http, discord)
        other.gm.start("melee", "five-orcs")
        other.gm.play_defaults()
        wait_until(lambda: "🏁" in channel.text, "the other table's summary")

        channel.deleted = True
        with Watcher(server, other.gm, html=True) as dashboard:
            other.anna.say(roll="1d6")
            wait_until(lambda: "no longer knows the webhook" in dashboard.receive(), "the notice")
        assert len(hanging.requests) == 2

    # Had it waited for the request, it would have been killed.
    assert server.process.returncode == 0
    log = server.log.read_text()
    assert "status 404" in log
    assert [one for one in (hanging.token, channel.token, "Traceback") if one in log] == []


def test_two_processes_post_everything_once_and_in_order_within_the_limit(on_postgresql, discord):
    with ExitStack() as stack:
        servers = [on_postgresql.server(KAMPFTISCH_DISCORD_HOSTS=discord.host) for _ in range(2)]
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, servers))
        first, second = (stack.enter_context(server.http()) for server in servers)
        group, channel = connected(first, discord)
        channel.limit = 2, 0.5
        anna = group.anna
        for number in range(40):
            via = Person(second if number % 2 else first, anna.code, anna.seat, anna.key)
            via.say(f"number {number}", roll="1d6")
        wait_until(lambda: "number 39" in channel.text, "the last roll")

    assert re.findall(r"number (\d+)", channel.text) == [str(number) for number in range(40)]
    assert channel.times_limited == 0
    assert not [server for server in servers if "Traceback" in server.log.read_text()]


def has_ended(*codes):
    return senders._senders.keys().isdisjoint(codes)


def test_requests_are_bounded_and_news_during_one_brings_one_more(monkeypatch):
    served, may_answer = [], threading.Event()

    def deliver(code):
        served.append(code)
        may_answer.wait(60)

    monkeypatch.setattr(senders, "deliver_next", deliver)
    codes = [f"table {number}" for number in range(limits.MAX_DISCORD_SENDERS)]
    for code in codes:
        senders.on_news(code)
    wait_until(lambda: len(served) == len(codes), "all requests at once")
    assert not senders._requests.acquire(blocking=False)
    for code in "late", codes[0], codes[0]:
        senders.on_news(code)
    may_answer.set()
    wait_until(lambda: has_ended("late", *codes), "the threads to end")
    assert sorted(served) == sorted([*codes, "late", codes[0]])


def test_a_table_that_waits_holds_no_place_and_news_ends_its_wait(monkeypatch):
    waits = {"waiting": [600, 0, None], "other": [None]}
    monkeypatch.setattr(senders, "deliver_next", lambda code: waits[code].pop(0))
    monkeypatch.setattr(senders, "_requests", threading.BoundedSemaphore(1))
    senders.on_news("waiting")
    wait_until(lambda: 600 not in waits["waiting"], "the first request")
    senders.on_news("other")
    wait_until(lambda: has_ended("other"), "the other table's request")
    assert waits == {"waiting": [0, None], "other": []}
    senders.on_news("waiting")
    wait_until(lambda: has_ended("waiting"), "the wait to end")
    assert waits["waiting"] == []


def test_starting_does_not_import_the_http_library(tmp_path):
    code = "import sys, combat.site.asgi, combat.urls; print('httpx' in sys.modules)"
    environment = outside_environment(KAMPFTISCH_DATA_DIR=tmp_path)
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=environment).strip() == b"False"
    )
