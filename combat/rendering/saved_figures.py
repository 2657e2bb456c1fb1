"""Figures of the library and the party, as their lists and their sheets show them."""

from collections.abc import Iterable

from msgspec import structs

from combat.auth.actors import Actor
from combat.rendering import ability_sentences
from combat.rendering.board import piece
from combat.rendering.data import Data, form_fields
from combat.selectors import tables
from combat.selectors.library import SavedFigure
from combat.selectors.party import HeroChange
from combat.selectors.state import TableState
from combat.site.languages import voice
from rules.basics import faces
from rules.basics.abilities import Ability
from rules.basics.figures import Blueprint, Description
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.editable import private_names
from rules.engine.fields import with_app_names
from rules.engine.tools import sheets
from rules.engine.tools.between_fights import healing_abilities
from rules.engine.views.fight_views import figure_view, withheld


def known_to(figures: Iterable[SavedFigure], table: TableState, actor: Actor) -> list[SavedFigure]:
    """The figures that the actor may know of, by the same rules as in a fight."""
    known = []
    for saved in figures:
        blueprint = saved.blueprint
        # A removed seat no longer makes a figure one of the players'.
        if blueprint.seat not in table.key_hashes:
            blueprint = structs.replace(blueprint, seat=None)
        if blueprint.is_known_to(actor.viewer):
            known.append(saved._replace(blueprint=blueprint))
    return known


def list_rows(
    figures: Iterable[SavedFigure], rules: AnyRuleSet, table: TableState, actor: Actor
) -> list[Data]:
    return [_row(saved, rules, table, actor) for saved in known_to(figures, table, actor)]


def sheet(saved: SavedFigure, rules: AnyRuleSet, table: TableState, actor: Actor) -> Data:
    """A row with all else that the actor may know of a figure that is `known_to` them.

    `long_texts` are the private parts of its sheet, such as a stat block.
    """
    blueprint, say = saved.blueprint, voice(actor.language)
    shown = _row(saved, rules, table, actor)
    shown |= {"stats": [], "long_texts": [], "abilities": [], "can_heal": False, "secrets": []}
    shown["roles"] = say.worded(_roles(saved))
    if _shows_values(blueprint, rules, table, actor):
        private = private_names(rules.sheet_type)
        readable = private - withheld(rules, blueprint, actor.viewer)
        labels = tables.edition(table, rules).labels
        for field in _telling_fields(blueprint, rules, actor):
            if field["name"] in labels:
                field["label"] = say(labels[field["name"]])
            if field["name"] not in private:
                shown["stats"].append(field)
            elif field["name"] in readable:
                shown["long_texts"].append(field)
    if actor.is_gm or blueprint.with_players:
        shown["abilities"] = [ability(one, rules, actor) for one in blueprint.abilities]
        shown["can_heal"] = saved.in_party and bool(healing_abilities(blueprint))
    if actor.is_gm:
        if blueprint.shown_name:
            shown["secrets"].append(say(Text("shown as {name}", name=blueprint.public_label)))
        if blueprint.notes:
            shown["secrets"].append(blueprint.notes)
    return shown


def ability(written: Ability, rules: AnyRuleSet, actor: Actor) -> Data:
    say = voice(actor.language)
    return {
        "name": say(written.label),
        "words": written.words,
        "sentence": ability_sentences.in_words(written, rules, say),
        "uses_left": written.uses_left({}) if written.spent else None,
    }


def face(figure: Description) -> Data:
    """For the macro `saved_face`."""
    symbol = figure.token_face or faces.suggested(figure.public_name)
    return {"face": symbol, "portrait": figure.portrait_id}


def then_and_now(
    changes: Iterable[HeroChange], rules: AnyRuleSet, actor: Actor
) -> list[list[Data]]:
    """Two cards for each hero."""
    say = voice(actor.language, actor.viewer)
    pairs = []
    for then, now, fight in changes:
        shape = fight.side_shapes()[then.side]
        views = [figure_view(rules, fight, figure, actor.viewer, shape) for figure in (then, now)]
        pairs.append([piece(view, actor.code) for view in say.worded(views)])
    return pairs


def _row(saved: SavedFigure, rules: AnyRuleSet, table: TableState, actor: Actor) -> Data:
    """`values` fill the game's columns, and `marks` say what else is out of the usual."""
    blueprint, say = saved.blueprint, voice(actor.language)
    row: Data = {
        "ident": saved.ident,
        "name": say(blueprint.name_label if actor.is_gm else blueprint.public_label),
        **face(blueprint),
        "seat": blueprint.seat,
        "player": table.name_of(blueprint.seat or ""),
        "count": blueprint.count,
        "sample": saved.is_sample,
        "party": saved.in_party,
        "values": [],
        "health": None,
        "wounds": [],
        "marks": say.worded(_roles(saved)),
    }
    if _shows_values(blueprint, rules, table, actor):
        columns = sheets.columns(rules)
        for field in _telling_fields(blueprint, rules, actor):
            if field["name"] in columns:
                row["values"].append(_value(field))
            elif sheets.is_worth_a_mark(rules, field["name"]):
                row["marks"].append(_mark(field))
        row["health"] = sheets.main_health(rules, blueprint)
        row["wounds"] = [
            _mark(field) for field in form_fields(sheets.wounds(rules, blueprint), actor)
        ]
    if actor.is_gm or blueprint.with_players:
        row["marks"] += [say(one.label) for one in blueprint.abilities]
    return row


def _roles(saved: SavedFigure) -> list[Text]:
    blueprint = saved.blueprint
    roles = {
        Text("hero"): blueprint.player and not saved.in_party,
        Text("boss"): blueprint.is_boss,
        Text("hidden"): blueprint.hidden,
    }
    return [role for role, has_it in roles.items() if has_it]


def _shows_values(blueprint: Blueprint, rules: AnyRuleSet, table: TableState, actor: Actor) -> bool:
    if actor.is_gm:
        return True
    foe_values = tables.usual_options(table, rules).foe_values
    return blueprint.disclosed_to(actor.viewer, foe_values) == "exact"


def _telling_fields(blueprint: Blueprint, rules: AnyRuleSet, actor: Actor) -> list[Data]:
    fields = sheets.telling_fields(rules, sheets.sheet_of(rules, blueprint))
    return form_fields(with_app_names(fields, blueprint.app_names), actor)


def _value(field: Data) -> str:
    if field["type"] == "choice":
        labels = (one["label"] for one in field["choices"] if one["value"] == field["default"])
        return str(next(labels))
    return ", ".join(str(field["default"]).splitlines())


def _mark(field: Data) -> str:
    # A label may go on to explain itself: "Minor figure: out at 0 stamina".
    name = str(field["label"]).partition(": ")[0]
    if field["type"] == "flag":
        return name
    if field["type"] == "choice":
        return _value(field)
    return f"{name}: {_value(field)}"
