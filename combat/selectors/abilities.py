"""Finds an ability of a saved figure, for a seat that may edit it."""

from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.selectors import library
from combat.selectors.library import SavedFigure
from combat.selectors.party import editable_member
from combat.site.languages import voice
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
