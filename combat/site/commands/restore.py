"""`kampftisch restore FILE`."""

import argparse
from pathlib import Path

from combat.hosting import backups, locks
from combat.hosting.session import on_database
from combat.hosting.trouble import Trouble
from combat.site import environment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="written by `kampftisch backup`")


def run(arguments: argparse.Namespace) -> int:
    if not arguments.file.is_file():
        raise Trouble(f"There is no file {arguments.file}.")
    environment.make_data_folder()
    with on_database(), locks.turn() as turn:
        turn.must_be_alone("restore")
        kept = backups.restore(arguments.file)
    print(f"Restored {arguments.file}.")
    if kept:
        print(f"What it replaced is kept in {kept}.")
    return 0
