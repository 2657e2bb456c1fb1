"""What a running fight waits for, and how it moves on.

In order: rolls and questions that are due, the roll-off, a declared action, the round's end, and
the active seat's actions.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.api import GM, Prompt, Values
from rules.zones.flow import commands, declaring, roll_off, rounds, turns
from rules.zones.mechanics import harm, morale, poison
from rules.zones.moves import delay, flight, improvise
from rules.zones.state import Draft, Due, Fight, Figure

OPEN_DUES = 3
"""How many due rolls the GM sees at a time."""


class _Question(NamedTuple):
    """How one kind of `Due` is asked."""

    prompt: Callable[[Fight, Due], Prompt]
    applies_to: Callable[[Fight, Figure], bool]
    """Whether the question must still be asked for a figure, whatever the GM has changed since."""


def _lives(fight: Fight, figure: Figure) -> bool:
    return figure.health.fate != "dead"


_QUESTIONS = {
    "death": _Question(harm.death_roll_prompt, _lives),
    "poison": _Question(poison.poison_check_prompt, _lives),
    "morale": _Question(morale.morale_roll_prompt, morale.is_subject_to_morale),
    "verdict": _Question(improvise.verdict_prompt, lambda fight, figure: True),
    "pursuit": _Question(flight.pursuit_prompt, flight.can_be_chased),
    "escape": _Question(flight.escape_prompt, flight.can_be_chased),
    "hidden": _Question(rounds.hidden_prompt, lambda fight, figure: figure.hidden),
    "watch": _Question(delay.pick_prompt, delay.is_delaying),
    "draw": _Question(rounds.draw_prompt, lambda fight, figure: True),
}


def settle(draft: Draft) -> None:
    """Move the fight on until it needs an answer, or is over."""
    fight = draft.fight
    state = fight.state
    while fight.phase == "running":
        if state.dues:
            _drop_obsolete_dues(fight)
            if state.dues:
                return
        if fight.is_on_hold:
            return
        if state.roll_off:
            roll_off.decide(draft, state.roll_off)
            if state.roll_off:
                return
        elif state.declared:
            if not declaring.advance(draft, state.declared):
                return
        # Once the round's end has begun, it is gone through before anyone acts again.
        elif not state.closing and turns.pass_on(draft):
            commands.skip_to_next_commanded(draft)
            return
        else:
            rounds.close(draft)


def required(fight: Fight) -> Iterator[Prompt]:
    """Yield the prompts that the fight waits for, in the order of priority of `settle`."""
    state = fight.state
    if state.dues:
        return _due_prompts(fight)
    # The engine asks what an ability or a condition waits for.
    if fight.is_on_hold:
        return iter(())
    if state.roll_off:
        return roll_off.prompts(fight, state.roll_off)
    if state.declared:
        return declaring.prompts(fight, state.declared)
    return commands.required(fight)


def awaits_actions(fight: Fight) -> bool:
    """Whether the fight waits for nothing but the active seat's actions."""
    state = fight.state
    if fight.phase != "running" or fight.is_on_hold or fight.held_end:
        return False
    return not (state.dues or state.roll_off or state.declared)


def _drop_obsolete_dues(fight: Fight) -> None:
    """Take out of each due the figures that it no longer applies to, and drop the empty ones."""
    for due in fight.state.dues:
        applies_to = _QUESTIONS[due.kind].applies_to
        due.figures = [
            figure.id for figure in fight.named(due.figures) if applies_to(fight, figure)
        ]
    # The offer of a draw is the one due that never names a figure.
    fight.state.dues = [due for due in fight.state.dues if due.figures or due.kind == "draw"]


def _due_prompts(fight: Fight) -> Iterator[Prompt]:
    """Yield the dues' prompts side by side, but one at a time for each figure."""
    busy_ids: set[str] = set()
    shown_to_gm = 0
    for due in fight.state.dues:
        if busy_ids.isdisjoint(due.figures):
            prompt = _due_prompt(fight, due)
            if prompt.seat != GM:
                yield prompt
            elif shown_to_gm < OPEN_DUES:
                shown_to_gm += 1
                yield prompt
        busy_ids.update(due.figures)


def _due_prompt(fight: Fight, due: Due) -> Prompt:
    """Build the due's prompt, so that answering it also takes the due off the list."""
    prompt = _QUESTIONS[due.kind].prompt(fight, due)
    answer = prompt.resolve

    def resolve(draft: Draft, values: Values) -> None:
        fight.state.dues.remove(due)
        answer(draft, values)

    prompt.resolve = resolve
    # Two dues can be of one kind and for one figure, so the number tells their prompts apart.
    prompt.about = str(due.number)
    return prompt
