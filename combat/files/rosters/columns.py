"""What a roster can say about a figure, and the headings that people give to it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from combat.site.languages import LANGUAGES, voice
from rules.basics.figures import Blueprint
from rules.basics.typed import folded
from rules.engine.contract import AnyRuleSet
from rules.engine.editable import Editable
from rules.engine.fields import ChoiceField, Field
from rules.engine.mechanics.abilities import form as ability_form
from rules.engine.mechanics.roster import COUNT_FIELD
from rules.engine.tools import figure_form
from rules.engine.tools.sheets import sheet_of

_HEROES = "Held, Helden, Hero, Heroes, PCs, SCs, Spieler, Players"
_HEADINGS = {
    "name": (
        "Creature name, Monster name, Character name, Figur, Figure, Bezeichnung, Kreatur,"
        " Creature, Monster, Gegner, Charakter, Character, Kreaturen, Creatures, Monsters,"
        f" Characters, Combatant, Combatants, Enemy, Enemies, NPC, NPCs, NSC, NSCs, {_HEROES}"
    ),
    "count": "Anzahl, Anz, Menge, Stück, Quantity, Qty, Amount",
    "side": "Seite, Partei, Fraktion, Lager, Team, Faction",
    "player": "Spielerfigur, Spielercharakter, SC, PC, Player character",
    "hidden": "Versteckt, Verborgen, Verdeckt",
    "shown_name": "Angezeigter Name, Anzeigename, Deckname, Alias, Display name",
    "disclosure": "Werte sichtbar",
    "notes": "Notizen, Notiz, Note, Bemerkung, Bemerkungen, Anmerkungen, Kommentar, Comment",
}
# AU is Ausdauer or Aura, RW is Reichweite or Rettungswurf, and so on.
_MANY_MEANINGS = ("AU", "LE", "ML", "RW", "VW")
_RESULT_OR_BONUS = ("initiative", "init", "ini")
ABILITIES = ability_form.lines_field()
"""Not headed "Abilities", since people's own columns of that name hold free text."""
_AS_SET = "default"
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LONGEST_HEADING = 100
# The last part of a nested key, as in `HP.Value`, that adds nothing to its meaning.
_VALUE = re.compile(r"\.(?:value|average|total|max|maximum)$", re.IGNORECASE)
_MAXIMUM = re.compile(r"^max(?:imum|imal\w*)?(?=[\W_A-Z])|[\W_]max(?:imum)?\W*$", re.IGNORECASE)
_WRAPPERS = ("data.", "fields.", "info.", "statblock.")


@dataclass(frozen=True)
class Column:
    """`headings` and the keys of `choices` are as `spelling` gives them, the best first."""

    field: Field
    on_sheet: bool
    headings: tuple[str, ...]
    choices: Mapping[str, str]


def spelling(words: str) -> str:
    """Rüstung, RUESTUNG and “Rustung:” all come out the same."""
    letters = re.sub(r"[\W_]", "", folded(words[:_LONGEST_HEADING]))
    return re.sub("(?<=[aou])e", "", letters)


@cache
def of(rules: AnyRuleSet) -> dict[str, Column]:
    """By key, in the order of the GM's form."""
    name, *others = figure_form.gm_fields(rules, figure_form.BLANK, seats=())
    found = {}
    for field in (name, COUNT_FIELD, *others, ABILITIES):
        # A roster is for any table, so it names no seats.
        if field.name != "seat":
            found[field.name] = _column(field, rules.sheet_editables.get(field.name))
    return found


def _column(field: Field, on_sheet: Editable | None) -> Column:
    headings = [field.name]
    choices = {}
    if on_sheet:
        headings += on_sheet.headers
        for word, value in on_sheet.synonyms.items():
            choices[spelling(word)] = value
    elif field.name in _HEADINGS:
        headings += _HEADINGS[field.name].split(", ")
    if isinstance(field, ChoiceField):
        for choice in field.offered():
            for word in _spellings(choice.label, [choice.value]):
                choices[word] = choice.value
    return Column(field, on_sheet is not None, _spellings(field.label, headings), choices)


def readings(heading: str) -> list[str]:
    """What it may stand for: as it is, without a remark in brackets, and without its nesting."""
    heading = heading[:_LONGEST_HEADING]
    bare = _MAXIMUM.sub("", _VALUE.sub("", _REMARK.sub("", heading)))
    return [spelling(words) for words in (heading, bare, bare.rpartition(".")[2])]


@lru_cache(maxsize=4096)
def _named(rules: AnyRuleSet, heading: str) -> str | None:
    whole, bare, innermost = map(_by_heading(rules).get, readings(heading))
    # `stats.hp` is the figure's, but `size.name` is not.
    if innermost and (of(rules)[innermost].on_sheet or heading.lower().startswith(_WRAPPERS)):
        return whole or bare or innermost
    return whole or bare


def named(rules: AnyRuleSet, heading: str) -> str | None:
    """The key of the column with this heading."""
    return _named(rules, heading[:_LONGEST_HEADING])


def is_maximum(heading: str) -> bool:
    return bool(_MAXIMUM.search(heading))


def lists_heroes(heading: str) -> bool:
    """Whether the names under this heading are those of players' figures."""
    return spelling(heading) in map(spelling, [*_HEROES.split(", "), "Player", "PC", "SC"])


def has_many_meanings(heading: str) -> bool:
    return readings(heading)[-1] in map(spelling, _MANY_MEANINGS)


def is_vague(heading: str) -> bool:
    """Whether any other heading of the same meaning is more to be trusted."""
    return has_many_meanings(heading) or readings(heading)[0] in _RESULT_OR_BONUS


def rank(rules: AnyRuleSet, key: str, heading: str) -> tuple[bool, bool, int, int]:
    """Among headings of one meaning, the best has the lowest."""
    known = of(rules)[key].headings
    place = min((known.index(one) for one in readings(heading) if one in known), default=len(known))
    return is_vague(heading), not is_maximum(heading), heading.count("."), place


def longest_stat_block(rules: AnyRuleSet) -> int:
    """0 if the sheet has none."""
    entry = rules.sheet_editables.get(rules.import_places.stat_block)
    return entry.maximum if entry else 0


def cells_of(rules: AnyRuleSet, figure: Blueprint) -> dict[str, object]:
    sheet = sheet_of(rules, figure)
    cells: dict[str, object] = {}
    for key, column in of(rules).items():
        if column.field is ABILITIES:
            cells[key] = ability_form.as_lines(figure.abilities)
        else:
            cells[key] = getattr(sheet if column.on_sheet else figure, key)
    cells["disclosure"] = figure.disclosure or _AS_SET
    return cells


@cache
def _by_heading(rules: AnyRuleSet) -> dict[str, str]:
    return {heading: key for key, column in of(rules).items() for heading in column.headings}


def _spellings(label: object, further: Iterable[str]) -> tuple[str, ...]:
    """The label in every language, and the further words."""
    translations = [voice(language)(label) for language in LANGUAGES]
    return tuple(dict.fromkeys(map(spelling, [*translations, *further])))
