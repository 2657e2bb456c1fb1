"""What a running fight waits for, and how it moves on.

In order: rolls and questions that are due, the roll-off, a declared action, the round's end, and
the active seat's actions.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.zones.flow import commands, declaring, roll_off, rounds, turns
from rules.zones.mechanics import harm, morale, poison
from rules.zones.moves import flight, improvise
from rules.zones.state import Draft, Due, Fight, Figure

OPEN_DUES = 3
"""How many due rolls the GM sees at a time."""


class _Question(NamedTuple):
    prompt: Callable[[Fight, Due], Prompt]
    concerns: Callable[[Fight, Figure], bool]
    """Whether it still has a point for a figure, whatever the GM has changed since."""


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
    "draw": _Question(rounds.draw_prompt, lambda fight, figure: True),
}


def settle(draft: Draft) -> None:
    fight, state = draft.fight, draft.fight.state
    while fight.phase == "running":
        if state.dues and _drop_obsolete_dues(fight):
            return
        if state.roll_off:
            roll_off.decide(draft, state.roll_off)
            if state.roll_off:
                return
        elif state.declared:
            if not declaring.advance(draft, state.declared):
                return
        elif not state.closing and turns.pass_on(draft):
            commands.skip_to_next_commanded(draft)
            return
        else:
            rounds.close(draft)


def required(fight: Fight) -> Iterator[Prompt]:
    state = fight.state
    if state.dues:
        return _due_prompts(fight)
    if state.roll_off:
        return roll_off.prompts(fight, state.roll_off)
    if state.declared:
        return declaring.prompts(fight, state.declared)
    return commands.required(fight)


def awaits_actions(fight: Fight) -> bool:
    state = fight.state
    return fight.phase == "running" and not (state.dues or state.roll_off or state.declared)


def _drop_obsolete_dues(fight: Fight) -> bool:
    for due in fight.state.dues:
        concerns = _QUESTIONS[due.kind].concerns
        due.figures = [one for one in due.figures if concerns(fight, fight.figures[one])]
    fight.state.dues = [due for due in fight.state.dues if due.figures or due.kind == "draw"]
    return bool(fight.state.dues)


def _due_prompts(fight: Fight) -> Iterator[Prompt]:
    """Side by side, but one at a time for each figure."""
    busy, for_gm = set[str](), 0
    for due in fight.state.dues:
        if busy.isdisjoint(due.figures):
            prompt = _settling(fight, due)
            for_gm += prompt.seat == GM
            if prompt.seat != GM or for_gm <= OPEN_DUES:
                yield prompt
        busy.update(due.figures)


def _settling(fight: Fight, due: Due) -> Prompt:
    prompt = _QUESTIONS[due.kind].prompt(fight, due)
    answer = prompt.resolve

    def resolve(draft: Draft, values: Values) -> None:
        fight.state.dues.remove(due)
        answer(draft, values)

    prompt.resolve, prompt.about = resolve, str(due.number)
    return prompt
