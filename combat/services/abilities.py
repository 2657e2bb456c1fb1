"""Writing the abilities of a figure of the library or of the party."""

from collections.abc import Mapping

from msgspec import structs

from combat.auth.actors import Actor
from combat.models import Entry
from combat.selectors.abilities import editable_ability
from combat.services import library_room, writing
from combat.site.languages import voice
from rules.engine import formats
from rules.engine.abilities import form
from rules.engine.contract import AnyRuleSet
from rules.engine.values import Values


def save(
    actor: Actor, rules: AnyRuleSet, ident: str, name: str | None, sent: Mapping[str, object]
) -> None:
    """Save the ability of this name from its form, or a new one if there is no name."""
    with writing.as_seat(actor):
        saved, index = editable_ability(actor, rules, ident, name)
        abilities = saved.blueprint.abilities
        values = Values(form.fields_for(abilities, index), sent)
        values.keep_app_names(voice(actor.language))
        edited = structs.replace(saved.blueprint, abilities=form.revised(abilities, index, values))
        entry = Entry.objects.filter(table=actor.table_id, ident=ident)
        entry.update(blueprint=formats.dump_figure(rules, edited), provisional=False)
        if not saved.in_party:
            library_room.check_size(actor.table_id)
