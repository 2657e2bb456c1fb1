"""The dialog that opens when someone taps a figure: its values, and what can be done with it."""

from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.rendering import data, details, panel
from combat.rendering.frame import Frame
from combat.selectors.state import TableState
from combat.site.languages import voice
from rules.engine.editable import fields_of, private_names
from rules.engine.fields import with_app_names
from rules.engine.prompts import Prompt


def figure_dialog(table: TableState, actor: Actor, figure_id: str) -> dict[str, object]:
    """The context of dialogs/figure.html."""
    encounter = table.require_encounter()
    # The actor's own view decides, so a hidden figure is as absent as one that does not exist.
    frame = Frame(table, actor)
    known = {figure["id"]: figure for figure in frame.fight["figures"]}
    if figure_id not in known:
        raise no_such_thing()
    figure = known[figure_id]

    prompts = [prompt for prompt in encounter.prompts() if prompt.figure == figure_id]
    more = details.of_figure(encounter, actor, figure_id, prompts)
    sheet = []
    if figure["sheet"]:
        stored = encounter.fight.figures[figure_id]
        # What the actor's view leaves out is private, and what is private is in the details.
        in_details = private_names(encounter.rules.sheet_type) if more["details"] else ()
        listed = figure["sheet"].keys() - in_details
        fields = [field for field in fields_of(stored.sheet) if field.name in listed]
        for field in fields:
            field.label = encounter.edition.labels.get(field.name, field.label)
        sheet = data.form_fields(with_app_names(fields, stored.app_names), actor)
    played_by = ""
    if figure["seat"]:
        played_by = voice(actor.language)(encounter.fight.seat(figure["seat"]).label)

    edits = []
    moves = []
    lifting = None
    for prompt in prompts:
        if not _is_offered(prompt, actor):
            continue
        if prompt.kind == "lift_condition":
            # Each of its choices is a button, so that one tap lifts a condition.
            lifting = data.prompt_form(table, prompt, actor)
            continue
        button = panel.one_tap_button(table, prompt, actor)
        if prompt.place in ("sheet", "tool") and not prompt.required:
            edits.append(button)
        else:
            moves.append(button)
    return {
        "figure": figure,
        "piece": frame.pieces[figure_id],
        "is_own": figure["seat"] == actor.seat,
        "sheet": sheet,
        "played_by": played_by,
        "can_join_party": encounter.can_join_party(encounter.fight.figures[figure_id]),
        "lifting": lifting,
        "edits": edits,
        "moves": moves,
        **more,
    }


def _is_offered(prompt: Prompt, actor: Actor) -> bool:
    if prompt.place == "details":
        return False
    if prompt.place == "tool" and not prompt.required:
        # The GM may answer a player's tools too, but has fuller ones for the same jobs.
        return prompt.seat == actor.seat
    return prompt.open_to(actor.viewer)
