"""An edit changes only what its author changed, whoever else has saved in the meantime.

A form sends all its values, and with them `shown`: a digest of each value that it opened with.
"""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from django.utils.text import Truncator

from combat.auth.actors import Actor
from combat.errors import Changed
from combat.site.languages import voice
from rules.basics.text import Text
from rules.engine.fields import Field
from rules.engine.views.prompt_views import field_view

MAX_QUOTED = 200


class Edit(NamedTuple):
    """What a form has sent. Without `shown`, as from a program, every value counts as changed."""

    values: Mapping[str, object]
    shown: str = ""


def shown(fields: Sequence[Field], actor: Actor) -> str:
    """What the form with these fields sends back."""
    return urlencode({view["name"]: _digest(view["default"]) for view in _views(fields, actor)})


def only_changed(fields: Sequence[Field], edit: Edit, actor: Actor) -> dict[str, object]:
    """The values that the author has changed. The others keep their defaults, which are current.

    If someone else has changed one of the same, the page shows that, and keeps what was typed.
    """
    opened_with = dict(parse_qsl(edit.shown))
    changed = {}
    for name, value in edit.values.items():
        if _digest(value) != opened_with.get(name):
            changed[name] = value

    clashes = []
    for view in _views(fields, actor):
        name = view["name"]
        if name not in changed or name not in opened_with:
            continue
        if _digest(view["default"]) not in (opened_with[name], _digest(changed[name])):
            clashes.append(view)
    if clashes:
        reason = Text(
            "Someone else has just saved this: {values}. Save again to replace it with yours.",
            values=[_present_value(view) for view in clashes],
        )
        raise Changed(reason, field=clashes[0]["name"])
    return changed


def _views(fields: Sequence[Field], actor: Actor) -> list[dict[str, Any]]:
    """The fields as this reader gets them, with names and dice in their language."""
    say = voice(actor.language, actor.viewer)
    return [field_view(field, say) for field in fields]


def _present_value(view: Mapping[str, Any]) -> Text:
    value = view["default"]
    if view["type"] == "flag":
        value = Text("yes") if value else Text("no")
    elif view["type"] == "choice":
        value = next(one["label"] for one in view["choices"] if one["value"] == value)
    else:
        value = Truncator(str(value)).chars(MAX_QUOTED)
    return Text("{label} “{value}”", label=view["label"], value=value)


def _digest(value: object) -> str:
    # A browser sends a number as text, and its own line ends.
    text = "\n".join(str(value).strip().splitlines())
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
