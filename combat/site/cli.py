"""The `kampftisch` command."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from combat.errors import CommandFailed

COMMANDS = {
    "serve": "run the app",
    "tables": "list the tables",
    "link": "print a new link for a table's GM, which ends the old one",
    "password": "print the password that opening a table needs",
    "roster": "read a roster file, and print its figures as JSON",
    "backup": "copy every table into one file, also while the app runs",
    "backups": "list the backups that were made automatically",
    "restore": "replace every table with those of a backup",
    "prune": "remove the tables that nobody has used for some time",
    "forecast": "play an encounter many times, and count who wins",
}


def main(argv: Sequence[str] | None = None) -> int:
    # Importing makes many objects and no garbage, so collecting often would only slow the start.
    gc.set_threshold(20_000)
    _print_utf8_on_windows()
    words = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="kampftisch", description="Runs the fights of a tabletop role-playing group."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('kampftisch')}")
    _add_data_dir(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        sentence = f"{purpose[0].upper()}{purpose[1:]}."
        command = commands.add_parser(name, help=purpose, description=sentence)
        _add_data_dir(command)
        # Only the chosen command is imported: some of them are slow to load.
        if name in words:
            module = import_module(f"combat.site.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    if "data_dir" in arguments:
        os.environ["KAMPFTISCH_DATA_DIR"] = arguments.data_dir
    os.environ["DJANGO_SETTINGS_MODULE"] = "combat.site.settings"
    # Else a worker process would look for Python's own modules in the working folder first.
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        return int(arguments.run(arguments))
    except CommandFailed as failure:
        print(failure, file=sys.stderr)
        return 1


def manage() -> None:
    """For manage.py: our commands by name, and Django's otherwise."""
    words = sys.argv[1:]
    if words and words[0] in COMMANDS:
        sys.exit(main(words))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat.site.settings")
    try:
        import_module("combat.site.environment").make_data_folder()
        import_module("django.core.management").execute_from_command_line(sys.argv)
    except CommandFailed as failure:
        sys.exit(str(failure))


def _print_utf8_on_windows() -> None:
    """Into a file or a pipe, as in Git Bash, Python would use a code page that lacks most names."""
    for stream in (sys.stdout, sys.stderr):
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir",
        metavar="FOLDER",
        default=argparse.SUPPRESS,
        help="where the database and the secret key are kept (default: your user data folder)",
    )
