"""Finds what can be rolled in a stat block, which is text from any game in any shape (I8)."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from rules import dice
from rules.dice import DiceError, Formula

MAX_ROLLS = 150
_MAX_LABEL = 40

_DICE = r"(?:[0-9]{0,3}[dw](?:[0-9]{1,4}|%)!?(?:k[hl]?[0-9]{1,3})?|[0-9]{1,3}w)(?![^\Wx])"
_SIGN = "[-+\u2212\u2013]"
_TIMES = "[*x\u00d7]"
# "1d6 + 2" is one formula, but in "1d6 - 10 ft." the unit says otherwise.
_NUMBER = r"[0-9]{1,7}(?![^\Wx]| ?ft\b)"
_SUM = rf"{_DICE}(?: ?(?:{_SIGN} ?{_SIGN}?|{_TIMES} ?)(?:{_DICE}|{_NUMBER}))*"
_ROLLABLE = re.compile(
    rf"(?<!\w)(?:\({_SUM}\) ?{_TIMES} ?{_NUMBER}|{_SUM})(?!\w)"
    # "5-6" and "level-3" hold no bonus, but "Dex+2" does.
    rf"|(?:(?<![\w)]){_SIGN}|(?<=[^\W\d])\+)[0-9]{{1,2}}(?![\w%]|[.,][0-9])",
    re.IGNORECASE,
)
_HEADING = re.compile(r"[^\W\d][^.:]{0,38}[.:](?= |$)")
_TITLE = re.compile(r"[^\W\d]+( [^\W\d]+){0,2}")
_LAST_WORD = re.compile(r"([^\W\d]+)[\W\d]*$")
_ATTACK = re.compile(
    r"attack|angriff|melee|ranged|nahkampf|fernkampf|\bAT\b|\bATK\b", re.IGNORECASE
)
_TO_HIT = re.compile(r" ?(to hit|auf Treffer|zum Treffen)", re.IGNORECASE)
_DAMAGE = re.compile(r"damage|schaden", re.IGNORECASE)
_HEALING = re.compile(r"heal(?!th)|heil(?!ig)|regain|restore", re.IGNORECASE)
_OTHER = re.compile(r"initiative|\bINI\b|hit dice", re.IGNORECASE)
# Before the dice, these name the figure's own health. After them, DSA means damage.
_OWN_HEALTH = re.compile(r"hit points|\bHP\b|trefferpunkte|lebenspunkte", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[.;,]")
_MINUS = str.maketrans("\u2212\u2013", "--")

Use = Literal["attack", "check", "damage", "healing", "other"]


class Rollable(NamedTuple):
    """It stands from `start` to `end` of its line. A bonus has no dice in its `formula`."""

    line: int
    start: int
    end: int
    formula: Formula
    label: str
    use: Use


@lru_cache(maxsize=256)
def rollables(text: str) -> tuple[Rollable, ...]:
    found = []
    for number, line in enumerate(text.splitlines()):
        matches = list(_ROLLABLE.finditer(line))
        for match in matches:
            try:
                formula = dice.parse(match[0].translate(_MINUS))
            except DiceError:
                continue
            label = _label(line, match, is_alone=len(matches) == 1)
            use = _use(line, match, formula)
            found.append(Rollable(number, match.start(), match.end(), formula, label, use))
            if len(found) == MAX_ROLLS:
                return tuple(found)
    return tuple(found)


def heading_of(line: str) -> str:
    """`Scimitar.` at the start of an action, or `Skills:` at the start of a list."""
    found = _HEADING.match(line)
    return found[0] if found else ""


def is_title(line: str) -> bool:
    """A line such as `Legendary Actions`."""
    return bool(_TITLE.fullmatch(line))


def _label(line: str, match: re.Match[str], *, is_alone: bool) -> str:
    heading = heading_of(line[: match.start()])
    is_list = heading.endswith(":") and not is_alone and not _ATTACK.search(line)
    if heading and not is_list:
        return heading[:-1].strip()
    word = _LAST_WORD.search(line[max(0, match.start() - _MAX_LABEL) : match.start()])
    return word[1] if word else ""


def _use(line: str, match: re.Match[str], formula: Formula) -> Use:
    before, after = line[: match.start()], line[match.end() :]
    lead = _CLAUSE_END.split(before)[-1]
    tail = _CLAUSE_END.split(after)[0]
    clause = lead + tail
    if formula.pools and _DAMAGE.search(tail) and not _TO_HIT.match(after):
        return "damage"
    if not formula.pools or formula.dice == (20,):
        return "attack" if _TO_HIT.match(after) or _ATTACK.search(clause) else "check"
    if _HEALING.search(clause):
        return "healing"
    return "other" if _OTHER.search(clause) or _OWN_HEALTH.search(lead) else "damage"
