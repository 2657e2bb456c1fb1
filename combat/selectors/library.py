"""Reads a table's library and party, and finds figures in them however their names are typed."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.models import Entry
from combat.site.languages import voice
from rules.basics.figures import Blueprint
from rules.basics.typed import folded, name_order
from rules.engine.contract import AnyRuleSet
from rules.engine.mechanics.roster import worded_sample
from rules.engine.storage import formats

_SAMPLE_PREFIX = "sample-"
_MAX_QUERY = 100
_WORDS_COMPARED = 12
"""How many of a figure's words a mistyped search is compared with, since that is slow."""
_SIMILAR_ENOUGH = 0.65


class SavedFigure(NamedTuple):
    """A figure of the library or of the party, or one of the rule set's samples."""

    ident: str
    blueprint: Blueprint
    in_party: bool = False

    @property
    def is_sample(self) -> bool:
        return self.ident.startswith(_SAMPLE_PREFIX)


def rows(table_id: int, ruleset: str, *, party: bool) -> list[Entry]:
    """The party's or the library's, oldest first."""
    return list(Entry.objects.filter(table=table_id, ruleset=ruleset, party=party).order_by("pk"))


def library_figures(table_id: int, rules: AnyRuleSet) -> list[SavedFigure]:
    return [_from_row(entry, rules) for entry in rows(table_id, rules.key, party=False)]


def party_members(table_id: int, rules: AnyRuleSet) -> list[SavedFigure]:
    return [_from_row(entry, rules) for entry in rows(table_id, rules.key, party=True)]


def samples(rules: AnyRuleSet, language: str) -> list[SavedFigure]:
    say = voice(language)
    figures = []
    for index, sample in enumerate(rules.samples):
        blueprint = worded_sample(sample, say)
        figures.append(SavedFigure(f"{_SAMPLE_PREFIX}{index}", blueprint))
    return figures


def find(actor: Actor, rules: AnyRuleSet, ident: str) -> SavedFigure:
    for sample in samples(rules, actor.language):
        if sample.ident == ident:
            return sample
    entry = Entry.objects.filter(table=actor.table_id, ruleset=rules.key, ident=ident).first()
    if entry is None:
        raise no_such_thing()
    return _from_row(entry, rules)


def search(figures: Sequence[SavedFigure], query: str, language: str) -> list[SavedFigure]:
    """The figures with every word of the query in their name, side or notes, sorted by name.

    If there are none, the query may be mistyped, and similar words will do.
    """
    words = _searchable(query[:_MAX_QUERY]).split()
    candidates = []
    say = voice(language)
    for figure in sorted(figures, key=lambda figure: name_order(say(figure.blueprint.name_label))):
        blueprint = figure.blueprint
        text = _searchable(
            f"{say(blueprint.name_label)} {say(blueprint.side_label)} {blueprint.notes}"
        )
        candidates.append((figure, text))
    exact = [figure for figure, text in candidates if _has_all(text, words)]
    if exact:
        return exact
    return [figure for figure, text in candidates if _has_similar(text, words)]


def _has_all(text: str, words: Sequence[str]) -> bool:
    return all(word in text for word in words)


def _has_similar(text: str, words: Sequence[str]) -> bool:
    own_words = text.split()[:_WORDS_COMPARED]
    return all(get_close_matches(word, own_words, 1, _SIMILAR_ENOUGH) for word in words)


def _searchable(text: str) -> str:
    """Jäger, Jaeger and Jager all come out the same."""
    return folded(text).replace("ae", "a").replace("oe", "o").replace("ue", "u")


def _from_row(entry: Entry, rules: AnyRuleSet) -> SavedFigure:
    return SavedFigure(entry.ident, formats.load_figure(rules, entry.blueprint), entry.party)
