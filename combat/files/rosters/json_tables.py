"""The objects of a JSON file. Those of no known format become a table, headed by their keys."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from combat.files.rosters import cells, columns, grid, stat_blocks
from combat.files.rosters.grid import Row
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet

_DEEPEST_KEY = 4
_DEEPEST_LIST = 2
_LONGEST_KEY = 100
_KEYS_CONSIDERED = 2000


def parsed(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        reason = Text("This JSON file is damaged at line {line}, column {column}.", **place)
        raise Refusal(reason) from None
    except (ValueError, RecursionError):
        raise Refusal(Text("This JSON file is nested too deeply, or damaged.")) from None


def lists_in(file: object) -> list[list[Any]]:
    """Whatever may be its list of creatures, beside those of spells or sources."""
    if not isinstance(file, dict):
        return [file] if isinstance(file, list) else []
    return [[file], *_lists(file), list(file.values())]


def rows(file: object, rules: AnyRuleSet) -> tuple[list[Row], list[Text]]:
    """The headings, as row 0, and the objects in the order of the file. Then any remarks."""
    listed = _records(file, rules)
    if len(listed) > grid.MAX_ROWS:
        raise grid.too_many_rows()
    records = [dict(_flattened(one)) if isinstance(one, dict) else {} for one in listed]
    uses = Counter(key for record in records for key in record)
    if not uses:
        raise Refusal(
            Text(
                "This JSON file holds no creatures. Expected: an export of Improved Initiative,"
                " or a list of objects with names."
            )
        )
    headings = _headings(uses, rules)
    found = [Row(0, headings)]
    for number, record in enumerate(records, 1):
        found.append(Row(number, [record.get(heading, "") for heading in headings]))
    remarks = [
        Text("This JSON file is in no known format, so what its keys mean is a guess. Check it.")
    ]
    if len(uses) > len(headings):
        remark = Text(
            "A roster has at most {limit} columns, so the rarest keys are not read.",
            limit=grid.MAX_COLUMNS,
        )
        remarks.append(remark)
    return found, remarks


def _records(file: object, rules: AnyRuleSet) -> list[Any]:
    if not isinstance(file, dict):
        return file if isinstance(file, list) else []
    keys = {columns.named(rules, key) for key, _ in _flattened(file)}
    has_values = any(key and columns.of(rules)[key].on_sheet for key in keys)
    if "name" in keys and has_values:
        return [file]
    # Such as {"Goblin": {"hp": 7, "actions": […]}, "Orc": …}
    if len(file) > 1 and all(isinstance(one, dict) for one in file.values()) and has_values:
        return [_with_name(name, one, rules) for name, one in file.items()]
    return max(_lists(file), key=len, default=[file] if "name" in keys else [])


def _with_name(name: str, record: dict[str, Any], rules: AnyRuleSet) -> dict[str, Any]:
    has_one = any(columns.named(rules, key) == "name" for key in record)
    return record if has_one else {"name": name, **record}


def _lists(holder: Mapping[str, object], depth: int = 1) -> Iterator[list[Any]]:
    for value in holder.values():
        if isinstance(value, list) and any(isinstance(one, dict) for one in value):
            yield value
        elif isinstance(value, dict) and depth < _DEEPEST_LIST:
            yield from _lists(value, depth + 1)


def _flattened(
    record: Mapping[str, object], above: str = "", depth: int = 1
) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        heading = (above + cells.cleaned(key[:_LONGEST_KEY]))[:_LONGEST_KEY]
        if isinstance(value, dict) and depth < _DEEPEST_KEY:
            yield from _flattened(value, f"{heading}.", depth + 1)
        elif text := stat_blocks.worded(value):
            yield heading, text


def _headings(uses: Counter[str], rules: AnyRuleSet) -> list[str]:
    """In the order of the file, but with `speed.fly` beside `speed.walk`."""
    commonest = [key for key, _ in uses.most_common(_KEYS_CONSIDERED)]
    kept = set(sorted(commonest, key=lambda key: not columns.named(rules, key))[: grid.MAX_COLUMNS])
    families: dict[str, list[str]] = {}
    for key in uses:
        if key in kept:
            families.setdefault(key.partition(".")[0], []).append(key)
    return [key for family in families.values() for key in family]
