"""Turns follow the seats, clockwise (Z6, Z9).

Whose turn it is gets stored, and so does what each figure has spent. The order is derived anew
each time, so seats and figures can come and go without anyone acting twice or not at all.
"""

from collections.abc import Iterator

from rules.engine.contract import Slot
from rules.figures import GM, GM_VIEWER, Viewer
from rules.text import Text
from rules.zones.mechanics.standing import has_action, takes_part
from rules.zones.state import Draft, Fight, Figure


def turn_of(figure: Figure) -> str:
    return figure.seat or (figure.id if figure.player else GM)


def clockwise(fight: Fight, start: str = "") -> list[str]:
    """Every turn, from `start` or the first. Player figures without a seat sit after the seats."""
    state = fight.state
    ring = [seat.id for seat in fight.seats]
    ring += [
        one.id
        for one in fight.figures.values()
        if (one.player and not one.seat) or one.id in (state.first, state.active)
    ]
    start = start or state.first
    position = ring.index(start) if start in ring else 0
    return ring[position:] + ring[:position]


def in_play(fight: Fight) -> list[str]:
    """The turns with someone to move. The GM's always counts, or it would betray the hidden."""
    manned = {turn_of(one) for one in fight.figures.values() if takes_part(fight, one)}
    return [turn for turn in clockwise(fight) if turn in manned or turn == GM]


def mover(fight: Fight, turn: str) -> str:
    return GM if turn in fight.figures else turn


def label(fight: Fight, turn: str) -> Text:
    return Text("{name}", name=fight.figures.get(turn) or fight.seat(turn).label)


def to_move(fight: Fight, turn: str) -> Iterator[Figure]:
    for figure in fight.figures.values():
        if turn_of(figure) == turn and has_action(fight, figure):
            yield figure


def pass_on(draft: Draft) -> bool:
    """Leave the turn where it is, or hand it to the next seat. False once everyone has acted."""
    fight, state = draft.fight, draft.fight.state
    if any(to_move(fight, state.active)):
        return True
    following = _following(fight, _waiting(fight, GM_VIEWER))
    if following:
        state.active, state.commanded = following, []
        draft.pause()
    return following is not None


def forget(fight: Fight, figure: Figure) -> None:
    """A figure that is its own seat leaves: the next seat takes its place in the order."""
    state = fight.state
    if figure.id in (state.first, state.active):
        heir = clockwise(fight, figure.id)[1]
        state.first = heir if state.first == figure.id else state.first
        state.active = heir if state.active == figure.id else state.active


def order_strip(fight: Fight, viewer: Viewer) -> list[Slot]:
    state, listed = fight.state, in_play(fight)
    if state.roll_off:
        return [Slot(label(fight, turn), "waiting", mover(fight, turn)) for turn in listed]
    waiting = _waiting(fight, viewer)
    active = "" if state.closing else state.active
    following = _following(fight, waiting - {active})
    if following is None:
        manned = {turn_of(one) for one in fight.seen_by(viewer) if takes_part(fight, one)}
        following = next((turn for turn in listed if turn in manned), None)
    slots = []
    for turn in clockwise(fight):
        name, seat = label(fight, turn), mover(fight, turn)
        if turn == active:
            slots.append(Slot(name, "active", seat))
        elif turn == following:
            slots.append(Slot(name, "next", seat))
        elif turn in listed:
            slots.append(Slot(name, "waiting" if turn in waiting else "done", seat))
    return slots


def _waiting(fight: Fight, viewer: Viewer) -> set[str]:
    return {turn_of(one) for one in fight.seen_by(viewer) if has_action(fight, one)}


def _following(fight: Fight, waiting: set[str]) -> str | None:
    return next((turn for turn in clockwise(fight, fight.state.active) if turn in waiting), None)
