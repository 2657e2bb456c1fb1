"""Texts that are worded only when someone reads them, in that reader's language."""

from typing import ClassVar


class Text:
    """An English template with `{named}` gaps, and what fills them.

    A gap takes a number, a string, a figure, a roll, a formula, a sum, a chance, another text or
    a list of these. A `Voice` does the wording.
    """

    # Not a dataclass: msgspec would take it apart instead of handing it to the wording hook.
    __slots__ = ("facts", "kind", "plural", "template")

    def __init__(self, template: str, /, **facts: object) -> None:
        self.template = template
        self.facts = facts
        self.kind = ""
        self.plural = ""

    def __repr__(self) -> str:
        return f"Text({self.template!r}, **{self.facts!r})"

    def __str__(self) -> str:
        """Plain English, for tracebacks and for callers of the Python interface."""
        return self.template.format_map(self.facts)


def counted(singular: str, plural: str, count: int, /, **facts: object) -> Text:
    """A text whose form depends on `{count}`."""
    text = Text(singular, count=count, **facts)
    text.plural = plural
    return text


class Saying:
    """A sentence, or part of one, that the log can store: a permanent kind and today's wording.

    Saved fights hold the kind and the names of its gaps, so neither may ever change.
    """

    known: ClassVar[dict[str, "Saying"]] = {}

    def __init__(self, kind: str, template: str, rule: str = "") -> None:
        if kind in self.known:
            raise ValueError(f"The kind {kind!r} is taken.")
        self.kind = kind
        self.template = template
        self.rule = rule
        self.known[kind] = self

    def __call__(self, **facts: object) -> Text:
        text = Text(self.template, **facts)
        text.kind = self.kind
        return text


class Refusal(ValueError):
    """Why an input is not taken, with the rule that forbids it and the field it concerns."""

    def __init__(self, reason: Text, rule: str = "", field: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule
        self.field = field
