"""The languages of the interface."""

import gettext
from functools import cache

from combat.site.folders import LOCALE
from rules.basics.figures import PUBLIC, Viewer
from rules.engine.views.voice import Voice

LANGUAGES = {"en": "English", "de": "Deutsch"}


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """The file that Django's own gettext reads. Commands use it too, without setting Django up."""
    return gettext.translation("django", LOCALE, [language], fallback=True)


def voice(language: str, viewer: Viewer = PUBLIC) -> Voice:
    return Voice(viewer, catalogue(language))
