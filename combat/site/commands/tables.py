"""`kampftisch tables`."""

import argparse

from combat.ops.database import open_database
from combat.ops.schema import require_current_schema


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(arguments: argparse.Namespace) -> int:
    with open_database(existing=True):
        require_current_schema()

        # These import models, which have to wait until Django is set up.
        from combat.auth.codes import hyphenated
        from combat.selectors.tables import all_with_players

        tables = all_with_players()
    if not tables:
        print("There are no tables yet.")
        return 0
    print("Code       Last used   Players  Name")
    for table, players in tables:
        # As a literal, so that a name cannot send control characters to the terminal.
        name = repr(table.name)
        print(f"{hyphenated(table.join_code)}  {table.used_at:%Y-%m-%d}  {players:7}  {name}")
    return 0
