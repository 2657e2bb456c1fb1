"""A data folder and a database, and the commands that work on them."""

import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

import psycopg

from tests.server import KAMPFTISCH, ROOT, Server, outside_environment


def patched(code):
    """The `kampftisch` command, after some Python that bends its surroundings."""
    return (
        sys.executable,
        "-c",
        f"{code}\nimport sys, combat.site.cli as cli\nsys.exit(cli.main())",
    )


def server_with(code):
    """The code runs after start-up, and before the first request."""
    return patched(
        f"from combat.site import terminal\nterminal.announce = lambda *where: exec({code!r}, {{}})"
    )


@cache
def _migrated_database():
    """The bytes of an SQLite file that has every migration, and no table."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, ROOT / "manage.py", "migrate", "--verbosity=0"]
        subprocess.run(command, env=outside_environment(KAMPFTISCH_DATA_DIR=folder), check=True)
        return (Path(folder) / "kampftisch.sqlite3").read_bytes()


class Installation:
    """Migrating takes half of a server's first start, so on SQLite it finds that done.

    A test that is about the very first start asks for one that is `brand_new`.
    """

    def __init__(self, folder, database_url="", brand_new=False):
        folder.mkdir(exist_ok=True)
        self.data_dir = folder / "data"
        self.file = self.data_dir / "kampftisch.sqlite3"
        self.database_url = database_url
        self.brand_new = brand_new

    def server(self, *arguments, **env):
        if not (self.brand_new or self.database_url or self.data_dir.exists()):
            self.data_dir.mkdir(mode=0o700)
            self.file.write_bytes(_migrated_database())
        return Server(self.data_dir, *arguments, DATABASE_URL=self.database_url, **env)

    def run(self, *words, command=KAMPFTISCH, status=0, **env):
        """What a command prints. If it is to fail, only its message, which is no traceback."""
        done = subprocess.run(
            [*command, *map(str, words), "--data-dir", self.data_dir],
            env=outside_environment(**{"DATABASE_URL": self.database_url} | env),
            cwd=self.data_dir.parent,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        assert "is running at" not in done.stdout
        return done.stderr if status else done.stdout

    def refusal(self, *words, **how):
        return self.run(*words, status=1, **how)

    def sql(self, statement):
        if self.database_url:
            database = psycopg.connect(self.database_url, autocommit=True)
        else:
            database = sqlite3.connect(self.file, timeout=30, isolation_level=None)
        with closing(database):
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def backups(self, kind):
        return sorted((self.data_dir / "backups").glob(f"{kind}-*.sqlite3"))
