"""Groups, places and needed parries from typed results, for those who play without a table."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from rules.api import (
    Choice,
    ChoiceField,
    Field,
    NumberField,
    Refusal,
    Text,
    TextField,
    Values,
    group_drawing,
    grouping,
)
from rules.melee.parry import needed_parries

MAX_OPPONENTS = 30

WEAPONS = {
    "normal": Text("Normal"),
    "two_handed": Text("Two-handed"),
    "polearm": Text("Polearm"),
}
LIMITS = {
    str(grouping.OPEN_LIMIT): Text("In the open (4)"),
    "3": Text("Wall, back to back, small circle (3)"),
    "2": Text("Front, circle of 10 or more (2)"),
}


class Parry(Struct):
    opponent: int
    group: int
    attack: int
    carry: int
    needed: int


class Calculation(Struct):
    drawing: group_drawing.Drawing
    parries: list[Parry]
    unplaced: Sequence[int] = ()
    """The opponents for whom an attack was typed, although they have no place."""


def page_context(typed: Mapping[str, str]) -> dict[str, object]:
    """What assets/calculator.html draws."""
    context = {"typed": typed, "rows": MAX_OPPONENTS, "weapons": WEAPONS, "limits": LIMITS}
    try:
        return context | {"result": calculate(typed), "refusal": None}
    except Refusal as refusal:
        return context | {"result": None, "refusal": refusal}


def calculate(typed: Mapping[str, str]) -> Calculation | None:
    """None until there is a `defender` and some `result-N`. An empty `attack-N` is a miss."""
    fields = _fields()
    sent = {field.name: typed[field.name] for field in fields if typed.get(field.name, "").strip()}
    values = Values(fields, sent)
    rows = [row for row in range(1, MAX_OPPONENTS + 1) if values.typed(f"result-{row}")]
    if not rows or not values.typed("defender"):
        return None
    results = [values.number(f"result-{row}") for row in rows]
    groups = grouping.form_groups(results, values.number("defender"))
    weapons = [values.text(f"weapon-{row}") for row in rows]
    places = grouping.take_places(groups, weapons, int(values.text("limit")))
    order = _parry_order(values.text("order"), len(groups))
    attacking = [at for at, row in enumerate(rows) if values.typed(f"attack-{row}")]
    blows = {}
    for number in order:
        striking = [at for at in groups[number - 1] if at in attacking and at in places]
        blows[number] = [rows[at] for at in striking]
    opponents = [
        group_drawing.Fighter(f"o{row}", f"# {row}", 1, values.number(f"result-{row}"))
        for row in rows
    ]
    lone = group_drawing.Fighter("lone", "★", 0, values.number("defender"))
    drawing = group_drawing.draw(lone, opponents, groups, places)
    unplaced = [rows[at] for at in attacking if at not in places]
    return Calculation(drawing, _parries(blows, values), unplaced)


def _parries(blows: Mapping[int, Sequence[int]], values: Values) -> list[Parry]:
    """`blows` has the rows of those who strike, by their groups, in the order of the parries."""
    attacks = []
    for rows in blows.values():
        attacks.append([values.number(f"attack-{row}") for row in rows])
    parries = []
    for group, needs in zip(blows, needed_parries(attacks), strict=True):
        for row, needed in zip(blows[group], needs, strict=True):
            assert needed is not None, "only a miss needs no parry"
            attack = values.number(f"attack-{row}")
            parries.append(Parry(row, group, attack, needed - attack, needed))
    return parries


def _fields() -> list[Field]:
    def one_of(name: str, label: Text, options: Mapping[str, Text]) -> Field:
        choices = [Choice(value, text) for value, text in options.items()]
        return ChoiceField(name, label, choices[0].value, lambda: choices)

    fields = [
        NumberField("defender", Text("The lone fighter's formation result")),
        one_of("limit", Text("Position"), LIMITS),
        TextField("order", Text("Parry order"), maximum=4 * MAX_OPPONENTS),
    ]
    for row in range(1, MAX_OPPONENTS + 1):
        opponent = Text("Opponent {number}", number=row)
        fields += [
            NumberField(f"result-{row}", opponent),
            one_of(f"weapon-{row}", opponent, WEAPONS),
            NumberField(f"attack-{row}", opponent),
        ]
    return fields


def _parry_order(typed: str, groups: int) -> list[int]:
    """The groups that are named come first; the rest follow by number."""
    numbers = [str(number) for number in range(1, groups + 1)]
    named = typed.replace(",", " ").split()
    possible = {str(number) for number in range(1, MAX_OPPONENTS + 1)}
    if not set(named) <= possible or len(set(named)) < len(named):
        reason = Text("Parry order: name groups from 1 to {count}, each once.", count=groups)
        raise Refusal(reason, field="order")
    # A group may have gone since the order was typed.
    present = [number for number in named if number in numbers]
    return [int(number) for number in dict.fromkeys(present + numbers)]
