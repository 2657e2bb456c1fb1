"""`kampftisch backups`."""

import argparse

from combat.ops import backup_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(arguments: argparse.Namespace) -> int:
    found = backup_folder.listed()
    if not found:
        print(f"There are no backups in {backup_folder.location()} yet.")
        return 0
    print("Made (UTC)             MB  File")
    for backup in found:
        print(f"{backup.made_at:%Y-%m-%d %H:%M}  {backup.size / 2**20:7.1f}  {backup.path}")
    return 0
