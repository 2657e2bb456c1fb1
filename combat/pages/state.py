"""What a seat may know of a scene, as plain data: the JSON routes send it, templates draw it."""

from collections.abc import Sequence
from typing import Any

import msgspec

from combat.access import Actor
from combat.languages import voice
from combat.scenes import Scene
from rules.engine.contract import AnyRuleSet
from rules.engine.fight import AnyFight
from rules.engine.prompt_views import prompt_view
from rules.engine.prompts import Prompt
from rules.engine.views import LogLine, fight_view
from rules.figures import GM_VIEWER, PUBLIC


def worded_fight(rules: AnyRuleSet, fight: AnyFight, gm: bool, language: str) -> dict[str, Any]:
    viewer = GM_VIEWER if gm else PUBLIC
    view: dict[str, Any] = voice(language, viewer).worded(fight_view(rules, fight, viewer))
    return view


def fight(scene: Scene, gm: bool, language: str) -> dict[str, Any]:
    stage = scene.playing()
    return scene.once(
        ("fight", gm, language), lambda: worded_fight(stage.rules, stage.fight, gm, language)
    )


def log(scene: Scene, gm: bool, language: str) -> Sequence[LogLine]:
    stage = scene.playing()
    entries = stage.gm_log if gm else stage.public_log
    return scene.once(("log", gm, language), lambda: [one.line(gm, language) for one in entries])


def token(scene: Scene, prompt: Prompt) -> str:
    return scene.once(("token", prompt.key), lambda: scene.playing().tokens.token(prompt))


def prompt_for(scene: Scene, prompt: Prompt, actor: Actor) -> dict[str, Any]:
    view = prompt_view(prompt, token(scene, prompt), voice(actor.language, actor.viewer))
    return view | {"handle": scene.playing().tokens.handle(prompt)}


def state_json(scene: Scene, actor: Actor) -> bytes:
    encounter = None
    if stage := scene.stage:
        mine = [prompt for prompt in stage.prompts if prompt.open_to(actor.viewer)]
        say = voice(actor.language, actor.viewer)
        encounter = fight(scene, actor.is_gm, actor.language) | {
            "prompts": [prompt_view(prompt, token(scene, prompt), say) for prompt in mine],
            "log": log(scene, actor.is_gm, actor.language),
        }
    elif scene.trouble:
        scene.playing()
    state = {"version": scene.version, "seat": actor.seat, "encounter": encounter}
    return msgspec.json.encode(state)
