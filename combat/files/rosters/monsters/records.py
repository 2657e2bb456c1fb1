"""An object of a JSON, YAML or XML file, in which any key may be missing or of any type."""

from typing import Any

from combat.files.rosters import cells, decimals, markup
from rules.basics.text import Refusal, Text
from rules.basics.typed import plain
from rules.engine.tools.figure_form import MAX_NAME

_DEEPEST = 4


class Record:
    """A path such as `hp.average` leads through nested objects. `owner` is named in refusals."""

    def __init__(self, stored: object, owner: str = "") -> None:
        self.stored: dict[str, Any] = stored if isinstance(stored, dict) else {}
        self.owner = owner or self.text("name", "Name")[:MAX_NAME]

    def get(self, path: str) -> Any:
        found: Any = self.stored
        for key in path.split("."):
            found = found.get(key) if isinstance(found, dict) else None
        return found

    def has(self, *paths: str) -> bool:
        """Whether any of them holds something."""
        return any(self.get(path) is not None for path in paths)

    def is_set(self, path: str) -> bool:
        return self.get(path) in (True, "true")

    def part(self, path: str) -> "Record":
        return Record(self.get(path), self.owner)

    def listed(self, path: str) -> list[Any]:
        return as_list(self.get(path))

    def parts(self, path: str) -> list["Record"]:
        return [Record(one, self.owner) for one in self.listed(path) if isinstance(one, dict)]

    def values(self, path: str) -> list["Record"]:
        """The objects of an object that holds them by their ids."""
        return [Record(one, self.owner) for one in self.part(path).stored.values()]

    def text(self, *paths: str) -> str:
        """That of the first path that has one."""
        for path in paths:
            if text := as_text(self.get(path)):
                return text
        return ""

    def texts(self, path: str = "") -> dict[str, str]:
        """What this object or one within it holds, by its keys."""
        found = {}
        for key, value in (self.part(path) if path else self).stored.items():
            if text := as_text(value):
                found[cells.cleaned(key)] = text
        return found

    def number(self, *paths: str) -> int | None:
        """That of the first path that holds something. `14 (hide)` is 14."""
        for path in paths:
            text = self.text(path)
            if cells.is_blank(text) or cells.is_unknown(text):
                continue
            number = cells.leading_number(text)
            if number is None:
                raise self.no_number(path)
            return number
        return None

    def needed_number(self, path: str) -> int:
        """For one that others are worked out from, so that none of them is made up."""
        number = self.number(path)
        if number is None:
            raise self.no_number(path)
        return number

    def remarked_number(self, path: str) -> tuple[int | None, str]:
        """`14 (hide)` is 14 and `(hide)`."""
        text = plain(self.text(path))
        return self.number(path), text.removeprefix(cells.without_remark(text)).lstrip(",; ")

    def no_number(self, path: str) -> Refusal:
        key = path[:MAX_NAME]
        return Refusal(Text("{name} has no whole number under {key}.", name=self.owner, key=key))


def as_list(stored: object) -> list[Any]:
    if isinstance(stored, list):
        return stored
    return [] if stored in (None, "") else [stored]


def as_text(stored: object, depth: int = 0) -> str:
    """A list gives its members, and an object its name."""
    if isinstance(stored, str):
        return markup.removed(stored)
    if stored is None or isinstance(stored, bool) or depth > _DEEPEST:
        return ""
    if isinstance(stored, float):
        return decimals.written(stored)
    if isinstance(stored, dict):
        return as_text(stored.get("name"), depth + 1)
    if isinstance(stored, list):
        members = [as_text(one, depth + 1) for one in stored]
        return joined(*members, by="; " if any("," in one for one in members) else ", ")
    return str(stored)


def joined(*parts: str, by: str = ", ") -> str:
    return by.join(part for part in parts if part)
