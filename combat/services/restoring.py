"""Puts back what `deletions` has kept. Whatever that replaces is kept in its turn."""

from collections.abc import Callable, Sequence

from django.db.models import OuterRef, QuerySet, Subquery
from msgspec import convert, structs

from combat import background
from combat.auth import keys
from combat.auth.actors import Actor
from combat.errors import Changed
from combat.models import Deletion, Encounter, Entry, Picture
from combat.selectors import history
from combat.selectors.deletions import deleted_with, find
from combat.selectors.party import load_party
from combat.selectors.state import EncounterState
from combat.services import (
    abilities,
    deleted_figures,
    encounters,
    library_room,
    party,
    picture_store,
    pictures,
    rests,
    staging,
    writing,
)
from combat.services.writing import Write
from rules.basics.abilities import Ability
from rules.basics.figures import Blueprint
from rules.basics.text import Text
from rules.engine.mechanics.abilities import form as ability_form
from rules.engine.storage import formats
from rules.engine.tools.party import as_written, carried_over
from rules.engine.tools.pictures import areas
from rules.registry import ruleset

Kind = Deletion.Kind


def restore(actor: Actor, ident: str, *, with_the_others: bool = False) -> list[Deletion]:
    """`with_the_others`: also the encounters or library figures that were deleted along with it."""
    with writing.as_gm(actor) as write:
        deletion = find(actor, ident)
        chosen = Deletion.objects.filter(pk=deletion.pk)
        if with_the_others and deletion.kind in MANY_AT_ONCE:
            chosen = deleted_with(deletion)
        restored = list(chosen)
        # First, since what they replace may need their room. The holders last until the purge.
        chosen.delete()
        if deletion.kind in MANY_AT_ONCE:
            MANY_AT_ONCE[deletion.kind](write, restored)
        else:
            _ONE_AT_A_TIME[deletion.kind](write, actor, deletion)
    background.run_later(staging.purge)
    return restored


def _encounters(write: Write, deletions: Sequence[Deletion]) -> None:
    encounters.require_places(write.before.pk, len(deletions))
    write.add_size(sum(deletion.size for deletion in deletions))
    holders = [deletion.holder_id for deletion in deletions]
    Encounter.objects.filter(table__in=holders).update(table=write.before.pk)


def _library_figures(write: Write, deletions: Sequence[Deletion]) -> None:
    library_room.require_places(write.before.pk, len(deletions))
    holders = [deletion.holder_id for deletion in deletions]
    Entry.objects.filter(table__in=holders).update(table=write.before.pk)
    library_room.note_change(write)


def _hero(write: Write, actor: Actor, deletion: Deletion) -> None:
    """It keeps its ident, by which every fight knows it."""
    rules, table = ruleset(deletion.ruleset), write.before.rows.table
    entry = _held(deletion).get()
    present = load_party(table, rules)
    hero = formats.load_figure(rules, entry.blueprint)
    rival = present.members.get(entry.ident) or present.namesake(hero)
    if rival:
        reason = Text(
            "{name} is in the party again. Delete that figure first, and then restore this one.",
            name=rival.name_label,
        )
        raise Changed(reason)
    party.require_room(write)
    hero = _after_its_time_as_a_guest(write, hero, deletion.details["version"])
    _held(deletion).update(table=table.pk, blueprint=formats.dump_figure(rules, hero))
    former = table.former_members
    write.table_fields["former_members"] = [one for one in former if one != entry.ident]


def _after_its_time_as_a_guest(write: Write, hero: Blueprint, deleted_at: int) -> Blueprint:
    """The fight on the table has gone on with the hero, whose return must not heal it."""
    encounter = write.before.encounter
    if encounter is None or encounter.as_they_were:
        return hero
    then = history.fight_as_of(encounter.row, deleted_at)
    for guest in encounter.fight.figures.values():
        if then and guest.origin == hero.origin and guest.id in then.figures:
            return carried_over(encounter.rules, hero, then.figures[guest.id], guest)
    return hero


def _edit(write: Write, actor: Actor, deletion: Deletion) -> None:
    rules, kept = ruleset(deletion.ruleset), _held(deletion).get()
    _saved_figure(actor, kept.ident, deletion.name)
    member = load_party(write.before.rows.table, rules).members[kept.ident]
    edited = as_written(rules, member, formats.load_figure(rules, kept.blueprint))
    party.store(write, actor, rules, member, edited)
    deleted_figures.keep_hero_as_written(write, rules, member)


def _overwritten_figures(write: Write, actor: Actor, deletion: Deletion) -> None:
    earlier, library = _held(deletion), Entry.objects.filter(table=actor.table_id)
    present = library.filter(ident__in=earlier.values("ident"))
    deleted_figures.keep_before_overwriting(write, present)
    present.update(blueprint=Subquery(earlier.filter(ident=OuterRef("ident")).values("blueprint")))

    # A figure that has been deleted since can be restored too, and then needs its own ident.
    missing = list(earlier.exclude(ident__in=library.values("ident")).only("pk"))
    library_room.require_places(actor.table_id, len(missing))
    for entry in missing:
        entry.table_id, entry.ident = actor.table_id, keys.new_ident()
    Entry.objects.bulk_update(missing, ["table", "ident"], staging.BATCH_ROWS)
    library_room.note_change(write)


def _ability(write: Write, actor: Actor, deletion: Deletion) -> None:
    rules, kept = ruleset(deletion.ruleset), _held(deletion).get()
    ability = formats.load_figure(rules, kept.blueprint).abilities[deletion.details["index"]]
    entry = _saved_figure(actor, kept.ident, deletion.details["figure"])
    figure = formats.load_figure(rules, entry.blueprint)
    figure = structs.replace(figure, abilities=ability_form.with_added(figure.abilities, ability))
    entry.blueprint = formats.dump_figure(rules, figure)
    entry.save(update_fields=["blueprint"])
    library_room.note_change(write)


def _kept_ability(write: Write, actor: Actor, deletion: Deletion) -> None:
    ability = convert(deletion.details["ability"], Ability)
    abilities.keep_in_library(write, ruleset(deletion.ruleset), ability)


def _portrait(write: Write, actor: Actor, deletion: Deletion) -> None:
    if "entry" in deletion.details:
        entry = _saved_figure(actor, deletion.details["entry"], deletion.name)
        pictures.put_saved_portrait(write, entry, deletion.picture)
        return
    encounter = _encounter_of(write, deletion)
    fight = encounter.fight
    present = {*fight.figures, *(reserve.id for reserve in fight.reserves)}
    ids = [one for one in deletion.details["figures"] if one in present]
    if not ids:
        raise Changed(Text("{name} is no longer in this encounter.", name=deletion.name))
    pictures.put_portrait(write, actor, encounter, ids, deletion.picture)


def _map(write: Write, actor: Actor, deletion: Deletion) -> None:
    encounter, area = _encounter_of(write, deletion), deletion.details["area"]
    if area not in areas(encounter.rules, encounter.fight):
        raise Changed(Text("{name} is no longer in this encounter.", name=deletion.name))
    pictures.put_map(write, actor, encounter, area, deletion.picture)


def _handout(write: Write, actor: Actor, deletion: Deletion) -> None:
    Picture.objects.filter(table=deletion.holder_id).update(table=actor.table_id)
    picture_store.check_usage(actor.table_id, by_player=False)


def _held(deletion: Deletion) -> QuerySet[Entry]:
    return Entry.objects.filter(table=deletion.holder_id)


def _saved_figure(actor: Actor, ident: str, name: str) -> Entry:
    entry = Entry.objects.filter(table=actor.table_id, ident=ident).first()
    if entry is None:
        raise Changed(Text("{name} has been deleted. Restore that figure first.", name=name))
    return entry


def _encounter_of(write: Write, deletion: Deletion) -> EncounterState:
    """A fight that has begun can be changed only while it is on the table."""
    ident = deletion.details["encounter"]
    if Encounter.objects.filter(table=write.before.pk, ident=ident, phase="setup").exists():
        return write.turn_to(ident)
    encounter = write.before.encounter
    if encounter is None or encounter.ident != ident:
        name = deletion.details["encounter_name"]
        raise Changed(Text("Put “{name}” on the table first.", name=name))
    return encounter


MANY_AT_ONCE: dict[str, Callable[[Write, Sequence[Deletion]], None]] = {
    Kind.ENCOUNTER: _encounters,
    Kind.FIGURE: _library_figures,
}
_ONE_AT_A_TIME: dict[str, Callable[[Write, Actor, Deletion], None]] = {
    Kind.HERO: _hero,
    Kind.OVERWRITTEN: _overwritten_figures,
    Kind.EDIT: _edit,
    Kind.ABILITY: _ability,
    Kind.KEPT_ABILITY: _kept_ability,
    Kind.REST: rests.undo,
    Kind.PORTRAIT: _portrait,
    Kind.MAP: _map,
    Kind.HANDOUT: _handout,
}
