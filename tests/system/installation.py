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
from tests.system import forks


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
    """Its processes take two short cuts: they are forks, and find SQLite migrated already.

    One that is `brand_new` takes neither, for tests of the start itself, and for processes that
    have to agree although each hashes texts in its own way.
    """

    def __init__(self, folder, database_url="", brand_new=False):
        folder.mkdir(exist_ok=True)
        self.data_dir = folder / "data"
        self.file = self.data_dir / "kampftisch.sqlite3"
        self.database_url = database_url
        self.brand_new = brand_new
        self.popen = subprocess.Popen if brand_new else forks.popen

    def server(self, *arguments, **env):
        if not (self.brand_new or self.database_url or self.data_dir.exists()):
            self.data_dir.mkdir(mode=0o700)
            self.file.write_bytes(_migrated_database())
        return Server(
            self.data_dir, *arguments, popen=self.popen, DATABASE_URL=self.database_url, **env
        )

    def run(self, *words, command=KAMPFTISCH, status=0, **env):
        """What a command prints. If it is to fail, only its message, which is no traceback."""
        with tempfile.TemporaryDirectory() as folder:
            stdout, stderr = Path(folder) / "stdout", Path(folder) / "stderr"
            with stdout.open("a") as out, stderr.open("a") as err:
                process = self.popen(
                    [*command, *map(str, words), "--data-dir", self.data_dir],
                    env=outside_environment(**{"DATABASE_URL": self.database_url} | env),
                    cwd=self.data_dir.parent,
                    stdout=out,
                    stderr=err,
                )
            try:
                process.wait(120)
            finally:
                process.kill()
            printed, complaint = stdout.read_text(), stderr.read_text()
        assert process.returncode == status, printed + complaint
        assert "Traceback" not in complaint
        assert "is running at" not in printed
        return complaint if status else printed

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
