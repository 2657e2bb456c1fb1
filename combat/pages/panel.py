"""The personal parts of a screen: what this seat is asked, what it may do, what it waits for."""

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

OPEN_FORMS = 2
"""A seat's further required prompts fold to one line each."""

_OFFERED_HEROES = 4


def link(scene: Scene, prompt: Prompt, actor: Actor) -> dict[str, Any]:
    """A prompt as a button that fetches its form."""
    return {
        "kind": prompt.kind,
        "title": voice(actor.language, actor.viewer)(prompt.title),
        "handle": scene.playing().tokens.handle(prompt),
    }


def asked(scene: Scene, actor: Actor) -> dict[str, Any]:
    if (stage := scene.stage) is None:
        return {}
    say = voice(actor.language, actor.viewer)
    own = [prompt for prompt in stage.required if _player_of(stage, prompt.seat) == actor.seat]
    others = [prompt for prompt in stage.required if _player_of(stage, prompt.seat) != actor.seat]
    # Answering one of the rolls that make themselves makes them all.
    rolls = [prompt.key for prompt in own if prompt.auto and stage.fight.options.auto_rolls]
    own = [prompt for prompt in own if prompt.key not in rolls[1:]]
    order = state.fight(scene, actor.is_gm, actor.language)["order"]
    up_next = any(slot["state"] == "next" and slot["seat"] == actor.seat for slot in order)
    return {
        "forms": [
            state.prompt_for(scene, prompt, actor) | {"rolls": len(rolls) if prompt.auto else 0}
            for prompt in own[:OPEN_FORMS]
        ],
        "folded": [
            link(scene, one, actor)
            | {"token": state.token(scene, one), "seat": say(stage.fight.seat(one.seat).label)}
            for one in [*own[OPEN_FORMS:], *(others if actor.is_gm else ())]
        ],
        "clock": stage.fight.clock if own or up_next else 0,
        "waiting_for": _waiting_for(stage, others, actor),
        "up_next": up_next,
    }


def tools(scene: Scene, actor: Actor) -> list[dict[str, Any]]:
    """Optional prompts as buttons. The GM finds those about a figure in its inspector instead."""
    return [
        link(scene, prompt, actor)
        for prompt in _optional(scene, actor.seat)
        if prompt.place == "tool"
        or (not prompt.figure if actor.is_gm else prompt.place == "figure")
    ]


def standing(scene: Scene, actor: Actor) -> list[dict[str, Any]]:
    """A player's choices that hold until they are changed."""
    kept_open = (prompt for prompt in _optional(scene, actor.seat) if prompt.place == "panel")
    return [state.prompt_for(scene, prompt, actor) for prompt in kept_open]


def steps(scene: Scene, actor: Actor) -> dict[str, str | None]:
    stage = scene.stage
    return {
        "undo": _named(stage.undoable_by(actor.seat) if stage else None, actor),
        "redo": _named(stage.redoable_by(actor.seat) if stage else None, actor),
    }


def seating(scene: Scene, actor: Actor, online: frozenset[str]) -> dict[str, Any]:
    """The GM's list of seats, with player figures to give to those who have none."""
    say = voice(actor.language, actor.viewer)
    figures = scene.stage.fight.figures if scene.stage else {}
    unseated = [
        one.id for one in figures.values() if one.player and one.seat not in scene.key_hashes
    ]
    gifts = [
        {"name": say(figures[prompt.figure]), "token": state.token(scene, prompt)}
        for prompt in (_optional(scene, GM) if unseated else ())
        if prompt.kind == "give_figure" and prompt.figure in unseated[:_OFFERED_HEROES]
    ]
    seats = [
        {
            "id": seat.id,
            "name": say(seat.label),
            "online": seat.id in online or seat.id == GM,
            "figures": say([one for one in figures.values() if one.seat == seat.id]),
        }
        for seat in scene.seats
    ]
    return {"seats": seats, "gifts": gifts, "code": scene.join_code, "locked": scene.locked}


def _optional(scene: Scene, seat: str) -> Sequence[Prompt]:
    return scene.stage.optional.get(seat, ()) if scene.stage else ()


def _player_of(stage: Stage, seat: str) -> str:
    return GM if stage.fight.seat(seat).gone else seat


def _waiting_for(stage: Stage, prompts: Sequence[Prompt], actor: Actor) -> str:
    awaited = {_player_of(stage, prompt.seat) for prompt in prompts}
    return voice(actor.language)([seat.label for seat in stage.fight.seats if seat.id in awaited])


def _named(move: Move | None, actor: Actor) -> str | None:
    """A step goes by the first thing that it wrote in the log."""
    if move is None:
        return None
    say = voice(actor.language, actor.viewer)
    lines = (log_line(event, say) for event in move.events if event.line.kind != ANSWERS_FOR.kind)
    return next((line.text for line in lines if line), None) or say(Text("the last answer"))
