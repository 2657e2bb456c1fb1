"""`backup`, `restore`, `prune`, and what `serve` does with a database of another version."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from combat.ops.backup_folder import KEPT
from tests.cast import Group
from tests.server import ROOT, free_port
from tests.system.installation import Installation, patched
from tests.system.watching import Watcher, play_on

NEXT_MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("combat", "{latest}")]
    operations = [migrations.AddField("table", "motto", models.TextField(null=True))]
"""


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup of one table in mid-fight, its GM, and what the GM saw."""
    source = Installation(tmp_path_factory.mktemp("saved"))
    with source.server() as server, server.http() as http:
        gm = Group(http).gm
        play_on(gm)
        source.run("backup", "saved.sqlite3")
        return source.data_dir.parent / "saved.sqlite3", gm, gm.state()


@pytest.fixture
def next_version(tmp_path):
    """The `kampftisch` command of a version that has one more migration."""
    folder = shutil.copytree(ROOT / "combat" / "migrations", tmp_path / "next_migrations")
    latest = max(folder.glob("0*.py")).stem
    (folder / "9999_next.py").write_text(NEXT_MIGRATION.format(latest=latest))
    return patched(
        f"import sys; sys.path.append({str(tmp_path)!r})\n"
        "from django.conf import global_settings\n"
        "global_settings.MIGRATION_MODULES = {'combat': 'next_migrations'}"
    )


def seen(server, gm):
    with server, server.http() as gm.http:
        return gm.state()


def read(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def test_a_backup_taken_during_play_is_one_moment_of_it_and_restore_brings_that_back(
    installation, tmp_path
):
    file, states = tmp_path / "friday.sqlite3", {}
    with installation.server() as server, server.http() as http, ThreadPoolExecutor() as pool:
        gm = Group(http).gm
        gm.start("melee", "five-orcs")
        backup = pool.submit(installation.run, "backup", file)
        while True:
            state = gm.state()
            states[state["version"]] = state
            if backup.done():
                break
            gm.answer("free_roll")
        backup.result()
        last = gm.answer("free_roll")
        assert "already running" in installation.refusal("restore", file)
        server.kill()

    assert "is kept in" in installation.run("restore", file)

    with server, server.http() as gm.http:
        restored = gm.state()
        assert restored == states[restored["version"]]
        assert play_on(gm) == restored["version"] + 1
        assert gm.undo().status == 200
    (replaced,) = installation.backups("before-restore")
    assert read(replaced, "SELECT version FROM combat_table") == [(last,)]
    assert file.stat().st_mode & 0o077 == 0


def test_a_backup_moves_tables_from_sqlite_to_postgresql(saved, on_postgresql):
    file, gm, state = saved
    on_postgresql.run("restore", file)
    with on_postgresql.server() as server, server.http() as gm.http:
        assert gm.state() == state
        play_on(gm)
        play_on(Group(gm.http).gm)


def test_restore_refuses_what_is_not_a_whole_backup_and_changes_nothing(saved, on_sqlite, tmp_path):
    file = saved[0]
    on_sqlite.run("restore", file)
    before, whole = on_sqlite.file.read_bytes(), file.read_bytes()
    (tmp_path / "cut").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "text").write_text("Dear diary, today we fought five orcs.")
    read(tmp_path / "foreign", "CREATE TABLE recipes (name)")

    for name, message in {
        "cut": "is damaged",
        "text": "not a backup",
        "foreign": "not a backup",
        "absent": "There is no file",
    }.items():
        assert message in on_sqlite.refusal("restore", tmp_path / name)
    assert on_sqlite.file.read_bytes() == before


def test_restore_replaces_a_damaged_database_and_keeps_its_bytes(saved, on_sqlite):
    file, gm, state = saved
    on_sqlite.data_dir.mkdir()
    on_sqlite.file.write_bytes(b"\xff" * 8192)
    assert "kampftisch restore" in on_sqlite.refusal("serve", "--port", free_port())

    on_sqlite.run("restore", file)

    assert seen(on_sqlite.server(), gm) == state
    assert [one.read_bytes() for one in on_sqlite.backups("damaged")] == [b"\xff" * 8192]


def test_backup_overwrites_only_a_backup_and_invents_no_database(saved, on_sqlite, tmp_path):
    assert "There is no database" in on_sqlite.refusal("backup", "copy")
    assert not on_sqlite.data_dir.exists()

    on_sqlite.run("restore", saved[0])
    letter, older = tmp_path / "letter.txt", tmp_path / "older"
    letter.write_text("Keep me.")
    for precious in (letter, on_sqlite.file):
        assert "is not a backup" in on_sqlite.refusal("backup", precious)
    assert letter.read_text() == "Keep me."

    shutil.copy(saved[0], older)
    read(older, "UPDATE combat_table SET name = 'Thursday'")
    on_sqlite.run("backup", older)
    assert read(older, "SELECT name FROM combat_table") == [("Friday",)]


def with_room_for(size):
    """The `kampftisch` command, for which the disk is full once a file has so many bytes."""
    return patched(f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))")


def test_a_backup_to_a_full_disk_names_that_place_and_leaves_the_older_one(
    saved, installation, tmp_path
):
    installation.run("restore", saved[0])
    (tmp_path / "stick").mkdir()
    older = shutil.copy(saved[0], tmp_path / "stick" / "friday.sqlite3")

    message = installation.refusal("backup", older, command=with_room_for(64 * 1024))

    assert message.startswith(f"{older} cannot be written")
    assert "damaged" not in message
    assert list(older.parent.iterdir()) == [older]
    assert older.read_bytes() == saved[0].read_bytes()


def test_a_backup_of_postgresql_without_room_for_a_first_page_names_that_place(
    saved, on_postgresql, tmp_path
):
    on_postgresql.run("restore", saved[0])
    message = on_postgresql.refusal("backup", tmp_path / "friday", command=with_room_for(1024))
    assert message.startswith(f"{tmp_path / 'friday'} cannot be written")


@pytest.mark.parametrize("share", [0.5, 2])
def test_a_restore_on_a_full_disk_says_so_and_calls_nothing_damaged(saved, on_sqlite, share):
    """There is no room to copy the backup, or just none to keep what it would replace."""
    size = saved[0].stat().st_size
    on_sqlite.run("restore", saved[0])
    on_sqlite.sql(f"CREATE TABLE ballast AS SELECT zeroblob({2 * size})")

    message = on_sqlite.refusal("restore", saved[0], command=with_room_for(int(share * size)))

    assert message.startswith(str(on_sqlite.data_dir))
    assert "cannot be written" in message
    assert on_sqlite.backups("*") == []
    assert on_sqlite.sql("SELECT count(*) FROM ballast") == [(1,)]


def test_an_upgrade_backs_up_first_and_the_older_version_then_refuses_the_database(
    saved, installation, next_version
):
    file, gm, state = saved
    installation.run("restore", file)
    (installation.data_dir / "backups").mkdir(exist_ok=True)
    for day in range(1, KEPT + 1):
        name = f"before-upgrade-2001010{day}-120000-000000.sqlite3"
        (installation.data_dir / "backups" / name).touch()

    assert seen(installation.server(command=next_version), gm) == state

    assert installation.sql("SELECT motto FROM combat_table") == [(None,)]
    backups = installation.backups("before-upgrade")
    assert len(backups) == KEPT
    assert read(backups[-1], "SELECT * FROM combat_step") == read(file, "SELECT * FROM combat_step")
    assert ("9999_next",) not in read(backups[-1], "SELECT name FROM django_migrations")
    assert "newer version" in installation.refusal("serve", "--port", free_port())


def test_an_upgrade_waits_until_no_older_process_runs(on_postgresql, next_version):
    with on_postgresql.server():
        message = on_postgresql.refusal("serve", "--port", free_port(), command=next_version)
    assert "before you upgrade" in message
    assert on_postgresql.backups("*") == []


def test_prune_removes_only_tables_that_are_long_unchanged_and_not_open(installation):
    with installation.server() as server, server.http() as http:
        old, watched, fresh = groups = [Group(http) for _ in range(3)]
        for group in groups:
            play_on(group.gm)
        installation.sql(
            f"UPDATE combat_table SET used_at = '2001-01-01 12:00:00' WHERE code != '{fresh.code}'"
        )
        with Watcher(server, watched.anna):
            listed = installation.run("prune", "--days", 30, "--dry-run")
            assert listed == f"{old.code}  2001-01-01  'Friday'\nWould remove 1 table.\n"
            assert old.gm.get().status == 200
            assert "Removed 1 table." in installation.run("prune", "--days", 30)

        assert [group.gm.get().status for group in groups] == [404, 200, 200]
    assert installation.sql("SELECT count(DISTINCT encounter_id) FROM combat_step") == [(2,)]
    assert "--days takes" in installation.refusal("prune", "--days", 0)
