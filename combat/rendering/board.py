"""What a rule set's board is drawn from: its own view, and a piece for each figure."""

from collections.abc import Iterable, Mapping, Sequence

from django.template.loader import render_to_string

from combat.auth.actors import Actor
from combat.rendering import data
from combat.rendering.data import Data
from combat.rendering.filters import View, brief
from combat.rendering.templating import url
from combat.selectors.state import TableState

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


def current_pieces(table: TableState, actor: Actor) -> dict[str, View]:
    if table.encounter is None:
        return {}

    def build() -> dict[str, View]:
        return pieces(data.current_fight(table, actor)["figures"], actor.shown_code)

    return table.memoise(("pieces", actor.is_gm, actor.shown_code, actor.language), build)


def context(fight: Data, code: str) -> dict[str, object]:
    """What regions/board.html, and through it a rule set's own template, draws."""
    return {
        "code": code,
        "ruleset": fight["ruleset"],
        "board": fight["board"],
        "pictures": fight["pictures"],
        "figures": {figure["id"]: figure | piece(figure, code) for figure in fight["figures"]},
        "editable": False,
    }


def board_html(fight: Data, gm: bool) -> str:
    """For trying whether an imported fight can be drawn. It belongs to no table yet."""
    drawn = context(fight, code="0") | {"gm": gm, "editable": gm}
    return render_to_string("regions/board.html", drawn)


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
