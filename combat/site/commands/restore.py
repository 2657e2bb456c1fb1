"""`kampftisch restore FILE`."""

import argparse
from pathlib import Path

from combat.errors import CommandFailed
from combat.ops import backups, locks
from combat.ops.database import open_database, require_utf8
from combat.site import environment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="written by `kampftisch backup`")


def run(arguments: argparse.Namespace) -> int:
    if not arguments.file.is_file():
        raise CommandFailed(f"There is no file {arguments.file}.")
    environment.make_data_folder()
    with open_database(), locks.startup_lock() as lock:
        lock.require_alone("restore")
        require_utf8()
        kept = backups.restore(arguments.file)
    print(f"Restored {arguments.file}.")
    if kept:
        print(f"What it replaced is kept in {kept}.")
    return 0
