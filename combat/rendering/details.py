"""What a rule set shows of one figure beyond its card: beside the board, and in its dialog."""

from collections.abc import Iterable

from combat.auth.actors import Actor
from combat.rendering.frame import Frame
from combat.selectors.state import EncounterState
from combat.site.languages import voice
from rules.engine.prompts import Prompt
from rules.engine.views import fight_views


def of_figure(
    encounter: EncounterState, actor: Actor, figure_id: str, open_prompts: Iterable[Prompt]
) -> dict[str, object]:
    """What a rule set's assets/details.html draws. `details` is None if there are none.

    `prompts` holds the tokens, by kind, of the seat's prompts that may be offered there.
    """
    say = voice(actor.language, actor.viewer)
    figure = encounter.fight.figures[figure_id]
    details = say.worded(fight_views.details_view(encounter.rules, encounter.fight, figure, say))
    prompts = {}
    for prompt in open_prompts:
        is_there = prompt.figure == figure_id and prompt.place in ("details", "question")
        if is_there and encounter.asks(actor, prompt):
            prompts[prompt.kind] = encounter.tokens.token(prompt)
    return {"details": details, "prompts": prompts}


def in_focus(frame: Frame, actor: Actor) -> dict[str, object]:
    """The context of regions/focus.html."""
    encounter = frame.table.encounter
    if encounter is None or encounter.fight.phase != "running":
        return {"sections": []}
    rules, fight = encounter.rules, encounter.fight
    # The viewer's own pieces decide, so a rule set cannot show a hidden figure by mistake.
    pieces = frame.pieces
    main = rules.in_focus(fight, actor.viewer)
    sections = []
    for figure in [*rules.also_in_focus(fight, actor.viewer), main]:
        if figure and figure.id in pieces:
            section = {"figure": pieces[figure.id], "is_aside": figure is not main}
            sections.append(section | of_figure(encounter, actor, figure.id, frame.open_to(actor)))
    return {"sections": sections, "clock": fight.clock} if sections else {"sections": []}
