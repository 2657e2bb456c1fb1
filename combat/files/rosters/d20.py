"""The values of a d20 game, as far as a rule set has a place for them."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec

from combat.files.rosters import columns, stat_blocks
from combat.files.rosters.saved import Creature
from rules import dice
from rules.basics.figures import Blueprint
from rules.basics.text import Refusal, Text
from rules.basics.typed import plain
from rules.engine.contract import AnyRuleSet
from rules.engine.editable import editables_of
from rules.engine.tools.figure_form import MAX_NAME, MAX_NOTES

_USUAL: dict[str, Any] = {"hit_points": 10, "armour_class": 10, "damage": None}
_OTHER: dict[str, Any] = {"hit_points": 99, "armour_class": 20, "damage": "3d12"}
_MOST_HIT_POINTS = 99_999
_BEST_ARMOUR = 999

_DICE = r"[0-9]{0,3}[dw][0-9]{1,4}"
_FORMULA = rf"({_DICE}(?: ?[-+] ?(?:{_DICE}|[0-9]{{1,4}}))*)\b"
_HIT = r"\b(?:hit|treffer)\W{0,4}:\W{0,4}"
_AFTER_HIT = re.compile(rf"{_HIT}(?:(?:[0-9]+ ?\( ?)?{_FORMULA}|([0-9]{{1,4}})\b)", re.IGNORECASE)
_TIME = r"\)? (?:round|turn|minute|hour|day|runde|stunde|tag)"
_ANY_DICE = re.compile(rf"\b(?!1?[dw]20\b)(?>{_FORMULA})(?!{_TIME})", re.IGNORECASE)
_LONGEST_ACTIONS = 5000


def carries_over(rules: AnyRuleSet) -> bool:
    return rules.sheet_from_d20(**_USUAL) is not None


@cache
def keys_for(rules: AnyRuleSet, value: str) -> frozenset[str]:
    """The attributes of the sheet that follow from `hit_points`, `armour_class` or `damage`."""
    usual = rules.sheet_from_d20(**_USUAL) or {}
    other = rules.sheet_from_d20(**_USUAL | {value: _OTHER[value]}) or {}
    return frozenset(key for key in other if other[key] != usual.get(key))


def sheet_values(rules: AnyRuleSet, **known: int | str | None) -> dict[str, object]:
    """Only what follows from those of `hit_points`, `armour_class` and `damage` that are known."""
    given: dict[str, Any] = {name: value for name, value in known.items() if value is not None}
    keys = {key for name in given for key in keys_for(rules, name)}
    sheet = rules.sheet_from_d20(**_USUAL | given) or {}
    return {key: value for key, value in sheet.items() if key in keys}


def values_of(rules: AnyRuleSet, creature: Creature) -> dict[str, object]:
    """Its sheet and notes, by the keys of their columns."""
    _check_numbers(creature)
    values = sheet_values(
        rules,
        hit_points=creature.hit_points,
        armour_class=creature.armour_class,
        damage=creature.damage,
    )
    places = rules.import_places
    if places.initiative_bonus and creature.initiative_bonus is not None:
        values[places.initiative_bonus] = creature.initiative_bonus
    if places.stat_block and creature.stat_block:
        limit = columns.longest_stat_block(rules)
        values[places.stat_block] = stat_blocks.fitted(creature.stat_block, limit)
    if creature.notes:
        values["notes"] = stat_blocks.fitted(creature.notes, MAX_NOTES)
    return values


def _check_numbers(creature: Creature) -> None:
    """A rule set would silently take the nearest number that it has room for."""
    name, hit_points = creature.name[:MAX_NAME], creature.hit_points or 0
    if not 0 <= hit_points <= _MOST_HIT_POINTS or abs(creature.armour_class or 0) > _BEST_ARMOUR:
        raise Refusal(Text("{name} has impossible hit points or armour class.", name=name))


def modifier(score: int) -> int:
    return (score - 10) // 2


def damage_in(actions: str) -> str | None:
    """What follows the first `Hit:`. A text without any gives its first dice that could be it."""
    text = plain(actions[:_LONGEST_ACTIONS])
    pattern = _AFTER_HIT if re.search(_HIT, text, re.IGNORECASE) else _ANY_DICE
    found = pattern.search(text)
    if found:
        with suppress(dice.DiceError):
            return dice.parse(found[found.lastindex or 0]).notation
    return None


def damage_of_hit(stat_block: str) -> str | None:
    """The first dice of a whole block are those of its hit points, so only a hit counts."""
    hit = re.search(_HIT, stat_block, re.IGNORECASE)
    return damage_in(stat_block[hit.start() :]) if hit else None


def wounded(
    rules: AnyRuleSet, figure: Blueprint, left: int | None, temporary: int = 0
) -> Blueprint:
    """The figure with so many hit points left, and so many temporary ones."""
    places = rules.import_places
    fresh = rules.fresh_health(msgspec.convert(figure.sheet, rules.sheet_type))
    values = {}
    if places.hit_points_left and left is not None:
        values[places.hit_points_left] = min(max(0, left), getattr(fresh, places.hit_points_left))
    if places.temporary_hit_points:
        health_type: type[msgspec.Struct] = rules.health_type
        most = editables_of(health_type)[places.temporary_hit_points].maximum
        values[places.temporary_hit_points] = min(max(0, temporary), most)
    health = msgspec.structs.replace(fresh, **values)
    if health == fresh:
        return figure
    return msgspec.structs.replace(figure, health=msgspec.to_builtins(health))
