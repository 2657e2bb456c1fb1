"""A prompt as its reader gets it: the same plain data for the JSON routes and for the forms."""

from collections.abc import Sequence
from typing import Any

from rules.basics.text import Text
from rules.engine.fields import (
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    NumberField,
    OptionsField,
    RollField,
    TextField,
)
from rules.engine.mechanics.health import HealthField
from rules.engine.prompts import Prompt
from rules.engine.views.secrecy import NotAView
from rules.engine.views.voice import Voice


def prompt_view(prompt: Prompt, token: str, voice: Voice) -> dict[str, Any]:
    return {
        "token": token,
        "kind": prompt.kind,
        "seat": prompt.seat,
        "required": prompt.required,
        "figure": prompt.figure or None,
        "title": voice(prompt.title),
        "notes": [voice(note) for note in prompt.notes()],
        "submit": prompt.submit and voice(prompt.submit),
        "rule": prompt.rule,
        "fields": [field_view(field, voice, prompt.rule) for field in prompt.form],
    }


def default_in_words(prompt: Prompt, voice: Voice) -> str:
    """What an answer without any values does: its deed, its first choice, or else its button."""
    in_view = [field for field in prompt.form if not field.conditional and not field.section]
    if deed := _default_deed(in_view):
        return voice(deed)
    for field in in_view:
        if isinstance(field, OptionsField):
            by_value = {choice.value: choice for choice in field.offered()}
            values = [field.default] if isinstance(field, ChoiceField) else field.default
            picked = [by_value[value] for value in values]
            labels = [choice.label for choice in picked] or [Text("Nobody")]
            # A figure's or an area's name alone would not say what happens to it.
            is_worded = len(picked) == 1 and isinstance(picked[0].label, Text)
            if is_worded and not picked[0].figure:
                return voice(labels)
            heading = picked[0].group if picked and picked[0].group else field.label
            return voice(Text("{action}: {aim}", action=heading, aim=labels))
    rolls = any(isinstance(field, RollField) for field in prompt.form)
    return voice(prompt.submit or (Text("Roll") if rolls else Text("Confirm")))


def _default_deed(fields: Sequence[Field]) -> Text | None:
    for field in fields:
        if isinstance(field, ChoiceField):
            for choice in field.listed():
                if choice.deed and choice.value == field.default:
                    return choice.deed
    return None


def field_view(field: Field, voice: Voice, prompts_rule: str = "") -> dict[str, Any]:
    # A default is written out as it is, so it has to be plain: a figure goes by its id.
    for value in field.default if isinstance(field.default, list | tuple) else [field.default]:
        if not isinstance(value, str | int | None):
            raise NotAView(value)
    view = {
        "name": field.name,
        "type": field.type,
        "default": field.default,
        "label": voice(field.label),
        "help": field.help and voice(field.help),
        "rule": "" if field.rule == prompts_rule else field.rule,
        "section": field.section and voice(field.section),
        "conditional": field.conditional,
    }
    if field.docked:
        view["docked"] = True
    match field:
        case RollField():
            view |= {"min": field.minimum, "max": field.maximum, "whole": field.whole}
            view |= {"formula": voice(field.formula), "dice": field.formula.dice}
            if field.varies:
                view["varies"] = True
        case NumberField():
            view |= {"min": field.minimum, "max": field.maximum}
            view["signed"] = isinstance(field, HealthField)
        case TextField():
            view |= {"max": field.maximum, "blank": field.blank, "multiline": field.multiline}
            view["default"] = voice(field.shown)
            view["suggestions"] = [voice(one) for one in field.suggestions]
            if field.notation:
                view["default"] = voice.notation(field.default)
                view["suggestions"] = [voice.notation(one) for one in view["suggestions"]]
        case OptionsField():
            view |= _options_view(field, voice)
    return view


def _options_view(field: OptionsField, voice: Voice) -> dict[str, Any]:
    listed = field.listed()
    offered = [_choice_view(choice, voice) for choice in listed if not choice.closed]
    view: dict[str, Any] = {
        "choices": offered,
        "closed": [
            {"label": voice(one.label), "reason": voice(one.closed.reason), "rule": one.closed.rule}
            for one in listed
            if one.closed
        ],
    }
    if isinstance(field, ChoiceField):
        view["style"] = field.style
    elif isinstance(field, ChoicesField):
        view["min"] = field.minimum
        view["max"] = len(offered) if field.maximum is None else field.maximum
    return view


def _choice_view(choice: Choice, voice: Voice) -> dict[str, Any]:
    view = {
        "value": choice.value,
        "label": voice(choice.label),
        "detail": choice.detail and voice(choice.detail),
        "group": choice.group and voice(choice.group),
        "rare": choice.rare,
        "shows": choice.shows,
        "figure": choice.figure,
    }
    # Few choices have these, and the GM's JSON has thousands of choices.
    if choice.area:
        view["area"] = choice.area
    if choice.urgent:
        view["urgent"] = True
    if choice.deed:
        view["deed"] = voice(choice.deed)
    return view
