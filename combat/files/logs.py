"""An encounter's log as Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.views.fight_views import LogLine
from rules.engine.views.voice import Voice

# Marks that count anywhere, what would become a link by itself, and marks that open a line.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&~|#$@]|:(?=//)|(?<=www)\.|^[-+=]")
_NUMBERED = re.compile(r"^([0-9]+)([.)])")


def log_markdown(
    title: str, rules: AnyRuleSet, lines: Iterable[LogLine], voice: Voice
) -> Iterator[str]:
    """Line by line."""
    yield f"# {_escaped(title)}"
    for clock, together in groupby(lines, lambda line: line.clock):
        heading = rules.clock_name(clock) if clock else Text("Preparation")
        yield from ["", f"## {_escaped(voice(heading))}", ""]
        for line in together:
            rule = f" ({line.rule})" if line.rule else ""
            yield f"- {_escaped(line.text)}{rule}"
            if line.working:
                yield f"  - {_escaped(line.working)}"


def _escaped(text: str) -> str:
    one_line = " ".join(text.split())
    escaped = _MARKDOWN.sub(r"\\\g<0>", one_line)
    # "1. Orc" would open a numbered list.
    return _NUMBERED.sub(r"\1\\\2", escaped)
