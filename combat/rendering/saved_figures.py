"""Figures of the library and the party, as their lists show them."""

from collections.abc import Iterable

import msgspec

from combat.auth.actors import Actor
from combat.rendering.board import piece
from combat.rendering.data import Data, form_fields
from combat.selectors import tables
from combat.selectors.library import SavedFigure
from combat.selectors.party import HeroChange
from combat.site.languages import voice
from rules.basics import faces
from rules.basics.figures import Disclosure
from rules.engine.contract import AnyRuleSet
from rules.engine.editable import fields_of, private_names
from rules.engine.fields import with_app_names
from rules.engine.mechanics import roster
from rules.engine.tools.between_fights import healing_abilities
from rules.engine.views.fight_views import ability_view, figure_view, withheld


def list_rows(
    figures: Iterable[SavedFigure], rules: AnyRuleSet, actor: Actor
) -> list[dict[str, object]]:
    """The figures that the actor may know of, by the same rules as in a fight."""
    table = tables.for_actor(actor)
    options = msgspec.convert(tables.house_rules(table, rules), rules.options_type)
    rows = []
    for saved in figures:
        blueprint = saved.blueprint
        # A removed seat no longer makes a figure one of the players'.
        if blueprint.seat not in table.key_hashes:
            blueprint = msgspec.structs.replace(blueprint, seat=None)
        if blueprint.is_known_to(actor.viewer):
            saved = saved._replace(blueprint=blueprint)
            rows.append(_row(saved, rules, actor, options.foe_values))
    return rows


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


def _row(
    saved: SavedFigure, rules: AnyRuleSet, actor: Actor, foe_values: Disclosure
) -> dict[str, object]:
    """`sheet` and `health` are None where the actor may not see the figure's values.

    `long_texts` are the private parts of its sheet, such as a stat block.
    """
    blueprint = saved.blueprint
    say = voice(actor.language)
    face = blueprint.token_face or faces.suggested(blueprint.public_name)
    row: dict[str, object] = {
        "ident": saved.ident,
        "name": say(blueprint.name_label if actor.is_gm else blueprint.public_label),
        # Initials would only repeat the name beside them.
        "face": "" if face.isalnum() else face,
        "portrait": blueprint.portrait_id,
        "hidden": blueprint.hidden,
        "side": say(blueprint.side_label),
        "seat": blueprint.seat,
        "count": blueprint.count,
        "sample": saved.is_sample,
        "party": saved.in_party,
        "sheet": None,
        "health": None,
        "long_texts": [],
        "abilities": [],
        "can_heal": False,
    }
    if actor.is_gm or blueprint.with_players:
        views = [ability_view(one, {}, rules.options_type.time_unit) for one in blueprint.abilities]
        row["abilities"] = say.worded(views)
        row["can_heal"] = bool(healing_abilities(blueprint))
    if blueprint.disclosed_to(actor.viewer, foe_values) == "exact":
        sheet, health = roster.sheet_and_health(rules, blueprint)
        private = private_names(rules.sheet_type)
        readable = private - withheld(rules, blueprint, actor.viewer)
        on_sheet = fields_of(sheet)
        parts = {
            "sheet": [field for field in on_sheet if field.name not in private],
            "health": fields_of(health),
            "long_texts": [field for field in on_sheet if field.name in readable and field.default],
        }
        for key, fields in parts.items():
            row[key] = form_fields(with_app_names(fields, blueprint.app_names), actor)
    return row
