"""Jinja, one environment for each language. Boards and panels are rendered on every step, and it
does that several times faster than Django's template language."""

from functools import cache
from typing import Any

import jinja2
from django.conf import settings
from django_htmx.jinja import htmx_script

from combat.access import spoken
from combat.languages import LANGUAGES, catalogue, voice
from combat.pages import assets


class _Environment(jinja2.Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        # Views are dicts. Jinja would try an attribute first, and pay for the exception.
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


def _sides(figures: list[dict[str, Any]]) -> list[tuple[str, list[dict[str, Any]]]]:
    """Figures grouped by side, the party's first, each in roster order."""
    sides: dict[str, list[dict[str, Any]]] = {}
    for figure in sorted(figures, key=lambda figure: figure["shape"]):
        sides.setdefault(figure["side"], []).append(figure)
    return list(sides.items())


@cache
def environment(language: str) -> jinja2.Environment:
    made: Any = _Environment(
        loader=jinja2.FileSystemLoader(settings.TEMPLATE_FOLDERS),
        autoescape=True,
        auto_reload=settings.DEBUG,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        extensions=["jinja2.ext.i18n"],
    )
    made.install_gettext_translations(catalogue(language), newstyle=True)
    made.policies["ext.i18n.trimmed"] = True
    made.globals |= {
        "language": language,
        "languages": LANGUAGES,
        "asset": assets.address,
        "htmx_script": htmx_script,
    }
    made.filters |= {"say": voice(language), "spoken": spoken, "sides": _sides}
    typed: jinja2.Environment = made
    return typed


def render(template: str, language: str, /, **context: object) -> str:
    return environment(language).get_template(template).render(context)
