"""What a rule set's board is drawn from: its own view, and a piece for each figure."""

from collections.abc import Iterable, Mapping, Sequence

from combat.rendering.data import Data
from combat.rendering.filters import View, brief
from combat.rendering.templating import render_region, url

_FACES_IN_A_SLOT = 3


def piece(figure: View, code: str) -> Data:
    """Its `kind` is its name without the number, which it wears as a badge."""
    shown = dict(brief(figure))
    shown["kind"] = figure["name"].removesuffix(f" {figure['suffix']}")
    if figure["portrait"]:
        shown["portrait"] = url("picture", code, figure["portrait"], "token")
    return shown


def pieces(figures: Iterable[View], code: str) -> dict[str, View]:
    return {figure["id"]: piece(figure, code) for figure in figures}


def context(fight: Data, pieces: Mapping[str, View], gm: bool, *, editable: bool) -> Data:
    """What regions/board.html, and through it a rule set's own template, draws."""
    return {
        "ruleset": fight["ruleset"],
        "board": fight["board"],
        "pictures": fight["pictures"],
        "figures": {figure["id"]: figure | pieces[figure["id"]] for figure in fight["figures"]},
        "gm": gm,
        "editable": editable,
    }


def board_html(fight: Data, gm: bool) -> str:
    """For trying whether an imported fight can be drawn. It belongs to no table yet."""
    drawn = context(fight, pieces(fight["figures"], "0"), gm, editable=gm)
    return render_region("board", "0", **drawn)


def order_with_faces(order: Sequence[View], figures: Mapping[str, View]) -> list[View]:
    slots: list[View] = []
    for slot in order:
        members = [figures[one] for one in slot["figures"] if one in figures]
        shown = members[:_FACES_IN_A_SLOT]
        names = [] if slot["names_them"] else [member["name"] for member in members]
        if len(names) > 1:
            names[1:] = [f"+{len(names) - 1}"]
        faces = [{"face": one["face"], "portrait": one["portrait"]} for one in shown]
        slots.append({**slot, "faces": faces, "name": " ".join(names)})
    return slots
