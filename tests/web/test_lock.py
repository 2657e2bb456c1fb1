"""On SQLite all tables share one lock, so the rules are played outside it."""

import pytest
from django.db import connection

from combat.services import answers, writing


@pytest.fixture
def played(monkeypatch):
    """Notes whether the lock was held each time that a throw was worked out."""

    class Played(list):
        meanwhile = ()

    noted = Played()
    apply = answers._apply

    def watched(actor, encounter, prompt, values):
        if prompt.kind == "throw":
            noted.append(writing._SQLITE_LOCK._is_owned())
            if noted.meanwhile and not noted[-1]:
                noted.meanwhile.pop()()
        return apply(actor, encounter, prompt, values)

    monkeypatch.setattr(answers, "_apply", watched)
    return noted


def test_an_answer_is_worked_out_before_the_lock_is_taken(toy, played):
    toy.anna.answer("throw")
    assert played == [False]


def test_and_once_more_if_another_write_has_come_first(toy, played):
    played.meanwhile = [lambda: toy.gm.answer("add_figures", name="Yeti")]
    before = toy.gm.version()
    assert toy.anna.answer("throw") == before + 2
    assert played == [False, connection.vendor == "sqlite"]
    assert toy.gm.figure("Yeti")


def test_one_that_is_overtaken_by_its_own_retry_is_taken_once(toy, played):
    prompt, replies = toy.anna.prompt("throw"), []
    played.meanwhile = [lambda: replies.append(toy.anna.send(prompt))]
    assert toy.anna.send(prompt) == replies[0] == (200, {"version": toy.gm.version()})


def test_a_refused_answer_counts_against_the_rate(toy, settings):
    settings.ANSWERS_PER_MINUTE = 2
    prompt = toy.anna.prompt("throw")
    statuses = [toy.anna.send(prompt, {"nonsense": 1}).status for _ in range(3)]
    assert statuses == [422, 422, 429]
