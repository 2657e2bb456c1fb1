"""Reads a table's library and party."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.models import Entry
from combat.site.languages import voice
from rules.basics.figures import Blueprint
from rules.engine.contract import AnyRuleSet
from rules.engine.mechanics.roster import worded_sample
from rules.engine.storage import formats

_SAMPLE_PREFIX = "sample-"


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


def by_idents(actor: Actor, rules: AnyRuleSet, idents: Sequence[str]) -> list[SavedFigure]:
    """In the order of `idents`, without those that do not exist."""
    entries = Entry.objects.filter(table=actor.table_id, ruleset=rules.key, ident__in=idents)
    figures = [*(_from_row(entry, rules) for entry in entries), *samples(rules, actor.language)]
    known = {figure.ident: figure for figure in figures}
    return [known[ident] for ident in idents if ident in known]


def _from_row(entry: Entry, rules: AnyRuleSet) -> SavedFigure:
    return SavedFigure(entry.ident, formats.load_figure(rules, entry.blueprint), entry.party)
