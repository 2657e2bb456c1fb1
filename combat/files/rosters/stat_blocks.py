"""Writes the cells of a table that have no other use as the text of a stat block.

A line that starts with `Heading:` or `Name.` is what labels the rolls in it.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from combat.files.rosters import cells, decimals, markup
from rules.basics.text import Text

_SHORT = 40
_DEEPEST = 6
_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_TECHNICAL_FIRST = {"document", "has", "image", "img", "page", "sound", "token"}
_TECHNICAL_LAST = {"id", "index", "key", "link", "path", "permalink", "slug", "tags", "url"}
_DESCRIPTIONS = ("content", "desc", "description", "text", "entries")
_UNLABELLED = ("type", *_DESCRIPTIONS)


@lru_cache(maxsize=1024)
def is_technical(heading: str) -> bool:
    """Whether it is there for programs, like an id or the address of a picture."""
    words = [word.lower() for word in _words(heading)]
    return bool(words) and (words[0] in _TECHNICAL_FIRST or words[-1] in _TECHNICAL_LAST)


@lru_cache(maxsize=1024)
def title(heading: str) -> str:
    """`hit_dice` and `hitDice` become words. What a person has typed stays as it is."""
    words = heading if " " in heading else " ".join(_words(heading))
    return words[:1].upper() + words[1:]


def from_cells(headed: Iterable[tuple[str, str]]) -> str:
    """A line for each cell, except that plain numbers, and short cells of one parent, share one."""
    lines = []
    for parent, group in groupby(headed, lambda one: _shared_line(*one)):
        if parent is None:
            lines += [line(title(heading), cell) for heading, cell in group]
            continue
        parts = []
        for heading, cell in group:
            own = heading.removeprefix(parent)
            is_plain = parent and own.lower() in (".name", ".value", f".{parent.lower()}")
            parts.append(cell if is_plain else f"{title(own)} {cell}")
        lines.append(line(title(parent), ", ".join(parts)))
    return "\n".join(lines)


def line(heading: str, text: str) -> str:
    """Several lines, or one with a name of its own, stand below the heading."""
    if not heading or not text:
        return text
    is_section = "\n" in text or re.match(rf"[^\W\d][^.:]{{1,{_SHORT}}}\. \S", text)
    return f"{heading}:\n{text}" if is_section else f"{heading}: {text}"


def fitted(text: str, limit: int) -> str:
    """As a form would store it, and cut off if it is too long."""
    lines = (" ".join(one.split()) for one in cells.cleaned(text).splitlines())
    text = unicodedata.normalize("NFC", "\n".join(lines).strip())
    return text if len(text) <= limit else f"{text[: limit - 1].rstrip()}…"


def is_cut(text: str, limit: int) -> bool:
    return text.endswith("…") and len(text) >= limit - _SHORT


def cut_off(limit: int) -> Text:
    return Text("Stat blocks are cut off after {limit} characters.", limit=limit)


def worded(value: object, depth: int = 0) -> str:
    """Any value of a JSON file, for people to read."""
    if isinstance(value, str):
        return markup.removed(value)
    if value is None or value is False or depth > _DEEPEST:
        return ""
    if isinstance(value, float):
        return decimals.written(value)
    if isinstance(value, list):
        return _listed([worded(one, depth + 1) for one in value])
    if isinstance(value, dict):
        return _described(value, depth + 1)
    return str(value).lower()


def _words(heading: str) -> list[str]:
    return [word for word in _WORDS.split(heading) if word]


def _shared_line(heading: str, cell: str) -> str | None:
    if len(cell) > _SHORT or "\n" in cell or not heading:
        return None
    parent, _, own = heading.rpartition(".")
    if parent and own and " " not in heading:
        return parent
    return "" if cell.isdecimal() else None


def _listed(parts: Sequence[str]) -> str:
    parts = [part for part in parts if part]
    if any(". " in part or "\n" in part for part in parts):
        return "\n".join(parts)
    # After "12, 15", nobody could tell that 12 is a value of its own.
    return ("; " if parts and parts[0][0].isdecimal() else ", ").join(parts)


def _described(stored: Mapping[str, object], depth: int) -> str:
    """An action is `Name. What it does`, and a value with more to it is `15 (the rest)`."""
    parts = {}
    for key, value in stored.items():
        if not is_technical(key[:_SHORT]) and (text := worded(value, depth)):
            parts[cells.cleaned(key[:_SHORT].lower())] = text
    name = parts.pop("name", "")
    description = next((parts[key] for key in _DESCRIPTIONS if key in parts), "")
    if description and (name or "value" not in parts):
        return f"{name.rstrip('.:')}. {description}" if name else description
    first = name or parts.pop("value", "")
    rest = ", ".join(text if key in _UNLABELLED else f"{key} {text}" for key, text in parts.items())
    return f"{first} ({rest})" if first and rest else first or rest
