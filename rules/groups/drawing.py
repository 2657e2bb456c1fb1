"""The drawing of one fighter among groups of opponents, and the sums that formed the groups.

    groups = form_groups(results, 2400)
    drawing = draw(
        Fighter("t", "Trantor", 0, 2400),
        [Fighter(f"o{n}", f"Orc {n}", 1, result) for n, result in enumerate(results, 1)],
        groups,
        take_places(groups, weapons),
    )

A template shows it, as it is or as plain dicts, with the styles of `static/css/pieces.css`:

    {% from "boards/groups.html" import groups %}{{ groups(drawing, figures) }}

Without `figures`, pieces show initials. The macros `picture` and `sums` are its two halves; the
second is the text equivalent of the first. In the picture, each group is an element with
`data-group="<number>"` that holds one `[data-figure]` element per member.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import ceil, cos, pi, sin, sqrt
from typing import Literal, NamedTuple

from msgspec import Struct

__all__ = [
    "Arrow",
    "Cover",
    "Drawing",
    "Fighter",
    "Piece",
    "draw",
    "draw_crowd",
    "piece",
    "sum_line",
]

Arrow = Literal["in", "out"]
Cover = Literal["", "wall", "ally", "line", "ring"]
_Point = tuple[int, int]
_Box = tuple[int, int, int, int]

_MIN_HALF_WIDTH = 90
_CROWD_IN_FRONT = 6
_EDGE_STEPS = 8
_FRONT_ARC, _BACK_ARC = 1.1 * pi, 0.8 * pi


class _Spacing(NamedTuple):
    """`pitch` is from one piece to the next, along an arc or outwards, and `gap` between groups."""

    pitch: int
    gap: int
    nearest: int


_WITH_NAMES = _Spacing(pitch=62, gap=18, nearest=100)
_COMPACT = _Spacing(pitch=44, gap=14, nearest=68)


class _Band(NamedTuple):
    """What lies under one row of a group: a part of a ring, from one angle to another."""

    inner: float
    outer: float
    start: float
    end: float


class Fighter(NamedTuple):
    """`shape` is his side's. A `result` that the viewer may not know is None."""

    id: str
    name: str
    shape: int
    result: int | None = None
    fallen: bool = False


class Piece(Struct):
    id: str
    name: str
    initials: str
    shape: int
    x: int
    y: int
    placed: bool
    fallen: bool


class DrawnGroup(Struct):
    number: int
    members: list[Piece]
    sum: str
    behind: bool
    outline: str
    arrow: str
    badge: tuple[int, int]


class Drawing(Struct):
    lone: Piece
    groups: list[DrawnGroup]
    cover: Cover
    box: tuple[int, int, int, int]
    compact: bool = False


def sum_line(results: Sequence[int], against: int) -> str:
    """`1700 + 1300 = 3000 > 2400`, or with `≤` for those left over."""
    total = sum(results)
    terms = f"{' + '.join(map(str, results))} = " if len(results) > 1 else ""
    return f"{terms}{total} {'>' if total > against else '≤'} {against}".replace("-", "−")


def initials(name: str) -> str:
    """What fits on a piece: `O12` for Orc 12, `Tr` for Trantor."""
    first, *rest = name.split() or ["?"]
    if rest and rest[-1].isdigit():
        return first[0] + rest[-1][-3:]
    return first[0] + rest[-1][0] if rest else first[:2]


def draw(
    lone: Fighter,
    opponents: Sequence[Fighter],
    groups: Sequence[Sequence[int]],
    places: Collection[int],
    *,
    behind: Collection[int] = (),
    arrows: Mapping[int, Arrow] | None = None,
    cover: Cover = "",
    sums: Sequence[str] | None = None,
    compact: bool = False,
) -> Drawing:
    """`groups` and `places` hold positions in `opponents`; groups are numbered as given, from 1.

    `behind` and `arrows` go by position in `groups`: which stand at the lone fighter's back, and
    which strike `in` at him or are struck `out` at. `cover` is drawn at his back. `sums` replace
    the lines made from the results, for groups that have changed since they were formed.
    A `compact` drawing, for a crowded board, has no room for names, labels or cover.
    """
    spacing = _COMPACT if compact else _WITH_NAMES
    pitch = spacing.pitch
    columns = [_columns(group, places) for group in groups]
    radius, angles = _angles(columns, behind, spacing, half=bool(cover or behind))
    drawn = []
    edges = []
    for index, group in enumerate(groups):
        spots = _spots(group, places, columns[index], radius, angles[index], pitch)
        bands = _bands(spots.values(), pitch)
        for band in bands:
            edges += _outer_edge(band)
        drawn.append(
            DrawnGroup(
                index + 1,
                [
                    piece(opponents[one], *_point(*spots[one]), placed=one in places)
                    for one in group
                ],
                _sum_of(lone, [opponents[one] for one in group]) if sums is None else sums[index],
                index in behind,
                "".join(map(_sector, bands)),
                _arrow((arrows or {}).get(index), radius - pitch / 2, angles[index]),
                _label_spot(bands[-1].outer, angles[index]),
            )
        )
    centre = piece(lone, 0, 0, placed=True)
    if compact:
        return Drawing(centre, drawn, "", _compact_box(drawn, edges), compact)
    return Drawing(centre, drawn, cover, _box(drawn, edges, cover))


def draw_crowd(
    lone: Fighter, opponents: Sequence[Fighter], *, cover: Cover = "", compact: bool = False
) -> Drawing:
    """Opponents who have yet to form groups: as one group that has no outline."""
    everyone = range(len(opponents))
    drawing = draw(
        lone,
        opponents,
        [everyone],
        everyone[:_CROWD_IN_FRONT],
        cover=cover,
        sums=[""],
        compact=compact,
    )
    (crowd,) = drawing.groups
    crowd.outline = ""
    for member in crowd.members:
        member.placed = True
    return drawing


def _label_spot(outer: float, angle: float) -> tuple[int, int]:
    """A label is wider than it is high, so it keeps more distance at the sides."""
    return round((outer + 34) * sin(angle)), round(-(outer + 14) * cos(angle))


def _sum_of(lone: Fighter, members: Sequence[Fighter]) -> str:
    results = [one.result for one in members if one.result is not None]
    if lone.result is None or len(results) < len(members):
        return ""
    return sum_line(results, lone.result)


def piece(fighter: Fighter, x: int, y: int, *, placed: bool) -> Piece:
    name = fighter.name
    return Piece(fighter.id, name, initials(name), fighter.shape, x, y, placed, fighter.fallen)


def _columns(group: Sequence[int], places: Collection[int]) -> int:
    placed = sum(one in places for one in group)
    return max(placed, ceil(sqrt(len(group) - placed)))


def _angles(
    columns: Sequence[int], behind: Collection[int], spacing: _Spacing, *, half: bool
) -> tuple[float, dict[int, float]]:
    """The radius at which all groups fit, and the middle of each, clockwise from straight ahead."""
    widths = [count * spacing.pitch + spacing.gap for count in columns]
    front = {one: width for one, width in enumerate(widths) if one not in behind}
    back = {one: width for one, width in enumerate(widths) if one in behind}
    radius = max(
        spacing.nearest,
        sum(front.values()) / (_FRONT_ARC if half else 2 * pi),
        sum(back.values()) / _BACK_ARC,
    )
    angles = {}
    for middle, lengths in ((0.0, front), (pi, back)):
        spare = max(0.0, radius * _BACK_ARC - sum(lengths.values())) / max(1, len(lengths))
        along = -(sum(lengths.values()) + spare * len(lengths)) / 2
        for index, length in lengths.items():
            angles[index] = middle + (along + (length + spare) / 2) / radius
            along += length + spare
    return radius, angles


def _spots(
    group: Sequence[int],
    places: Collection[int],
    columns: int,
    radius: float,
    middle: float,
    pitch: int,
) -> dict[int, tuple[float, float]]:
    """Each member's distance and angle: place-holders in the nearest row, the others beyond."""
    waiting = [one for one in group if one not in places]
    rows = [[one for one in group if one in places]]
    rows += [waiting[start : start + columns] for start in range(0, len(waiting), columns)]
    spots = {}
    for depth, row in enumerate(rows):
        distance = radius + depth * (pitch - 2)
        for column, one in enumerate(row):
            spots[one] = distance, middle + (column - (len(row) - 1) / 2) * pitch / distance
    return spots


def _point(distance: float, angle: float) -> tuple[int, int]:
    return round(distance * sin(angle)), round(-distance * cos(angle))


def _at(distance: float, angle: float) -> str:
    return "{} {}".format(*_point(distance, angle))


def _bands(spots: Iterable[tuple[float, float]], pitch: int) -> list[_Band]:
    """From the nearest row outwards, each as wide as its members."""
    rows: dict[float, list[float]] = {}
    for distance, angle in sorted(spots):
        rows.setdefault(distance, []).append(angle)
    bands = []
    for distance, angles in rows.items():
        margin = (pitch / 2 - 2) / distance
        inner, outer = distance - pitch / 2, distance + pitch / 2
        bands.append(_Band(inner, outer, angles[0] - margin, angles[-1] + margin))
    return bands


def _outer_edge(band: _Band) -> list[_Point]:
    """Points along it, just outside its stroke."""
    step = (band.end - band.start) / _EDGE_STEPS
    return [_point(band.outer + 5, band.start + step * one) for one in range(_EDGE_STEPS + 1)]


def _sector(band: _Band) -> str:
    inner, outer, start, end = band
    large = int(end - start > pi)
    return (
        f"M{_at(inner, start)}A{inner:.0f} {inner:.0f} 0 {large} 1 {_at(inner, end)}"
        f"L{_at(outer, end)}A{outer:.0f} {outer:.0f} 0 {large} 0 {_at(outer, start)}Z"
    )


def _arrow(direction: Arrow | None, inner: float, angle: float) -> str:
    if direction is None:
        return ""
    far = inner - 5
    near = min(38.0, far - 11)
    tail, tip, barb = (far, near, near + 8) if direction == "in" else (near, far, far - 8)
    return (
        f"M{_at(tail, angle)}L{_at(tip, angle)}"
        f"M{_at(barb, angle - 6 / barb)}L{_at(tip, angle)}L{_at(barb, angle + 6 / barb)}"
    )


def _box(groups: Sequence[DrawnGroup], edges: Sequence[_Point], cover: Cover) -> _Box:
    reach = [(_MIN_HALF_WIDTH, -32), (0, 62 if cover else 42), *edges]
    for group in groups:
        x, y = group.badge
        reach += [(abs(x) + 34, y - 9), (x, y + 9)]
        for one in group.members:
            reach += [(abs(one.x) + 44, one.y - 40), (one.x, one.y + 44)]
    return _box_round(reach)


def _compact_box(groups: Sequence[DrawnGroup], edges: Sequence[_Point]) -> _Box:
    reach = [(_COMPACT.nearest, -27), (0, 27), *edges]
    for group in groups:
        for one in group.members:
            reach += [(abs(one.x) + 29, one.y - 29), (one.x, one.y + 29)]
    return _box_round(reach)


def _box_round(points: Sequence[_Point]) -> _Box:
    """Left, top, width and height, with the lone fighter in the middle from left to right."""
    half = max(abs(x) for x, _ in points)
    top = min(y for _, y in points)
    return -half, top, 2 * half, max(y for _, y in points) - top
