"""Rates in one process, across two with Redis, and while Redis is down."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from limits.storage import MemoryStorage

from combat import rates
from combat.errors import TooOften
from tests.cast import Group
from tests.system.programs import Redis


@pytest.fixture(autouse=True)
def _one_table_an_hour(settings, monkeypatch):
    settings.TABLES_PER_HOUR = 1
    monkeypatch.setattr(rates, "_redis_paused_until", 0.0)
    rates.reset()
    yield
    rates.reset()


def is_refused(key):
    try:
        rates.TABLES.spend(key)
    except TooOften:
        return True
    return False


def test_a_rate_starts_afresh_in_its_next_window_and_zero_is_no_limit(settings, monkeypatch):
    assert [is_refused("here"), is_refused("here")] == [False, True]
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 3500)
    assert is_refused("here")
    monkeypatch.setattr(time, "time", lambda: now + 3601)
    assert [is_refused("here"), is_refused("here")] == [False, True]
    settings.TABLES_PER_HOUR = 0
    assert [is_refused("here"), is_refused("here")] == [False, False]


def test_beyond_the_limit_on_counters_the_oldest_is_forgotten(monkeypatch):
    monkeypatch.setattr(rates, "MAX_COUNTERS", 3)
    for address in "abcd":
        rates.TABLES.spend(address)
    assert [is_refused(address) for address in "bcda"] == [True, True, True, False]


def test_a_redis_that_hangs_is_not_asked_for_every_event(settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.REDIS_URL = f"redis://127.0.0.1:{silent.getsockname()[1]}"
        assert [is_refused(address) for address in "abca"] == [False, False, False, True]
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_redis_counts_again_once_it_is_back(settings, monkeypatch):
    monkeypatch.setattr(rates, "REDIS_PAUSE_SECONDS", 0)

    def outlasts_this_process(address):
        rates.TABLES.spend(address)
        rates._in_memory.cache_clear()
        return is_refused(address)

    with Redis() as redis:
        settings.REDIS_URL = redis.url
        assert outlasts_this_process("a")
        redis.stop()
        assert not outlasts_this_process("b")
        redis.start()
        assert outlasts_this_process("c")


def test_a_rate_holds_across_processes_and_within_each_while_redis_is_down(on_postgresql):
    with Redis() as redis:
        env = {"REDIS_URL": redis.url, "KAMPFTISCH_MESSAGES_PER_MINUTE": 3}
        with (
            on_postgresql.server(**env) as first,
            on_postgresql.server(**env) as second,
            first.http() as to_first,
            second.http() as to_second,
        ):
            group = Group(to_first)

            def status_of_message(person, http):
                person.http = http
                return person.post("messages", {"text": "Hi"}).status

            in_turn = [status_of_message(group.anna, http) for http in [to_first, to_second] * 2]
            assert in_turn == [201, 201, 201, 429]
            redis.stop()
            at_one = [status_of_message(group.ben, to_first) for _ in range(4)]
            assert at_one == [201, 201, 201, 429]


def test_two_threads_never_count_in_memory_at_once(monkeypatch):
    """The library would then start one timer twice, and an answer would fail."""
    inside, met = threading.Barrier(2, timeout=0.2), []

    def incr(*arguments):
        with suppress(threading.BrokenBarrierError):
            met.append(inside.wait())
        return 1

    monkeypatch.setattr(MemoryStorage, "incr", incr)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(rates._BoundedMemory().incr, "ab", (60, 60)))
    assert met == []
