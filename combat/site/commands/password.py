"""`kampftisch password`."""

import argparse

from combat.errors import CommandFailed
from combat.site import environment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(arguments: argparse.Namespace) -> int:
    password = environment.text("TABLE_PASSWORD") or environment.stored_table_password()
    if not password:
        raise CommandFailed(
            "This server has no table password.",
            hint="`kampftisch serve` makes one at its first start with a public URL."
            " Give the same --data-dir as to that command.",
        )
    print(password)
    return 0
