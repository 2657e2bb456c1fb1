"""Turns follow the seats, clockwise (Z6, Z9).

Whose turn it is gets stored, and so does what each figure has spent. The order is derived anew
each time, so seats and figures can come and go without anyone acting twice or not at all.
"""

from collections.abc import Iterator

from rules.api import GM, GM_VIEWER, PUBLIC, Saying, Slot, SlotState, Text, Viewer
from rules.zones.mechanics.standing import has_action, has_action_left, takes_part
from rules.zones.state import Draft, Fight, Figure

THE_GM = Saying("zones.turn.gm", "GM")


def turn_of(figure: Figure) -> str:
    """Name the turn in which the figure acts: a seat's id, or the figure's own."""
    if figure.seat:
        return figure.seat
    # A player figure without a seat counts as a seat of its own (Z6).
    return figure.id if figure.player else GM


def clockwise(fight: Fight, start: str = "") -> list[str]:
    """List every turn, from `start` or the first. Player figures without a seat come last."""
    state = fight.state
    order = [seat.id for seat in fight.seats]
    for figure in fight.figures.values():
        is_own_seat = figure.player and not figure.seat
        # A figure that has since got a seat keeps its place while the state names it (Z9).
        if is_own_seat or figure.id in (state.first, state.active):
            order.append(figure.id)
    start = start or state.first
    position = order.index(start) if start in order else 0
    return order[position:] + order[:position]


def in_play(fight: Fight) -> list[str]:
    """List the turns with someone to move."""
    manned = _manned(fight, GM_VIEWER)
    # The GM's turn always counts, or it would betray whether anyone is hidden.
    return [turn for turn in clockwise(fight) if turn in manned or turn == GM]


def mover(fight: Fight, turn: str) -> str:
    """Return the id of the seat that plays a turn. The GM plays a figure without a seat."""
    return GM if turn in fight.figures else turn


def label(fight: Fight, turn: str) -> Text:
    return Text("{name}", name=fight.figures.get(turn) or fight.seat(turn).label)


def name_for_log(fight: Fight) -> object:
    """Name the active turn: by its figure if it has just one, or else by its seat."""
    state = fight.state
    if not state.active or state.roll_off or state.closing:
        return None
    if state.active == GM:
        return THE_GM()
    figures = _figures_of(fight, state.active, PUBLIC)
    if len(figures) == 1:
        return figures[0]
    return next((seat.name for seat in fight.seats if seat.id == state.active), None)


def _figures_of(fight: Fight, turn: str, viewer: Viewer) -> list[Figure]:
    return [figure for figure in fight.seen_by(viewer) if turn_of(figure) == turn]


def _slot(fight: Fight, turn: str, state: SlotState, viewer: Viewer) -> Slot:
    figures = [] if turn == GM else _figures_of(fight, turn, viewer)
    standing = [figure.id for figure in figures if takes_part(fight, figure)]
    is_own_seat = turn in fight.figures
    return Slot(label(fight, turn), state, mover(fight, turn), standing, names_them=is_own_seat)


def to_move(fight: Fight, turn: str) -> Iterator[Figure]:
    """Yield the figures of this turn that have an action left."""
    for figure in fight.figures.values():
        if turn_of(figure) == turn and has_action(fight, figure):
            yield figure


def pass_on(draft: Draft) -> bool:
    """Leave the turn where it is, or hand it to the next seat. Return False once all have acted."""
    fight = draft.fight
    state = fight.state
    if any(to_move(fight, state.active)):
        return True
    following = _first_among(clockwise(fight, state.active), _waiting(fight, GM_VIEWER))
    if following is None:
        return False
    state.active = following
    state.commanded = []
    draft.pause()
    return True


def forget(fight: Fight, figure: Figure) -> None:
    """If the figure is its own seat, let the next seat take its place in the order."""
    state = fight.state
    if figure.id not in (state.first, state.active):
        return
    successor = clockwise(fight, figure.id)[1]
    if state.first == figure.id:
        state.first = successor
    if state.active == figure.id:
        state.active = successor


def order_strip(fight: Fight, viewer: Viewer) -> list[Slot]:
    """Build the order strip from the figures that this viewer may know of."""
    state = fight.state
    listed = in_play(fight)
    if state.roll_off:
        return [_slot(fight, turn, "waiting", viewer) for turn in listed]
    waiting = _waiting(fight, viewer)
    active = "" if state.closing else state.active
    following = _first_among(clockwise(fight, state.active), waiting - {active})
    if following is None:
        # Nobody else is left in this round, so next is whoever opens the following one.
        following = _first_among(listed, _manned(fight, viewer))
    slots = []
    for turn in clockwise(fight):
        if turn == active:
            slots.append(_slot(fight, turn, "active", viewer))
        elif turn == following:
            slots.append(_slot(fight, turn, "next", viewer))
        elif turn in listed:
            slots.append(_slot(fight, turn, "waiting" if turn in waiting else "done", viewer))
    return slots


def _manned(fight: Fight, viewer: Viewer) -> set[str]:
    """Return the turns with a figure that takes part in this round."""
    return {turn_of(figure) for figure in fight.seen_by(viewer) if takes_part(fight, figure)}


def _waiting(fight: Fight, viewer: Viewer) -> set[str]:
    """Return the turns with a figure that can still act, as far as the viewer knows."""
    turns = set()
    for figure in fight.seen_by(viewer):
        if has_action_left(fight, figure) and not figure.stopped_by(viewer):
            turns.add(turn_of(figure))
    return turns


def _first_among(order: list[str], candidates: set[str]) -> str | None:
    for turn in order:
        if turn in candidates:
            return turn
    return None
