"""Finds what can be rolled in a stat block, which is text from any game in any shape (I8).

One pass finds the numbers. What each is for follows from the few words round it, so reading takes
time in step with the length of the text.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, islice
from typing import Literal, NamedTuple

from rules.api import Formula, dice

MAX_ROLLS = 150
_MAX_NUMBERS = 2 * MAX_ROLLS
"""So many are looked at, whether they turn out to be rolls or not."""
MAX_LINES = 300
"""What comes after them is run together in the last."""
CONTEXT = 80
"""So many characters before a number, and after it, say what it is for."""
_MAX_LABEL = 40


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


# The words, in English and German.
_KIND = (
    r"(?:acid|bleed|bludgeoning|cold|electricity|fire|force|lightning|mental|necrotic|piercing"
    r"|poison|psychic|radiant|slashing|sonic|thunder|(?:gleißend|nekrotisch|psychisch)e[nr]?)\b"
)
_DAMAGE = r"(?:damage|dmg|[^\W\d]{0,20}schaden|schadenspunkte?)\b"
_TIME = r"(?:round|turn|second|minute|hour|day|week|runde|sekunde|stunde|tag|woche|KR)(?:s|n|en?)?"
_ABILITY = r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha\w*"
_NO_KIND = rf"(?:{_TIME}|{_ABILITY}|from|to|on|less|no|vom|zum|auf|weniger|keinen)\b"
_MORE = r"extra|additional|zusätzlich(?:e[nr]?)?|weitere[nr]?"
_HIT_POINTS = r"(?:hit points|HP|trefferpunkte|TP|lebenspunkte|LeP)\b"
_AVERAGE = r"(?:[0-9]+ )?\(?"
"""The `7 (` of `7 (2d6)`."""

# The numbers.
_DICE = r"(?:[0-9]{0,3}[dw](?:[0-9]{1,4}|%)!?(?:k[hl]?[0-9]{1,3})?|[0-9]{1,3}w)(?![^\Wx])"
_SIGN = "[-+\u2212\u2013]"
_TIMES = "[*x\u00d7]"
# "1d6 + 2" is one formula, but in "1d6 - 10 ft." the unit says otherwise.
_NUMBER = r"[0-9]{1,7}(?![^\Wx]| ?ft\b)"
# "2 + 1d6" is one too, but in "Level 3 - 1d6" the dash is no sign.
_LEADING = rf"(?:[0-9]{{1,4}}(?: ?\+ ?|{_SIGN})){{0,3}}"
_SUM = rf"{_LEADING}{_DICE}(?: ?(?:{_SIGN} ?{_SIGN}?|{_TIMES} ?)(?:{_DICE}|{_NUMBER}))*"
_FIXED_DAMAGE = (
    r"(?<![\w.,/])(?<!least\s)(?<!mindestens\s)"
    rf"[0-9]{{1,3}}(?=\s+(?:{_KIND}\s+{_DAMAGE}|[^\W\d]{{3,20}}schaden\b))"
    rf"|(?:(?<=hit: )|(?<=treffer: ))[0-9]{{1,3}}(?=\s+{_DAMAGE})"
    r"|(?-i:(?<=Damage )|(?<=Damage: )|(?<=Schaden )|(?<=Schaden: ))[0-9]{1,3}(?=[.,;]?$|[.,;] )"
)
# "5-6" and "level-3" hold no bonus, but "Dex+2" does.
_BONUS = rf"(?:(?<![\w)]){_SIGN}|(?<=[^\W\d])\+)[0-9]{{1,2}}(?![\w%]|[.,][0-9])"
_ROLLABLE = re.compile(
    rf"(?<!\w)(?:\({_SUM}\) ?{_TIMES} ?{_NUMBER}|{_SUM})(?!\w)"
    rf"|{_BONUS}|(?P<fixed>{_FIXED_DAMAGE})",
    re.IGNORECASE | re.MULTILINE,
)
# A PDF breaks lines anywhere. Outside brackets, a sign that starts a line is a bullet or a bonus.
_BROKEN_FORMULA = _pattern(
    rf"([dw][0-9]{{1,4}} ?{_SIGN})\n\n?(?=[0-9])|([0-9])\n\n?(?={_SIGN} ?[0-9]{{1,3}}\))"
)
_MINUS = str.maketrans("\u2212\u2013", "--")

# What stands before a number. Each of these ends where the number begins.
_DAMAGE_BEFORE = _pattern(
    rf"(?:\b{_DAMAGE}(?: (?:equal to|of|is|in Höhe von|von|ist))?|\b(?:hit|treffer):|\bSP)"
    rf"[:=* ]*{_AVERAGE}$"
    # "Sword +5 (1d8)", and "+5 to hit, 1d8".
    rf"|[^\W\d] ?{_SIGN}[0-9]{{1,2}} \($|(?:to hit|auf Treffer)[,;:]? {_AVERAGE}$"
)
_HEALING_BEFORE = _pattern(rf"\b(?:heal(?:s|ing)?|heil(?:t|ung)|regains?|restores?):? {_AVERAGE}$")
_EXTRA_BEFORE = _pattern(
    rf"(?:\b(?:plus|sowie|{_MORE})|(?:{_DAMAGE}|{_KIND}),? (?:and|und|\+)) ?{_AVERAGE}$"
)
_PENALTY_BEFORE = _pattern(r"\b(?:an?|(?:penalty|bonus) of|(?:malus|bonus|abzug) von) $")
_HEALTH_BEFORE = _pattern(rf"\b{_HIT_POINTS}:? [0-9]+ \($")
_HEALTH_HEADING = _pattern(r"^trefferpunkte:? ?$")
_WARD_BEFORE = _pattern(
    rf"\b(?:prevents?|absorbs?|ignores?|verhindert|absorbiert|ignoriert) {_AVERAGE}$"
)
_TP_BEFORE = _pattern(r"\b(?:TP|trefferpunkte):? ?$")
_GAIN_BEFORE = _pattern(rf"\b(?:erhält|hat|gewinnt|regeneriert)(?: \w+){{0,2}} {_AVERAGE}$")
_LAST_WORD = re.compile(r"([^\W\d]+)[\W\d]*$")

# What stands after it.
_DAMAGE_AFTER = _pattern(
    r"\)? ?(?:(?:plus|\+) (?:your|its|the|deinem|Zaubergrad)(?: [^\W\d][\w'\u2019-]*){0,3}? )?"
    rf"(?:(?:{_KIND}|\w+-|points of|punkte|or|oder|{_MORE}),? )*(?:(?!{_NO_KIND})[^\W\d]+ )?"
    # A heading of the next entry is not about these dice.
    rf"(?!(?-i:Damage|Schaden):){_DAMAGE}(?! immun| resist| vulner| ?{_DICE})"
    rf"|\)? (?:SP\b|{_KIND}(?:[.,;)]|$| (?:plus|and|\+) ))"
)
_HEALING_AFTER = _pattern(rf"\)? (?:healing|heilung|{_HIT_POINTS} (?:zurück|wieder))")
_EXTRA_AFTER = _pattern(rf"\)? (?:{_MORE})\b")
_PENALTY_AFTER = _pattern(r"[ -](?:penalty|bonus|malus|abzug|(?:to|auf) (?:\w+ )?(?:AC|RK))\b")
_TP_AFTER = _pattern(r"\)? (?:TP|trefferpunkte)\b")
_TIME_AFTER = _pattern(rf"\)? {_TIME}\b")
_TO_HIT = _pattern(r" ?(?:bonus )?(?:to hit|auf Treffer|zum Treffen)")

_ATTACK = _pattern(r"attack|angriff|melee|ranged|nahkampf|fernkampf|\bAT\b|\bATK\b")
_CLAUSE_END = re.compile(r"[.;,\n]")
# "TP" are damage in DSA, but hit points in the games that use these words.
_TP_ARE_HEALTH = _pattern(r"\bRK\b|rüstungsklasse|rettungsw[uü]rf|trefferpunktemaximum")
_HEADING = re.compile(r"[^\W\d][^.:]{0,38}[.:](?= |$)")
_TITLE = re.compile(r"[^\W\d]+( [^\W\d]+){0,2}")

Use = Literal["attack", "check", "damage", "healing", "other"]


class Rollable(NamedTuple):
    """It stands from `start` to `end` of one of the `lines_of` its text.

    A bonus has no dice in its `formula`, and nor has fixed damage. Damage that `is_extra` is a
    further part of a hit, as in "plus 1d6 fire damage".
    """

    line: int
    start: int
    end: int
    formula: Formula
    label: str
    use: Use
    is_extra: bool


def lines_of(text: str) -> list[str]:
    """The lines as they are shown: a formula that was broken in two is on one."""
    lines = _BROKEN_FORMULA.sub(r"\1\2 ", text).splitlines()
    if len(lines) > MAX_LINES:
        lines[MAX_LINES - 1 :] = [" ".join(lines[MAX_LINES - 1 :])]
    return lines


@lru_cache(maxsize=256)
def rollables(text: str) -> tuple[Rollable, ...]:
    return tuple(islice(_read(text), MAX_ROLLS))


@lru_cache(maxsize=1024)
def has_rolls(text: str) -> bool:
    """Every step asks this of every figure, so it reads no further than it has to."""
    return next(_read(text), None) is not None


def heading_of(line: str) -> str:
    """`Scimitar.` at the start of an action, or `Skills:` at the start of a list."""
    found = _HEADING.match(line)
    return found[0] if found else ""


def is_title(line: str) -> bool:
    """A line such as `Legendary Actions`."""
    return bool(_TITLE.fullmatch(line))


def _read(text: str) -> Iterator[Rollable]:
    lines = lines_of(text)
    whole = "\n".join(lines)
    tp_are_damage = not _TP_ARE_HEALTH.search(whole)
    starts = list(accumulate([len(line) + 1 for line in lines], initial=0))
    # A sentence may go on in the next line, so the patterns see the whole text.
    for match in islice(_ROLLABLE.finditer(whole), _MAX_NUMBERS):
        try:
            formula = dice.parse(match[0].translate(_MINUS))
        except dice.DiceError:
            continue
        before = whole[max(0, match.start() - CONTEXT) : match.start()]
        after = whole[match.end() : match.end() + CONTEXT]
        use = "damage" if match["fixed"] else _use(formula, before, after, tp_are_damage)
        if use is None:
            continue
        number = bisect_right(starts, match.start()) - 1
        start, end = match.start() - starts[number], match.end() - starts[number]
        is_extra = use == "damage" and _is_extra(before, after)
        label = _label(lines[number], start)
        yield Rollable(number, start, end, formula, label, use, is_extra)


def _label(line: str, start: int) -> str:
    heading = heading_of(line[:start])
    if heading and not (heading.endswith(":") and _is_list(line)):
        return heading[:-1].strip()
    word = _LAST_WORD.search(line[max(0, start - _MAX_LABEL) : start])
    return word[1] if word else ""


@lru_cache(maxsize=1)
def _is_list(line: str) -> bool:
    """As in `Saves: Dex +1, Wis +2`. Each roll of a line asks, and only the first reads it."""
    has_several = len(list(islice(_ROLLABLE.finditer(line), 2))) > 1
    return has_several and not _ATTACK.search(line)


def _use(formula: Formula, before: str, after: str, tp_are_damage: bool) -> Use | None:
    """None for a number that is no roll."""
    if not formula.pools:
        return _use_of_bonus(before, after)
    lead, tail = _in_one_line(before), _in_one_line(after)
    line = before.rpartition("\n")[2]
    if _HEALTH_BEFORE.search(lead) or _HEALTH_HEADING.match(line):
        return "other"
    if _WARD_BEFORE.search(lead) or _TIME_AFTER.match(tail):
        return "other"
    if _DAMAGE_AFTER.match(tail):
        return "damage"
    if _HEALING_BEFORE.search(lead) or _HEALING_AFTER.match(tail):
        return "healing"
    if formula.dice == (20,):
        return _attack_or_check(before, after)
    # A line that ends in "damage" says nothing of the dice that begin the next.
    if _DAMAGE_BEFORE.search(line):
        return "damage"
    names_tp = _TP_BEFORE.search(lead) or _TP_AFTER.match(after)
    if names_tp and tp_are_damage and not _GAIN_BEFORE.search(lead):
        return "damage"
    return "other"


def _use_of_bonus(before: str, after: str) -> Use | None:
    if _TO_HIT.match(after):
        return "attack"
    if _PENALTY_AFTER.match(after) or _PENALTY_BEFORE.search(_in_one_line(before)):
        return None
    if _DAMAGE_AFTER.match(after):
        return None
    return _attack_or_check(before, after)


def _attack_or_check(before: str, after: str) -> Use:
    clause = _CLAUSE_END.split(before)[-1] + _CLAUSE_END.split(after)[0]
    return "attack" if _TO_HIT.match(after) or _ATTACK.search(clause) else "check"


def _is_extra(before: str, after: str) -> bool:
    return bool(_EXTRA_BEFORE.search(_in_one_line(before)) or _EXTRA_AFTER.match(after))


def _in_one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text)
