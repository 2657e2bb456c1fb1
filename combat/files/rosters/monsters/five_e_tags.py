"""The tags in the texts of 5etools, such as `{@hit 4}`, as the words that it prints for them."""

import re

from combat.files.rosters.monsters import wording
from combat.files.rosters.monsters.monster import ABILITIES

_INNERMOST = re.compile(r"\{@(\w{1,30}) ?([^{}]{0,1000})\}")
_DEEPEST = 3
_PHRASES = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "dc": "DC {}",
    "actSaveSuccess": "Success:",
    "actSaveFailBy": "Failure by {} or More:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
    "hitYourSpellAttack": "your spell attack modifier",
    "dcYourSpellSave": "your spell save DC",
}
_ORDINALS = {"1": "First ", "2": "Second ", "3": "Third "}
_RANGES = {"m": "Melee", "r": "Ranged"}
_MEANS = {"w": " Weapon", "s": " Spell"}
# Most tags are links, as in `{@spell name|source|what is shown}`. These show their first part.
_NO_LINKS = ("dice", "damage", "filter", "book", "adventure", "link", "color", "chance")


def worded(text: str) -> str:
    for _ in range(_DEEPEST):
        text = _INNERMOST.sub(_words, text)
    return text


def _words(found: re.Match[str]) -> str:
    tag, parts = found[1], found[2].split("|")
    first = parts[0].strip()
    match tag:
        case "atk":
            return f"{_attack(first)} Attack:"
        case "atkr":
            return f"{_attack(first)} Attack Roll:"
        case "hit" | "d20":
            return wording.signed(first)
        case "recharge":
            return f"({wording.recharge(first or '6')})"
        case "actSave":
            return f"{ABILITIES.get(first, first).title()} Saving Throw:"
        case "actSaveFail":
            return f"{_ORDINALS.get(first, '')}Failure:"
    if tag in _PHRASES:
        return _PHRASES[tag].format(first)
    if len(parts) > 2 and tag not in _NO_LINKS:
        return parts[-1] or first
    return first.partition(" [")[0]


def _attack(codes: str) -> str:
    """`mw,rw` is "Melee or Ranged Weapon"."""
    ranges = [word for code, word in _RANGES.items() if code in codes]
    return " or ".join(ranges) + _MEANS.get(codes[-1:], "")
