"""What an edit or an overrule has changed, from what to what, in the words of its own form.

A line keeps its kind, and gains the fact `changes`, which `Voice` words after it.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile
from typing import Any

from rules.basics.text import Saying, Text
from rules.engine.draft import AnyDraft
from rules.engine.events import CHANGES, Notation, quoted
from rules.engine.fields import ChoiceField, Field, FlagField, OptionsField, TextField
from rules.engine.values import Values

__all__ = ["asked_for", "between", "change", "log"]

MAX_QUOTED = 60
"""Characters of a text, such as notes."""

CHANGE = Saying("change", "{what}: {old} → {new}")
IN_SECTION = Saying("change.in_section", "{label} ({section})")
NOTHING = "–"
_LEAD_IN = 15

Changes = Mapping[str, Text]
"""By the names of their fields."""


def between(before: Sequence[Field], after: Sequence[Field]) -> Changes:
    """Compare a form as it opened with the same form as it would open now."""
    now = {field.name: field for field in after}
    changes = {}
    for field in before:
        if field.name in now:
            old, new = _present(field), _present(now[field.name])
            if old != new:
                label = _label(field, before)
                changes[field.name] = change(
                    label, _worded(field, old), _worded(now[field.name], new)
                )
    return changes


def asked_for(fields: Sequence[Field], values: Values) -> Changes:
    """Compare a form with its answer. Call it first, while the form's options still hold."""
    changes = {}
    for field in fields:
        if values.is_edited(field.name):
            old, new = _worded(field, _present(field)), _worded(field, values[field.name])
            # Several options can come back in another order.
            if not isinstance(old, list) or old != new:
                changes[field.name] = change(_label(field, fields), old, new)
    return changes


def change(label: object, old: object, new: object) -> Text:
    if isinstance(old, str) and isinstance(new, str):
        old, new = _excerpts(old, new)
    return CHANGE(what=quoted(label), old=quoted(old), new=quoted(new))


def log(
    draft: AnyDraft,
    line: Text,
    changes: Changes,
    *,
    secret: Collection[str] = (),
    gm_only: bool = False,
) -> None:
    """Log a line with its changes. Players read it without those that are named in `secret`."""
    instead = None
    if any(name in secret for name in changes):
        instead = _with(line, [one for name, one in changes.items() if name not in secret])
    whole = _with(line, list(changes.values()))
    draft.log(whole, instead=instead, secret=instead is not None, gm_only=gm_only)


def _with(line: Text, changes: list[Text]) -> Text:
    if not changes:
        return line
    return Saying.known[line.kind](**line.facts, **{CHANGES: changes})


def _present(field: Field) -> object:
    return field.shown if isinstance(field, TextField) else field.default


def _label(field: Field, form: Sequence[Field]) -> object:
    """Where a form has a label twice, the section tells which one is meant."""
    if field.section and isinstance(field.label, Text):
        labels = [one.label.template for one in form if isinstance(one.label, Text)]
        if labels.count(field.label.template) > 1:
            return IN_SECTION(label=quoted(field.label), section=quoted(field.section))
    return field.label


def _worded(field: Field, value: Any) -> object:
    match field:
        case FlagField():
            return Text("yes") if value else Text("no")
        case ChoiceField():
            return next((one.label for one in field.listed() if one.value == value), NOTHING)
        case OptionsField():
            # As listed: the order in which they are stored can be a secret ranking.
            return [one.label for one in field.listed() if one.value in value] or NOTHING
        case TextField() if not value:
            return NOTHING
        case TextField() if field.notation:
            return Notation(value)
    return value


def _excerpts(old: str, new: str) -> list[str]:
    """Two texts on one line each. Long ones are cut to the place where they part."""
    texts = [" ".join(text.split()) for text in (old, new)]
    if max(map(len, texts)) <= MAX_QUOTED:
        return texts
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(*texts, strict=False))
    start = max(0, len(list(alike)) - _LEAD_IN)
    end = start + MAX_QUOTED
    excerpts = []
    for text in texts:
        before, after = "…" if start else "", "…" if len(text) > end else ""
        excerpts.append(before + text[start:end] + after)
    return excerpts
