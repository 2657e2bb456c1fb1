"""Who reads a whisper after a seat has changed hands, and where a reply to it goes."""

import re

import pytest

from tests.cast import Person
from tests.web.browser import Browser
from tests.web.pictures import sees, upload
from tests.web.test_returning import asking, decide


def by_a_new_link(group, seat="s1"):
    dialog = Browser(group.gm).submit(f"seats/{seat}/link", status=200).text
    return Person(group.http, group.code, seat, re.search(r"/s/([\w-]+)", dialog)[1])


def by_a_request(group):
    phone = asking(group)
    decide(group, phone.word())
    phone.look()
    return Person(group.http, group.code, "s1", phone.cookies[f"seat-{group.code}"].value)


def picked_reader(person, query=""):
    dialog = Browser(person).read(f"talk{query}")
    picked = re.search(r'<option value="(\w+)" selected', dialog)
    return picked[1] if picked else "everyone"


@pytest.mark.parametrize("take_over", [by_a_new_link, by_a_request])
def test_a_new_key_reads_nothing_that_was_kept_from_the_gm(group, take_over):
    anna, ben = group.anna, group.ben
    anna.say("For all")
    anna.say("For the GM", to="gm")
    group.gm.say("From the GM", to=anna.seat)
    anna.say("Plot one", to=ben.seat)
    ben.say("Plot two", to=anna.seat)
    anna.say("Plot three", to=anna.seat)
    favourite = {"text": "Plot four", "roll": "1d6", "to": ben.seat, "favourite": "on"}
    Browser(anna).submit("messages", favourite, 201)
    Browser(anna).submit("messages", favourite | {"text": "Listen", "to": "gm"}, 201)
    picture = upload(ben, "messages", 201, to=anna.seat)
    assert sees(anna, picture)
    bens_lines = ben.heard()

    newcomer = take_over(group)

    assert newcomer.heard() == ["For all", "For the GM", "From the GM", "Listen"]
    pages = Browser(newcomer).read() + Browser(newcomer).read("talk")
    assert "Plot" not in pages
    assert pages.count('id="favourite-') == 1
    assert (sees(newcomer, picture), sees(ben, picture)) == (False, True)
    assert ben.heard() == bens_lines
    ben.say("Welcome back", to=anna.seat)
    assert newcomer.heard()[-1] == "Welcome back"


def test_the_gms_new_key_reads_all_that_the_old_one_did(group):
    group.gm.say("Note", to="gm")
    group.anna.say("Question", to="gm")
    assert by_a_new_link(group, "gm").heard() == ["Note", "Question"]


def test_a_whisper_is_answered_in_a_whisper_until_one_speaks_to_others(group):
    anna, ben, gm = group.anna, group.ben, group.gm
    ben.say("Psst", to=anna.seat)
    assert [picked_reader(one) for one in (anna, ben, gm)] == [ben.seat, "everyone", "everyone"]
    gm.say("Meanwhile")
    anna.say(roll="1d6")
    anna.say("What?", to=ben.seat)
    assert picked_reader(anna) == ben.seat
    assert [picked_reader(anna, query) for query in ("?dice", "?to=")] == ["everyone"] * 2
    anna.say("I attack")
    assert picked_reader(anna) == "everyone"
    anna.say("May I?", to="gm")
    assert picked_reader(gm) == anna.seat


@pytest.mark.parametrize(("is_secret", "readers"), [(True, "gm"), (False, "")])
def test_the_gms_plain_dice_are_as_secret_as_those_of_the_fight(group, is_secret, readers):
    group.gm.start("zones", "high-priest", secret_rolls=is_secret)
    assert re.findall(r'"to": "(\w*)"', Browser(group.gm).read()) == [readers] * 4
    assert re.findall(r'"to": "(\w*)"', Browser(group.anna).read()) == [""] * 4
    assert picked_reader(group.gm, "?dice") == (readers or "everyone")


def test_a_reply_to_someone_who_is_gone_says_so_and_goes_to_nobody(group):
    group.ben.say("Psst", to=group.anna.seat)
    Browser(group.gm).submit(f"seats/{group.ben.seat}/remove")
    anna = Browser(group.anna)
    assert "Ben is no longer at this table" in anna.read("talk")
    anna.submit("messages", {"text": "What?", "to": picked_reader(group.anna)}, 422)
    assert group.gm.heard() == []
