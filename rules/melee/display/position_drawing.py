"""The drawing of a position: who holds it, and who shelters."""

from collections.abc import Sequence
from math import ceil, cos, pi, sin, sqrt

from msgspec import Struct

from rules.group_drawing import Fighter, Token, token
from rules.melee.state import PositionKind

_PITCH = 42
_ROW = 8
_MIN_HALF_WIDTH = 150


class PositionDrawing(Struct):
    """`link` is the path that joins the members, and `walls` that of the masonry."""

    tokens: list[Token]
    link: str
    walls: str
    box: tuple[int, int, int, int]


def draw(
    kind: PositionKind, members: Sequence[Fighter], sheltered: Sequence[Fighter]
) -> PositionDrawing:
    if kind == "circle":
        return _circle(members, sheltered)
    half = len(members) * _PITCH // 2
    tokens = _rows(members, len(members), 0, placed=True)
    tokens += _rows(sheltered, min(len(members), _ROW), _PITCH, placed=False)
    bottom = max(one.y for one in tokens) + 32
    walls = {
        "wall": "M-70 25H70",
        "confined_front": f"M{-half - 8} -26V{bottom - 4}M{half + 8} -26V{bottom - 4}",
    }
    link = f"M{-half} 0H{half}" if len(members) > 1 else ""
    width = max(_MIN_HALF_WIDTH, half + 20)
    return PositionDrawing(tokens, link, walls.get(kind, ""), (-width, -30, 2 * width, bottom + 30))


def _circle(members: Sequence[Fighter], sheltered: Sequence[Fighter]) -> PositionDrawing:
    columns = ceil(sqrt(len(sheltered))) or 1
    rows = ceil(len(sheltered) / columns)
    room = round(columns * _PITCH * 0.7) + 22 if sheltered else 34
    radius = max(round(len(members) * _PITCH / (2 * pi)) + 4, room)
    angles = (2 * pi * index / len(members) for index in range(len(members)))
    tokens = [
        token(one, round(radius * sin(angle)), round(-radius * cos(angle)), placed=True)
        for one, angle in zip(members, angles, strict=True)
    ]
    tokens += _rows(sheltered, columns, -(rows - 1) * _PITCH // 2, placed=False)
    arc = f"A{radius} {radius} 0 0 1 0"
    width, height = max(_MIN_HALF_WIDTH, radius + 24), radius + 24
    link = f"M0 {-radius}{arc} {radius}{arc} {-radius}"
    return PositionDrawing(tokens, link, "", (-width, -height, 2 * width, 2 * height))


def _rows(fighters: Sequence[Fighter], columns: int, top: int, *, placed: bool) -> list[Token]:
    tokens = []
    for depth, start in enumerate(range(0, len(fighters), columns)):
        row = fighters[start : start + columns]
        for index, one in enumerate(row):
            x = (2 * index - len(row) + 1) * _PITCH // 2
            tokens.append(token(one, x, top + depth * _PITCH, placed=placed))
    return tokens
