"""What happens between the short writes of an import or a deletion."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from combat import limits
from combat.files.archives import validation
from combat.models import Deletion, Encounter, Entry, Step, Table
from combat.services import staged_import, staging, writing
from combat.services.pruning import prune
from tests.rosters.trackers import BACKUP
from tests.web.browser import Browser
from tests.web.test_archive import as_upload, fighting, send_table
from tests.web.test_rosters import take_in
from tests.web.test_tracker_imports import import_encounters


@pytest.fixture
def gm(group):
    return Browser(group.gm)


@pytest.fixture
def exported(group, gm):
    return gm.read(f"encounters/{fighting(group, 'zones')}/export").encode()


def after_first(monkeypatch, kind, happen):
    """Lets something happen once a batch of this kind has been stored."""
    add, waiting = staged_import.StagedImport.add, [happen]

    def add_and_pause(staged, batch):
        add(staged, batch)
        if isinstance(batch, kind) and waiting:
            waiting.pop()()

    monkeypatch.setattr(staging, "BATCH_ROWS", 3)
    monkeypatch.setattr(staged_import.StagedImport, "add", add_and_pause)


@pytest.mark.slow
@pytest.mark.postgresql
def test_half_an_encounter_is_neither_seen_nor_purged_and_play_goes_on(
    group, gm, exported, monkeypatch
):
    before, seen = gm.read("export"), []

    def look():
        seen.append(
            (gm.read("export"), Step.objects.exclude(encounter__table__name="Friday").count())
        )
        assert list(prune(1, dry_run=False)) == []
        group.gm.play_defaults(1)

    after_first(monkeypatch, staged_import.Steps, look)
    gm.submit("encounters/import", as_upload(exported))
    assert seen == [(before, 3)]
    played, imported = json.loads(gm.read("export"))["encounters"]
    assert len(played["steps"]) - 1 == len(imported["steps"])


@pytest.mark.slow
@pytest.mark.postgresql
def test_an_import_whose_staging_table_has_expired_stores_nothing(gm, exported, monkeypatch):
    stored = Step.objects.count()

    def expire():
        long_ago = timezone.now() - timedelta(seconds=1)
        Table.objects.filter(discard_at__isnull=False).update(discard_at=long_ago)
        assert list(prune(1, dry_run=False)) == []
        assert Step.objects.count() == stored

    after_first(monkeypatch, staged_import.Steps, expire)
    assert "could not finish" in gm.submit("encounters/import", as_upload(exported), 503).text
    assert (Table.objects.count(), Step.objects.count()) == (1, stored)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "words"), [("en", "Nothing was imported"), ("de", "Es wurde nichts importiert")]
)
def test_a_file_past_the_limit_is_refused_before_it_is_checked(
    gm, exported, monkeypatch, language, words
):
    table, size = gm.read("export").encode(), Table.objects.get().size
    monkeypatch.setattr(validation, "check_encounters", None)
    headers = {"HX-Request": "true", "Accept-Language": language}
    for client, address, file, limit in [
        (Client(), "/tables/import", table, size // 2),
        (gm, gm.address("encounters/import"), exported, size * 3 // 2),
    ]:
        monkeypatch.setattr(limits, "MAX_TABLE_BYTES", limit)
        reply = client.post(address, as_upload(file), headers=headers)
        assert reply.status_code == 413
        assert reply.json()["message"].startswith(words)


@pytest.mark.slow
def test_a_table_that_is_just_full_comes_back(gm, exported, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLE_BYTES", Table.objects.get().size)
    spaced = json.dumps(json.loads(gm.read("export")), indent=8).encode()
    assert send_table(spaced).status_code == 204


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_step_during_a_deletion_is_freed_and_kept_too(group, gm, monkeypatch):
    ident, lock, sizes = fighting(group, "zones"), writing.as_gm, []

    def play_and_lock(actor):
        group.gm.play_defaults(1)
        sizes.append(Table.objects.get().size)
        return lock(actor)

    monkeypatch.setattr(writing, "as_gm", play_and_lock)
    gm.submit(f"encounters/{ident}/delete")
    assert (Table.objects.get(code=group.code).size, group.gm.encounter()) == (0, None)
    assert sizes == [Deletion.objects.get().size]


def test_an_edit_during_a_rosters_import_is_not_overwritten(gm, monkeypatch):
    take_in(gm, "Name;HP\nElk;9", shelve="on")
    edit = f"library/zones/{Entry.objects.get().ident}", {"value.notes": "Shy"}
    after_first(monkeypatch, staged_import.Entries, lambda: gm.submit(*edit))
    assert "has changed" in take_in(gm, "Name;HP\nElk;7\nImp;2", 409, shelve="on").text
    elk = Entry.objects.get().blueprint
    assert (elk["notes"], elk["sheet"]["stamina"]) == ("Shy", 9)


def test_play_during_a_rosters_import_does_not_stop_it(toy, gm, monkeypatch):
    after_first(monkeypatch, staged_import.Entries, lambda: toy.gm.play_defaults(1))
    take_in(gm, "Name;HP\nElk;7\nImp;2", shelve="on")
    assert Entry.objects.filter(table__code=toy.code, party=False).count() == 2


@pytest.mark.parametrize("more", [{}, {"bring": "on"}])
def test_a_hero_who_joins_the_party_is_that_member_in_the_files_encounters(group, gm, more):
    group.gm.start("initiative", "goblin-ambush")
    import_encounters(gm, BACKUP, recruit="on", **more)
    gm.submit(f"encounters/{Encounter.objects.get(name='At the ford').ident}/open")
    (mira,) = (row for row in Entry.objects.all() if row.blueprint["name"] == "Mira")
    *_, ford = json.loads(gm.read("export"))["encounters"]
    figures = ford["steps"][-1]["snapshot"]["figures"].values()
    assert [one["origin"] for one in figures if one["name"] == "Mira"] == [mira.ident]
