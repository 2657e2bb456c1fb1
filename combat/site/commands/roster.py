"""`kampftisch roster`: read a roster as the import page does, and print it as JSON."""

import argparse
import json
import sys
from pathlib import Path

from combat.errors import CommandFailed
from combat.files.rosters import grid, layout, reader
from combat.site.languages import voice
from rules.registry import RULESETS
from rules.text import Refusal

_PRINTED = ("name", "count", "side", "hidden", "sheet")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="CSV, TSV, xlsx, or Improved Initiative's JSON"
    )
    parser.add_argument("--ruleset", required=True, choices=list(RULESETS))


def run(arguments: argparse.Namespace) -> int:
    rules, say = RULESETS[arguments.ruleset], voice("en")
    try:
        with arguments.file.open("rb") as file:
            found = layout.of(file.read(grid.MAX_BYTES + 1), rules)
        keys = reader.guessed_keys(found, rules)
        roster = reader.read(found, keys, rules, say)
    except (OSError, Refusal) as error:
        cause = error.strerror if isinstance(error, OSError) else say(error)
        raise CommandFailed(f"{arguments.file}: {cause}") from error
    for remark in reader.remarks(found, keys, rules):
        print(say(remark), file=sys.stderr)
    figures = [{key: getattr(figure, key) for key in _PRINTED} for figure in roster.figures]
    skipped = [{"row": row, "reason": say(reason)} for row, reason in roster.skipped]
    # JSON is UTF-8, whatever the console's own encoding is.
    printed = json.dumps({"figures": figures, "skipped": skipped}, ensure_ascii=False, indent=2)
    sys.stdout.buffer.write(f"{printed}\n".encode(errors="replace"))
    return 0
