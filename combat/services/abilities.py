"""Writing abilities: those of saved figures, and those that the library keeps."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs, to_builtins

from combat import limits
from combat.auth.actors import Actor
from combat.edits import Edit, only_changed
from combat.models import Deletion, Entry
from combat.selectors import library
from combat.selectors.abilities import editable_ability, kept_abilities, kept_ability
from combat.selectors.library import SavedFigure
from combat.services import deleted_figures, deletions, library_room, member_edits, writing
from combat.services.writing import Write
from combat.site.languages import voice
from rules.basics.abilities import Ability
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.mechanics.abilities import form
from rules.engine.storage import formats
from rules.engine.tools import figure_tools
from rules.engine.values import Values


def save(
    actor: Actor, rules: AnyRuleSet, ident: str, name: str | None, edit: Edit, *, keep: bool
) -> None:
    """Save a figure's ability of this name, or a new one. With `keep`, the library gets it too."""
    with writing.as_seat(actor) as write:
        saved, index = editable_ability(actor, rules, ident, name)
        abilities = saved.blueprint.abilities
        revised = form.revised(abilities, index, _values(actor, rules, abilities, index, edit))
        if len(revised) < len(abilities):
            deleted_figures.keep_ability(write, ident, index)
        elif keep:
            actor.require_gm()
            keep_in_library(write, rules, revised[index])
        _store(write, actor, rules, saved, revised, index)


def give(
    actor: Actor,
    rules: AnyRuleSet,
    name: str | None,
    edit: Edit,
    takers: Sequence[str],
    *,
    keep: bool,
) -> None:
    """Give several figures the library's ability of this name as it is edited, or a new one."""
    with writing.as_gm(actor) as write:
        before = [kept_ability(write.before, rules, name)] if name else []
        revised = form.revised(before, 0, _values(actor, rules, before, 0, edit))
        if not revised:
            _delete_from_library(write, rules, before[0])
            return
        ability = structs.replace(revised[0], first_name="")
        if keep:
            keep_in_library(write, rules, ability, in_place_of=name)
        elif not takers:
            raise Refusal(Text("Pick at least one figure."))
        for ident in dict.fromkeys(takers):
            _give_to(write, actor, rules, library.find(actor, rules, ident), ability)


def keep_in_library(
    write: Write, rules: AnyRuleSet, ability: Ability, in_place_of: str | None = None
) -> None:
    """One of the same name goes to "Recently deleted", unless it is the one that was edited."""
    ability = structs.replace(ability, first_name="", spent=0)
    kept = {one.name: one for one in kept_abilities(write.before, rules)}
    kept.pop(in_place_of or "", None)
    if kept.get(ability.name, ability) != ability:
        _keep_deleted(write, rules, kept[ability.name])
    kept[ability.name] = ability
    if len(kept) > limits.MAX_KEPT_ABILITIES:
        limit = limits.MAX_KEPT_ABILITIES
        raise Refusal(Text("A library holds at most {limit} abilities.", limit=limit))
    _store_library(write, rules, list(kept.values()))


def _delete_from_library(write: Write, rules: AnyRuleSet, ability: Ability) -> None:
    _keep_deleted(write, rules, ability)
    others = [one for one in kept_abilities(write.before, rules) if one != ability]
    _store_library(write, rules, others)


def _keep_deleted(write: Write, rules: AnyRuleSet, ability: Ability) -> None:
    deletion = Deletion(kind=Deletion.Kind.KEPT_ABILITY, name=ability.name, ruleset=rules.key)
    deletion.details = {"ability": to_builtins(ability)}
    deletions.keep(write, deletion)


def _store_library(write: Write, rules: AnyRuleSet, abilities: Sequence[Ability]) -> None:
    of_this_game = {rules.key: to_builtins(abilities)}
    write.table_fields["abilities"] = write.before.rows.table.abilities | of_this_game


def _values(
    actor: Actor, rules: AnyRuleSet, abilities: Sequence[Ability], index: int, edit: Edit
) -> Values:
    fields = form.fields_for(rules, abilities, index)
    values = Values(fields, only_changed(fields, edit, actor))
    values.keep_app_names(voice(actor.language))
    return values


def _give_to(
    write: Write, actor: Actor, rules: AnyRuleSet, saved: SavedFigure, ability: Ability
) -> None:
    """An ability of the same name gives way, and hands on its spent uses."""
    if saved.is_sample:
        raise Refusal(Text("Copy our sample “{name}” first.", name=saved.blueprint.name_label))
    abilities = saved.blueprint.abilities
    names = [one.name for one in abilities]
    index = names.index(ability.name) if ability.name in names else len(names)
    if index < len(names):
        old = abilities[index]
        ability = structs.replace(ability, first_name=old.first_name, spent=old.spent)
        if ability == old:
            return
        deleted_figures.keep_ability(write, saved.ident, index)
        revised = (*abilities[:index], ability, *abilities[index + 1 :])
    else:
        try:
            revised = form.with_added(abilities, ability)
        except Refusal as refusal:
            name = saved.blueprint.name_label
            raise Refusal(Text("{field}: {reason}", field=name, reason=refusal.reason)) from None
    _store(write, actor, rules, saved, revised, index)


def _store(
    write: Write,
    actor: Actor,
    rules: AnyRuleSet,
    saved: SavedFigure,
    abilities: tuple[Ability, ...],
    index: int,
) -> None:
    in_the_fight = partial(figure_tools.set_abilities, abilities=abilities, index=index)
    member_edits.make_in_the_fight(write, actor, saved.ident, in_the_fight)
    edited = structs.replace(saved.blueprint, abilities=abilities)
    entry = Entry.objects.filter(table=actor.table_id, ident=saved.ident)
    entry.update(blueprint=formats.dump_figure(rules, edited), provisional=False)
    if saved.in_party:
        write.read_again()
    else:
        library_room.note_change(write)
