"""Turns begin and end, and rounds follow each other (I3, I4, I5).

What players see goes on as it would without hidden figures. Their turns run beside it, or at the
end of a turn of the GM's, where nobody can tell what takes the time.
"""

from collections.abc import Sequence

from rules.api import GM, PUBLIC, AnyRuleSet, Saying, Veiled, end_loans
from rules.initiative import health
from rules.initiative.counters import Refill
from rules.initiative.fifth import saves, upkeep
from rules.initiative.flow import order, rolling
from rules.initiative.state import Draft, Fight, Figure, Round

TURN = Saying("initiative.turn", "{figure} is up.", "I4")
SIDES_TURN = Saying("initiative.turn_of_side", "It is the turn of: {side}.", "I3")
ENDS_TURN = Saying("initiative.ends_turn", "{figure} ends the turn.", "I3")


def settle(rules: AnyRuleSet, draft: Draft) -> None:
    """Go on until it is someone's turn, or something has to be asked first."""
    fight = draft.fight
    order.follow_options(fight)
    rolling.place_those_without_dice(draft)
    _follow_sides(draft)
    if in_sight(fight) and not fight.state.round.side:
        # A figure that is revealed in its turn has that turn to itself.
        _end_lingering_turn(draft)
        interrupt(fight, in_sight(fight)[1:])
    while not fight.is_at_standstill:
        if _pass_stopped_turn(draft):
            continue
        if seem_active(fight) or _waits_for_others(fight):
            break
        if coming := order.due(fight):
            _open_turn(draft, coming)
        elif _can_go_on(fight):
            next_round(rules, draft)
            rolling.place_those_without_dice(draft)
        else:
            break
    _count_starts(draft, fight.named(fight.state.round.active))


def _pass_stopped_turn(draft: Draft) -> bool:
    """End the turn of one figure that cannot act (T9), and return whether there was one."""
    fight = draft.fight
    for figure in fight.named(fight.state.round.active):
        if not _is_to_pass(fight, figure):
            continue
        _count_starts(draft, [figure])
        if _is_to_pass(fight, figure):
            if not _is_down(fight, figure):
                draft.tell_idle(figure)
            end_turn(draft, figure)
            _follow_sides(draft)
            return True
    return False


def _is_to_pass(fight: Fight, figure: Figure) -> bool:
    """A check or a saving throw that is still open may yet free it."""
    if not is_idle(fight, figure):
        return False
    return not fight.is_on_hold and not saves.is_open_for(fight, figure)


def is_idle(fight: Fight, figure: Figure) -> bool:
    """Whether it can do nothing with its turn."""
    return figure.is_stopped or _is_down(fight, figure)


def _is_down(fight: Fight, figure: Figure) -> bool:
    """In other games, the table says what a fallen hero does in its turn."""
    return fight.options.is_fifth and health.has_fallen(figure)


def _waits_for_others(fight: Fight) -> bool:
    """A round begins only once all who are seen in it have their places."""
    if fight.state.round.begun:
        return False
    are_arriving = any(0 < reserve.arrives <= fight.clock for reserve in fight.reserves)
    unrolled = order.unrolled(fight)
    if _anyone_in_sight(fight):
        unrolled = [figure for figure in unrolled if not figure.secret]
    return are_arriving or bool(unrolled)


def _anyone_in_sight(fight: Fight) -> bool:
    return any(health.gets_turns(figure) for figure in fight.seen_by(PUBLIC))


def _can_go_on(fight: Fight) -> bool:
    """Whether a new round would stop at someone's turn."""
    if fight.state.round.active:
        return _anyone_in_sight(fight)
    return any(health.gets_turns(figure) for figure in fight.figures.values())


def next_round(rules: AnyRuleSet, draft: Draft) -> None:
    fight = draft.fight
    state = fight.state
    _end_lingering_turn(draft)
    overdue = state.round.active
    _count_starts(draft, fight.named(overdue))
    draft.tick(late=[one for one in overdue if one not in state.round.overdue])
    # Nothing is resolved here that the table would have to follow, so the GM's dice roll at once.
    draft.paused = False
    state.round = Round(active=overdue, overdue=list(overdue))
    if state.opens_next_round:
        state.round.queue.append(state.opens_next_round)
    state.opens_next_round = ""
    # The engine would do this only once the round's first turn has begun.
    end_loans(rules, draft)
    refill_counters(fight)
    if fight.options.roll_each_round:
        for figure in order.in_order(fight):
            # A lair keeps its count.
            if health.gets_turns(figure) and health.has_health(figure):
                order.take_out(fight, figure)


def refill_counters(fight: Fight, *also: Refill) -> None:
    for figure in fight.figures.values():
        figure.health = health.refilled(figure.sheet, figure.health, "round", *also)


def _follow_sides(draft: Draft) -> None:
    """Figures can join the side whose turn it is, and the GM can change how turns go."""
    fight = draft.fight
    now = fight.state.round
    if not now.side:
        return
    if fight.options.turns != "sides":
        now.side = ""
        for figure in in_sight(fight)[1:]:
            now.active.remove(figure.id)
        return
    now.active = [one.id for one in fight.named(now.active) if health.gets_turns(one)]
    _begin(draft, _due_of_side(fight, now.side))
    if not in_sight(fight):
        now.side = ""


def _due_of_side(fight: Fight, side: str) -> list[Figure]:
    waiting = fight.state.round.waiting
    return [one for one in order.due(fight) if one.side == side and one.id not in waiting]


def _open_turn(draft: Draft, coming: Sequence[Figure]) -> None:
    fight = draft.fight
    now = fight.state.round
    first = coming[0]
    is_in_its_place = first.id not in now.queue and first.id not in now.waiting
    is_by_side = is_in_its_place and fight.options.turns == "sides"
    figures = _due_of_side(fight, first.side) if is_by_side else [first]
    seen = [figure for figure in figures if not figure.secret]
    if seen and is_in_its_place and fight.options.turns != "picked":
        _pass_over_the_fallen(fight, seen[0])
        now.reached += [figure.id for figure in seen]
    if seen and is_by_side:
        now.side = first.side
    begin_turn(draft, figures)


def _pass_over_the_fallen(fight: Fight, reached: Figure) -> None:
    now = fight.state.round
    for figure in order.in_order(fight):
        if figure is reached:
            return
        # One that is healed during its own side's turn still gets a turn.
        is_up_too = fight.options.turns == "sides" and figure.side == reached.side
        if not health.gets_turns(figure) and not is_up_too and figure.id not in now.passed:
            now.passed.append(figure.id)


def begin_turn(draft: Draft, figures: Sequence[Figure]) -> None:
    now = draft.fight.state.round
    is_hidden = all(figure.secret for figure in figures)
    if not is_hidden:
        _end_lingering_turn(draft)
    now.active += [figure.id for figure in figures]
    if now.side and not is_hidden:
        draft.log(SIDES_TURN(side=figures[0].side_label))
    else:
        draft.log(TURN(figure=figures[0]))
    _begin(draft, figures)


def _begin(draft: Draft, figures: Sequence[Figure]) -> None:
    now = draft.fight.state.round
    for figure in figures:
        order.forget_plans(now, figure)
        if figure.id not in now.active:
            now.active.append(figure.id)
    # What ends with the start of a hidden turn is told later, once someone seems to be up.
    _count_starts(draft, [figure for figure in figures if not figure.secret])


def _count_starts(draft: Draft, figures: Sequence[Figure]) -> None:
    now = draft.fight.state.round
    for figure in figures:
        if figure.id not in now.begun and figure.id not in now.overdue:
            now.begun.append(figure.id)
            draft.turn_begins(figure)
            figure.health = health.refilled(figure.sheet, figure.health, "turn")
            if draft.fight.options.is_fifth:
                upkeep.turn_begins(draft, figure)


def interrupt(fight: Fight, figures: Sequence[Figure]) -> None:
    """They go on after the turn that comes between. A side does so by its place."""
    now = fight.state.round
    ids = [figure.id for figure in figures]
    now.active = [one for one in now.active if one not in ids]
    if not now.side:
        now.queue[:0] = ids
    now.side = ""


def end_turn(draft: Draft, figure: Figure) -> None:
    now = draft.fight.state.round
    if now.side:
        draft.log(ENDS_TURN(figure=figure))
    if figure.id in now.overdue:
        draft.late_turn_taken(figure)
    elif figure.mover == GM and not figure.secret and _is_hidden_next(draft.fight):
        now.lingering = figure.id
    else:
        draft.turn_taken(figure)
    now.active.remove(figure.id)
    if figure.id in now.overdue:
        now.overdue.remove(figure.id)
    else:
        now.done.append(figure.id)
    rolls = draft.fight.state.last_rolls
    if figure.mover in rolls and rolls[figure.mover].figure == figure.id:
        del rolls[figure.mover]


def _is_hidden_next(fight: Fight) -> bool:
    coming = order.due(fight)
    return bool(coming) and coming[0].secret and not fight.state.round.side


def _end_lingering_turn(draft: Draft) -> None:
    """A condition that ended any sooner would show that the turn was over."""
    now = draft.fight.state.round
    if figure := draft.fight.figures.get(now.lingering):
        draft.turn_taken(figure)
    now.lingering = ""


def in_sight(fight: Fight) -> list[Figure]:
    """Those who are up, and not hidden."""
    return [figure for figure in fight.named(fight.state.round.active) if not figure.secret]


def _lingering(fight: Fight) -> list[Figure]:
    figure = fight.figures.get(fight.state.round.lingering)
    return [figure] if figure and not figure.secret else []


def seem_active(fight: Fight) -> list[Figure]:
    """Those whose turn it is, as far as players know."""
    if not fight.state.round.active:
        return []
    return in_sight(fight) or _lingering(fight)


def waits_for_the_hidden(fight: Fight) -> bool:
    """Whether nothing but a hidden figure's turn keeps play from going on."""
    return not in_sight(fight) and not _waits_for_others(fight)


def name_for_log(fight: Fight) -> object:
    now = fight.state.round
    seeming = in_sight(fight) or _lingering(fight)
    if now.side and seeming:
        return fight.side_label(now.side)
    hidden = [figure for figure in fight.named(now.active) if figure.secret]
    # Beside a player's turn, most of what happens is that player's.
    if hidden and not (seeming and seeming[0].mover != GM):
        return Veiled(hidden[0], seeming[0] if seeming else "")
    return seeming[0] if seeming else None
