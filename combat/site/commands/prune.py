"""`kampftisch prune --days N`."""

import argparse
import sys

from combat.errors import CommandFailed
from combat.ops import backup_folder
from combat.ops.database import open_database
from combat.ops.schema import require_current_schema

_MAX_DAYS = 36_500


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--days", type=int, required=True, metavar="N", help="unchanged for this many days"
    )
    parser.add_argument("--dry-run", action="store_true", help="list them, and remove nothing")
    parser.add_argument("--no-backup", action="store_true", help="do not back up first")


def run(arguments: argparse.Namespace) -> int:
    if not 1 <= arguments.days <= _MAX_DAYS:
        raise CommandFailed(f"--days takes a number from 1 to {_MAX_DAYS}.")
    count = 0
    with open_database(existing=True):
        require_current_schema()

        # It imports models, which have to wait until Django is set up.
        from combat.services.pruning import prune

        wants_backup = not (arguments.dry_run or arguments.no_backup)
        if wants_backup and any(prune(arguments.days, dry_run=True)):
            kept = backup_folder.add("before-prune")
            print(f"A backup is kept in {kept}.", file=sys.stderr)
        for table in prune(arguments.days, dry_run=arguments.dry_run):
            count += 1
            # As a literal, so that a name cannot send control characters to the terminal.
            print(f"{table.code}  {table.used_at:%Y-%m-%d}  {table.name!r}")
    verb = "Would remove" if arguments.dry_run else "Removed"
    print(f"{verb} {count} {'table' if count == 1 else 'tables'}.")
    return 0
