"""A sentence that is read from left to right, and remembers what was left unread."""

import re

from rules.initiative.fifth.reading.words import pattern

_FULL_STOP = re.compile(
    r"(?<=[.!])(?<![0-9]\.(?= Grad))(?<!ft\.(?= (?:Cone|Line))) (?![a-zäöü0-9(])"
)
JOINT = pattern(r"[,;]? (?:and|und) |; ")
_END = re.compile(r" ?[.!]?$")


def sentences(text: str) -> list[str]:
    return _FULL_STOP.split(text) if text else []


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self._skipped: list[str] = []

    @property
    def rest(self) -> str:
        return self.text[self.position :]

    @property
    def is_at_end(self) -> bool:
        return bool(self.sees(_END))

    @property
    def is_between_clauses(self) -> bool:
        """If it is not, then what was just read goes on with a proviso."""
        return self.is_at_end or bool(self.sees(JOINT))

    def sees(self, phrase: re.Pattern[str]) -> re.Match[str] | None:
        return phrase.match(self.text, self.position)

    def take(self, phrase: re.Pattern[str]) -> re.Match[str] | None:
        found = self.sees(phrase)
        if found:
            self.position = found.end()
        return found

    def skip(self, phrase: re.Pattern[str]) -> re.Match[str] | None:
        """Passes a phrase that is the GM's to apply."""
        found = self.take(phrase)
        if found:
            self.leave(found[0])
        return found

    def leave(self, words: str) -> None:
        self._skipped.append(words)

    def mark(self) -> tuple[int, int]:
        return self.position, len(self._skipped)

    def go_back(self, mark: tuple[int, int]) -> None:
        self.position, skipped = mark
        del self._skipped[skipped:]

    @property
    def unread(self) -> str:
        words = ("".join(self._skipped) + self.rest).strip(" ,;.!—")
        words = words.removeprefix("and ").removeprefix("und ")
        return words + "." if words else ""
