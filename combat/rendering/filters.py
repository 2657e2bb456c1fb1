"""The filters that every template can use. Most of them reshape one of the engine's views."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from combat.auth import codes
from combat.rendering.cache import cached, language, part
from combat.site.languages import voice
from rules.basics import names
from rules.basics.text import Text
from rules.engine.events import Notation
from rules.engine.tools import table_rules
from rules.registry import RULESETS

View = Mapping[str, Any]

_ONLY_IN_DIALOGS = {"sheet", "notes", "abilities", "hits_dealt", "hits_taken"}


def say(text: object) -> str:
    """Put one of the rules' lazy texts into words."""
    return voice(language())(text)


def notation(formula: str) -> str:
    """Stored dice as the reader writes them."""
    return say(Notation(formula))


def brief(figure: View) -> View:
    """What a card or a piece shows. A `cached` macro that gets no more outlasts other changes."""
    return {key: value for key, value in figure.items() if key not in _ONLY_IN_DIALOGS}


def only(figures: Mapping[str, View], ids: Iterable[str]) -> dict[str, View]:
    """Some of the figures, in brief."""
    return {ident: brief(figures[ident]) for ident in ids}


def by_kind(figures: Iterable[View]) -> list[list[View]]:
    """Those who differ only in their numbers belong together."""
    kinds: dict[tuple[str, str], list[View]] = {}
    for figure in figures:
        kinds.setdefault((figure["side"], figure["kind"]), []).append(figure)
    return list(kinds.values())


def rule_name(rule: str, ruleset: str) -> str:
    return say(rule_title(rule, [ruleset]))


def rule_title(rule: str, rulesets: Iterable[str] = RULESETS) -> Text | str:
    """What a reader is told in place of "Z8"."""
    for key in rulesets:
        if rule in _rule_titles(key):
            return _rule_titles(key)[rule]
    return rule


@cache
def _rule_titles(ruleset: str) -> dict[str, Text]:
    chapters = [*RULESETS[ruleset].rulebook.chapters, table_rules.CHAPTER]
    return {rule.id: rule.title for chapter in chapters for rule in chapter.rules}


def by_side(figures: Sequence[View]) -> dict[str, list[View]]:
    """The party's side comes first, since it has the first shape."""
    sides: dict[str, list[View]] = {}
    for figure in sorted(figures, key=lambda figure: figure["shape"]):
        sides.setdefault(figure["side"], []).append(figure)
    return sides


def usual_and_rare(field: View) -> tuple[list[View], list[View]]:
    """A field's choices. The default counts as usual, so that it is always in view."""
    defaults = [field["default"]] if field["type"] == "choice" else field["default"]
    usual = []
    rare = []
    for choice in field["choices"]:
        if choice["rare"] and choice["value"] not in defaults:
            rare.append(choice)
        else:
            usual.append(choice)
    return usual, rare


FILTERS = {
    # Jinja calls a filter directly, and a function only after some inspection.
    "cached": cached,
    "part": part,
    "say": say,
    "notation": notation,
    "brief": brief,
    "only": only,
    "by_kind": by_kind,
    "rule_name": rule_name,
    "by_side": by_side,
    "usual_and_rare": usual_and_rare,
    "hyphenated": codes.hyphenated,
    "main_word": names.main_word,
    "screen_code": codes.screen_code,
}
