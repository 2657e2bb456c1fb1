"""The languages of the interface."""

import gettext
from functools import cache
from io import BytesIO

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from combat.site.folders import LOCALE
from rules.basics.figures import PUBLIC, Viewer
from rules.engine.views.voice import Voice
from rules.registry import RULESETS, assets_of

LANGUAGES = {"en": "English", "de": "Deutsch"}


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """The app's translations and every rule set's. Where two have the same text, the first counts.

    They are compiled here, in a tenth of a second, so that no package needs a build step.
    """
    if language != "de":
        return gettext.NullTranslations()
    paths = [LOCALE / "de" / "app.po"]
    paths += [assets_of(rules) / "de.po" for rules in RULESETS.values()]
    merged = Catalog(locale="de")
    for path in paths:
        if not path.exists():
            continue
        with path.open("rb") as file:
            for message in read_po(file, locale="de"):
                if message.id and message.id not in merged:
                    merged[message.id] = message
    compiled = BytesIO()
    write_mo(compiled, merged)
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


def voice(language: str, viewer: Viewer = PUBLIC) -> Voice:
    return Voice(viewer, catalogue(language))
