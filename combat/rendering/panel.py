"""The personal parts of a screen: what this seat is asked, what it may do, what it waits for."""

from msgspec import Struct

from combat.auth.actors import Actor
from combat.rendering import data, question
from combat.rendering.data import Data
from combat.rendering.frame import Frame
from combat.rendering.log import step_name
from combat.selectors.state import EncounterState, TableState
from combat.site.languages import voice
from rules.basics.figures import GM
from rules.engine.prompts import Prompt
from rules.engine.views.prompt_views import default_in_words

_POINTED_AT = ("adjust", "hide_figures", "place_figures", "place_area")


class PromptButton(Struct):
    """A prompt as a button that fetches its form. With a `token`, it can be answered unopened."""

    kind: str
    title: str
    handle: str
    required: bool
    figure: str = ""
    place: str = ""
    token: str = ""
    is_own: bool = True
    seat_name: str = ""
    default: str = ""
    automatic_token: str = ""
    """It puts the prompt's seat on automatic."""


def button(table: TableState, prompt: Prompt, actor: Actor) -> PromptButton:
    title = voice(actor.language, actor.viewer)(prompt.title)
    return PromptButton(
        prompt.kind, title, data.handle(table, prompt), prompt.required, prompt.figure, prompt.place
    )


def one_tap_button(table: TableState, prompt: Prompt, actor: Actor) -> PromptButton:
    """With nothing to fill in, it answers at once, and so says what its form's button would."""
    made = button(table, prompt, actor)
    if not prompt.form:
        made.token = data.token(table, prompt)
        made.title = voice(actor.language, actor.viewer)(prompt.submit or prompt.title)
    return made


def questions(frame: Frame, actor: Actor) -> dict[str, object]:
    """The context of regions/panel.html."""
    table = frame.table
    encounter = table.encounter
    if encounter is None:
        return {}
    own = []
    others = []
    for prompt in encounter.required_prompts:
        if actor.is_gm and prompt.place == "details":
            # The dashboard has it beside the board.
            continue
        if encounter.asks(actor, prompt):
            own.append(prompt)
        else:
            others.append(prompt)

    # Answering one of the automatic rolls makes them all, so only the first is shown.
    automatic = []
    if encounter.fight.options.auto_rolls:
        automatic = [prompt.key for prompt in own if prompt.auto]
    own = [prompt for prompt in own if prompt.key not in automatic[1:]]

    # One question at a time. The seat's others wait behind it, a line each.
    form = None
    if own:
        form = _form_in_view(frame, own[0], actor)
        form["automatic"] = own[0].key in automatic
    # One order for many covers its figures' own questions, which their dialogs still offer.
    folded = [prompt for prompt in own[1:] if prompt.figure not in own[0].acting]
    if own and own[0].ending_answer:
        # Nothing comes after the end, least of all the turn of a fallen foe.
        folded = []
    if actor.is_gm:
        # The GM can answer for anyone, so that an absent player holds nobody up.
        folded += others

    up_next = any(
        slot["state"] == "next" and slot["seat"] == actor.seat for slot in frame.fight["order"]
    )
    last_of_seat = {prompt.seat: prompt for prompt in folded}
    return {
        "form": form,
        "folded": [
            _folded(frame, one, actor, last=one is last_of_seat[one.seat]) for one in folded
        ],
        # Left out where it is not needed, or each new round would change every idle panel.
        "clock": encounter.fight.clock if own or up_next else 0,
        "waiting_for": "" if own else waiting_for(frame),
        "up_next": up_next,
        "beside": _beside_the_question(frame, actor, own[0] if own else None),
        "fewest_sides": encounter.rules.fewest_sides,
    }


def _form_in_view(frame: Frame, prompt: Prompt, actor: Actor) -> Data:
    encounter = frame.table.require_encounter()
    form = shaped_form(frame, data.prompt_form(frame.table, prompt, actor), short=True)
    # Unlike its handle, this stays the same when an overrule closes it and has it asked again.
    form["question"] = f"{encounter.ident} {encounter.fight.clock} {prompt.kind} {prompt.figure}"
    if prompt.ending_answer:
        form["fields"] = [field | {"default": prompt.ending_answer} for field in form["fields"]]
    form["for_player"] = ""
    if encounter.answering_seat(prompt) != actor.seat:
        form["for_player"] = voice(actor.language)(encounter.fight.seat(prompt.seat).label)
    return form


def _beside_the_question(frame: Frame, actor: Actor, asked: Prompt | None) -> list[PromptButton]:
    """Where several figures are up, only those of the question's own are offered here."""
    encounter = frame.table.require_encounter()
    others = {prompt.figure for prompt in encounter.required_prompts}
    others.discard(asked.figure if asked else "")
    buttons = []
    for prompt in frame.open_to(actor):
        is_there = prompt.place == "question" and prompt.figure not in others
        is_there = is_there or _is_switch_at_hand(encounter, prompt, asked)
        if is_there and prompt is not asked and encounter.asks(actor, prompt):
            made = one_tap_button(frame.table, prompt, actor)
            made.title = voice(actor.language)(prompt.short_title or "") or made.title
            # Only the question itself has a main button.
            made.required = False
            buttons.append(made)
    return buttons


def _is_switch_at_hand(encounter: EncounterState, prompt: Prompt, asked: Prompt | None) -> bool:
    """It stands below a bare roll. Whoever has left those to the app also has it while waiting."""
    if asked is None:
        return prompt.kind == "roll_myself" and encounter.fight.phase == "running"
    is_switch = prompt.kind in ("roll_for_me", "roll_myself")
    return is_switch and asked.seat == prompt.seat and asked.is_only_a_roll


def shaped_form(frame: Frame, form: Data, *, short: bool) -> Data:
    form["real_dice"] = frame.table.require_encounter().fight.options.real_dice
    return question.shaped(form, frame.pieces, short=short)


def waiting_for(frame: Frame) -> str:
    encounter = frame.table.require_encounter()
    prompts = [one for one in encounter.required_prompts if frame.is_gm or not one.unseen]
    awaited = {encounter.answering_seat(prompt) for prompt in prompts}
    return frame.say([seat.label for seat in encounter.fight.seats if seat.id in awaited])


def board_prompts(frame: Frame) -> dict[str, dict[str, str]]:
    """What the GM answers by selecting and dragging: each token, and the name of its last field."""
    found = {}
    for prompt in frame.offered_to(GM):
        if prompt.kind in _POINTED_AT:
            found[prompt.kind] = {
                "token": data.token(frame.table, prompt),
                "field": prompt.form[-1].name,
            }
    return found


def tools(frame: Frame, actor: Actor) -> list[PromptButton]:
    """The seat's optional prompts, as buttons."""
    prompts = frame.offered_to(actor.seat)
    return [button(frame.table, prompt, actor) for prompt in prompts if _is_tool(prompt, actor)]


def party_notices(frame: Frame, actor: Actor) -> dict[str, object]:
    """The context of regions/party.html: where the fight and the party differ."""
    encounter = frame.table.encounter
    if encounter is None:
        return {"as_they_were": False, "waiting": [], "sitting_out": [], "has_figure": False}
    say = voice(actor.language)
    waiting = []
    for hero in encounter.waiting_heroes:
        if actor.is_gm or hero.seat == actor.seat:
            name = say(hero.name_label if actor.is_gm else hero.public_label)
            waiting.append({"ident": hero.origin, "name": name})
    sitting_out = []
    for reserve in encounter.fight.reserves:
        if reserve.absence and reserve.blueprint.seat == actor.seat:
            sitting_out.append(say(reserve.blueprint.public_label))
    return {
        "as_they_were": encounter.as_they_were,
        "waiting": waiting,
        "sitting_out": sitting_out,
        "has_figure": any(figure["seat"] == actor.seat for figure in frame.pieces.values()),
    }


def undo_and_redo(table: TableState, actor: Actor) -> dict[str, object]:
    """What the two buttons would take back or repeat. None hides a button."""
    encounter = table.encounter
    if encounter is None:
        return {"undo": None, "redo": None}
    undo, redo = encounter.undoable_by(actor.seat), encounter.redoable_by(actor.seat)
    return {
        "undo": undo and step_name(encounter.rules, undo, actor),
        "redo": redo and step_name(encounter.rules, redo, actor),
    }


def _is_tool(prompt: Prompt, actor: Actor) -> bool:
    if prompt.kind == "free_roll":
        # It is there for programs. Pages roll in table talk.
        return False
    if prompt.place in ("tool", "scene"):
        return True
    if prompt.place in ("plans", "board", "question", "details"):
        return False
    if actor.is_gm:
        # The GM has prompts for every figure, and finds those in that figure's dialog.
        return not prompt.figure
    return prompt.place == "figure"


def _folded(frame: Frame, prompt: Prompt, actor: Actor, *, last: bool) -> PromptButton:
    """Below the `last` of another seat's prompts, the GM can put that seat on automatic."""
    folded = button(frame.table, prompt, actor)
    folded.token = data.token(frame.table, prompt)
    encounter = frame.table.require_encounter()
    seat = encounter.fight.seat(prompt.seat)
    folded.is_own = encounter.asks(actor, prompt)
    folded.seat_name = voice(actor.language)(seat.label)
    folded.default = default_in_words(prompt, voice(actor.language, actor.viewer))
    if last and seat.id != actor.seat:
        for switch in frame.offered_to(seat.id):
            if switch.kind == "automatic":
                folded.automatic_token = data.token(frame.table, switch)
    return folded
