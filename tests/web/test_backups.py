"""When an automatic backup is made, which ones stay, and what the page tells whom."""

import shutil
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from combat.ops import automatic_backups, backup_folder, backups
from combat.ops.automatic_backups import INTERVAL, back_up_after
from tests.cast import Group
from tests.web.browser import Browser

# A backup sees only what is committed.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def clock(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(automatic_backups, "_failure", "")
    clock = SimpleNamespace(now=datetime(2031, 1, 3, 19, 0, tzinfo=UTC))
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


def made_after(clock, **time):
    clock.now += timedelta(**time)
    before = backup_folder.listed()
    back_up_after(INTERVAL)
    return backup_folder.listed() != before


def test_one_is_made_a_day_and_only_if_something_has_changed(clock):
    assert not made_after(clock, days=1)
    group = Group(Client())
    assert made_after(clock, minutes=15)
    group.gm.start("melee", "five-orcs")
    assert not made_after(clock, hours=23)
    assert made_after(clock, hours=1)
    assert not made_after(clock, days=3)
    group.anna.say("Only a whisper", to=group.ben.seat)
    assert made_after(clock, minutes=15)


def test_a_backup_from_a_clock_that_ran_ahead_holds_up_no_other(clock, group):
    assert made_after(clock, days=1000)
    group.gm.start("melee", "five-orcs")
    assert made_after(clock, days=-1000)


def test_of_a_years_backups_a_few_recent_and_older_ones_stay_despite_restarts(clock, monkeypatch):
    monkeypatch.setattr(backups, "write", lambda target: target.touch())
    mine = backup_folder.created() / "automatic-before the dragon.sqlite3"
    mine.touch()
    for pause in [timedelta(weeks=1)] * 51 + [timedelta(minutes=1)] * 20:
        clock.now += pause
        backup_folder.add(backup_folder.AUTOMATIC)
        assert len(backup_folder.listed()) <= 10

    assert [f"{backup.made_at:%m-%d %H:%M}" for backup in backup_folder.listed()] == [
        *("12-26 19:20", "12-26 19:19", "12-26 19:18", "12-26 19:17"),
        *("12-26 19:00", "12-19 19:00", "12-12 19:00"),
        *("12-05 19:00", "11-07 19:00", "10-03 19:00"),
    ]
    assert mine.exists()


def test_a_backup_never_fills_the_disk_and_the_gm_learns_of_that(clock, group, monkeypatch):
    gm = Browser(group.gm)
    assert made_after(clock, days=1)
    assert "has failed" not in gm.read() + gm.read("backups")
    group.gm.start("melee", "five-orcs")
    nearly_full = SimpleNamespace(free=automatic_backups.SPARE_BYTES)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: nearly_full)

    assert not made_after(clock, days=1)

    assert "MB free" in gm.read("backups")
    assert "The last backup has failed" in gm.read()
    assert "has failed" not in Browser(group.anna).read()


def test_the_page_says_when_the_last_was_and_how_to_restore_it(clock, group):
    gm = Browser(group.gm)
    assert f"/t/{group.code}/backups" in gm.read("manage")
    assert "in no backup yet" in gm.read("backups")

    made_after(clock, minutes=15)
    page = gm.read("backups")
    assert 'Last backup: <time datetime="2031-01-03T19:15:00+00:00"' in page
    assert f'restore "{backup_folder.listed()[0].path}"' in page
    assert "has changed since" not in page
    group.gm.start("melee", "five-orcs")
    assert "has changed since" in gm.read("backups")


@pytest.mark.parametrize(
    ("public_url", "way"),
    [
        ("https://localhost", {}),
        ("", {"HTTP_X_FORWARDED_FOR": "198.51.100.7"}),
        ("", {"REMOTE_ADDR": "192.168.1.33"}),
    ],
)
def test_a_gm_elsewhere_learns_nothing_of_the_machine_or_of_other_tables(
    clock, group, settings, monkeypatch, public_url, way
):
    made_after(clock, days=1)
    stranger = Group(Client()).gm
    made_after(clock, days=1)
    monkeypatch.setattr(automatic_backups, "_failure", f"{settings.DATA_DIR} is full.")
    settings.PUBLIC_URL = public_url

    page = Browser(stranger, **way).read("backups")

    assert "2031-01-05" in page
    assert "Tell whoever runs this server" in page
    for operators_own in ("2031-01-04", str(settings.DATA_DIR), "sqlite3", " MB"):
        assert operators_own not in page
