"""Who stands where (I2, I3, I4). No hidden figure has any bearing on where the others stand."""

from collections.abc import Sequence

from rules.api import dice
from rules.initiative.health import gets_turns
from rules.initiative.state import Fight, Figure, Round


def in_order(fight: Fight) -> list[Figure]:
    return fight.named(fight.state.order)


def unrolled(fight: Fight) -> list[Figure]:
    results = fight.state.results
    return [one for one in fight.figures.values() if one.id not in results and gets_turns(one)]


def is_over(fight: Fight, figure: Figure) -> bool:
    """Whether it gets no more turn in this round."""
    now = fight.state.round
    # An ally that is there for a short time cannot wait for the next round.
    return figure.id in now.done or (figure.id in now.passed and not figure.loan)


def is_due(fight: Fight, figure: Figure) -> bool:
    """Whether it has yet to get its turn in this round, or to take it up again."""
    is_up = figure.id in fight.state.round.active
    return not is_up and not is_over(fight, figure) and gets_turns(figure)


def due(fight: Fight) -> list[Figure]:
    """In the order in which they will get their turns. Those who wait come last."""
    now = fight.state.round
    listed = [figure for figure in in_order(fight) if is_due(fight, figure)]

    def urgency(figure: Figure) -> int:
        if figure.id in now.queue:
            return now.queue.index(figure.id) - len(now.queue)
        return figure.id in now.waiting

    return sorted(listed, key=urgency)


def sort_in(fight: Fight, figure: Figure, result: int) -> None:
    """Give the figure this initiative, and the place that goes with it."""
    state = fight.state
    take_out(fight, figure)
    state.results[figure.id] = result
    if fight.options.turns == "sides" and not state.round.begun:
        # Until the first turn, a side's place is still open.
        state.order.append(figure.id)
        sort_all(fight)
        return
    listed = in_order(fight)
    rivals = listed
    if fight.options.turns == "sides":
        rivals = [one for one in listed if one.side == figure.side] or listed
    state.order.insert(_place_among(fight, figure, rivals, listed), figure.id)
    group_sides(fight)


def _place_among(
    fight: Fight, figure: Figure, rivals: Sequence[Figure], listed: Sequence[Figure]
) -> int:
    """Behind the last one that goes before it. After a drag, the list need not be sorted."""
    if not rivals:
        return 0
    ranks = _ranks(fight)
    order = fight.state.order
    ahead = [one for one in rivals if not one.secret and ranks[one.id] < ranks[figure.id]]
    place = order.index(ahead[-1].id) + 1 if ahead else order.index(rivals[0].id)
    while (
        place < len(listed) and listed[place].secret and ranks[listed[place].id] < ranks[figure.id]
    ):
        place += 1
    return place


def sort_all(fight: Fight) -> None:
    fight.state.order.sort(key=_ranks(fight).__getitem__)
    group_sides(fight)


def follow_options(fight: Fight) -> None:
    options = fight.options
    state = fight.state
    wanted = options.lowest_first, options.turns == "sides"
    if (state.is_lowest_first, state.is_by_sides) != wanted:
        state.is_lowest_first, state.is_by_sides = wanted
        state.round.reached = []
        sort_all(fight)


def _ranks(fight: Fight) -> dict[str, tuple[int, int, int]]:
    """The smaller goes first: by result, then by the higher bonus, then by the roster."""
    direction = 1 if fight.options.lowest_first else -1
    ranks = {}
    for position, figure in enumerate(fight.figures.values()):
        if figure.id in fight.state.results:
            bonus = dice.parse(figure.sheet.initiative)
            result = fight.state.results[figure.id]
            ranks[figure.id] = direction * result, -(bonus.minimum + bonus.maximum), position
    return ranks


def group_sides(fight: Fight) -> None:
    """Where sides take turns, each stands together at the place of its first figure in sight."""
    if fight.options.turns != "sides":
        return
    listed = in_order(fight)
    seen = {figure.side for figure in listed if not figure.secret}
    leaders = [figure for figure in listed if not figure.secret or figure.side not in seen]
    sides = list(dict.fromkeys(figure.side for figure in leaders))
    fight.state.order = [one.id for one in sorted(listed, key=lambda one: sides.index(one.side))]


def take_out(fight: Fight, figure: Figure) -> None:
    if figure.id in fight.state.results:
        del fight.state.results[figure.id]
        fight.state.order.remove(figure.id)
    if figure.id in fight.state.round.reached:
        fight.state.round.reached.remove(figure.id)


def move(fight: Fight, figure: Figure, beside: Figure, *, behind: bool) -> None:
    """It takes a neighbour's initiative, so that the list still reads as sorted."""
    state = fight.state
    take_out(fight, figure)
    place = state.order.index(beside.id) + behind
    listed = in_order(fight)
    before, after = listed[:place][::-1], listed[place:]
    neighbours = [*before, *after] if behind else [*after, *before]
    in_sight = [one for one in neighbours if figure.secret or not one.secret]
    state.results[figure.id] = state.results[in_sight[0].id] if in_sight else 0
    state.order.insert(place, figure.id)
    group_sides(fight)


def has_come_up(fight: Fight, figure: Figure) -> bool:
    """Whether the round is past this figure's place."""
    state = fight.state
    if fight.options.turns == "picked":
        return False
    if fight.options.turns == "sides":
        to_act = [*fight.named(state.round.active), *due(fight)]
        for other in to_act:
            is_ally = other is not figure and other.side == figure.side
            if is_ally and not other.secret and other.id not in state.round.waiting:
                return False
    later = state.order[state.order.index(figure.id) + 1 :]
    return any(one in later for one in state.round.reached)


def follow_place(fight: Fight, figure: Figure) -> None:
    """One that is put where the round has yet to come acts there, unless it has had its turn."""
    if not has_come_up(fight, figure):
        forget_plans(fight.state.round, figure)


def forget_plans(now: Round, figure: Figure) -> None:
    for listed in (now.waiting, now.queue, now.passed):
        if figure.id in listed:
            listed.remove(figure.id)
