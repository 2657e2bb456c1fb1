"""Writing the abilities of a figure of the library or of the party."""

from functools import partial

from msgspec import structs

from combat.auth.actors import Actor
from combat.edits import Edit, only_changed
from combat.models import Entry
from combat.selectors.abilities import editable_ability
from combat.services import deleted_figures, library_room, member_edits, writing
from combat.site.languages import voice
from rules.engine.contract import AnyRuleSet
from rules.engine.mechanics.abilities import form
from rules.engine.storage import formats
from rules.engine.tools import figure_tools
from rules.engine.values import Values


def save(actor: Actor, rules: AnyRuleSet, ident: str, name: str | None, edit: Edit) -> None:
    """Save the ability of this name from its form, or a new one if there is no name."""
    with writing.as_seat(actor) as write:
        saved, index = editable_ability(actor, rules, ident, name)
        abilities = saved.blueprint.abilities
        fields = form.fields_for(rules, abilities, index)
        values = Values(fields, only_changed(fields, edit, actor))
        values.keep_app_names(voice(actor.language))
        edited = structs.replace(saved.blueprint, abilities=form.revised(abilities, index, values))
        if len(edited.abilities) < len(abilities):
            deleted_figures.keep_ability(write, ident, index)
        in_the_fight = partial(figure_tools.set_abilities, abilities=edited.abilities, index=index)
        member_edits.make_in_the_fight(write, actor, ident, in_the_fight)
        entry = Entry.objects.filter(table=actor.table_id, ident=ident)
        entry.update(blueprint=formats.dump_figure(rules, edited), provisional=False)
        if not saved.in_party:
            library_room.check_size(actor.table_id)
