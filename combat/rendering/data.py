"""What a seat may know of a table, as plain data for the JSON routes and the templates."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from combat.auth.actors import Actor
from combat.errors import Changed
from combat.rendering.talk import messages_json
from combat.selectors.state import TableState
from combat.selectors.talk import Talk
from combat.site.languages import voice
from rules.basics.figures import GM_VIEWER, PUBLIC
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.fields import Field
from rules.engine.fight import AnyFight
from rules.engine.prompts import Prompt
from rules.engine.views.fight_views import fight_view
from rules.engine.views.prompt_views import field_view, prompt_view
from rules.engine.views.voice import Voice

LOG_LINES = 30

Data = dict[str, Any]
"""One of the engine's views, with every text put into words."""


def worded_fight(rules: AnyRuleSet, fight: AnyFight, say: Voice) -> Data:
    """All players get the same."""
    viewer = GM_VIEWER if say.viewer.is_gm else PUBLIC
    view: Data = say.worded(fight_view(rules, fight, viewer))
    return view


def token(table: TableState, prompt: Prompt) -> str:
    return table.require_encounter().tokens.token(prompt)


def handle(table: TableState, prompt: Prompt) -> str:
    """The part of a prompt's token that lasts while its fields change. Pages name it by that."""
    return table.require_encounter().tokens.handle(prompt)


def prompt_form(table: TableState, prompt: Prompt, actor: Actor) -> Data:
    form = prompt_view(prompt, token(table, prompt), voice(actor.language, actor.viewer))
    form["handle"] = handle(table, prompt)
    return form


def form_fields(fields: Sequence[Field], actor: Actor) -> list[Data]:
    say = voice(actor.language, actor.viewer)
    return [field_view(field, say) for field in fields]


def wants_only_required(query: Mapping[str, object]) -> bool:
    """Reads `?prompts=`. Optional prompts are nearly all of a GM's state."""
    wanted = query.get("prompts", "all")
    if wanted not in ("all", "required"):
        raise Refusal(Text("This must be “all” or “required”."), field="prompts")
    return wanted == "required"


def state_json(table: TableState, talk: Talk, actor: Actor, only_required: bool) -> bytes:
    """The reply to `GET /api/v1/tables/CODE`, and the message of the JSON socket."""
    if table.load_error:
        raise Changed(table.load_error)
    encounter = None
    if table.encounter:
        say = voice(actor.language, actor.viewer)
        prompts = []
        listed = table.encounter.required_prompts if only_required else table.encounter.prompts()
        for prompt in listed:
            if prompt.open_to(actor.viewer):
                # One by one, since a crowd's forms list 300,000 choices in all.
                view = prompt_view(prompt, token(table, prompt), say)
                prompts.append(msgspec.Raw(msgspec.json.encode(view)))
        rules = table.encounter.rules
        events = table.encounter.log.told(rules, say, actor.language)
        encounter = {
            **worded_fight(rules, table.encounter.fight, say),
            "prompts": prompts,
            "log": [event.lines[0] for event in events[-LOG_LINES:]],
        }
    state = {"version": table.version, "seat": actor.seat, "encounter": encounter}
    return msgspec.json.encode({**state, "messages": messages_json(talk, actor)})
