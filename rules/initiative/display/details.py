"""A figure's counters and stat block, as assets/details.html draws them (I8)."""

from collections.abc import Sequence

from msgspec import Struct

from rules.api import PUBLIC, Reach, Text, Viewer, Voice, names
from rules.initiative.display import cards
from rules.initiative.display.actions import Actions, actions
from rules.initiative.fifth.figures import can_act, is_up, left
from rules.initiative.fifth.turn_options import dots
from rules.initiative.fifth.uses import LEGENDARY_ACTIONS
from rules.initiative.health import has_health, left_of
from rules.initiative.moves import stat_rolls
from rules.initiative.moves.counting import counters_of
from rules.initiative.stat_block import Rollable, Use, heading_of, is_title, lines_of, rollables
from rules.initiative.state import Fight, Figure

_MOST_LEGENDARY = 3
"""Any further ones have theirs in their dialogs."""


class Piece(Struct):
    """A stretch of a line. With a `roll`, it is a button for the rollable of that number."""

    text: str
    is_heading: bool = False
    roll: int | None = None
    use: Use = "other"


class CounterView(Struct):
    name: object
    left: int
    maximum: int
    dots: str
    is_legendary: bool


class RollView(Struct):
    index: int
    total: int
    natural: int | None


class Details(Struct):
    defence: Text | int | None
    counters: list[CounterView]
    lines: list[list[Piece]]
    last_roll: RollView | None
    mode: str
    """That of the next roll, unless another is picked."""
    fifth: Actions | None


def in_focus(fight: Fight, viewer: Viewer) -> Figure | None:
    """The figure whose turn the viewer is asked to end, or one that has to keep concentrating."""
    active = sorted(fight.named(fight.state.round.active), key=lambda figure: not figure.secret)
    if viewer.is_gm:
        return next(iter(active), None)
    # Her question has her actions.
    if fight.options.is_fifth:
        return None
    # A phone has no room to spare for an empty sheet.
    # Only a reminder that the player is asked about may show.
    harmed = fight.named(fight.state.harm_while_keeping)
    asked = [one for one in harmed if fight.kept_up_by(one, PUBLIC)]
    own = [one for one in (*asked, *active) if one.seat == viewer.seat]
    return next((one for one in own if one.sheet.stat_block or one.sheet.counters), None)


def with_legendary_actions(fight: Fight, viewer: Viewer) -> list[Figure]:
    """Those who have any to use now."""
    if not viewer.is_gm or not fight.options.is_fifth or not fight.state.round.active:
        return []
    waiting = [one for one in fight.figures.values() if not is_up(fight, one) and can_act(one)]
    return [one for one in waiting if left(one, LEGENDARY_ACTIONS)][:_MOST_LEGENDARY]


def details(reach: Reach, fight: Fight, figure: Figure, voice: Voice) -> Details | None:
    viewer = voice.viewer
    if not viewer.is_gm and not figure.with_players:
        return None
    counters = []
    for counter in counters_of(fight, figure):
        count = left_of(figure, counter)
        shown = dots(count, counter.maximum)
        is_legendary = counter.name == LEGENDARY_ACTIONS
        counters.append(CounterView(counter.label, count, counter.maximum, shown, is_legendary))
    last_roll = None
    seat = viewer.seat or ""
    roll = stat_rolls.last_roll(fight, figure, seat)
    if roll:
        last_roll = RollView(roll.index, stat_rolls.total_for(roll, seat), roll.natural)
    mode = "critical" if stat_rolls.stays_critical(figure, roll) else "plain"
    defence = cards.defence(figure, viewer) if has_health(figure) else None
    fifth = actions(reach, fight, figure, viewer) if fight.options.is_fifth else None
    return Details(defence, counters, _lines(_worded_block(figure, voice)), last_roll, mode, fifth)


def _worded_block(figure: Figure, voice: Voice) -> str:
    """What is rolled is the stored text, so a translation is shown only if it has the same dice."""
    stored = figure.sheet.stat_block
    worded = voice(names.label(figure.app_names, "stat_block", stored))
    rolls = [[(one.formula, one.use) for one in rollables(text)] for text in (stored, worded)]
    return worded if rolls[0] == rolls[1] else stored


def _lines(text: str) -> list[list[Piece]]:
    by_line: dict[int, list[tuple[int, Rollable]]] = {}
    for index, rollable in enumerate(rollables(text)):
        by_line.setdefault(rollable.line, []).append((index, rollable))
    return [_pieces(line, by_line.get(number, ())) for number, line in enumerate(lines_of(text))]


def _pieces(line: str, rolls: Sequence[tuple[int, Rollable]]) -> list[Piece]:
    if is_title(line):
        return [Piece(line, is_heading=True)]
    heading = heading_of(line[: rolls[0][1].start] if rolls else line)
    pieces = [Piece(heading, is_heading=True)]
    position = len(heading)
    for index, rollable in rolls:
        pieces.append(Piece(line[position : rollable.start]))
        typed = line[rollable.start : rollable.end]
        pieces.append(Piece(typed, roll=index, use=rollable.use))
        position = rollable.end
    pieces.append(Piece(line[position:]))
    return [piece for piece in pieces if piece.text]
