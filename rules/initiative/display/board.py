"""The list that assets/board.html draws."""

from typing import Literal

from msgspec import Struct

from rules.api import Text, Viewer
from rules.initiative.display import cards
from rules.initiative.flow import order
from rules.initiative.health import gets_turns, has_health
from rules.initiative.state import Fight, Figure

Turn = Literal["active", "done", "due", "rolling", "skipped", "none"]


class Row(Struct):
    """`result` is None until it has rolled, and `defence` where the viewer may not know it."""

    figure: str
    result: int | None
    turn: Turn
    defence: Text | int | None


class Board(Struct):
    """The `fallen` have rows too, but get no more turns, and so are drawn aside."""

    rows: list[Row]
    fallen: list[str]
    is_fifth: bool


def board(fight: Fight, viewer: Viewer) -> Board:
    results = fight.state.results
    unplaced = [figure for figure in fight.figures.values() if figure.id not in results]
    active = {figure.id for figure in cards.active_for(fight, viewer)}
    rolling = {figure.id for figure in order.unrolled(fight)}
    rows = []
    for figure in (*order.in_order(fight), *unplaced):
        if figure.is_known_to(viewer):
            is_known = has_health(figure) and fight.knows(viewer, figure)
            defence = cards.defence(figure, viewer) if is_known else None
            turn = _turn(fight, figure, active, rolling)
            rows.append(Row(figure.id, results.get(figure.id), turn, defence))
    fallen = []
    for figure in fight.seen_by(viewer):
        # A hero who is stable has to stay in everyone's sight.
        if not gets_turns(figure) and not figure.player and figure.id not in active:
            fallen.append(figure.id)
    return Board(rows, fallen, fight.options.is_fifth)


def _turn(fight: Fight, figure: Figure, active: set[str], rolling: set[str]) -> Turn:
    if fight.phase != "running":
        return "none"
    if figure.id in active:
        return "active"
    if figure.id in rolling:
        return "rolling"
    if figure.id in fight.state.round.done:
        return "done"
    if figure.id in fight.state.round.active or order.is_due(fight, figure):
        return "due"
    return "skipped"
