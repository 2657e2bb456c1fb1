"""The JSON that the tracker Improved Initiative exports, as rows under our own headings."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from combat.files.rosters import cells, columns
from combat.files.rosters.grid import MAX_ROWS, Row, too_many_rows
from rules import dice
from rules.engine.contract import AnyRuleSet
from rules.text import Refusal, Text
from rules.typed import plain

_KEY = re.compile(r"(?:ImprovedInitiative\.)?(Creatures|(?:Persistent|Player)Characters)\..")
_DICE = r"[0-9]{0,3}[dw][0-9]{1,4}"
_FORMULA = rf"({_DICE}(?: ?[-+] ?(?:{_DICE}|[0-9]{{1,4}}))*)\b"
# "Hit: 5 (1d6 + 2)" is surely damage. Failing that, any dice but the d20 of an attack roll.
_DAMAGE = (
    re.compile(rf"\b(?:hit|treffer)\W{{0,4}}:\W{{0,4}}(?:[0-9]+ ?\( ?)?{_FORMULA}", re.IGNORECASE),
    re.compile(rf"\b(?!1?[dw]20\b){_FORMULA}", re.IGNORECASE),
)
_LONGEST_ACTIONS = 5000


def rows(text: str, rules: AnyRuleSet) -> list[Row]:
    """The headings, as row 0, and then the creatures, numbered in the order of the file."""
    creatures = list(_creatures(_parsed(text)))
    if not creatures:
        raise Refusal(
            Text(
                "This JSON file holds no creatures. Expected: an export of Improved Initiative,"
                " with keys like “Creatures.<id>”."
            )
        )
    if len(creatures) > MAX_ROWS:
        raise too_many_rows()
    if (pattern := rules.sheet_from_d20(1, 10, "1d6")) is None:
        raise Refusal(
            Text(
                "Improved Initiative's hit points and armour class do not carry over to"
                " “{rules}”. Pick another rule set, or bring a table.",
                rules=rules.title,
            )
        )
    headings = ["name", "player", *pattern]
    found = [Row(0, headings)]
    for number, (stored, character) in enumerate(creatures, 1):
        try:
            values = _values(stored, character, rules)
        except Refusal as refusal:
            found.append(Row(number, (), fault=refusal.reason))
        else:
            found.append(Row(number, [str(values.get(key, "")) for key in headings]))
    return found


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        reason = Text("This JSON file is damaged at line {line}, column {column}.", **place)
        raise Refusal(reason) from None
    except (ValueError, RecursionError):
        raise Refusal(Text("This JSON file is nested too deeply, or damaged.")) from None


def _creatures(file: object) -> Iterator[tuple[object, bool]]:
    """Each with whether it is kept among the characters. A bare stat block will do as well."""
    if isinstance(file, dict) and "kampftisch" in file:
        raise Refusal(
            Text(
                "This is an export of Kampftisch, not a roster. Import a table on the home page,"
                " and an encounter under “Encounters”."
            )
        )
    for part in file if isinstance(file, list) else [file]:
        if isinstance(part, dict) and ("HP" in part or "StatBlock" in part):
            yield part, "StatBlock" in part
        elif isinstance(part, dict):
            for key, stored in part.items():
                if kind := _KEY.match(key):
                    yield stored, kind[1] != "Creatures"


def _values(stored: object, character: bool, rules: AnyRuleSet) -> Mapping[str, object]:
    outer = _object(stored)
    block = _object(outer.get("StatBlock")) or outer
    name = outer.get("Name") or block.get("Name")
    if not isinstance(name, str):
        raise Refusal(Text("This entry is not a creature with a name."))
    numbers = []
    for key in ("HP", "AC"):
        value = block[key].get("Value") if isinstance(block.get(key), dict) else block.get(key)
        number = cells.number(str(value)) if isinstance(value, str | int | float) else None
        if number is None:
            reason = Text("{name} has no whole number under {key}.", name=name[:60], key=key)
            raise Refusal(reason)
        numbers.append(number)
    hit_points, armour_class = numbers
    sheet = rules.sheet_from_d20(hit_points, armour_class, _damage(block.get("Actions")))
    player = columns.spelling(str(block["Player"])) == "player" if "Player" in block else character
    return {"name": name, "player": player, **(sheet or {})}


def _object(stored: object) -> dict[str, Any]:
    """Older files hold JSON inside a string."""
    if isinstance(stored, str):
        with suppress(Refusal):
            stored = _parsed(stored)
    return stored if isinstance(stored, dict) else {}


def _damage(actions: object) -> str | None:
    listed = actions if isinstance(actions, list) else []
    contents = (one.get("Content") for one in listed if isinstance(one, dict))
    text = plain(" | ".join(one for one in contents if isinstance(one, str))[:_LONGEST_ACTIONS])
    for pattern in _DAMAGE:
        if found := pattern.search(text):
            with suppress(dice.DiceError):
                return dice.parse(found[1]).notation
    return None
