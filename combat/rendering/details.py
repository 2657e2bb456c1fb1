"""What a rule set shows of one figure beyond its card: beside the board, and in its dialog."""

from combat.auth.actors import Actor
from combat.rendering import board, data
from combat.selectors.state import TableState
from combat.site.languages import voice
from rules.engine.views import fight_views


def of_figure(table: TableState, actor: Actor, figure_id: str) -> dict[str, object]:
    """What a rule set's assets/details.html draws. `details` is None if there are none.

    `prompts` holds the tokens, by kind, of the seat's prompts whose place is there.
    """
    encounter = table.require_encounter()
    say = voice(actor.language, actor.viewer)
    figure = encounter.fight.figures[figure_id]
    details = say.worded(fight_views.details_view(encounter.rules, encounter.fight, figure, say))
    prompts = {}
    for prompt in encounter.optional_prompts_by_seat.get(actor.seat, ()):
        if prompt.place == "details" and prompt.figure == figure_id:
            prompts[prompt.kind] = data.token(table, prompt)
    return {"details": details, "prompts": prompts}


def in_focus(table: TableState, actor: Actor) -> dict[str, object]:
    """The context of regions/focus.html."""
    encounter = table.encounter
    figure = None
    if encounter and encounter.fight.phase == "running":
        figure = encounter.rules.in_focus(encounter.fight, actor.viewer)
    # The viewer's own pieces decide, so a rule set cannot show a hidden figure by mistake.
    piece = board.current_pieces(table, actor).get(figure.id) if figure else None
    if figure is None or piece is None:
        return {"details": None}
    clock = table.require_encounter().fight.clock
    return {"figure": piece, "clock": clock, **of_figure(table, actor, figure.id)}
