"""A figure at a glance, and the strip that says who is up and who is next."""

from collections.abc import Sequence

from rules.api import GM, PUBLIC, Card, Mark, Meter, Slot, SlotState, Text, Viewer, amounts, effects
from rules.initiative import health
from rules.initiative.fifth import dying
from rules.initiative.flow import order, rounds
from rules.initiative.moves.counting import typed_counters
from rules.initiative.state import Fight, Figure


def card(fight: Fight, figure: Figure) -> Card:
    marks: list[Text] = []
    if figure.id in fight.state.round.waiting and fight.phase == "running":
        marks.append(Mark("⏳", Text("waits")))
    if fight.kept_up_by(figure, PUBLIC):
        marks.append(Mark("🧠", Text("concentrates")))
    details: list[Text] = []
    if figure.health.temporary:
        details.append(Text("+{count} temporary", count=figure.health.temporary))
    if not health.has_health(figure):
        return Card([], marks, details)
    meters = [health.meter(figure)]
    # A foe's counters are as private as its stat block, and a card is the same for all.
    if figure.with_players:
        for counter in typed_counters(figure):
            name = Text("{text}", text=counter.label)
            meters.append(Meter(name, health.left_of(figure, counter), counter.maximum))
    if fight.options.is_fifth and figure.player and health.has_fallen(figure):
        return Card(meters, [dying.mark(figure), *marks], details, fate=dying.fate(figure))
    return Card(meters, marks, details)


def defence(figure: Figure, viewer: Viewer) -> Text | int:
    """With the effects that the viewer knows of. Dice among them are left to be rolled."""
    total, dice = figure.sheet.defence, []
    for effect in effects.known_to(effects.on(figure, "defence"), viewer):
        sign, size = amounts.worded(effect.amount)
        if size.pools:
            dice.append(Text("{sign}{amount}", sign=sign, amount=size))
        else:
            total += effect.formula.constant
    return Text("{value}{dice}", value=total, dice=dice) if dice else total


def active_for(fight: Fight, viewer: Viewer) -> list[Figure]:
    if not viewer.is_gm:
        return rounds.seem_active(fight)
    active = fight.named(fight.state.round.active)
    if fight.state.round.side or not any(figure.secret for figure in active):
        return active
    # The GM plays one figure after the other, and the hidden come first.
    return [figure for figure in active if figure.secret or figure.mover != GM]


def next_for(fight: Fight, viewer: Viewer) -> list[Figure]:
    """Those who come after the present turn, as far as that is known."""
    now, options = fight.state.round, fight.options
    active = active_for(fight, viewer)
    shown = {figure.id for figure in active}
    if held_back := [one for one in rounds.in_sight(fight) if one.id not in shown]:
        return held_back
    known = [one for one in order.due(fight) if one.is_known_to(viewer) and one not in active]
    is_picked = any(one.id in now.queue for one in known)
    if not active or (options.turns == "picked" and not is_picked):
        return []
    if not known and not options.roll_each_round:
        known = [one for one in order.in_order(fight) if one.is_known_to(viewer)]
        known = [one for one in known if health.gets_turns(one) and one not in active]
    if known and options.turns == "sides" and known[0].id not in (*now.queue, *now.waiting):
        return [one for one in known if one.side == known[0].side]
    return known[:1]


def order_strip(fight: Fight, viewer: Viewer) -> list[Slot]:
    """The board has the whole order."""
    active = _slots(fight, active_for(fight, viewer), "active")
    return active + _slots(fight, next_for(fight, viewer), "next")


def _slots(fight: Fight, figures: Sequence[Figure], state: SlotState) -> list[Slot]:
    by_seat: dict[str, list[str]] = {}
    for figure in figures:
        by_seat.setdefault(figure.mover, []).append(figure.id)
    return [
        Slot(Text("{text}", text=fight.seat(seat).label), state, seat, ids)
        for seat, ids in by_seat.items()
    ]
