"""Columns of d20 games that are no value of the sheet, but give one."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from statistics import median
from typing import NamedTuple

from combat.files.rosters import cells, columns, d20
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.fields import NumberField

_SCORE = NumberField("score", "", 10, 0, 99)
_LOWEST_USUAL_SCORE = 7


class Conversion(NamedTuple):
    """`suits` tells by its cells whether a column under one of the `headings` is meant."""

    label: Text
    headings: Sequence[str]
    gives: frozenset[str]
    values: Callable[[str], Mapping[str, object]]
    suits: Callable[[Sequence[str]], bool]

    def is_headed(self, heading: str) -> bool:
        spellings = {columns.spelling(one) for one in self.headings}
        return not spellings.isdisjoint(columns.readings(heading))


@cache
def of(rules: AnyRuleSet) -> dict[str, Conversion]:
    """Those that give this rule set something, by keys that no column has."""
    bonus = rules.import_places.initiative_bonus
    possible = {
        "d20_armour_class": Conversion(
            Text("Armour class, converted"),
            ("AC", "Armor class", "Armour class", "RK", "Rüstungsklasse"),
            frozenset() if columns.named(rules, "AC") else d20.keys_for(rules, "armour_class"),
            lambda cell: d20.sheet_values(rules, armour_class=_score(cell)),
            lambda filled: 2 * len(_numbers(filled)) > len(filled),
        ),
        "d20_dexterity": Conversion(
            Text("Dexterity score, for initiative"),
            ("Dex", "Dexterity"),
            frozenset([bonus] if bonus else []),
            lambda cell: {bonus: d20.modifier(_score(cell))},
            _are_scores,
        ),
        "d20_actions": Conversion(
            Text("Actions, for damage"),
            ("Actions", "Action", "Attacks", "Melee", "Aktionen", "Angriffe", "Nahkampf"),
            d20.keys_for(rules, "damage"),
            lambda cell: d20.sheet_values(rules, damage=d20.damage_in(cell)),
            lambda filled: not _numbers(filled) and any(map(d20.damage_in, filled)),
        ),
    }
    return {key: conversion for key, conversion in possible.items() if conversion.gives}


def _score(cell: str) -> int:
    return _SCORE.read(cells.leading_number(cell))


def _numbers(filled: Sequence[str]) -> list[int]:
    numbers = map(cells.leading_number, filled)
    return [number for number in numbers if number is not None]


def _are_scores(filled: Sequence[str]) -> bool:
    """Some lists have the modifier under the same heading."""
    numbers = _numbers(filled)
    if len(numbers) < len(filled) or any(cell.startswith(("+", "-")) for cell in filled):
        return False
    return median(numbers) >= _LOWEST_USUAL_SCORE and max(numbers) <= _SCORE.maximum
