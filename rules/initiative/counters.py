"""A sheet's named counters, typed one a line: `Spell slots 4`, `Legendary actions 3 round` (I1)."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.api import Refusal, Text, folded

MAX_COUNTERS = 6
MAX_NAME = 40
MAX_COUNT = 9999

Refill = Literal["round", "turn", "short", "rest", "never"]

_REFILLS: dict[str, Refill] = {
    "": "rest",
    "rest": "rest",
    "rast": "rest",
    "day": "rest",
    "tag": "rest",
    "round": "round",
    "runde": "round",
    "turn": "turn",
    "zug": "turn",
    "never": "never",
    "nie": "never",
}
# The name may hold numbers too, as in "Level 2 slots 3", so the maximum is the last one.
_LINE = re.compile(
    r"(?P<name>\W{0,39}\w.{0,39}?)(?<![ :])[ :]+(?P<maximum>[0-9]{1,4})"
    r"[ ,/(]*(?:(?:per|pro|each|a|je|jede) )?(?:(?:long|lange|(?P<short>short|kurze)) )?"
    r"(?P<refill>[^\W\d]*)[ .)]*",
    re.IGNORECASE,
)


class Counter(NamedTuple):
    """What is spent of it is stored under its `name`."""

    name: str
    maximum: int
    refill: Refill
    title: object = ""
    """What readers see in place of the name."""

    @property
    def label(self) -> object:
        return self.title or self.name


@lru_cache(maxsize=512)
def read_counters(text: str) -> tuple[Counter, ...]:
    counters = [_counter(line.strip()) for line in text.splitlines() if line.strip()]
    if len(counters) > MAX_COUNTERS:
        raise Refusal(Text("A figure has at most {limit} counters.", limit=MAX_COUNTERS), "I1")
    if len({folded(counter.name) for counter in counters}) < len(counters):
        raise Refusal(Text("Give each counter a name of its own."), "I1")
    return tuple(counters)


def checked_counters(text: str) -> str:
    read_counters(text)
    return text


def _counter(line: str) -> Counter:
    found = _LINE.fullmatch(line)
    refill = _REFILLS.get(found["refill"].lower()) if found else None
    if not found or not refill or not int(found["maximum"]) or len(found["name"]) > MAX_NAME:
        reason = Text(
            "“{line}” is no counter. Write a short name, its maximum, and then round, turn,"
            " rest or never.",
            line=line[:60],
        )
        raise Refusal(reason, "I1")
    if found["short"] and refill == "rest":
        refill = "short"
    return Counter(found["name"], int(found["maximum"]), refill)
