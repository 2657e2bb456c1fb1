"""`kampftisch backup FILE`."""

import argparse
from pathlib import Path

from django.db import connection

from combat.errors import CommandFailed
from combat.ops import backups
from combat.ops.database import open_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="an older backup there is replaced")


def run(arguments: argparse.Namespace) -> int:
    target: Path = arguments.file.resolve()
    with open_database(existing=True):
        if not target.parent.is_dir():
            raise CommandFailed(f"There is no folder {target.parent}.")
        if target == Path(connection.settings_dict["NAME"]).resolve() or not _replaceable(target):
            raise CommandFailed(
                f"{target} exists, and is not a backup.", hint="Choose another name."
            )
        backups.write(target)
    print(f"Backed up to {target}.")
    return 0


def _replaceable(path: Path) -> bool:
    if not path.exists():
        return True
    return path.is_file() and (path.stat().st_size == 0 or backups.is_sqlite(path))
