"""Files for people to read: a roster as CSV, and a log as Markdown."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import groupby

from combat.rosters import cells, columns
from rules.engine.contract import AnyRuleSet
from rules.engine.views import LogLine
from rules.engine.voice import Voice
from rules.figures import Blueprint
from rules.text import Text

# Marks that count anywhere, what would become a link by itself, and marks that open a line.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&~|#$@]|:(?=//)|(?<=www)\.|^[-+=]")
_NUMBERED = re.compile(r"^([0-9]+)([.)])")


def roster_csv(
    rules: AnyRuleSet, figures: Iterable[Blueprint], voice: Voice, separator: str
) -> bytes:
    """Excel needs the byte-order mark to read UTF-8, and the list separator of its own locale."""
    known = columns.of(rules)
    text = io.StringIO()
    table = csv.writer(text, delimiter=separator)
    table.writerow(voice(column.field.label) for column in known.values())
    for figure in figures:
        values = columns.cells_of(rules, figure)
        table.writerow(cells.written(known[key], value, voice) for key, value in values.items())
    return text.getvalue().encode("utf-8-sig")


def log_markdown(title: str, rules: AnyRuleSet, lines: Iterable[LogLine], voice: Voice) -> str:
    written = [f"# {_escaped(title)}"]
    for clock, together in groupby(lines, lambda line: line.clock):
        heading = rules.clock_name(clock) if clock else Text("Preparation")
        written += ["", f"## {_escaped(voice(heading))}", ""]
        for line in together:
            written.append(f"- {_escaped(line.text)}" + (f" ({line.rule})" if line.rule else ""))
            if line.working:
                written.append(f"  - {_escaped(line.working)}")
    return "\n".join(written) + "\n"


def _escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split())))
