"""A data folder and a database, and the commands that work on them."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg

from tests.server import KAMPFTISCH, Server, outside_environment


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


class Installation:
    def __init__(self, folder, database_url=""):
        folder.mkdir(exist_ok=True)
        self.data_dir = folder / "data"
        self.file = self.data_dir / "kampftisch.sqlite3"
        self.database_url = database_url

    def server(self, *arguments, **env):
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
