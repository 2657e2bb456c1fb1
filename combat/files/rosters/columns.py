"""What a roster can say about a figure, and the headings that people give to it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

import msgspec

from combat.site.languages import LANGUAGES, voice
from rules.engine import figure_form
from rules.engine.contract import AnyRuleSet
from rules.engine.entries import entries_of
from rules.engine.fields import ChoiceField, Field
from rules.engine.roster import COUNT_FIELD
from rules.figures import Blueprint
from rules.typed import folded

_HEADINGS = {
    "name": "Figur, Figure, Bezeichnung, Kreatur, Creature, Monster, Gegner, Charakter, Character",
    "count": "Anzahl, Anz, Menge, Stück, Quantity, Qty, Amount",
    "side": "Seite, Partei, Fraktion, Lager, Team, Faction",
    "player": "Spielerfigur, Spielercharakter, SC, PC, Player character",
    "hidden": "Versteckt, Verborgen, Verdeckt",
    "shown_name": "Angezeigter Name, Anzeigename, Deckname, Alias, Display name",
    "disclosure": "Werte sichtbar",
    "notes": "Notizen, Notiz, Note, Bemerkung, Bemerkungen, Anmerkungen, Kommentar, Comment",
}
_AS_SET = "default"
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LONGEST_HEADING = 100


@dataclass(frozen=True)
class Column:
    """`headings` and the keys of `choices` are in the form that `spelling` gives."""

    field: Field
    on_sheet: bool
    headings: frozenset[str]
    choices: Mapping[str, str]


def spelling(words: str) -> str:
    """Rüstung, RUESTUNG and “Rustung:” all come out the same."""
    letters = re.sub(r"[\W_]", "", folded(words[:_LONGEST_HEADING]))
    return re.sub("(?<=[aou])e", "", letters)


@cache
def of(rules: AnyRuleSet) -> dict[str, Column]:
    """By key, in the order of the GM's form."""
    sheet_type: type[msgspec.Struct] = rules.sheet_type
    entries = entries_of(sheet_type)
    name, *others = figure_form.gm_fields(rules, figure_form.BLANK, seats=())
    found = {}
    for field in (name, COUNT_FIELD, *(one for one in others if one.name != "seat")):
        entry = entries.get(field.name)
        further = entry.headers if entry else _HEADINGS[field.name].split(", ")
        choices = {spelling(word): value for word, value in entry.synonyms.items()} if entry else {}
        for choice in field.offered() if isinstance(field, ChoiceField) else ():
            choices |= dict.fromkeys(_spellings(choice.label, [choice.value]), choice.value)
        headings = _spellings(field.label, [field.name, *further])
        found[field.name] = Column(field, entry is not None, headings, choices)
    return found


def named(rules: AnyRuleSet, heading: str) -> str | None:
    """The key of the column with this heading. A remark in brackets may follow or explain it."""
    heading = heading[:_LONGEST_HEADING]
    for words in (heading, _REMARK.sub("", heading)):
        if key := _by_heading(rules).get(spelling(words)):
            return key
    return None


def cells_of(rules: AnyRuleSet, figure: Blueprint) -> dict[str, object]:
    sheet = msgspec.convert(figure.sheet, rules.sheet_type)
    cells = {
        key: getattr(sheet if column.on_sheet else figure, key) for key, column in of(rules).items()
    }
    return cells | {"disclosure": figure.disclosure or _AS_SET}


@cache
def _by_heading(rules: AnyRuleSet) -> dict[str, str]:
    return {heading: key for key, column in of(rules).items() for heading in column.headings}


def _spellings(label: object, further: Iterable[str]) -> frozenset[str]:
    return frozenset(map(spelling, [*(voice(one)(label) for one in LANGUAGES), *further]))
