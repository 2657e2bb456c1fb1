"""Turns begin and end, and rounds follow each other (I3, I4, I5)."""

from collections.abc import Sequence

from rules.engine import allies
from rules.engine.events import Veiled
from rules.figures import GM
from rules.initiative import health
from rules.initiative.flow import order, rolling
from rules.initiative.state import Draft, Fight, Figure, Round
from rules.text import Saying

TURN = Saying("initiative.turn", "{figure} is up.", "I4")
SIDES_TURN = Saying("initiative.turn_of_side", "It is the turn of: {side}.", "I3")
ENDS_TURN = Saying("initiative.ends_turn", "{figure} ends the turn.", "I3")


def settle(draft: Draft) -> None:
    """Go on until it is someone's turn, or something has to be asked first."""
    fight = draft.fight
    order.follow_options(fight)
    rolling.place_those_without_dice(draft)
    _follow_sides(draft)
    while not fight.state.round.active and not _waits_for_others(fight):
        coming = order.due(fight)
        if coming:
            _open_turn(draft, coming)
        elif any(health.gets_turns(figure) for figure in fight.figures.values()):
            next_round(draft)
            rolling.place_those_without_dice(draft)
        else:
            return


def _waits_for_others(fight: Fight) -> bool:
    """A round begins only once all who are in it have their places."""
    if fight.state.round.begun:
        return False
    are_arriving = any(0 < reserve.arrives <= fight.clock for reserve in fight.reserves)
    return are_arriving or bool(order.unrolled(fight))


def next_round(draft: Draft) -> None:
    fight = draft.fight
    state = fight.state
    _end_lingering_turn(draft)
    draft.tick()
    # Nothing is resolved here that the table would have to follow, so the GM's dice roll at once.
    draft.paused = False
    state.round = Round(queue=[state.opens_next_round] if state.opens_next_round else [])
    state.opens_next_round = ""
    # The engine would do this only once the round's first turn has begun.
    allies.end_loans(draft.rules, draft)
    refill_counters(fight)
    if fight.options.roll_each_round:
        for figure in order.in_order(fight):
            # A lair keeps its count.
            if health.gets_turns(figure) and health.has_health(figure):
                order.take_out(fight, figure)


def refill_counters(fight: Fight) -> None:
    for figure in fight.figures.values():
        figure.health = health.refilled(figure.sheet, figure.health, "round")


def _follow_sides(draft: Draft) -> None:
    """Figures can join the side whose turn it is, and the GM can change how turns go."""
    fight = draft.fight
    now = fight.state.round
    if not now.side:
        return
    if fight.options.turns != "sides":
        now.side = ""
        del now.active[1:]
        return
    now.active = [one.id for one in fight.named(now.active) if health.gets_turns(one)]
    _begin(draft, _due_of_side(fight, now.side))
    if not now.active:
        now.side = ""


def _due_of_side(fight: Fight, side: str) -> list[Figure]:
    waiting = fight.state.round.waiting
    return [one for one in order.due(fight) if one.side == side and one.id not in waiting]


def _open_turn(draft: Draft, coming: Sequence[Figure]) -> None:
    fight = draft.fight
    now = fight.state.round
    first = coming[0]
    is_in_its_place = first.id not in now.queue and first.id not in now.waiting
    if is_in_its_place and fight.options.turns != "picked":
        _pass_over_the_fallen(fight, first)
    if is_in_its_place and fight.options.turns == "sides":
        now.side = first.side
        begin_turn(draft, _due_of_side(fight, first.side))
    else:
        begin_turn(draft, [first])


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
    if is_hidden:
        _cover_hidden_turn(draft, figures[0])
    else:
        line = SIDES_TURN(side=figures[0].side_label) if now.side else TURN(figure=figures[0])
        draft.log(line, gm_only=now.announced == figures[0].id)
        now.announced = ""
    _begin(draft, figures)


def _begin(draft: Draft, figures: Sequence[Figure]) -> None:
    now = draft.fight.state.round
    for figure in figures:
        forget_plans(now, figure)
        if figure.id not in now.active:
            now.active.append(figure.id)
        _count_start_of_turn(draft, figure)


def _count_start_of_turn(draft: Draft, figure: Figure) -> None:
    begun = draft.fight.state.round.begun
    if figure.id not in begun:
        begun.append(figure.id)
        draft.turn_begins(figure)


def forget_plans(now: Round, figure: Figure) -> None:
    for listed in (now.waiting, now.queue, now.passed):
        if figure.id in listed:
            listed.remove(figure.id)


def _cover_hidden_turn(draft: Draft, hidden: Figure) -> None:
    """Players are to notice nothing, so it seems to be the turn of another of the GM's figures."""
    now = draft.fight.state.round
    early = None if now.lingering or now.announced else _next_of_the_gms(draft.fight)
    if early is None:
        draft.log(TURN(figure=hidden))
        return
    now.announced = early.id
    has_revealed = draft.revealed
    draft.log(TURN(figure=hidden), instead=TURN(figure=early))
    # Else the player who has just ended a turn would miss the button that takes it back.
    draft.revealed = has_revealed
    _count_start_of_turn(draft, early)


def _next_of_the_gms(fight: Fight) -> Figure | None:
    """The next figure in sight, if the GM plays it and it is sure to be next."""
    in_sight = [figure for figure in order.due(fight) if not figure.secret]
    if fight.options.turns == "figures" and in_sight and in_sight[0].mover == GM:
        return in_sight[0]
    return None


def end_turn(draft: Draft, figure: Figure) -> None:
    now = draft.fight.state.round
    if now.side:
        draft.log(ENDS_TURN(figure=figure))
    coming = order.due(draft.fight)
    is_hidden_next = bool(coming) and coming[0].secret and not now.side
    if not (figure.secret and is_hidden_next):
        _end_lingering_turn(draft)
    if is_hidden_next and figure.mover == GM and not figure.secret:
        now.lingering = figure.id
    else:
        draft.turn_taken(figure)
    leave_turn(now, figure)
    now.done.append(figure.id)
    rolls = draft.fight.state.last_rolls
    if figure.mover in rolls and rolls[figure.mover].figure == figure.id:
        del rolls[figure.mover]


def _end_lingering_turn(draft: Draft) -> None:
    """A condition that ended any sooner would show that the turn was over."""
    now = draft.fight.state.round
    figure = draft.fight.figures.get(now.lingering)
    now.lingering = ""
    if figure:
        draft.turn_taken(figure)


def leave_turn(now: Round, figure: Figure) -> None:
    now.active.remove(figure.id)
    now.last = figure.id


def seem_active(fight: Fight) -> list[Figure]:
    """Those whose turn it is, as far as players know."""
    now = fight.state.round
    in_sight = [figure for figure in fight.named(now.active) if not figure.secret]
    stand_in = fight.figures.get(now.lingering or now.announced)
    if now.active and not in_sight and stand_in and not stand_in.secret:
        return [stand_in]
    return in_sight


def name_for_log(fight: Fight) -> object:
    now = fight.state.round
    if not now.active:
        return None
    real, seeming = fight.figures[now.active[0]], seem_active(fight)
    if now.side:
        return fight.side_label(now.side) if seeming else Veiled(real.side_label, "")
    return real if not real.secret else Veiled(real, seeming[0] if seeming else "")
