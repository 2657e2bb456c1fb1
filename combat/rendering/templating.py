"""The Jinja environment that `TEMPLATES` names, and what it offers to every template."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import jinja2
from django.conf import settings
from django.core.signals import request_started
from django.dispatch import receiver
from django.http import HttpRequest
from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from jinja2.ext import Extension
from markupsafe import Markup

from combat.rendering import cache as parts_cache
from combat.rendering.filters import FILTERS
from combat.rendering.notices import notice_in
from combat.site.languages import LANGUAGES, catalogue

THEMES = ("dark", "light")

_INDENTATION = re.compile(r"^ +", re.MULTILINE)


class WithoutIndentation(Extension):
    """Indentation is for whoever reads a template. It need not go to every screen on each step."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _INDENTATION.sub("", source)


def environment(**options: Any) -> jinja2.Environment:
    # A rule set's board is the template `KEY/assets/board.html`, wherever its package lies.
    assets = {key: jinja2.FileSystemLoader(path) for key, path in settings.RULESET_ASSETS.items()}
    of_rulesets = jinja2.PrefixLoader(assets, delimiter="/assets/")
    options["loader"] = jinja2.ChoiceLoader([options["loader"], of_rulesets])
    env = jinja2.Environment(extensions=[WithoutIndentation], trim_blocks=True, **options)
    env.globals.update(
        _=gettext,
        url=url,
        static=static,
        versioned_static=versioned_static,
        rulesets_with_styles=settings.RULESETS_WITH_STYLES,
        get_language=translation.get_language,
        languages=LANGUAGES,
        notice_in=notice_in,
    )
    env.filters.update(FILTERS)
    return env


def render_region(name: str, /, *args: object, **kwargs: object) -> str:
    try:
        return _region_macro(name)(*args, **kwargs)
    except Exception:
        # As for a template: the traceback gets the lines of its source.
        _environment().handle_exception()


@cache
def _region_macro(name: str) -> Callable[..., str]:
    """A macro's file is run once, with its imports. A template's would be run for every step."""
    module: Any = _environment().get_template(f"regions/{name}.html").module
    macro: Callable[..., str] = module.region
    return macro


@receiver(request_started)
def forget_edited_templates(**unused: object) -> None:
    """Jinja's own reloading misses an edited macro that another file of macros imports."""
    if not settings.DEBUG:
        return
    compiled = _environment().cache
    if compiled and not all(template.is_up_to_date for template in compiled.values()):
        compiled.clear()
        _region_macro.cache_clear()
        parts_cache.clear()


def _environment() -> jinja2.Environment:
    backend: Any = engines["jinja2"]
    env: jinja2.Environment = backend.env
    return env


def theme(request: HttpRequest) -> dict[str, str]:
    """A context processor. Without a chosen theme, the page follows the device."""
    chosen = request.COOKIES.get("theme", "")
    return {"theme": chosen if chosen in THEMES else ""}


def gettext(message: str, **gaps: object) -> Markup:
    """`_("Round %(n)s", n=3)` trusts the text, and escapes what fills its gaps."""
    text = _translated(message, parts_cache.language())
    return text % gaps if gaps else text


@lru_cache(maxsize=4096)
def _translated(message: str, language: str) -> Markup:
    return Markup(catalogue(language).gettext(message))


@lru_cache(maxsize=4096)
def url(name: str, *args: object, **kwargs: object) -> str:
    return reverse(name, args=args, kwargs=kwargs)


def versioned_static(path: str) -> str:
    return static(f"{settings.STATIC_VERSION}/{path}")
