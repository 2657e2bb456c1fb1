"""Jinja, one environment for each language. Boards and panels are rendered on every step, and it
does that several times faster than Django's template language."""

from collections.abc import Callable, MutableMapping
from functools import cache
from typing import Any

import jinja2
from django.conf import settings
from django_htmx.jinja import htmx_script
from markupsafe import Markup

from combat.access import spoken
from combat.languages import LANGUAGES, catalogue, voice
from combat.pages import assets
from combat.pages.memory import remembered


class _Environment(jinja2.Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        # Views are dicts. Jinja would try an attribute first, and pay for the exception.
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's chain of maps is slow to copy, and it is copied for every rendering.
        return {**self.globals, **(d or {})}


def _sides(figures: list[dict[str, Any]]) -> list[tuple[str, list[dict[str, Any]]]]:
    """Figures grouped by side, the party's first, each in roster order."""
    sides: dict[str, list[dict[str, Any]]] = {}
    for figure in sorted(figures, key=lambda figure: figure["shape"]):
        sides.setdefault(figure["side"], []).append(figure)
    return list(sides.items())


def _translator(language: str) -> Callable[..., Markup]:
    """`_("Round %(n)s", n=3)`: the text is trusted, and what fills its gaps is escaped."""
    translated = cache(lambda message: Markup(catalogue(language).gettext(message)))
    return lambda message, **gaps: translated(message) % gaps if gaps else translated(message)


@cache
def environment(language: str) -> jinja2.Environment:
    made = _Environment(
        loader=jinja2.FileSystemLoader(settings.TEMPLATE_FOLDERS),
        autoescape=True,
        auto_reload=settings.DEBUG,
        cache_size=-1,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    made.globals |= {
        "_": _translator(language),
        "remembered": remembered,
        "language": language,
        "languages": LANGUAGES,
        "asset": assets.address,
        "htmx_script": htmx_script,
    }
    made.filters |= {"say": voice(language), "spoken": spoken, "sides": _sides}
    return made


def render(template: str, language: str, /, **context: object) -> str:
    return environment(language).get_template(template).render(context)
