"""Finds abilities: those of a saved figure, and those that the library keeps."""

import msgspec

from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.selectors import library
from combat.selectors.library import SavedFigure
from combat.selectors.party import editable_member
from combat.selectors.state import TableState
from combat.site.languages import voice
from rules.basics.abilities import Ability
from rules.basics.typed import name_order
from rules.engine.contract import AnyRuleSet


def editable_ability(
    actor: Actor, rules: AnyRuleSet, ident: str, name: str | None
) -> tuple[SavedFigure, int]:
    """The figure, and the ability's position. Without a name, that is the one after the last."""
    if not actor.is_gm:
        editable_member(actor, rules, ident)
    saved = library.find(actor, rules, ident)
    say = voice(actor.language)
    names = [say(ability.label) for ability in saved.blueprint.abilities]
    if saved.is_sample or (name is not None and name not in names):
        raise no_such_thing()
    return saved, len(names) if name is None else names.index(name)


def kept_abilities(table: TableState, rules: AnyRuleSet) -> list[Ability]:
    """For the GM alone."""
    kept = msgspec.convert(table.rows.table.abilities.get(rules.key, []), list[Ability])
    return sorted(kept, key=lambda ability: name_order(ability.name))


def kept_ability(table: TableState, rules: AnyRuleSet, name: str) -> Ability:
    for ability in kept_abilities(table, rules):
        if ability.name == name:
            return ability
    raise no_such_thing()
