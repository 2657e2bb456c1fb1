"""`kampftisch roster`: read a roster as the import page does, and print it as JSON."""

import argparse
import json
import sys
from pathlib import Path

from combat.errors import CommandFailed
from combat.files.rosters import encounters, grid, layout, meanings, reader
from combat.site.escaping import printable
from combat.site.languages import voice
from rules.basics.figures import Blueprint
from rules.basics.text import Refusal
from rules.registry import RULESETS

_PRINTED = ("name", "count", "side", "hidden", "sheet")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        help="a spreadsheet, stat blocks as text, or another program's export",
    )
    parser.add_argument("--ruleset", required=True, choices=list(RULESETS))


def run(arguments: argparse.Namespace) -> int:
    rules, say = RULESETS[arguments.ruleset], voice("en")
    try:
        with arguments.file.open("rb") as file:
            found = layout.of(file.read(grid.MAX_BYTES + 1), rules)
        roster = reader.read(found, found.guessed, rules, say)
        saved = encounters.read(found.encounters, rules, say)
        encounters.require_anything(roster, saved, say)
    except (OSError, Refusal) as error:
        cause = error.strerror if isinstance(error, OSError) else say(error)
        raise CommandFailed(printable(f"{arguments.file}: {cause}")) from error
    on_columns = meanings.remarks(found, found.guessed, rules)
    for remark in on_columns + reader.remarks(roster, rules, say):
        print(printable(say(remark)), file=sys.stderr)
    result: dict[str, object] = {
        "figures": [_figure(figure) for figure in roster.figures],
        "skipped": [{"row": row, "reason": say(reason)} for row, reason in roster.skipped],
    }
    if saved:
        result["encounters"] = [
            {
                "name": encounter.name,
                "figures": [_participant(one) for one in encounter.participants],
                "remarks": [say(remark) for remark in encounter.remarks],
            }
            for encounter in saved
        ]
    # JSON is UTF-8, whatever the console's own encoding is.
    printed = printable(json.dumps(result, ensure_ascii=False, indent=2))
    sys.stdout.buffer.write(f"{printed}\n".encode())
    return 0


def _figure(figure: Blueprint) -> dict[str, object]:
    printed = {key: getattr(figure, key) for key in _PRINTED}
    return printed | {"health": figure.health} if figure.health else printed


def _participant(participant: encounters.Participant) -> dict[str, object]:
    count = participant.how_many
    return _figure(participant.figure) | {
        "count": count.notation if count.pools else count.constant,
        "shown_name": participant.figure.shown_name,
        "entry": participant.entry,
        "conditions": [tag.text for tag in participant.tags],
    }
