"""Turns the table of ability scores, however it was laid out, into a line or two."""

from collections import deque
from itertools import groupby

from rules.initiative.fifth.block import Stat
from rules.initiative.fifth.reading.markup import Line
from rules.initiative.fifth.reading.words import SIGNED, STAT, number, pattern

_CELL = pattern(
    rf"(?P<stat>\b{STAT}(?![^\W\d]))|(?P<signed>{SIGNED}|(?<=\()0)|(?P<score>[0-9]{{1,3}}(?![0-9]))"
    r"|\b(?:mod|save|rw|stat|score|ability|attribute)\b"
)
_DEBRIS = pattern(r"[0-9]+|mod (?:save|rw)")
_GERMAN = {"stä", "ges", "kon", "wei"}


def modifier(score: int) -> int:
    return (score - 10) // 2


def with_scores_in_a_row(lines: list[Line]) -> list[Line]:
    """Numbers that stand alone and belong to no table are those of pages, and are dropped."""
    tidied: list[Line] = []
    for is_table, group in groupby(lines, _holds_only_cells):
        run = list(group)
        if not is_table:
            tidied += run
        elif rows := _rows(" ".join(line.text for line in run)):
            tidied += map(Line, rows)
        else:
            tidied += [line for line in run if not _DEBRIS.fullmatch(line.text)]
    return tidied


def _holds_only_cells(line: Line) -> bool:
    return len(line.text) < 200 and not _CELL.sub("", line.text).strip(" (),:/")


def _rows(table: str) -> list[str]:
    """Each score goes to the first name that still waits for one, be it above or before it."""
    waiting: deque[str] = deque()
    columns: list[tuple[str, int, list[int]]] = []
    for cell in _CELL.finditer(table):
        if cell["stat"]:
            waiting.append(cell[0][:3].title())
        elif cell["score"] and waiting:
            columns.append((waiting.popleft(), int(cell[0]), []))
        elif cell["signed"] and columns:
            columns[-1][2].append(number(cell[0]))
    scores: dict[Stat, str] = {}
    saves = []
    for name, score, bonuses in columns:
        stat = STAT.get(name)
        if stat and stat not in scores:
            scores[stat] = f"{name} {score} ({modifier(score):+})"
            if len(bonuses) == 2 and bonuses[0] != bonuses[1]:
                saves.append(f"{name} {bonuses[1]:+}")
    rows = [", ".join(scores.values())] if scores else []
    if saves:
        is_german = any(name.lower() in _GERMAN for name, _, _ in columns)
        rows.append(("Rettungswürfe " if is_german else "Saving Throws ") + ", ".join(saves))
    return rows
