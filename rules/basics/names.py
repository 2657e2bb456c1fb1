"""Names that the app gave, which each viewer reads in their own language until someone edits them.

Such a name is stored like a typed one, in its author's language, so rules compare and number all
names alike. Whatever has such names lists their English sources in its `app_names`.
"""

import re
from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct

__all__ = ["AppName", "Source", "Sources", "joined", "label"]

_MAX_SOURCE = 500
_EPITHET = re.compile(
    r"(?<=\S)(?:,| [(„“\"]| (?:the|of|from|der|die|das|des|von|vom|zu|zur|aus|van|de) ).*", re.I
)


class AppName:
    """A fact that `Voice` words: the translation of `english`, and then `after` as it is."""

    # Not a struct: msgspec would take it apart instead of handing it to the wording hook.
    __slots__ = ("after", "english")

    def __init__(self, english: str, after: str = "") -> None:
        self.english = english
        self.after = after

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AppName) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        return f"AppName({self.english!r}, {self.after!r})"

    def __str__(self) -> str:
        return self.english + self.after


Label = str | AppName
"""A name for a text or a view. A plain string was typed, and is never translated."""


class Source(Struct, frozen=True, array_like=True, order=True):
    """It counts for as long as the attribute of this name holds what is `stored`."""

    attribute: str
    stored: str
    english: Annotated[str, Meta(min_length=1, max_length=_MAX_SOURCE)]


Sources = tuple[Source, ...]
"""They are kept sorted, so that the same names compare as equal."""


def label(sources: Sources, attribute: str, value: str) -> Label:
    for source in sources:
        if source.stored == value and source.attribute == attribute:
            return AppName(source.english)
    return value


def only(sources: Sources, attributes: Collection[str]) -> Sources:
    return tuple(source for source in sources if source.attribute in attributes)


def without(sources: Sources, attributes: Collection[str]) -> Sources:
    return tuple(source for source in sources if source.attribute not in attributes)


def joined(sources: Sources, *more: Source) -> Sources:
    """Each of `more` takes the place of what was noted for its attribute."""
    replaced = [source.attribute for source in more]
    return tuple(sorted([*without(sources, replaced), *more]))


def copied(sources: Sources, other: Sources, attributes: Collection[str]) -> Sources:
    """For attributes whose values are taken over from the owner of `other`."""
    return joined(without(sources, attributes), *only(other, attributes))


def main_word(name: str) -> str:
    """What to call a figure in one word: "Baron" of "Black Baron", "Tom" of "Tom the Younger"."""
    return _EPITHET.sub("", name).rpartition(" ")[2]
