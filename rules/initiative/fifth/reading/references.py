"""Finds the actions that another entry names, and reads one that only repeats another."""

import re
from collections.abc import Iterable

from rules.initiative.fifth.block import Action
from rules.initiative.fifth.reading.actions import LONGEST, ONCE_A_ROUND
from rules.initiative.fifth.reading.sentence import sentences
from rules.initiative.fifth.reading.targets import has_trigger
from rules.initiative.fifth.reading.words import pattern

ITS = r"(?:its|his|her|their|seine[mnr]?|ihre[mnr]?)"
# A PDF's text may lose a hyphen at the end of a line: `ArkaneExplosion`.
_WORD = re.compile(r"[^\W\d_][^\W\d_A-ZÄÖÜ]*")
_OR = pattern(rf"(?:,? (?:or|oder)|,) (?:(?:with )?{ITS} |einen )?|-? ?oder einen ")
_NAME = r"[\w' -]{1,60}?"
_REPEATS = pattern(
    r"(?P<before>.{1,150}?) (?:"
    rf"makes (?:one|an?) (?:attack with {ITS} (?P<with>{_NAME})|(?P<kind>{_NAME}) attack)"
    rf"|uses (?:{ITS} )?(?P<used>{_NAME})|führt einen (?P<german>{_NAME})-?angriff aus"
    rf"|setzt (?P<german_used>{_NAME}) ein)(?P<after> or .{{1,100}})?\.?"
)
_ONLY_THE_USER = pattern(r"(?:the|der|die|das) [\w-]{1,30}(?: [\w-]{1,30})?|[\w-]{1,30}")


class Index:
    """The understood actions of a block, by their names in any case and number."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self.attacks: list[Action] = []
        self._by_stem: dict[str, list[Action]] = {}
        for action in actions:
            if action.section == "action" and action.is_understood:
                self._by_stem.setdefault(_stem(action.name), []).append(action)
                if action.attack and not action.is_spell:
                    self.attacks.append(action)

    def named(self, names: str) -> list[Action]:
        """Those of `claws or tail`; none, if one of the names is unknown."""
        if whole := self._by_stem.get(_stem(names)):
            return whole
        found = []
        for name in _OR.split(names):
            actions = self._by_stem.get(_stem(name))
            if not actions:
                return []
            found += actions
        return found


def _stem(name: str) -> str:
    words = _WORD.findall(name.partition("(")[0])
    return "".join(word.lower().rstrip("enrs") for word in words)


def as_a_copy(entry: Action, index: Index) -> Action:
    """A legendary action such as `The drake makes a tail attack` is that attack, renamed."""
    texts = [text for text in sentences(entry.text) if not ONCE_A_ROUND.fullmatch(text)]
    found = _REPEATS.fullmatch(texts[0]) if texts and len(entry.text) <= LONGEST else None
    if not found or has_trigger(found["before"]):
        return entry
    names = found["with"] or found["kind"] or found["used"]
    originals = index.named(names or found["german"] or found["german_used"])
    if not originals or originals[0].limit:
        return entry
    if len(originals) == 1 and not found["after"] and _ONLY_THE_USER.fullmatch(found["before"]):
        del texts[0]
    return originals[0]._replace(
        name=entry.name,
        text=entry.text,
        section=entry.section,
        limit=entry.limit,
        cost=entry.cost,
        once_a_round=entry.once_a_round,
        left_to_gm=" ".join([*texts, originals[0].left_to_gm]).strip(),
    )
