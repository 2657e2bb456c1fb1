"""Portraits, map pictures, handouts and pictures in table talk."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from combat import limits
from combat.files.pictures import reader
from combat.models import Deletion, Entry, Message, Picture, PictureUse, Rendition, Table
from combat.selectors import tables
from combat.services import picture_store, pruning
from tests.pictures.samples import BLUE, first_half, opened, plain
from tests.web.browser import Browser
from tests.web.pictures import (
    fetch,
    form,
    on_the_table,
    portrait_path,
    prepare,
    sees,
    set_map,
    set_portrait,
    set_saved_portrait,
    upload,
)

REMOVE = {"remove": "on"}


def empty_recently_deleted(gm):
    gm.submit("deleted/delete", {"newest": Deletion.objects.latest("pk").pk})


@pytest.fixture
def rats(group):
    prepare(group)
    group.gm.answer("begin")
    return group


def portraits(person):
    return {one["name"]: one["portrait"] for one in person.fight()["figures"] if one["portrait"]}


def in_party():
    return Entry.objects.get(party=True).blueprint["portrait_id"]


def handout(group):
    return tables.current(group.code, group.gm.version()).handout


def test_a_picture_is_served_in_the_size_asked_for_private_for_good_and_as_it_is(group):
    ident = upload(group.gm, "handouts", data=plain((1000, 500), "JPEG"), name="not-a.png")
    assert re.fullmatch("[0-9a-f]{24}", ident)
    for size, width in {"480": 480, "960": 960, "1920": 1000}.items():
        reply = fetch(group.anna, ident, size, accept_encoding="gzip")
        assert opened(reply.content).width == width
        assert reply["Content-Type"] == "image/webp"
        assert reply["Cache-Control"] == "private, max-age=31536000, immutable"
        assert reply["X-Content-Type-Options"] == "nosniff"
        assert "Content-Encoding" not in reply
    assert fetch(group.anna, ident, "500").status_code == 404
    bearer = {"Authorization": f"Bearer {group.anna.key}"}
    assert Client().get(f"/t/{group.code}/pictures/{ident}/480", headers=bearer).status_code == 200


def test_a_portrait_is_a_step_for_one_figure_or_its_whole_kind(rats):
    assert "For all 3 of this kind" in Browser(rats.gm).read(portrait_path(rats.gm, "Rat 1"))
    shared = set_portrait(rats.gm, "Rat 1", whole_kind="on")
    assert rats.anna.fight()["log"][-1]["text"] == "New portrait: Rat 1, Rat 2, Rat 3."
    own = set_portrait(rats.gm, "Rat 2")
    Browser(rats.gm).submit(portrait_path(rats.gm, "Rat 3"), REMOVE)
    assert portraits(rats.anna) == {"Rat 1": shared, "Rat 2": own}
    assert opened(fetch(rats.anna, own, "token").content).size == (192, 192)
    for _ in range(2):
        rats.gm.undo()
    assert set(portraits(rats.anna).values()) == {shared}
    rats.gm.redo()
    assert portraits(rats.anna)["Rat 2"] == own
    assert sees(rats.anna, own)


def test_a_player_sets_only_their_own_portrait(rats, monkeypatch):
    ident = set_portrait(rats.anna, "Mira")
    assert portraits(rats.ben) == {"Mira": ident}
    monkeypatch.setattr(reader, "decoder", lambda: pytest.fail("Nothing may be decoded."))
    for path in (portrait_path(rats.ben, "Mira"), portrait_path(rats.ben, "Rat 1")):
        Browser(rats.ben).submit(path, form(), 403)
        Browser(rats.ben).submit(path, REMOVE, 403)
    Browser(rats.ben).submit(f"portraits/zones/{Entry.objects.get().ident}", form(), 403)


def test_a_heros_portrait_carries_over_to_the_party_and_undo_takes_it_back(rats):
    ident = set_portrait(rats.anna, "Mira")
    assert in_party() == ident
    assert rats.anna.undo().status == 200
    assert (in_party(), portraits(rats.anna)) == ("", {})
    assert rats.anna.redo().status == 200
    assert in_party() == ident


def test_a_portrait_from_the_party_page_reaches_the_fight_and_costs_no_redo(rats):
    rats.gm.play_defaults(1)
    rats.gm.undo()
    for set_it in (set_saved_portrait, set_portrait):
        ident = set_it(rats.anna, "Mira")
        assert f"pictures/{ident}/token" in Browser(rats.ben).read("party/zones")
        assert portraits(rats.ben) == {"Mira": ident}
    assert rats.gm.redo().status == 200
    assert portraits(rats.ben) == {"Mira": ident}


def test_a_library_figure_brings_its_portrait_into_the_fight(rats):
    gm = Browser(rats.gm)
    gm.submit("library/zones/new", {"value.name": "Troll"})
    ident = set_saved_portrait(rats.gm, "Troll")
    entry = Entry.objects.get(party=False).ident
    gm.submit(f"library/zones/{entry}", {"value.stamina": "30"})
    assert f"pictures/{ident}/token" in gm.read("library/zones")
    gm.submit("pick", {"item": entry})
    gm.delete_figure("zones", entry)
    assert portraits(rats.anna) == {"Troll": ident}
    assert sees(rats.anna, ident)
    gm.submit("portraits/zones/sample-0", form(), 404)


def test_a_map_lies_behind_the_board_or_an_area_and_is_a_step(rats):
    gm = Browser(rats.gm)
    board, zone = re.findall(r'<option value="(\w+)"', gm.read("map-picture"))[:2]
    assert f'value="{zone}" selected' in gm.read(f"map-picture?area={zone}")
    both = {board: set_map(rats.gm), zone: set_map(rats.gm, zone)}
    assert rats.anna.encounter()["pictures"] == both
    here = {"encounter": on_the_table(rats.gm).ident}
    gm.submit("map-picture", here | REMOVE | {"area": board})
    assert rats.anna.fight()["log"][-1]["text"] == "Map picture removed: Whole board."
    assert list(rats.anna.encounter()["pictures"]) == [zone]
    rats.gm.undo()
    assert rats.anna.encounter()["pictures"] == both
    gm.submit("map-picture", form(area="nowhere", **here), 409)
    gm.submit("map-picture", form(area=board, encounter="another"), 409)


def test_a_handout_needs_no_encounter_and_is_shown_taken_down_and_deleted(group):
    gm = Browser(group.gm)
    letter = upload(group.gm, "handouts", 200, name="The letter.png", keep="on")
    assert handout(group) == ""
    tower = upload(group.gm, "handouts")
    assert handout(group) == tower
    assert "The letter" in gm.read("handouts")
    gm.submit(f"handouts/{letter}/show")
    assert handout(group) == letter
    gm.submit("handouts/take-down")
    assert handout(group) == ""
    gm.submit(f"handouts/{tower}/show")
    assert tower not in gm.submit(f"handouts/{tower}/delete", status=200).text
    empty_recently_deleted(gm)
    assert (handout(group), Picture.objects.get().ident) == ("", letter)
    gm.submit(f"handouts/{tower}/show", status=404)


def test_a_handout_costs_no_redo(rats):
    rats.gm.undo()
    upload(rats.gm, "handouts")
    assert rats.gm.redo().status == 200


def test_a_message_carries_a_picture_and_a_retry_sends_it_once(group):
    ident = upload(group.anna, "messages", 201, token="1")
    assert upload(group.anna, "messages", 201, token="1") == ident
    (message,) = group.ben.state()["messages"]
    assert (message["text"], message["picture"]) == ("", ident)
    for page in ("", "talk"):
        assert f"pictures/{ident}/480 480w" in Browser(group.ben).read(page)
    assert upload(group.anna, "messages", 201, token="1", data=plain(colour=BLUE)) != ident


def test_a_picture_goes_with_its_message(group, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_MESSAGES", 4)
    monkeypatch.setattr(limits, "KEPT_MESSAGES_WITH_PICTURE", 2)
    group.anna.say("first")
    sent = [upload(group.anna, "messages", 201) for _ in range(3)]
    assert [one["picture"] for one in group.ben.state()["messages"]] == [None, *sent[1:]]
    assert Picture.objects.count() == 2
    for _ in range(4):
        group.anna.say("more")
    assert not Rendition.objects.exists()


def test_a_refusal_is_in_the_users_language_at_its_field_and_stores_nothing(group, monkeypatch):
    anna = Browser(group.anna, headers={"Accept-Language": "de"})
    refusal = anna.submit("messages", form(first_half("JPEG"), text="Look"), 422).json()
    assert refusal["field"] == "picture"
    assert "beschädigt oder unvollständig" in refusal["message"]
    anna.submit("messages", form(to="s9"), 422)
    assert "Choose a file" in Browser(group.gm).submit("handouts", status=422).text
    monkeypatch.setattr(limits, "MAX_PICTURE_BYTES", 2**20)
    assert "1 MB" in anna.submit("messages", form(plain() + bytes(2**20)), 413).text
    assert not Picture.objects.exists()
    assert not Message.objects.exists()


def test_uploads_have_a_rate_for_each_seat(group, settings):
    settings.PICTURES_PER_MINUTE = 1
    Browser(group.anna).submit("messages", form(b"no picture"), 422)
    Browser(group.anna).submit("messages", form(), 429)
    Browser(group.ben).submit("messages", form(), 201)


def test_nothing_is_decoded_while_the_table_is_locked(rats, monkeypatch):
    outside, depths, run = len(connection.atomic_blocks), [], reader.read

    def noting_depth(*arguments, **options):
        depths.append(len(connection.atomic_blocks))
        return run(*arguments, **options)

    monkeypatch.setattr(reader, "read", noting_depth)
    set_portrait(rats.gm, "Rat 1")
    upload(rats.anna, "messages", 201)
    assert depths == [outside, outside]


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_picture_stays_while_a_step_names_it_and_no_longer(rats):
    first = set_portrait(rats.gm, "Rat 1")
    second = set_portrait(rats.gm, "Rat 1")
    rats.gm.undo()
    third = upload(rats.gm, "handouts")
    assert sees(rats.gm, second)
    fourth = set_portrait(rats.gm, "Rat 2")
    assert set(Picture.objects.values_list("ident", flat=True)) == {first, third, fourth}
    Browser(rats.gm).submit(f"encounters/{on_the_table(rats.gm).ident}/delete")
    empty_recently_deleted(Browser(rats.gm))
    assert Picture.objects.get().ident == third


def test_a_copy_of_an_encounter_keeps_its_pictures(group):
    prepare(group)
    ident, original = set_map(group.gm), on_the_table(group.gm).ident
    group.gm.answer("begin")
    for action in ("again", "delete"):
        Browser(group.gm).submit(f"encounters/{original}/{action}")
    empty_recently_deleted(Browser(group.gm))
    assert sees(group.gm, ident)


def test_an_id_that_looks_like_a_number_keeps_its_picture(group, monkeypatch):
    monkeypatch.setattr(picture_store, "new_ident", lambda: "1" * 22 + "e1")
    Browser(group.anna).submit("party/zones/new", {"value.name": "Mira"})
    assert sees(group.ben, set_saved_portrait(group.anna, "Mira"))


@pytest.mark.parametrize("limit", ["MAX_PICTURES", "MAX_TABLE_PICTURE_BYTES"])
def test_a_full_table_says_how_to_make_room(group, monkeypatch, limit):
    gm = Browser(group.gm)
    gm.submit("library/zones/new", {"value.name": "Troll"})
    set_saved_portrait(group.gm, "Troll")
    old = upload(group.gm, "handouts")
    full = 2 if limit == "MAX_PICTURES" else sum(Picture.objects.values_list("size", flat=True))
    monkeypatch.setattr(limits, limit, full)
    assert "Delete handouts" in gm.submit("handouts", form(), 413).text
    gm.submit(f"handouts/{old}/delete", status=200)
    upload(group.gm, "handouts")
    gm.submit(f"deleted/{Deletion.objects.get().ident}/restore", status=413)
    gm.submit(f"portraits/zones/{Entry.objects.get().ident}", REMOVE, 200)
    assert "Recently deleted" in gm.submit("handouts", form(), 413).text
    empty_recently_deleted(gm)
    assert Picture.objects.get().kind == "handout"


def test_players_have_a_limit_of_their_own(rats, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PICTURES", 1)
    monkeypatch.setattr(limits, "MAX_PLAYERS_PORTRAITS", 1)
    upload(rats.gm, "handouts", 200, keep="on")
    set_portrait(rats.anna, "Mira")
    refused = Browser(rats.anna).submit(portrait_path(rats.anna, "Mira"), form(), 413)
    assert "Ask the GM" in refused.text


@pytest.mark.parametrize("how", ["deleted", "pruned"])
def test_a_tables_pictures_go_with_it(rats, how):
    set_portrait(rats.gm, "Rat 1")
    upload(rats.anna, "messages", 201)
    if how == "deleted":
        gm = Browser(rats.gm)
        gm.submit("manage/delete", {"confirmation": "Friday"})
        gm.submit(f"/deleted/{Deletion.objects.get().ident}/delete")
    else:
        Table.objects.update(used_at=timezone.now() - timedelta(days=9))
        assert list(pruning.prune(1, dry_run=False))
    assert [model.objects.count() for model in (Picture, Rendition, PictureUse)] == [0, 0, 0]
