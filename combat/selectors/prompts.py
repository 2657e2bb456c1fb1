"""The prompts that are open in one state of a fight."""

from collections.abc import Iterator, Mapping, Sequence

from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.fight import AnyFight
from rules.engine.prompts import Prompt


class OpenPrompts:
    """The optional ones are most of a table's objects, and so are listed only while needed.

    Threads share this. If two list them at once, they come to the same.
    """

    def __init__(self, rules: AnyRuleSet, fight: AnyFight) -> None:
        self._rules = rules
        self._fight = fight
        self.required = list(play.required(rules, fight))
        self._optional: Sequence[Prompt] | None = None
        self._by_seat: Mapping[str, Sequence[Prompt]] | None = None

    def __iter__(self) -> Iterator[Prompt]:
        """The required ones come first, so looking for one of those lists no other."""
        yield from self.required
        yield from self.optional

    @property
    def optional(self) -> Sequence[Prompt]:
        listed = self._optional
        if listed is None:
            listed = self._optional = list(play.optional(self._rules, self._fight))
        return listed

    @property
    def optional_by_seat(self) -> Mapping[str, Sequence[Prompt]]:
        known = self._by_seat
        if known is not None:
            return known
        by_seat: dict[str, list[Prompt]] = {}
        for prompt in self.optional:
            by_seat.setdefault(prompt.seat, []).append(prompt)
        self._by_seat = by_seat
        return by_seat

    def forget_optional(self) -> None:
        self._optional = self._by_seat = None
