"""Reads a clause that gives the target conditions, and how long they last."""

import re

from rules.initiative.fifth.block import ConditionName, Inflicted
from rules.initiative.fifth.reading.sentence import Sentence
from rules.initiative.fifth.reading.words import CONDITION, NUMBER, Words, number, pattern

_ROUNDS = Words(
    {1: "rounds?|runden?", 10: "minutes?|minuten?", 600: "hours?|stunden?", 14_400: "days?|tage?"}
)
SPAN = rf"(?P<count>{NUMBER}) (?P<unit>{_ROUNDS})\b"
_FOR = pattern(rf" (?:(?:for|für) )?{SPAN}(?: lang)?")
_UNTIL = pattern(
    r" until the (?P<edge>start|beginning|end) of "
    r"(?:(?P<target>its|their|the (?:target|creature)'s)|the [\w -]{1,30}'s?) next turn"
)
_BIS = pattern(
    r" bis zum (?P<edge>beginn|anfang|ende) (?:(?P<target>seines nächsten zuge?s"
    r"|des nächsten zuge?s des ziels)|des nächsten zuge?s de[rs] [\w-]{1,30})"
)
_NAMES = rf"(?P<names>{CONDITION}(?:(?:,? and|,| und) {CONDITION}){{0,3}})\b"
_HAS = pattern(rf"(?:also )?(?:has|have|gains?) the {_NAMES} conditions?")
_IS = pattern(
    r"(?:(?:is|be|are|becomes?|falls?) (?:(?:also|magically|knocked) ){0,2}|knocked )" + _NAMES
)
_IST = pattern(r"(?:ist|wird|werden|hat|erhält)(?: (?:es|sie|das ziel))?(?: außerdem)?\b")
_GERMAN_NAMES = pattern(rf"(?: den zustand)? {_NAMES}(?: und hat den zustand liegend)?")
_BY_WHAT = pattern(r" von (?:[\w-]{1,20} ){0,5}?[\w-]{1,20}(?= gepackt)")
_ESCAPE = pattern(
    r" \((?:escape dc|flucht-sg|sg) [^()]{1,60}\)(?: from (?:one|both|all) [\w' ]{1,40}?(?=[,.]))?"
    r"| by webbing"
)
_OTHER_END = pattern(
    r"(?: or)? until (?![^.]{0,300}\b(?:turns?|rounds?|if|unless)\b)"
    r"(?:the \w+ ends(?= and )|[^.]{1,300})"
    r"|(?:,| oder) bis (?![^.]{0,300}\b(?:zuge?s?|runden?|wenn|sofern)\b)[^.]{1,300}"
)
_THEN = pattern(r", (?:at which point|when it repeats)")
_A_DURATION = pattern(r"\b(?:until|bis zum|for [0-9]|lang\b|while\b|if\b|unless)")
LASTING = ("prone", "grappled")
"""Whoever lies prone gets up, and whoever is grappled escapes, by other rules."""


def rounds(found: re.Match[str]) -> int:
    """Of a match of `SPAN`."""
    return number(found["count"]) * _ROUNDS[found["unit"]]


def read_conditions(sentence: Sentence) -> tuple[Inflicted, ...]:
    """An end that is no matter of time, such as a web being cut, is left to the GM."""
    start = sentence.mark()
    duration = None
    found = sentence.take(_HAS) or sentence.take(_IS)
    if not found and sentence.take(_IST):
        duration = _duration(sentence)
        sentence.skip(_BY_WHAT)
        found = sentence.take(_GERMAN_NAMES)
    if found:
        names = CONDITION.within(found["names"])
        sentence.skip(_ESCAPE)
        duration = duration or _duration(sentence)
        has_other_end = sentence.skip(_OTHER_END)
        is_whole = sentence.is_between_clauses or sentence.sees(_THEN)
        # In `is blinded and can't speak for 1 minute`, the end stands in an unread clause.
        is_open = not (duration or has_other_end) and names[-1] not in LASTING
        if is_whole and not (is_open and _may_end_later(sentence.rest)):
            return _inflicted(names, duration)
    sentence.go_back(start)
    return ()


def _may_end_later(rest: str) -> bool:
    return bool(_A_DURATION.search(rest)) and not rest.startswith((" and repeats", " und wieder"))


def _inflicted(names: list[ConditionName], duration: Inflicted | None) -> tuple[Inflicted, ...]:
    """In `knocked prone and stunned for 1 minute`, the minute is not about lying prone."""
    conditions = []
    for name in names:
        if duration and (name not in LASTING or len(names) == 1):
            conditions.append(duration._replace(name=name))
        else:
            conditions.append(Inflicted(name))
    return tuple(conditions)


def _duration(sentence: Sentence) -> Inflicted | None:
    """A condition of any name that lasts as long as the sentence says."""
    timeless = Inflicted("prone")
    if found := sentence.take(_FOR):
        return timeless._replace(rounds=rounds(found))
    found = sentence.take(_UNTIL) or sentence.take(_BIS)
    if not found:
        return None
    at_end = found["edge"].lower() in ("end", "ende")
    if found["target"]:
        return timeless._replace(until="targets_end" if at_end else "targets_start")
    return timeless._replace(until="users_end" if at_end else "users_start")
