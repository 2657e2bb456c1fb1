"""A table that nobody has named is called "Our table", in each reader's language."""

from combat.site.languages import LANGUAGES, voice
from rules.text import Text

DEFAULT = Text("Our table")


def worded(name: str, language: str) -> str:
    if any(voice(written_in)(DEFAULT) == name for written_in in LANGUAGES):
        return voice(language)(DEFAULT)
    return name
