"""Pictures travel in exported tables and encounters."""

import json
from base64 import b64encode

import pytest
from django.test import Client

from combat import limits
from combat.models import Picture, Table
from tests.cast import Group
from tests.pictures.samples import BLUE, RED, animated, black_png, is_near, opened, plain
from tests.web.browser import Browser
from tests.web.pictures import (
    fetch,
    on_the_table,
    prepare,
    sees,
    set_map,
    set_portrait,
    set_saved_portrait,
    upload,
)
from tests.web.test_archive import as_upload, import_encounter, import_table, send_table
from tests.web.test_archive_damage import HEAD, put


@pytest.fixture
def ids(group):
    """A running fight, with a picture of each kind."""
    prepare(group)
    group.gm.answer("begin")
    return {
        "ghost": set_portrait(group.gm, "Ghost"),
        "old map": set_map(group.gm),
        "map": set_map(group.gm, data=plain((1000, 500), colour=BLUE)),
        "handout": upload(group.gm, "handouts"),
    }


def export_encounter(gm):
    return Browser(gm).read(f"encounters/{on_the_table(gm).ident}/export")


def encoded(data):
    return b64encode(data).decode()


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_table_brings_its_pictures_as_secret_as_they_were(group, ids):
    Browser(group.gm).submit("library/zones/new", {"value.name": "Troll"})
    ids["troll"] = set_saved_portrait(group.gm, "Troll")
    ids["talk"] = upload(group.gm, "messages", 201)
    gm = import_table(Browser(group.gm).read("export").encode())
    Browser(group.gm).submit("manage/delete", {"confirmation": "Friday"})
    group.code = gm.code
    player = group.join("Cem")
    assert [name for name in ids if not sees(gm, ids[name])] == ["talk"]
    assert [name for name in ids if sees(player, ids[name])] == ["old map", "map", "handout"]
    served = opened(fetch(player, ids["map"], "480").content)
    assert served.size == (480, 240)
    assert is_near(served.getpixel((9, 9)), BLUE)


@pytest.mark.slow
@pytest.mark.postgresql
def test_an_encounter_brings_its_own_pictures_under_new_ids(group, ids):
    other = Group(Client())
    import_encounter(other.gm, export_encounter(group.gm))
    arrived = set(Picture.objects.filter(table__code=other.code).values_list("ident", flat=True))
    assert len(arrived - set(ids.values())) == 3
    ghost = other.gm.figure("Ghost")["portrait"]
    assert {one for one in arrived if sees(other.anna, one)} == arrived - {ghost}
    other.gm.undo()
    old_map = fetch(other.anna, other.anna.encounter()["pictures"]["board"])
    assert is_near(opened(old_map.content).getpixel((9, 9)), RED)


def test_a_prepared_encounter_takes_along_a_portrait_that_only_the_party_has(group):
    group.gm.start("zones")
    Browser(group.anna).submit("party/zones/new", {"value.name": "Mira"})
    set_saved_portrait(group.anna, "Mira")
    other = Group(Client())
    import_encounter(other.gm, export_encounter(group.gm))
    assert sees(other.gm, other.gm.figure("Mira")["portrait"])


@pytest.mark.slow
def test_an_encounter_that_comes_home_needs_no_more_room(group, ids):
    import_encounter(group.gm, export_encounter(group.gm))
    assert Picture.objects.count() == len(ids)
    assert group.gm.encounter()["pictures"] == {"board": ids["map"]}


@pytest.mark.slow
@pytest.mark.parametrize("with_a_file", [False, True])
def test_an_id_in_a_file_gives_access_to_nothing(group, ids, with_a_file):
    secret = upload(group.gm, "handouts", 200, keep="on", data=plain((77, 77)))

    def claiming(text):
        file = json.loads(text.replace(ids["map"], secret).replace(ids["handout"], "0" * 24))
        file["pictures"] = [one for one in file["pictures"] if one["id"] != secret]
        if with_a_file:
            file["pictures"].append({"id": secret, "kind": "map", "data": encoded(plain())})
        return file

    thief = import_table(claiming(Browser(group.gm).read("export")))
    reply = fetch(thief, secret)
    assert opened(reply.content).size == (64, 48) if with_a_file else reply.status_code == 404
    import_encounter(group.gm, json.dumps(claiming(export_encounter(group.gm))))
    assert not sees(group.anna, secret)


@pytest.mark.slow
def test_an_imported_picture_is_checked_like_an_upload_and_nothing_is_written(group, ids):
    whole, tables = Browser(group.gm).read("export"), Table.objects.count()
    for path, value, message in [
        ("pictures.0.data", encoded(b"<svg/>"), "no PNG, JPEG or WebP"),
        ("pictures.1.data", encoded(animated("WEBP")), "animated"),
        ("pictures.2.data", encoded(black_png(6000)), "too large"),
        ("pictures.0.kind", "talk", "kind"),
        ("pictures.0.id", ids["map"], "two pictures have one id"),
        ("pictures.3.name", "x" * 61, "at most 60"),
        ("handout", ids["ghost"], "the handout is missing"),
        ("encounters.0.picture_uses.0.step", 99, "step is missing"),
        (f"{HEAD}.pictures.board", "../x", "not a picture's id"),
        (f"{HEAD}.figures.*.portrait_id", "a/b", "not a picture's id"),
    ]:
        file = json.loads(whole)
        put(file, path, value)
        reply = send_table(file)
        assert reply.status_code == 422, path
        assert message in reply.json()["message"]
    assert (Table.objects.count(), Picture.objects.count()) == (tables, len(ids))


@pytest.mark.slow
def test_an_imported_picture_is_encoded_anew(group, ids):
    file = json.loads(Browser(group.gm).read("export"))
    put(file, "pictures.3.data", encoded(plain(kind="JPEG", comment="SECRET")))
    served = fetch(import_table(file), ids["handout"]).content
    assert opened(served).format == "WEBP"
    assert b"SECRET" not in served


@pytest.mark.slow
def test_an_import_keeps_to_the_limits_on_pictures(group, ids, monkeypatch):
    exported, other = export_encounter(group.gm).encode(), Browser(Group(Client()).gm)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_PICTURES", 2)
        assert (
            "at most 2 pictures" in other.submit("encounters/import", as_upload(exported), 413).text
        )
    monkeypatch.setattr(limits, "MAX_IMPORT_DECODING_SECONDS", -1)
    assert "too long" in other.submit("encounters/import", as_upload(exported), 413).text
    assert Picture.objects.count() == len(ids)
