"""Table talk, through the JSON routes and the pages."""

import json
import re
from html import escape

import pytest
from django.test import Client

from combat import limits
from combat.auth.codes import hyphenated
from combat.models import Encounter, FavouriteRoll, Message
from combat.selectors import talk
from combat.services import steps
from tests.cast import Group, Person
from tests.system.watching import digests_in, swapped_in
from tests.web.browser import Browser
from tests.web.test_markup import MARKUP
from tests.web.test_secrets import VOLATILE

GERMAN = {"headers": {"Accept-Language": "de"}}


def shared_screen(group):
    link = Browser(group.gm).submit("seats/screen/link", status=200).text
    return Person(group.http, group.code, "screen", re.search(r"/s/([\w-]+)", link)[1])


def test_text_and_dice_reach_everyone_without_an_encounter(group, monkeypatch):
    faces = iter([6, 2, 3])
    monkeypatch.setattr(steps, "system_die", lambda sides: next(faces))
    screen = shared_screen(group)
    sent = group.anna.say("  Climbing \n the wall ", roll="2W!+1")
    assert sent == {
        "id": sent["id"],
        "at": sent["at"],
        "seat": group.anna.seat,
        "name": "Anna",
        "to": None,
        "text": "Climbing the wall",
        "roll": {"formula": "2d6!+1", "total": 12, "faces": [6, 2, 3]},
        "picture": None,
    }
    for person in (group.gm, group.anna, group.ben, screen):
        assert person.state()["messages"] == [sent]
    assert "Climbing the wall" in Browser(screen).read("screen")
    assert "2W6!+1 = <strong>12" in Browser(group.ben, **GERMAN).read()


def test_a_whisper_is_read_by_its_two_seats_and_a_secret_roll_by_one(group):
    screen = shared_screen(group)
    group.anna.say("psst", to=group.ben.seat)
    group.gm.say("ambush", roll="d20", to="gm")
    group.gm.say("you see a trap", to=group.anna.seat)
    assert group.anna.heard() == ["psst", "you see a trap"]
    assert group.ben.heard() == ["psst"]
    assert group.gm.heard() == ["ambush", "you see a trap"]
    assert screen.heard() == []
    for address in ("screen", "live?screen"):
        assert not re.search("ambush|trap", Browser(group.gm).read(address))


def test_a_message_costs_no_undo_or_redo_and_stales_nothing(toy):
    toy.gm.play_defaults(2)
    toy.gm.undo()
    before = toy.gm.state()
    have = digests_in(Browser(toy.ben).read())
    toy.anna.say("Hurry up", roll="d6")
    assert toy.gm.state() | {"messages": []} == before
    update = Browser(toy.ben).read(f"live?have={have}")
    assert swapped_in(update) == ["talk", "have"]
    assert toy.gm.post("redo", {"version": before["version"]}).status == 200
    toy.gm.undo()
    assert toy.gm.heard() == ["Hurry up"]


def everything_seen(person, group):
    browser = Browser(person)
    ident = Encounter.objects.get(table__code=group.code).ident
    pages = ["screen", "live", "fights"]
    pages += [f"encounters/{ident}/{page}" for page in ("log", "log.md", "replay?page=999")]
    if person.seat != "screen":
        pages += ["", "talk"]
    return "\n".join([json.dumps(person.state()), *map(browser.read, pages)])


def without_what_is_random(text, group):
    text = re.sub(r"\d{4}-\d\d-\d\dT[\d:+]+", "…", text)
    return (
        VOLATILE.sub("…", text).replace(group.code, "CODE").replace(hyphenated(group.code), "CODE")
    )


@pytest.mark.slow
def test_two_tables_that_differ_only_in_whispers_look_the_same_to_everyone_else(
    monkeypatch, settings
):
    settings.MESSAGES_PER_MINUTE = 0
    monkeypatch.setattr(steps, "system_die", lambda sides: (sides + 1) // 2)
    seen = []
    for whispers in (0, limits.KEPT_MESSAGES + 5):
        group = Group(Client(), names=("Anna", "Ben", "Cem"))
        group.gm.start("zones", "high-priest")
        others = [group.gm, group.players[2], shared_screen(group)]
        group.anna.say("before", roll="2d6")
        for _ in range(whispers):
            group.anna.say("psst", roll="d20", to=group.ben.seat)
        group.gm.play_defaults(2)
        group.ben.say("after")
        pages = [without_what_is_random(everything_seen(one, group), group) for one in others]
        seen.append((pages, [one.version() for one in others]))
        assert group.gm.heard() == ["before", "after"]
    assert seen[0] == seen[1]


@pytest.mark.slow
def test_a_whisper_changes_not_a_byte_for_a_third_seat(toy):
    def seen():
        text = everything_seen(toy.gm, toy) + Browser(toy.gm).read("manage")
        return re.sub(r'"X-CSRFToken":"\w+', "", text)

    toy.anna.say("for all")
    seen()
    before = seen()
    toy.anna.say("psst", to=toy.ben.seat)
    assert seen() == before


def test_no_talk_is_exported(toy):
    toy.anna.say("for all")
    toy.anna.say("psst", to=toy.ben.seat)
    exported = Browser(toy.gm).get(f"/t/{toy.code}/export").getvalue()
    assert b"Pia" in exported
    assert not re.search(b"psst|for all", exported)


def test_only_what_somebody_can_still_read_is_kept(group, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_MESSAGES", 3)
    group.anna.say("old whisper", to=group.ben.seat)
    for number in range(5):
        group.gm.say(f"public {number}")
    for number in range(5):
        group.anna.say(f"whisper {number}", to="gm")
    assert group.ben.heard() == ["public 2", "public 3", "public 4"]
    assert group.gm.heard() == ["whisper 2", "whisper 3", "whisper 4"]
    assert Message.objects.count() == 6
    assert group.join("Cem").heard() == group.ben.heard()


def test_a_removed_seats_words_stay_and_go_to_no_newcomer(group):
    group.ben.say("bye")
    group.ben.say("psst", to=group.anna.seat)
    Browser(group.gm).submit(f"seats/{group.ben.seat}/remove")
    talk._cache.clear()
    assert [one["name"] for one in group.anna.state()["messages"]] == ["Ben", "Ben"]
    assert group.join("Ben").heard() == ["bye"]
    assert group.anna.post("messages", {"text": "wait", "to": group.ben.seat}).status == 422


def test_a_repeat_with_the_same_token_rolls_no_second_time(group):
    first = group.anna.say(roll="10d100", token="a")
    assert group.anna.say(roll="10d100", token="a") == first
    group.anna.say(roll="10d100", token="b")
    group.anna.say("something else", token="a")
    group.ben.say(roll="10d100", token="a")
    group.ben.say("again")
    group.ben.say("again")
    assert len(group.gm.heard()) == 6


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "text"),
        ({"text": " \u200b ", "roll": " "}, "text"),
        ({"text": "x" * (limits.MAX_MESSAGE + 1)}, "text"),
        ({"text": "a\x00b"}, "text"),
        ({"text": "fine", "roll": "2d6+"}, "roll"),
        ({"roll": "20"}, "roll"),
        ({"roll": "101d6"}, "roll"),
        ({"text": "fine", "to": "s9"}, "to"),
        ({"text": "fine", "to": "screen"}, "to"),
        ({"text": 7}, None),
    ],
)
def test_bad_input_is_refused_and_names_its_field(group, body, field):
    shared_screen(group)
    reply = group.anna.post("messages", body)
    assert (reply.status, reply.body.get("field")) == (422, field)
    assert group.anna.heard() == []


def test_a_refusal_is_in_the_senders_language(group):
    refused = Browser(group.anna, **GERMAN).submit("messages", {"roll": "20"}, status=422)
    assert "enthält keine Würfel" in refused.json()["message"]


def test_too_many_messages_hold_up_neither_other_seats_nor_the_fight(toy, settings):
    settings.MESSAGES_PER_MINUTE = 2
    assert [toy.anna.post("messages", {"text": "hi"}).status for _ in range(3)] == [201, 201, 429]
    toy.ben.say("hi")
    toy.anna.answer("throw")


def test_a_favourite_is_its_seats_own_and_keeps_its_audience(group):
    anna = Browser(group.anna)
    sneak = {"roll": "1d20+3", "text": "Sneak", "to": "gm"}
    for _ in range(2):
        anna.submit("messages", sneak | {"favourite": "on"}, status=201)
    assert [json.loads(one) for one in re.findall("hx-vals='(.*?)'", anna.read())] == [sneak]
    assert "Sneak" not in Browser(group.ben).read("talk")

    remove = f"favourites/{FavouriteRoll.objects.get().ident}/remove"
    Browser(group.gm).submit(remove, status=200)
    assert "My favourites" in anna.read("talk")
    anna.submit(remove, status=200)
    assert "My favourites" not in anna.read("talk")


def test_a_favourite_that_cannot_be_kept_is_not_sent(group):
    anna = Browser(group.anna)
    anna.submit("messages", {"text": "no dice", "favourite": "on"}, status=422)
    anna.submit("messages", {"text": "x" * 61, "roll": "d6", "favourite": "on"}, status=422)
    for count in range(1, limits.MAX_FAVOURITE_ROLLS + 1):
        anna.submit("messages", {"roll": f"{count}d6", "favourite": "on"}, status=201)
    anna.submit("messages", {"roll": "d4", "favourite": "on"}, status=422)
    assert len(group.anna.heard()) == limits.MAX_FAVOURITE_ROLLS


def test_markup_stays_text():
    group = Group(Client(), names=(MARKUP, "Ben"))
    ben = Browser(group.ben)
    sent = {"text": MARKUP, "roll": "d6", "to": group.anna.seat, "favourite": "on"}
    ben.submit("messages", sent, status=201)
    group.anna.say(MARKUP)
    for page in (ben.read(), ben.read("talk"), ben.read("screen")):
        assert "<img" not in page
        assert escape("<img src=x>{{7*7}}{x}%(y)s") in page


def test_the_free_roll_is_left_to_programs(toy):
    assert toy.anna.prompt("free_roll")
    assert "free_roll" not in Browser(toy.anna).read() + Browser(toy.gm).read()
