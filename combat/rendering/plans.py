"""What stays in view at the board: reserves, the GM's notes, and the way back from automatic."""

from combat.auth.actors import Actor
from combat.files import attributions
from combat.rendering import data, panel
from combat.rendering.frame import Frame
from combat.selectors.state import EncounterState
from combat.site.languages import voice
from rules.engine.draft import REMINDER

_NOTES_SHOWN = 4


def plans(frame: Frame, actor: Actor) -> dict[str, object]:
    """The context of regions/plans.html."""
    context: dict[str, object] = {"buttons": [], "notes": "", "reminders": [], "figure_notes": []}
    table, encounter = frame.table, frame.table.encounter
    if encounter is None:
        return context
    buttons = []
    for prompt in frame.open_to(actor):
        if prompt.place == "plans" and not prompt.required:
            button = panel.button(table, prompt, actor)
            if not prompt.form:
                button.token = data.token(table, prompt)
            if prompt.seat != actor.seat:
                button.seat_name = encounter.fight.seat(prompt.seat).name
            buttons.append(button)
    context["buttons"] = buttons
    if actor.is_gm:
        fight = encounter.fight
        context["notes"] = fight.notes
        context["reminders"] = _due_reminders(encounter)
        context["figure_notes"] = _notes_of_those_who_act(encounter, actor)
    return context


def _due_reminders(encounter: EncounterState) -> list[str]:
    """Those of this round, and any that the last step has played past."""
    fight = encounter.fight
    events = encounter.last_step.events if encounter.last_step else ()
    clocks = {event.clock for event in events if event.line.kind == REMINDER.kind}
    return [one.text for one in fight.reminders if one.clock in (fight.clock, *clocks)]


def _notes_of_those_who_act(encounter: EncounterState, gm: Actor) -> list[tuple[str, str]]:
    """Five orcs with the same notes share them."""
    figures = encounter.fight.figures
    by_notes: dict[str, dict[str, object]] = {}
    for prompt in encounter.required_prompts:
        for figure_id in (prompt.figure, *prompt.acting):
            figure = figures.get(figure_id)
            if figure and (notes := attributions.removed_from(figure.notes)):
                by_notes.setdefault(notes, {})[figure.id] = figure
    say = voice(gm.language, gm.viewer)
    listed = [(say(list(who.values())), notes) for notes, who in by_notes.items()]
    return listed[:_NOTES_SHOWN]
