"""Reads a monster's line from an old-school book, in English or German. The conversion is ours.

Wolf: AC 7 [12], HD 2+2 (11hp), Att 1 x bite (1d6), ML 8
"""

import re
from collections.abc import Iterator

from rules.api import BookLines, LineReading, Text, dice, plain
from rules.zones.sheet import sheet_from_d20

_ARMOUR = r"AC|RK|Armou?r Class|Rüstungsklasse"
_HIT_DICE = r"HD|TW|Hit Dice|Trefferwürfel"
_HIT_POINTS = r"HP|TP|Hit Points|Trefferpunkte"
_ATTACKS = r"Att|Atk|Attacks?|AT|Ang|Angriffe?|Attacken?"
_DAMAGE = r"Dmg|Dam|Damage|Schaden|SCH"
_MORALE = r"ML|Morale?"
_UNUSED = r"THAC0|ETW0|MV|BW|Move(?:ment)?|Bewegung|SV|RW|Saves?|Saving Throws|AL|XP|EP|NA|TT"
_KINDS = {
    "armour": _ARMOUR,
    "hit_dice": _HIT_DICE,
    "hit_points": _HIT_POINTS,
    "attacks": _ATTACKS,
    "damage": _DAMAGE,
    "morale": _MORALE,
    "unused": _UNUSED,
}
_ANY_KIND = "|".join(f"(?P<{kind}>{words})" for kind, words in _KINDS.items())
# In "(9 hp)", the word is a unit. It starts no new part.
_LABEL = re.compile(rf"(?<![\w])(?:{_ANY_KIND})(?![^\W\d])(?! ?\))\.?:? ?", re.IGNORECASE)

_ARMOUR_CLASS = re.compile(r"(-?\d{1,2})\b(?: ?[\[(/] ?(\d{1,2})\b)?")
_DICE_OF_HEALTH = re.compile(
    r"(?:(?P<half>½|1[/⁄]2)|(?P<count>\d{1,2})(?:[dw](?P<sides>\d{1,2}))?)"
    r"(?: ?(?P<sign>[+-]) ?(?P<more>\d{1,2}))?",
    re.IGNORECASE,
)
_POINTS_ALONE = re.compile(r"(\d{1,4}) ?(?:hp|tp)\b", re.IGNORECASE)
_POINTS_IN_BRACKETS = re.compile(r"\((\d{1,4}) ?(?:hp|tp)?\)", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,4}\b(?![dw])", re.IGNORECASE)
_DICE = re.compile(r"\b\d{0,2}[dw]\d{1,3}(?: ?[+-] ?\d{1,2}\b)?", re.IGNORECASE)
_SPAN = re.compile(r"\b([1-9]\d?)-(\d{1,2})\b")
_ALTERNATIVE = re.compile(r" (?:or|oder) ", re.IGNORECASE)
_MORE_THAN_DAMAGE = re.compile(r"(?:\+|plus|&) ?(?![dw]\d)[^\W\d]| (?:or|oder) ", re.IGNORECASE)
_SO_MANY = re.compile(r"(?:^|, |and |und )\[?(\d)(?![\ddw])", re.IGNORECASE)

_USUAL_HIT_DIE = 8
_UNARMOURED_DESCENDING = 9
_SUM_OF_BOTH_CLASSES = 19
_MAX_ATTACKS = 6
_MAX_SKILL = 20


def read(line: str) -> Iterator[LineReading]:
    text = plain(line)
    labels = list(_LABEL.finditer(text))
    parts: dict[str, str] = {}
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        end = following.start() if following else len(text)
        parts.setdefault(str(label.lastgroup), text[label.end() : end].strip(" ,;."))
    if not parts:
        return

    if name := text[: labels[0].start()].strip(" ,;.:(-"):
        yield LineReading("name", name)
    yield from _health(parts.get("hit_dice", ""), parts.get("hit_points", ""))
    yield from _armour(parts.get("armour", ""))
    yield from _attacks(parts.get("attacks", ""), parts.get("damage", ""))
    morale = _NUMBER.match(parts.get("morale", ""))
    if morale and 2 <= int(morale[0]) <= 12:
        yield LineReading("morale", int(morale[0]))


def _health(hit_dice: str, hit_points: str) -> Iterator[LineReading]:
    if stated := _POINTS_ALONE.match(hit_dice):
        yield LineReading("stamina", max(1, int(stated[1])))
        return
    found = _DICE_OF_HEALTH.match(hit_dice)
    if stated := _NUMBER.match(hit_points):
        yield LineReading("stamina", max(1, int(stated[0])))
    elif stated := _POINTS_IN_BRACKETS.search(hit_dice):
        yield LineReading("stamina", max(1, int(stated[1])))
    elif found:
        yield LineReading("stamina", _average(found), Text("the average of its hit dice"))
    if found:
        skill = min(int(found["count"] or 0) // 2, _MAX_SKILL)
        yield LineReading("skill", skill, Text("half its hit dice"))


def _average(hit_dice: re.Match[str]) -> int:
    count = 0.5 if hit_dice["half"] else int(hit_dice["count"])
    sides = int(hit_dice["sides"] or _USUAL_HIT_DIE)
    bonus = int(hit_dice["sign"] + hit_dice["more"]) if hit_dice["sign"] else 0
    return max(1, int(count * (sides + 1) / 2) + bonus)


def _armour(part: str) -> Iterator[LineReading]:
    found = _ARMOUR_CLASS.match(part)
    if found is None:
        return
    if found[2]:
        ascending = max(int(found[1]), int(found[2]))
    elif int(found[1]) <= _UNARMOURED_DESCENDING:
        ascending = _SUM_OF_BOTH_CLASSES - int(found[1])
    else:
        ascending = int(found[1])
    how = Text("from an ascending armour class of {number}", number=ascending)
    yield LineReading("armour", sheet_from_d20(1, ascending, None)["armour"], how)


def _attacks(attacks: str, damage: str) -> Iterator[LineReading]:
    """Of "2 x claw (1d4), 1 x bite (1d8) or breath", all before the "or" are made together."""
    usual = _ALTERNATIVE.split(attacks)[0]
    formulas = []
    text = damage or usual
    for written in _DICE.findall(text) or _spans_as_dice(text):
        try:
            formulas.append(dice.parse(written))
        except dice.DiceError:
            continue
    if formulas:
        is_one = len({formula.notation for formula in formulas}) == 1
        how = None if is_one else Text("that of its first attack")
        yield LineReading("damage", formulas[0], how)
    if count := sum(int(number) for number in _SO_MANY.findall(usual)):
        how = Text("the most that a figure can have") if count > _MAX_ATTACKS else None
        yield LineReading("attacks", min(count, _MAX_ATTACKS), how)
    if special := [part for part in (attacks, damage) if _MORE_THAN_DAMAGE.search(part)]:
        yield LineReading("notes", "; ".join(special), Text("the app plays only the damage"))


def _spans_as_dice(text: str) -> Iterator[str]:
    """The oldest books write 2-12 for 2d6, and 2-7 for 1d6+1."""
    for span in _SPAN.finditer(text):
        low, high = int(span[1]), int(span[2])
        if high > low:
            yield f"1d{high - low + 1}+{low - 1}" if high % low else f"{low}d{high // low}"


BOOK_LINES = BookLines(Text("Wolf: AC 7 [12], HD 2 (9hp), Att 1 × bite (1d6), ML 8"), read)
