"""`kampftisch restore FILE`."""

import argparse
from pathlib import Path

from combat.errors import CommandFailed
from combat.ops import locks, switching
from combat.ops.database import open_database, require_utf8
from combat.site import environment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="from `kampftisch backup`, or as `kampftisch backups` lists it",
    )


def run(arguments: argparse.Namespace) -> int:
    if not arguments.file.is_file():
        raise CommandFailed(f"There is no file {arguments.file}.")
    environment.make_data_folder()
    with open_database(), locks.startup_lock() as lock:
        lock.require_alone("restore")
        require_utf8()

        # It imports models, which have to wait until Django is set up.
        from combat.ops.restoring import restore

        restored = restore(arguments.file)
        switching.note_database()
    print(f"Restored {arguments.file}.")
    if restored.replaced:
        print(f"What it replaced is kept in {restored.replaced}.")
    for table in restored.undeleted:
        # As a literal, so that a name cannot send control characters to the terminal.
        print(f"{table.name!r} had been deleted. It is back, but none of its links works.")
        print(f"  For its GM's new link, run: kampftisch link {table.code}")
    return 0
