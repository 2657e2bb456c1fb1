"""The filters that every template can use. Most of them reshape one of the engine's views."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import get_language

from combat.auth import codes
from combat.rendering.cache import cached
from combat.site.languages import voice
from rules.engine.events import Notation

View = Mapping[str, Any]

_ONLY_IN_DIALOGS = {"sheet", "notes", "abilities", "hits_dealt", "hits_taken"}


def say(text: object) -> str:
    """Put one of the rules' lazy texts into words."""
    return voice(get_language())(text)


def notation(formula: str) -> str:
    """Stored dice as the reader writes them."""
    return say(Notation(formula))


def brief(figure: View) -> View:
    """What a card or a token shows. A `cached` macro that gets no more outlasts other changes."""
    return {key: value for key, value in figure.items() if key not in _ONLY_IN_DIALOGS}


def only(figures: Mapping[str, View], ids: Iterable[str]) -> dict[str, View]:
    """Some of the figures, in brief."""
    return {ident: brief(figures[ident]) for ident in ids}


def by_side(figures: Sequence[View]) -> dict[str, list[View]]:
    """The party's side comes first, since it has the first shape."""
    sides: dict[str, list[View]] = {}
    for figure in sorted(figures, key=lambda figure: figure["shape"]):
        sides.setdefault(figure["side"], []).append(figure)
    return sides


def usual_and_rare(field: View) -> tuple[list[View], list[View]]:
    """A field's choices. The default counts as usual, so that it is always in view."""
    usual = []
    rare = []
    for choice in field["choices"]:
        if choice["rare"] and choice["value"] != field["default"]:
            rare.append(choice)
        else:
            usual.append(choice)
    return usual, rare


FILTERS = {
    # Jinja calls a filter directly, and a function only after some inspection.
    "cached": cached,
    "say": say,
    "notation": notation,
    "brief": brief,
    "only": only,
    "by_side": by_side,
    "usual_and_rare": usual_and_rare,
    "hyphenated": codes.hyphenated,
}
