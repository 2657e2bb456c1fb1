"""Shapes a required prompt for a screen on which it has to fit beside the board."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from combat.rendering.data import Data
from combat.rendering.filters import View
from rules.engine.mechanics.abilities.offer import Offer

CHIPS_IN_VIEW = 6
"""Two rows on a phone. One of them opens the other choices, if there are any."""


def shaped(form: Data, figures: Mapping[str, View], *, short: bool) -> Data:
    """With `short`, each list of choices is cut down to those that a turn mostly needs."""
    fields = [field for field in form["fields"] if "choices" in field]
    needed_by_default = set()
    for field in fields:
        for choice in field["choices"]:
            _add_target(choice, figures)
            if choice["value"] == field["default"]:
                needed_by_default.update(choice["shows"])
    for field in fields:
        if field["conditional"] and field["name"] not in needed_by_default and _aims(field):
            # A default here would be sent unseen by whoever taps the button too soon.
            field["unpicked"] = bool(field["default"])
            field["default"] = "" if field["type"] == "choice" else []
    deciding = [field for field in fields if not field["conditional"]]
    for field in deciding:
        if short and field.get("style") == "chips":
            field["short_list"] = _short_list(field)
            field["decides_alone"] = len(deciding) == 1
    return form


def _add_target(choice: Data, figures: Mapping[str, View]) -> None:
    figure = figures.get(choice["figure"])
    if figure:
        meter = figure["meters"][0] if figure["meters"] else None
        health = f"{meter['value']}/{meter['maximum']}" if meter else figure["state"]
        face = "" if figure["face"].isalnum() else figure["face"]
        choice["target"] = {"face": face, "portrait": figure["portrait"], "health": health}


def _aims(field: Data) -> bool:
    has_aims = any(choice["figure"] or "area" in choice for choice in field["choices"])
    # With a single option there is nothing to pick.
    return len(field["choices"]) > 1 and (has_aims or "docked" in field)


def _short_list(field: Data) -> list[str]:
    """The default, then the usual choices from each group in turn."""
    usual = [choice for choice in field["choices"] if not choice["rare"]]
    ranked = dict.fromkeys([field["default"], *_in_turns(usual, field["default"])])
    has_more = field["closed"] or len(field["choices"]) > min(len(ranked), CHIPS_IN_VIEW)
    return list(ranked)[: CHIPS_IN_VIEW - 1 if has_more else CHIPS_IN_VIEW]


def _in_turns(choices: Sequence[Data], default: str) -> list[str]:
    groups: dict[object, list[str]] = {}
    for choice in choices:
        # Only the board offers a second way to a choice, and only to one that has an aim.
        is_on_board = choice["figure"] or "area" in choice
        is_ability = choice["value"].startswith(Offer.PREFIX)
        group = choice["value"] if is_ability else (choice["group"], bool(is_on_board))
        groups.setdefault(group, []).append(choice["value"])
    for values in groups.values():
        values.sort(key=lambda value: value != default)
    return [value for turn in zip_longest(*groups.values()) for value in turn if value]
