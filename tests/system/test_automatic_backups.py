"""`serve` backs up unasked, and clears what a killed process has left."""

import subprocess

import pytest

from tests.cast import Group
from tests.server import outside_environment, wait_until
from tests.system.installation import patched, server_with
from tests.system.watching import as_browser, padded_import, play_on

WITH_SHORT_DAYS = """
from datetime import timedelta
from combat.ops import automatic_backups
automatic_backups.LOOK_SECONDS = 0.1
automatic_backups.INTERVAL = timedelta(seconds=0.2)
"""
HANGING_IN_A_BACKUP = """
import time
from combat.ops import backups
backups.verify = lambda *file: (print("hanging", flush=True), time.sleep(120))
"""
DYING_IN_AN_IMPORT = """
import os
from combat.services import archives
archives.import_table = lambda *upload: os._exit(1)
"""


def test_a_start_backs_up_only_what_has_changed_and_that_backup_restores(installation):
    server = installation.server()
    with server, server.http() as http:
        gm = Group(http).gm
        play_on(gm)
        state = gm.state()
    for _ in range(2):
        with server:
            wait_until(lambda: installation.backups("automatic"), "a backup", seconds=30)
    (backup,) = installation.backups("automatic")
    assert backup.stat().st_mode & 0o077 == 0
    assert str(backup) in installation.run("backups")

    with server, server.http() as gm.http:
        play_on(gm)
    installation.run("restore", backup)

    with server, server.http() as gm.http:
        assert gm.state() == state
        play_on(gm)
    assert "ERROR" not in server.log.read_text()


def test_a_backup_that_fails_is_told_and_tried_again_while_play_goes_on(on_sqlite):
    on_sqlite.data_dir.mkdir()
    in_the_way = on_sqlite.data_dir / "backups"
    in_the_way.touch()
    with on_sqlite.server(command=patched(WITH_SHORT_DAYS)) as server, server.http() as http:
        gm = Group(http).gm
        wait_until(lambda: "backup has failed" in server.log.read_text(), "the log to tell")
        play_on(gm)
        as_browser(http, gm)
        assert "cannot be written" in http.get(f"/t/{gm.code}/backups").text
        health = http.get("/health")
        assert (health.status_code, health.json()["backup"]) == (200, "failed")

        in_the_way.unlink()
        wait_until(lambda: http.get("/health").json() == {"database": "ok"}, "another try")
        made = len(on_sqlite.backups("automatic"))
        play_on(gm)
        wait_until(lambda: len(on_sqlite.backups("automatic")) > made > 0, "the next day's")
    assert server.log.read_text().count("backup has failed") == 1


def large_files(*folders):
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return [file for file in files if file.stat().st_size > 2**20]


def test_the_next_start_clears_an_upload_that_a_kill_broke_off(on_sqlite, tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    dying = on_sqlite.server(command=server_with(DYING_IN_AN_IMPORT), TMPDIR=temporary)
    with dying, dying.http() as http, pytest.raises(Exception, match=r"disconnected|reset"):
        padded_import(Group(http), 8 * 2**20)
    assert [file for file in large_files(tmp_path) if "upload" in file.name]

    with on_sqlite.server(TMPDIR=temporary):
        assert [file for file in large_files(tmp_path) if "upload" in file.name] == []


def test_a_start_clears_a_killed_backup_and_leaves_a_running_one_alone(on_sqlite):
    with on_sqlite.server() as server:
        pass
    target = on_sqlite.data_dir / "friday.sqlite3"
    command = [*patched(HANGING_IN_A_BACKUP), "backup", target, "--data-dir", on_sqlite.data_dir]
    with subprocess.Popen(command, env=outside_environment(), stdout=subprocess.PIPE) as backup:
        try:
            assert backup.stdout.readline() == b"hanging\n"
            with server:
                (draft,) = on_sqlite.data_dir.rglob(target.name)
        finally:
            backup.kill()
    with server:
        assert not draft.parent.exists()


def test_a_second_process_leaves_the_first_ones_uploads_a_place(on_postgresql):
    with on_postgresql.server() as first, on_postgresql.server(), first.http() as http:
        assert padded_import(Group(http)).status_code == 204
