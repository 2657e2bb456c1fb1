"""Searches and sorts saved figures, however their names are typed.

A library may hold thousands, so each process keeps a short `Line` for each, until the library
changes. Only the figures that a page shows are read in full.
"""

import re
import threading
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from cachetools import LRUCache

from combat import limits
from combat.files import attributions
from combat.selectors import library
from combat.selectors.library import SavedFigure
from combat.selectors.state import TableState
from combat.site.languages import voice
from rules import dice
from rules.basics.typed import folded, name_order
from rules.engine.contract import AnyRuleSet
from rules.engine.tools import sheets

MAX_QUERY = 100

_SIMILAR_ENOUGH = 0.65
_MAX_SIMILAR_WORDS = 10
_SEARCHED_NOTES = 300
_COUNT = re.compile(r"\s*([0-9]{1,3}) ?(?:[x×*] |[×*]| )\s*(\S.*)", re.IGNORECASE)


class Line(NamedTuple):
    """`name` and `text` are folded for searching. `values` are the game's columns, as numbers."""

    ident: str
    order: tuple[list[str], str]
    name: str
    text: str
    values: dict[str, float]
    is_sample: bool = False
    is_hero: bool = False


class Index:
    """Without a search, the lines go by name, and the GM's own come before our samples."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.lines = sorted(lines, key=lambda line: (line.is_sample, line.order))
        # Few typing mistakes are in a first letter, and comparing with all words would be slow.
        self._words_by_initial: dict[str, set[str]] = {}
        for line in self.lines:
            for word in line.name.split():
                self._words_by_initial.setdefault(word[0], set()).add(word)

    def search(self, query: str) -> list[Line]:
        """The best match first. If nothing has all the words, similar ones will do."""
        words = _searchable(query[:MAX_QUERY]).split()
        if not words:
            return list(self.lines)
        found = self.lines
        for word in words:
            found = [line for line in found if word in line.text] or self._similar(found, word)
        wanted = " ".join(words)
        return sorted(found, key=lambda line: _distance(line.name, wanted))

    def count_and_search(self, query: str) -> tuple[int, list[Line]]:
        """A number before the name is a count, unless a figure's name starts like that."""
        count, name = count_and_name(query)
        whole = _searchable(query[:MAX_QUERY])
        if name != query and any(line.name.startswith(whole) for line in self.lines):
            return 1, self.search(query)
        return count, self.search(name)

    def _similar(self, lines: Sequence[Line], word: str) -> list[Line]:
        known = self._words_by_initial.get(word[0], ())
        found: dict[str, Line] = {}
        for similar in get_close_matches(word, known, _MAX_SIMILAR_WORDS, _SIMILAR_ENOUGH):
            having = [line for line in lines if similar in line.name]
            for line in sorted(having, key=lambda line: line.name != similar):
                found.setdefault(line.ident, line)
        return list(found.values())


_cache: LRUCache[object, tuple[int, Index]] = LRUCache(
    10 * limits.MAX_LIBRARY, getsizeof=lambda cached: len(cached[1].lines) + 1
)
_cache_lock = threading.Lock()


def library_index(table: TableState, rules: AnyRuleSet, language: str) -> Index:
    """The table's library, and the game's samples."""
    key = (table.pk, table.code, rules, language)
    version = table.rows.table.library_version
    with _cache_lock:
        cached = _cache.get(key)
    if cached and cached[0] >= version:
        return cached[1]
    figures = [*library.library_figures(table.pk, rules), *library.samples(rules, language)]
    index = Index(line_of(figure, rules, language) for figure in figures)
    with _cache_lock:
        _cache[key] = version, index
    return index


def line_of(saved: SavedFigure, rules: AnyRuleSet, language: str) -> Line:
    """For the GM: it holds secrets."""
    say, blueprint = voice(language), saved.blueprint
    name = _searchable(say(blueprint.name_label))
    abilities = [ability.label for ability in blueprint.abilities]
    notes = attributions.removed_from(blueprint.notes)[:_SEARCHED_NOTES]
    more = say([blueprint.side_label, *abilities, notes])
    sheet = sheets.sheet_of(rules, blueprint)
    values = {column: _number(getattr(sheet, column)) for column in sheets.columns(rules)}
    text = f"{name} {_searchable(more)}"
    return Line(
        saved.ident,
        name_order(say(blueprint.name_label)),
        name,
        text,
        values,
        saved.is_sample,
        blueprint.player,
    )


def name_alone(ident: str, name: str) -> Line:
    """For a player, who must learn nothing from what is found, or from its order."""
    return Line(ident, name_order(name), _searchable(name), _searchable(name), {})


def count_and_name(query: str) -> tuple[int, str]:
    """Reads "5 orc" and "5x orc"."""
    counted = _COUNT.fullmatch(query[:MAX_QUERY])
    return (int(counted[1]), counted[2]) if counted else (1, query)


def sorted_by(lines: Sequence[Line], column: str) -> Sequence[Line]:
    """A column's name sorts upwards, and `-name` downwards. Without one, the order stays."""
    name = column.removeprefix("-")
    is_downwards = name != column
    if not name:
        return lines
    if name == "name":
        return sorted(lines, key=lambda line: line.order, reverse=is_downwards)
    return sorted(lines, key=lambda line: line.values.get(name, 0), reverse=is_downwards)


def _number(value: object) -> float:
    """Dice count as their average."""
    if isinstance(value, int):
        return value
    try:
        return dice.parse(str(value)).midpoint
    except dice.DiceError:
        return 0


def _distance(name: str, wanted: str) -> int:
    if name == wanted:
        return 0
    if name.startswith(wanted):
        return 1
    return 2 if wanted in name else 3


def _searchable(text: str) -> str:
    """Jäger, Jaeger and Jager all come out the same."""
    return folded(text).replace("ae", "a").replace("oe", "o").replace("ue", "u")
