"""The Jinja environment that `TEMPLATES` names, and what it offers to every template."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import jinja2
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django_htmx.jinja import htmx_script
from jinja2.ext import Extension

from combat.auth import codes
from combat.rendering.cache import cached
from combat.site.languages import LANGUAGES, voice

THEMES = ("dark", "light")

_INDENTATION = re.compile(r"^ +", re.MULTILINE)


class WithoutIndentation(Extension):
    """Indentation is for whoever reads a template. It need not go to every screen on each step."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _INDENTATION.sub("", source)


def environment(**options: Any) -> jinja2.Environment:
    if settings.DEBUG:
        # Jinja's own reloading misses an edited macro that another file of macros imports.
        options["cache_size"] = 0
    env = jinja2.Environment(
        extensions=["jinja2.ext.i18n", WithoutIndentation], trim_blocks=True, **options
    )
    # With `newstyle`, `_("Round %(n)s", n=3)` trusts the text and escapes what fills its gaps.
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.globals.update(
        url=url,
        static=static,
        versioned_static=versioned_static,
        board_styles=settings.BOARD_STYLES,
        htmx_script=htmx_script,
        cached=cached,
        get_language=translation.get_language,
        languages=LANGUAGES,
    )
    env.filters.update(say=say, hyphenated=codes.hyphenated, by_side=by_side)
    return env


def theme(request: HttpRequest) -> dict[str, str]:
    """A context processor. Without a chosen theme, the page follows the device."""
    chosen = request.COOKIES.get("theme", "")
    return {"theme": chosen if chosen in THEMES else ""}


def url(name: str, *args: object, **kwargs: object) -> str:
    return reverse(name, args=args, kwargs=kwargs)


def versioned_static(path: str) -> str:
    return static(f"{settings.STATIC_VERSION}/{path}")


def say(text: object) -> str:
    """Put one of the rules' lazy texts into words."""
    return voice(translation.get_language())(text)


def by_side(figures: Sequence[Mapping[str, Any]]) -> dict[str, list[Mapping[str, Any]]]:
    """The party's side comes first, since it has the first shape."""
    sides: dict[str, list[Mapping[str, Any]]] = {}
    for figure in sorted(figures, key=lambda figure: figure["shape"]):
        sides.setdefault(figure["side"], []).append(figure)
    return sides
