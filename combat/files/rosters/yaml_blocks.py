"""The YAML in a block of a note, read with care, since anyone may have written it."""

from collections.abc import Mapping

import yaml

from combat.errors import TooLarge
from rules.basics.text import Refusal, Text

MAX_CHARACTERS = 100_000
"""In all blocks of a kind together. Reading YAML is slow."""
MAX_DEPTH = 10


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        reason = Text("A note's blocks have at most {limit} characters.", limit=MAX_CHARACTERS)
        raise TooLarge(reason)


def loaded(source: str) -> Mapping[str, object]:
    """The base loader makes nothing but lists, mappings and texts, so a goblin may be called No."""
    try:
        depth = 0
        for event in yaml.parse(source, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent) or depth > MAX_DEPTH:
                raise Refusal(Text("This block has aliases (*name), or is nested too deeply."))
        stored = yaml.load(source, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        if isinstance(error, Refusal):
            raise
        mark = getattr(error, "problem_mark", None)
        # An error about a character that is not allowed has a position in place of a mark.
        line = 1 + (mark.line if mark else source.count("\n", 0, getattr(error, "position", 0)))
        raise Refusal(Text("Line {line} of this block is not valid YAML.", line=line)) from None
    return stored if isinstance(stored, dict) else {}
