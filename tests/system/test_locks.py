"""Nothing replaces a SQLite database under a server, whichever release that is of."""

import sqlite3
from contextlib import closing


def test_a_restore_is_refused_beside_a_server_of_an_earlier_release(on_sqlite, tmp_path):
    on_sqlite.data_dir.mkdir(exist_ok=True)
    (tmp_path / "backup").touch()
    with closing(sqlite3.connect(f"{on_sqlite.file}.lock", isolation_level=None)) as its_lock:
        its_lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        assert "already running" in on_sqlite.refusal("restore", tmp_path / "backup")
