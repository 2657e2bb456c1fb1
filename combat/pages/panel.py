"""The personal part of a screen: what this seat is asked, what it may do, what it waits for."""

from collections.abc import Sequence
from typing import Any

from combat.access import Actor
from combat.languages import voice
from combat.pages import state
from combat.scenes import Move, Scene, Stage
from rules.engine.play import ANSWERS_FOR
from rules.engine.prompts import Prompt
from rules.engine.views import log_line
from rules.figures import GM
from rules.text import Text

OPEN_FORMS = 3
"""A seat's further required prompts fold to one line each."""


def link(scene: Scene, prompt: Prompt, actor: Actor) -> dict[str, Any]:
    """A prompt as a button that fetches its form."""
    return {
        "kind": prompt.kind,
        "title": voice(actor.language, actor.viewer)(prompt.title),
        "handle": scene.playing().tokens.handle(prompt),
    }


def asked(scene: Scene, actor: Actor) -> dict[str, Any]:
    stage = scene.playing()
    say = voice(actor.language, actor.viewer)
    required = [prompt for prompt in stage.prompts if prompt.required]
    own = [prompt for prompt in required if prompt.seat == actor.seat]
    # Answering one of the rolls that make themselves makes them all.
    rolls = [prompt for prompt in own if prompt.auto and stage.fight.options.auto_rolls]
    own = [prompt for prompt in own if not any(prompt is roll for roll in rolls[1:])]
    others = [prompt for prompt in required if prompt.seat != actor.seat]
    order = state.fight(scene, actor.is_gm, actor.language)["order"]
    return {
        "forms": [
            state.prompt_for(scene, prompt, actor) | {"rolls": len(rolls) if prompt.auto else 0}
            for prompt in own[:OPEN_FORMS]
        ],
        "folded": [
            link(scene, prompt, actor)
            | {
                "token": state.token(scene, prompt),
                "seat": say(stage.fight.seat(prompt.seat).label),
            }
            for prompt in [*own[OPEN_FORMS:], *(others if actor.is_gm else ())]
        ],
        "waiting_for": _waiting_for(stage, others, actor),
        "up_next": any(slot["state"] == "next" and slot["seat"] == actor.seat for slot in order),
    }


def offered(scene: Scene, actor: Actor) -> dict[str, Any]:
    """The optional prompts. The GM finds those about a figure in its inspector instead."""
    stage = scene.playing()
    optional = [one for one in stage.prompts if one.seat == actor.seat and not one.required]
    if actor.is_gm:
        optional = [one for one in optional if one.place == "tool" or not one.figure]
    return {
        "standing": [
            state.prompt_for(scene, one, actor) for one in optional if one.place == "panel"
        ],
        "tools": [link(scene, one, actor) for one in optional if one.place != "panel"],
        "undo": _named(stage.undoable_by(actor.seat), actor),
        "redo": _named(stage.redoable_by(actor.seat), actor),
    }


def _waiting_for(stage: Stage, prompts: Sequence[Prompt], actor: Actor) -> str:
    awaited = {GM if stage.fight.seat(one.seat).gone else one.seat for one in prompts}
    return voice(actor.language)([seat.label for seat in stage.fight.seats if seat.id in awaited])


def _named(move: Move | None, actor: Actor) -> str | None:
    """A step goes by the first thing that it wrote in the log."""
    if move is None:
        return None
    say = voice(actor.language, actor.viewer)
    lines = (log_line(event, say) for event in move.events if event.line.kind != ANSWERS_FOR.kind)
    return next((line.text for line in lines if line), None) or say(Text("the last answer"))
