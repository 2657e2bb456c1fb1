"""A table that nobody has named is called "Our table", in each reader's language."""

from combat.site.languages import LANGUAGES, voice
from rules.basics.text import Text
from rules.basics.typed import folded

DEFAULT = Text("Our table")


def worded(name: str, language: str) -> str:
    if any(voice(written_in)(DEFAULT) == name for written_in in LANGUAGES):
        return voice(language)(DEFAULT)
    return name


def matches(typed: str, name: str) -> bool:
    """Whether that is the name as some reader sees it."""
    return any(folded(typed) == folded(worded(name, language)) for language in LANGUAGES)
