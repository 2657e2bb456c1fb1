"""Shapes a prompt for a screen on which it has to fit beside the board."""

from collections.abc import Mapping

from combat.rendering import deeds
from combat.rendering.data import Data
from combat.rendering.filters import View
from rules.engine.mechanics.conditions import STOPPED_SYMBOL


def shaped(form: Data, figures: Mapping[str, View], *, short: bool) -> Data:
    """A list of deeds is cut down to those that a turn mostly needs. With `short`, any is."""
    fields = [field for field in form["fields"] if "choices" in field]
    needed_by_default = set()
    for field in fields:
        _fold_the_fallen(field, figures)
        for choice in field["choices"]:
            _add_target(choice, figures)
            if choice["value"] == field["default"]:
                needed_by_default.update(choice["shows"])

    deciding = [field for field in fields if not field["conditional"]]
    following = {field["name"]: field for field in fields if field["conditional"]}
    taken_over = []
    for field in deciding:
        has_deeds = any("deed" in choice for choice in field["choices"])
        if field.get("style") == "chips" and (short or has_deeds):
            taken_over += deeds.arrange(field, following)
            field["decides_alone"] = sum(not one["section"] for one in deciding) == 1
    form["fields"] = [field for field in form["fields"] if field["name"] not in taken_over]

    asks_next = form.get("required") or any("deeds" in field for field in deciding)
    for name, field in following.items():
        if asks_next and name not in needed_by_default and _aims(field):
            # A default here would be sent unseen by whoever taps the button too soon.
            field["unpicked"] = bool(field["default"])
            field["default"] = "" if field["type"] == "choice" else []
    return form


def _fold_the_fallen(field: Data, figures: Mapping[str, View]) -> None:
    """Fallen foes stay within reach, but behind a tap. A fallen hero may be in need of help."""
    fallen = []
    for choice in field["choices"]:
        figure = figures.get(choice["figure"])
        if figure and figure["out"] and not figure["player"]:
            fallen.append(choice)
    if len(fallen) < len(field["choices"]):
        for choice in fallen:
            choice["rare"] = True


def _add_target(choice: Data, figures: Mapping[str, View]) -> None:
    figure = figures.get(choice["figure"])
    if figure:
        meter = figure["meters"][0] if figure["meters"] else None
        health = f"{meter['value']}/{meter['maximum']}" if meter else figure["state"]
        face = "" if figure["face"].isalnum() else figure["face"]
        choice["target"] = {"face": face, "portrait": figure["portrait"], "health": health}
        if figure["stopped"]:
            choice["target"] |= {"face": STOPPED_SYMBOL, "portrait": ""}


def _aims(field: Data) -> bool:
    # With a single option there is nothing to pick.
    has_aims = any(map(deeds.has_aim, field["choices"]))
    return len(field["choices"]) > 1 and (has_aims or "docked" in field)
