"""Reads a table's library and party, and finds figures in them however their names are typed."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

import msgspec

from combat.access import Actor
from combat.languages import voice
from combat.models import Entry
from combat.problems import no_such_thing
from rules.engine.contract import AnyRuleSet
from rules.engine.roster import sample_blueprint
from rules.figures import Blueprint
from rules.typed import folded, name_order

_SAMPLE = "sample-"


class Item(NamedTuple):
    ident: str
    blueprint: Blueprint
    party: bool = False

    @property
    def is_sample(self) -> bool:
        return self.ident.startswith(_SAMPLE)


def stored(table: int, rules: AnyRuleSet, *, party: bool) -> list[Item]:
    """Oldest first."""
    entries = Entry.objects.filter(table=table, ruleset=rules.key, party=party).order_by("pk")
    return [_item(entry) for entry in entries]


def samples(rules: AnyRuleSet, language: str) -> list[Item]:
    say = voice(language)
    return [
        Item(f"{_SAMPLE}{index}", sample_blueprint(sample, say(sample.name), say(sample.side)))
        for index, sample in enumerate(rules.samples)
    ]


def find(actor: Actor, rules: AnyRuleSet, ident: str) -> Item:
    for sample in samples(rules, actor.language):
        if sample.ident == ident:
            return sample
    entry = Entry.objects.filter(table=actor.table, ruleset=rules.key, ident=ident).first()
    if entry is None:
        raise no_such_thing()
    return _item(entry)


def search(items: Sequence[Item], query: str) -> list[Item]:
    """Sorted by name. Each word must occur in name, side or notes; failing that, nearly so."""
    words = _searchable(query[:100]).split()
    texts = [
        (item, _searchable(f"{item.blueprint.name} {item.blueprint.side} {item.blueprint.notes}"))
        for item in sorted(items, key=lambda item: name_order(item.blueprint.name))
    ]
    return [item for item, text in texts if all(word in text for word in words)] or [
        item
        for item, text in texts
        if all(get_close_matches(word, text.split()[:12], 1, 0.65) for word in words)
    ]


def _searchable(text: str) -> str:
    """Jäger, Jaeger and Jager all come out the same."""
    return folded(text).replace("ae", "a").replace("oe", "o").replace("ue", "u")


def _item(entry: Entry) -> Item:
    return Item(entry.ident, msgspec.convert(entry.blueprint, Blueprint), entry.party)
