"""Years of play fit in a table, and old fights can be found and cleared."""

import json
import random
import zlib
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from combat import limits
from combat.files import snapshots
from combat.models import Deletion, Encounter, Table
from rules.engine.storage.formats import FormatError
from tests import five_years
from tests.cast import Group
from tests.web.browser import Browser
from tests.web.test_archive import import_table


def add_old_fights(group, count, year):
    group.gm.start("zones")
    table = Table.objects.get(code=group.code)
    Encounter.objects.bulk_create(
        Encounter(
            table=table,
            ident=f"old{year}x{number}",
            ruleset="zones",
            name=f"Überfall {year}-{number}",
            phase="finished",
            created_at=datetime(year, 6, 1, tzinfo=UTC),
        )
        for number in range(count)
    )


@pytest.mark.slow
def test_five_years_of_fights_with_stat_blocks_fit_in_a_table_and_move_with_it():
    group = Group(Client(), five_years.HEROES)
    five_years.play_initiative(group, random.Random(1))
    size = Table.objects.get().size
    assert size * five_years.FIGHTS < limits.MAX_TABLE_BYTES
    assert five_years.FIGHTS < limits.MAX_ENCOUNTERS

    file = Browser(group.gm).read("export")
    moved = import_table(file.encode())
    assert Table.objects.get(code=moved.code).size == size
    assert json.loads(Browser(moved).read("export")) == json.loads(file)
    assert moved.undo().status == 200


@pytest.mark.parametrize("length", [1, 16 * 1024, 16 * 1024 + 1, 32 * 1024, 300_000])
def test_a_snapshot_of_any_length_stores_little_more_than_what_has_changed(length):
    earlier = random.Random(1).randbytes(length)
    reference, later = zlib.compress(earlier), b"changed" + earlier[7:]
    packed = snapshots.deflate(later, reference)
    assert snapshots.inflate(packed, reference) == later
    assert len(packed) < 50 + length / 50
    assert snapshots.inflate(zlib.compress(later), reference) == later


def test_a_damaged_or_endless_snapshot_is_refused():
    reference, other = zlib.compress(b"one fight"), zlib.compress(b"another")
    packed = snapshots.deflate(b"one fight, later", reference)
    endless = zlib.compress(bytes(16 * 1024)) * 513
    for damaged in (packed[:-1], packed + b"x", zlib.compress(b"") * 9, endless, b""):
        with pytest.raises(FormatError):
            snapshots.inflate(damaged, reference)
    with pytest.raises(FormatError):
        snapshots.inflate(packed, other)


def test_the_list_of_encounters_has_pages_and_a_search_and_begins_with_what_waits(group):
    add_old_fights(group, 100, 2021)
    gm = Browser(group.gm)
    cards = gm.read("evening").split("<article")[1:]
    assert len(cards) == 1 + 20
    assert "Begin" in cards[0]
    assert gm.read("evening?q=überfall+2021-77").count("<article") == 1 + 1
    assert gm.get(gm.address("evening?before=yesterday")).status_code == 422


@pytest.mark.slow
@pytest.mark.postgresql
def test_old_fights_are_cleared_at_once_in_a_short_write_and_can_all_come_back(group):
    add_old_fights(group, 200, 2021)
    add_old_fights(group, 2, 2023)
    group.gm.start("zones", "high-priest")
    long_ago = datetime(2021, 6, 1, tzinfo=UTC)
    assert Encounter.objects.filter(phase="running").update(created_at=long_ago) == 1
    gm = Browser(group.gm)
    assert "Delete all that were found (200)" in gm.read("evening?before=2022-01-01")
    with CaptureQueriesContext(connection) as queries:
        gm.submit("encounters/delete", {"before": "2022-01-01"})
    assert len(queries) < 60
    table = Table.objects.get(code=group.code)
    assert table.encounters.count() == 5
    gm.submit(f"deleted/{Deletion.objects.first().ident}/restore", {"all": "on"})
    assert table.encounters.count() == 205


def test_ticked_encounters_are_deleted(group):
    add_old_fights(group, 3, 2021)
    gm = Browser(group.gm)
    gm.submit("encounters/delete", status=422)
    gm.submit("encounters/delete", {"ident": ["old2021x0", "old2021x2"]})
    assert {one.name for one in Deletion.objects.all()} == {"Überfall 2021-0", "Überfall 2021-2"}
