"""The tips with which an example introduces its game. Each page knows which it has shown."""

from combat.auth.actors import Actor
from combat.rendering.frame import Frame
from rules.engine.views.story import of_last_step

_MAX_TIPS = 4


def tips(frame: Frame, actor: Actor) -> dict[str, str]:
    """By their keys: the one for the seat's question first, then those for the last step."""
    encounter = frame.table.encounter
    if encounter is None or not encounter.row.is_example or encounter.fight.phase != "running":
        return {}
    kinds = [prompt.kind for prompt in encounter.required_prompts if prompt.seat == actor.seat][:1]
    kinds += [event.phrase.kind for event in of_last_step(frame.events)]
    rules = encounter.rules
    fitting = [kind for kind in dict.fromkeys(kinds) if kind in rules.tips][:_MAX_TIPS]
    return {f"{rules.key}/{kind}": frame.say(rules.tips[kind]) for kind in fitting}
