"""Answers that arrive together: on SQLite in one process, on PostgreSQL spread over two."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from copy import copy

import pytest

from tests.cast import Group
from tests.system.installation import Installation


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def clients(request, tmp_path_factory):
    url = ""
    if request.param == "postgresql":
        url = request.getfixturevalue("postgresql").new_database()
    installation = Installation(tmp_path_factory.mktemp("races"), url, brand_new=True)
    with ExitStack() as stack:
        servers = [stack.enter_context(installation.server()) for _ in range(2 if url else 1)]
        yield [stack.enter_context(server.http()) for server in servers]


@pytest.fixture
def group(clients):
    group = Group(clients[0], names=("Anna", "Ben", "Cem", "Dora", "Emil", "Fee"))
    group.gm.start("melee", "five-orcs")
    return group


@pytest.fixture
def at_once(clients):
    def post(requests):
        """Each request is a person, a route and a body."""
        barrier = threading.Barrier(len(requests))

        def send(number):
            person, route, body = requests[number]
            person = copy(person)
            person.http = clients[number % len(clients)]
            barrier.wait(60)
            return person.post(route, body)

        with ThreadPoolExecutor(len(requests)) as pool:
            return list(pool.map(send, range(len(requests))))

    return post


def roll(person, purpose):
    body = {"token": person.prompt("free_roll")["token"], "values": {"purpose": purpose}}
    return person, "answers", body


def rolls_in_the_log(group):
    return [line["text"] for line in group.gm.fight()["log"] if line["kind"] == "roll.free_for"]


def test_six_different_answers_at_once_all_land(group, at_once):
    before = group.gm.version()
    replies = at_once([roll(player, f"luck of {player.seat}") for player in group.players])

    assert [reply.status for reply in replies] == [200] * 6
    assert sorted(reply.body["version"] - before for reply in replies) == [1, 2, 3, 4, 5, 6]
    logged = " ".join(rolls_in_the_log(group))
    assert [logged.count(f"luck of {player.seat}") for player in group.players] == [1] * 6


def test_the_players_required_rolls_all_land_at_once(group, at_once):
    group.gm.start("zones", "high-priest")
    asked = [(player, prompt) for player in group.players for prompt in player.required()]
    assert len(asked) >= 3

    replies = at_once([(who, "answers", {"token": prompt["token"]}) for who, prompt in asked])

    assert {reply.status for reply in replies} == {200}
    assert len({reply.body["version"] for reply in replies}) == len(asked)


def test_twenty_copies_of_one_answer_make_one_step_and_one_roll(group, at_once):
    before = group.gm.version()
    replies = at_once([roll(group.anna, "luck")] * 20)

    assert replies == [(200, {"version": before + 1})] * 20
    assert group.gm.version() == before + 1
    assert len(rolls_in_the_log(group)) == 1


def test_of_rival_answers_to_one_prompt_exactly_one_is_used(group, at_once):
    replies = at_once([roll(group.anna, f"try {number}") for number in range(8)])

    statuses = [reply.status for reply in replies]
    assert sorted(statuses) == [200] + [409] * 7
    (logged,) = rolls_in_the_log(group)
    assert f"try {statuses.index(200)}" in logged


def test_undo_tapped_on_several_devices_takes_back_one_step(group, at_once):
    group.anna.answer("free_roll", purpose="first")
    version = group.anna.answer("free_roll", purpose="second")

    replies = at_once([(group.gm, "undo", {"version": version})] * 6)

    assert sorted(reply.status for reply in replies) == [200] + [409] * 5
    (logged,) = rolls_in_the_log(group)
    assert "first" in logged


def test_a_rush_to_join_fills_the_table_and_no_more(group, at_once):
    replies = at_once([(group.anna, "seats", {"name": f"Guest {n}"}) for n in range(22)])

    assert sorted(reply.status for reply in replies) == [201] * 18 + [422] * 4
    assert len({reply.body["seat"] for reply in replies if reply.status == 201}) == 18
