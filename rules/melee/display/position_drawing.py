"""The drawing of a position: who holds it, and who shelters."""

from collections.abc import Sequence
from math import ceil, cos, pi, sin, sqrt

from msgspec import Struct

from rules.api import group_drawing
from rules.melee.state import PositionKind

_SPACING = 62
"""The distance between the centres of two neighbouring pieces."""
_MAX_SHELTERED_PER_ROW = 8
_MIN_HALF_WIDTH = 90


class PositionDrawing(Struct):
    """`link` is the SVG path that joins the members, `walls` that of the masonry.

    `box` is the SVG's view box: left, top, width and height.
    """

    pieces: list[group_drawing.Piece]
    link: str
    walls: str
    box: tuple[int, int, int, int]


def draw(
    kind: PositionKind,
    members: Sequence[group_drawing.Fighter],
    sheltered: Sequence[group_drawing.Fighter],
) -> PositionDrawing:
    if kind == "circle":
        return _draw_circle(members, sheltered)
    return _draw_line(kind, members, sheltered)


def _draw_line(
    kind: PositionKind,
    members: Sequence[group_drawing.Fighter],
    sheltered: Sequence[group_drawing.Fighter],
) -> PositionDrawing:
    """Draw the members in one row, centred on the origin, and the sheltered in rows below."""
    half_line = len(members) * _SPACING // 2
    sheltered_columns = min(len(members), _MAX_SHELTERED_PER_ROW)
    pieces = _pieces_in_rows(members, len(members), top=0, placed=True)
    pieces += _pieces_in_rows(sheltered, sheltered_columns, top=_SPACING, placed=False)
    bottom = max(drawn.y for drawn in pieces) + 44
    walls = ""
    if kind == "wall":
        walls = "M-70 42H70"
    elif kind == "confined_front":
        walls = f"M{-half_line - 8} -26V{bottom - 4}M{half_line + 8} -26V{bottom - 4}"
    link = f"M{-half_line} 0H{half_line}" if len(members) > 1 else ""
    half_width = max(_MIN_HALF_WIDTH, half_line + 20)
    return PositionDrawing(pieces, link, walls, (-half_width, -30, 2 * half_width, bottom + 30))


def _draw_circle(
    members: Sequence[group_drawing.Fighter], sheltered: Sequence[group_drawing.Fighter]
) -> PositionDrawing:
    """Draw the members on a ring around the origin, and the sheltered in a square inside it."""
    columns = max(1, ceil(sqrt(len(sheltered))))
    rows = ceil(len(sheltered) / columns)
    # 0.7 times the side of a square is about the distance from its centre to its corners.
    radius_for_sheltered = round(columns * _SPACING * 0.7) + 26 if sheltered else 46
    radius_for_members = round(len(members) * _SPACING / (2 * pi)) + 4
    radius = max(radius_for_members, radius_for_sheltered)
    pieces = _pieces_on_ring(members, radius)
    pieces += _pieces_in_rows(sheltered, columns, top=-(rows - 1) * _SPACING // 2, placed=False)
    # One SVG arc cannot end where it starts, so the ring is two half circles.
    arc = f"A{radius} {radius} 0 0 1 0"
    link = f"M0 {-radius}{arc} {radius}{arc} {-radius}"
    half_height = radius + 38
    half_width = max(_MIN_HALF_WIDTH, half_height)
    box = (-half_width, -half_height, 2 * half_width, 2 * half_height)
    return PositionDrawing(pieces, link, "", box)


def _pieces_on_ring(
    members: Sequence[group_drawing.Fighter], radius: int
) -> list[group_drawing.Piece]:
    """Space the members evenly, clockwise from the top."""
    pieces = []
    for index, member in enumerate(members):
        angle = 2 * pi * index / len(members)
        x = round(radius * sin(angle))
        y = round(-radius * cos(angle))
        pieces.append(group_drawing.piece(member, x, y, placed=True))
    return pieces


def _pieces_in_rows(
    fighters: Sequence[group_drawing.Fighter], columns: int, *, top: int, placed: bool
) -> list[group_drawing.Piece]:
    """Fill rows from `top` downwards, each centred on x = 0."""
    pieces = []
    for row_number, start in enumerate(range(0, len(fighters), columns)):
        row = fighters[start : start + columns]
        for index, fighter in enumerate(row):
            x = (2 * index - len(row) + 1) * _SPACING // 2
            pieces.append(
                group_drawing.piece(fighter, x, top + row_number * _SPACING, placed=placed)
            )
    return pieces
