"""Puts texts and logged facts into words, for one viewer in one language."""

import re
from collections.abc import Iterable, Mapping
from gettext import NullTranslations
from typing import Any, Protocol

import msgspec

from rules.basics.chance import Chance
from rules.basics.figures import Figure, Viewer
from rules.basics.names import AppName, Source
from rules.basics.text import Refusal, Saying, Text
from rules.dice import Formula, Roll
from rules.engine.events import (
    CHANGES,
    Name,
    Notation,
    Phrase,
    Quote,
    Quoted,
    Sum,
    Terms,
    Veiled,
    Versions,
)
from rules.engine.views.secrecy import NotAView

MINUS = "\u2212"
ENGLISH = NullTranslations()

_DIE = Text("{count}d{sides}")
_NOTATION = re.compile(r"\b(\d*)d(\d+)")
# Hebrew, Arabic and their neighbours, and the characters that switch the direction by hand.
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202a-\u202e\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]"
)
_GAP = re.compile(r"\{(\w+)\}")
_ISOLATE = "\u2066"
_END_ISOLATE = "\u2069"
_ROLLS = {
    "server": Text("{total} (rolled {faces})"),
    "faces": Text("{total} (typed {faces})"),
    "total": Text("{total} (typed)"),
    "result": Text("{total} (typed)"),
}


class Catalogue(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


class _Gaps(dict[str, str]):
    """An imported log may lack a fact. Its line is still worth showing."""

    def __missing__(self, name: str) -> str:
        return "?"


def _isolated(text: str) -> str:
    """Keep a name that is written from right to left from turning the sentence round it."""
    if text.isascii() or not _RIGHT_TO_LEFT.search(text):
        return text
    return _ISOLATE + text + _END_ISOLATE


class Voice:
    def __init__(self, viewer: Viewer, catalogue: Catalogue = ENGLISH) -> None:
        self.viewer = viewer
        self.catalogue = catalogue

    def __call__(self, fact: object) -> str:
        # Nearly every fact is one of these two, and `match` takes longer to find that out.
        if isinstance(fact, str):
            return fact
        if isinstance(fact, Text):
            return self._filled(self._template(fact), fact.facts)
        match fact:
            case AppName():
                return self._translated(fact.english) + fact.after
            case Chance():
                return str(fact)
            case int():
                return str(fact).replace("-", MINUS)
            case Figure():
                # The last line of defence: views and prompts leave secret figures out.
                unknown = fact.secret and not self.viewer.is_gm
                return self(Text("someone") if unknown else fact.label_to_word(self.viewer))
            case Name():
                return self._name(fact)
            case Quote():
                return self._quote(fact)
            case Quoted():
                return self(fact.text)
            case Veiled() | Versions():
                return self(fact.real if self.viewer.is_gm else fact.shown)
            case Phrase():
                saying = Saying.known.get(fact.kind)
                if saying is None:
                    return fact.kind
                return self._phrase(saying, fact.facts)
            case Roll():
                template = self._template(_ROLLS[fact.origin])
                return self._filled(template, {"total": fact.total, "faces": fact.faces})
            case Formula():
                return self.notation(fact.notation).replace("*", "\u00d7")
            case Notation():
                return self.notation(fact.formula).replace("*", "\u00d7")
            case Sum():
                return self._sum(
                    one if isinstance(one, tuple) else (one, None) for one in fact.terms
                )
            case Terms():
                return self._sum((term.value, term.reason) for term in fact.terms)
            case list() | tuple():
                return ", ".join([_isolated(self(part)) for part in fact])
            case Refusal():
                reason = self(fact.reason)
                return f"{reason} ({fact.rule})" if fact.rule else reason
        # Their `str` would list every attribute, secret or not.
        if isinstance(fact, msgspec.Struct | dict):
            raise NotAView(fact)
        return str(fact)

    def notation(self, formula: str) -> str:
        """`2d6` as the reader writes it: `2W6` in German."""
        die = self._template(_DIE)
        return _NOTATION.sub(lambda found: die.format(count=found[1], sides=found[2]), formula)

    def worded(self, view: object) -> Any:
        """A view as plain dicts and lists with every text in words, for templates and JSON."""
        return msgspec.to_builtins(view, enc_hook=self)

    def source(self, attribute: str, name: Text) -> Source:
        """Word a name that the app gives. Its owner keeps the result among its `app_names`."""
        return Source(attribute, self(name), name.template)

    def _translated(self, english: str) -> str:
        # For an empty text, a catalogue returns its own header.
        words = english and self.catalogue.gettext(english)
        if words == english and ", " in english:
            # A list that the app has added to bit by bit, such as maimed parts.
            return ", ".join([self._translated(part) for part in english.split(", ")])
        return words

    def _name(self, name: Name) -> str:
        is_gm = self.viewer.is_gm
        if name.disguise and not is_gm:
            return self(name.disguise)
        if name.english and (is_gm or not name.disguised):
            return self._translated(name.english) + name.after
        return name.real if is_gm else name.shown

    def _phrase(self, saying: Saying, facts: Mapping[str, object]) -> str:
        words = self._filled(self.catalogue.gettext(saying.template), facts)
        changes = facts.get(CHANGES)
        if isinstance(changes, list):
            return f"{words} {'; '.join([self(change) for change in changes])}"
        return words

    def _quote(self, quote: Quote) -> str:
        words = self._translated(quote.english)
        if quote.facts:
            # Not `format`: an imported log can hold any template.
            words = _GAP.sub(lambda gap: _isolated(self(quote.facts.get(gap[1], "?"))), words)
        return words + quote.after

    def _template(self, text: Text) -> str:
        if text.plural:
            count = text.facts["count"]
            assert isinstance(count, int)
            return self.catalogue.ngettext(text.template, text.plural, count)
        return self.catalogue.gettext(text.template)

    def _filled(self, template: str, facts: Mapping[str, object]) -> str:
        if "{" not in template:
            return template
        gaps = _Gaps()
        for name, fact in facts.items():
            gaps[name] = _isolated(self(fact))
        return template.format_map(gaps)

    def _sum(self, terms: Iterable[tuple[int | Roll, object]]) -> str:
        parts: list[str] = []
        for value, reason in terms:
            if value == 0 and reason:
                continue
            if parts and isinstance(value, int) and value < 0:
                parts += [MINUS, self(-value)]
            else:
                parts += ["+", self(value)] if parts else [self(value)]
            if reason:
                parts.append(self(reason))
        return " ".join(parts) or "0"
