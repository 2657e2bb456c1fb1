"""Putting a turn off, and stepping back in (I4)."""

from collections.abc import Callable, Iterator

from rules.api import Prompt, Saying, Text, Values
from rules.initiative.flow import order, rounds
from rules.initiative.health import gets_turns
from rules.initiative.state import Draft, Fight, Figure

WAITS = Saying("initiative.waits", "{figure} waits.", "I4")
STEPS_IN = Saying("initiative.steps_in", "{figure} steps in, and is next.", "I4")


def prompts(fight: Fight) -> Iterator[Prompt]:
    now = fight.state.round
    others = [figure for figure in order.due(fight) if figure.id not in now.waiting]
    for figure in fight.named(now.active):
        # With nobody left to wait for, the turn would come straight back.
        if any(figure.secret or not other.secret for other in others):
            yield _wait(fight, figure)
    for figure in fight.named(now.waiting):
        if gets_turns(figure):
            yield _step_in(fight, figure)


def _wait(fight: Fight, figure: Figure) -> Prompt:
    def resolve(draft: Draft, values: Values) -> None:
        now = fight.state.round
        draft.log(WAITS(figure=figure))
        now.active.remove(figure.id)
        now.waiting.append(figure.id)

    return _prompt("wait", figure, Text("Wait"), resolve)


def _step_in(fight: Fight, figure: Figure) -> Prompt:
    def resolve(draft: Draft, values: Values) -> None:
        now = fight.state.round
        ahead = [*rounds.seem_active(fight), *fight.named(now.queue)]
        ahead = [one for one in ahead if one.id in fight.state.results and not one.secret]
        # Where sides or picks decide, a place in the list would only pull others out of theirs.
        if ahead and fight.options.turns == "figures":
            order.move(fight, figure, ahead[-1], behind=True)
        now.waiting.remove(figure.id)
        now.queue.append(figure.id)
        draft.log(STEPS_IN(figure=figure))

    return _prompt("step_in", figure, Text("{figure} steps in", figure=figure), resolve)


def _prompt(
    kind: str, figure: Figure, title: Text, resolve: Callable[[Draft, Values], None]
) -> Prompt:
    return Prompt(
        kind,
        figure.mover,
        title,
        resolve,
        figure=figure.id,
        place="question",
        rule="I4",
        shared=True,
    )
