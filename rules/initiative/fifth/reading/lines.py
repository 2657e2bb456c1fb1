"""Tells what a plain line is: a field of the head, the start of an entry, or a name."""

import re
from typing import Literal, NamedTuple

from rules.initiative.fifth.reading.words import (
    HEADING,
    NUMBER,
    SIGNED,
    SIZE,
    STAT,
    Words,
    any_of,
    pattern,
)

LABEL = Words(
    {
        "armour_class": "armou?r class|ac|rüstungsklasse|rk",
        "hit_points": "hit points|hp|trefferpunkte|tp",
        "initiative": "initiative(?: bonus)?|init?",
        "challenge": "challenge(?: rating)?|cr|herausforderung(?:sgrad)?|hg",
        "level": "level|stufe",
        "slots": "spell slots|zauberplätze",
        "saves": "saving throws|saves|rettungswürfe",
        "resistances": "(?:damage )?resistances|damage resistance|(?:schadens)?resistenzen",
        "immunities": "(?:damage |condition )?immunities|(?:damage|condition) immunity"
        "|(?:schadens|zustands)?immunitäten",
        "vulnerabilities": "(?:damage )?vulnerabilities|damage vulnerability"
        "|(?:schadens)?anfälligkeiten",
        "speed": "speed|bewegungsrate|bewegung|geschwindigkeit",
        "proficiency": "proficiency bonus|übungsbonus",
        "other": "skills|senses|languages|gear|fertigkeiten|sinne|sprachen|ausrüstung",
    }
)
GUARDS: dict[str, Literal["resistant", "immune", "vulnerable"]] = {
    "resistances": "resistant",
    "immunities": "immune",
    "vulnerabilities": "vulnerable",
}
_FIELD = pattern(rf"({LABEL})(?: ?[:=] ?|\.? |(?=[0-9+]))(.+)")
_NUMERIC = re.compile(r"(?:(?i:walk):? )?[+-]? ?[0-9]")
_BONUS = pattern(rf"\w{{1,20}}\.?:? ?{SIGNED}")
_SCORES = pattern(rf"{STAT} [0-9]{{1,3}} \(")
_KIND = pattern(
    rf"({SIZE})(?: (?:or|oder|bis) {SIZE})?,? (?:[^.:]{{0,80}}\b)??"
    r"(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit"
    r"|ooze|plant|undead|swarm|tier|bestie|himmlisch|celestisch|konstrukt|drache|elementar|fee"
    r"|unhold|riese|schlick|pflanze|untot|schwarm)[^.:]{0,100}"
)

SPELL_GROUP = any_of(
    (
        r"at will|beliebig oft|willentlich|(?:cantrips|zaubertricks)(?: \([^()]{1,20}\))?",
        r"(?:je(?:weils)? )?[1-9](?:e? ?/ ?(?:day|tag)|-mal täglich)(?: each)?",
        r"(?:[1-9](?:st|nd|rd|th|\.)[- ]){1,2}(?:level|grad) \([^()]{1,40}\)",
    )
)
LEGENDARY_PREFACE = pattern(
    r"(?:legendary action uses|anwendungen legendärer aktionen): ([0-9])"
    rf"|[\w' ,-]{{1,50}} (?:can take ({NUMBER}) legendary|kann ({NUMBER}) legendäre)"
)
_SPELL_LINE = pattern(rf"{SPELL_GROUP}:")
_TITLE = re.compile(
    r"(?P<name>[^\W\d_a-zäöü][^.:;!?()]{0,60}?)(?P<tags>(?: ?\([^()]{1,120}\)){0,2})"
    r"[.:!](?: (?P<text>.+)|$)"
)
_TYPED_ATTACK = pattern(
    r"(?!(?:attack )?roll|.{0,40}angriffswurf)(?P<name>[^\W\d][\w' -]{0,30}?)[.:]? "
    rf"(?P<text>{SIGNED}(?: to hit| auf treffer| zum treffen)?, [0-9]{{0,2}}[dw][0-9].*)"
)
_PART_OF_AN_ENTRY = pattern(
    r"(?:hit|miss|hit or miss|treffer|trigger|response|auslöser|antwort|sg|dc)$"
    r"|(?:sg|dc) [0-9]"
    r"|(?:\w+ ){0,2}(?:failures?|success|misserfolge?|erfolg)(?: by .+| um .+)?$"
    rf"|(?:melee|ranged) .*(?:attack|roll|weapon)$|(?:attack )?roll$|(?:{STAT} )?(?:saving )?throw:"
    r"|.*(?:angriffswurf|waffenangriff|zauberangriff)$"
    r"|.*(?:rettungswurf|schaden|saving throw|en effekt|^effekt)$"
    r"|.*(?-i: damage)$"
)
_SENTENCE_OPENER = pattern(
    r"(?:the|a|an|it|its|if|on|in|at|while|when|each|this|that|they|he|she|after|until|any|being"
    r"|der|die|das|es|er|sie|eine?|wenn|bei|solange|dann|diese[rs]?|nach|jede[rs]?|außerdem)\b"
)
_SMALL_WORDS = {"of", "the", "and", "or", "in", "to", "from", "with", "a", "on", "for", "by"}
SURE_START = pattern(
    rf"(?:melee|ranged|nahkampf|fernkampf|nah-|{SIGNED}|[0-9]{{1,2}}[dw][0-9]|heals|heilt)"
    rf"|{STAT}(?: saving throw|s?rettungswurf):"
)
_DANGLING = pattern(
    r"(?:[,;(]|\w-|\b(?:the|an?|of|and|or|to|has|have|with|its|plus|by|is|no|passive"
    r"|de[rnms]|die|das|und|oder|von|hat|mit|eine?[nmr]?))$"
)


class Field(NamedTuple):
    label: str
    value: str


class Title(NamedTuple):
    name: str
    tags: str
    """The brackets after the name."""
    text: str


def field(line: str) -> Field | None:
    if _SCORES.match(line):
        return Field("scores", line)
    found = _FIELD.fullmatch(line)
    if not found:
        return None
    label = LABEL[found[1]]
    if label == "saves":
        is_field = _BONUS.match(found[2]) is not None
    elif label in (*GUARDS, "other"):
        # These words also occur in sentences, and as the names of traits.
        mark = line[found.end(1)]
        is_field = mark == ":" or (mark != "." and line[0].isupper())
    else:
        is_field = _NUMERIC.match(found[2]) is not None
    return Field(label, found[2]) if is_field else None


def size(line: str) -> int | None:
    """From a line such as `Large beast, unaligned`."""
    found = _KIND.fullmatch(line)
    return SIZE[found[1]] if found else None


def is_heading(line: str) -> bool:
    return HEADING.get(line.removesuffix(":")) is not None


def is_spell_line(line: str) -> bool:
    return bool(_SPELL_LINE.match(line))


def is_dangling(line: str) -> bool:
    """Whether it cannot be the end of anything."""
    return bool(_DANGLING.search(line, max(0, len(line) - 8)))


def is_name(line: str) -> bool:
    if len(line) > 80 or line.endswith((".", ":", ",")):
        return False
    if line[0].islower() and line.count(" ") > 2:
        return False
    return not (field(line) or title(line) or is_heading(line) or is_spell_line(line))


def is_typed_attack(line: str) -> bool:
    """Such as `club +4, 1d6`. People type one to a line, and without a full stop."""
    return bool(_TYPED_ATTACK.fullmatch(line))


def is_caption(line: str) -> bool:
    """Such as the next chapter's name, or `Stealth +4`. It is no part of the entry above it."""
    if size(line) is not None and "," in line:
        return True
    if len(line) > 30 or ":" in line or line[0].islower() or _SENTENCE_OPENER.match(line):
        return False
    return is_name(line)


def title(line: str) -> Title | None:
    """The parts of a line that starts like an entry, and not like one of its sentences."""
    if typed := _TYPED_ATTACK.fullmatch(line):
        return Title(typed["name"], "", typed["text"])
    found = _TITLE.fullmatch(line)
    if not found or is_spell_line(line):
        return None
    name, text = found["name"].strip(), found["text"] or ""
    words = name.split()
    if _PART_OF_AN_ENTRY.match(name) and not (text and _is_own_attack(name, line)):
        return None
    is_title_case = all(word[0].isupper() or word in _SMALL_WORDS for word in words)
    if _SENTENCE_OPENER.match(name):
        is_short = is_title_case and 1 < len(words) <= 4 and bool(text)
    elif not text:
        is_short = (is_title_case or bool(found["tags"])) and len(words) <= 4
    else:
        is_short = len(words) <= (7 if is_title_case or SURE_START.match(text) else 4)
    return Title(name, found["tags"].strip(), text) if is_short else None


def _is_own_attack(name: str, line: str) -> bool:
    """An entry may be called `Melee Attack`, if a full stop follows."""
    return name.lower().endswith(" attack") and line[len(name)] == "."
