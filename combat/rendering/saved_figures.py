"""Figures of the library and the party, as their lists show them."""

from combat.auth.actors import Actor
from combat.rendering.data import form_fields
from combat.selectors.library import SavedFigure
from rules.engine import roster
from rules.engine.contract import AnyRuleSet
from rules.engine.entries import fields_of


def list_row(saved: SavedFigure, rules: AnyRuleSet, actor: Actor) -> dict[str, object]:
    blueprint = saved.blueprint
    sheet, health = roster.sheet_and_health(rules, blueprint)
    name = blueprint.name
    if blueprint.shown_name and not actor.is_gm:
        name = blueprint.shown_name
    return {
        "ident": saved.ident,
        "name": name,
        "side": blueprint.side,
        "seat": blueprint.seat,
        "count": blueprint.count,
        "sample": saved.is_sample,
        "party": saved.in_party,
        "sheet": form_fields(fields_of(sheet), actor),
        "health": form_fields(fields_of(health), actor),
    }
