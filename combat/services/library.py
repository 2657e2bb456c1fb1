"""The GM's library: keeping figures, and bringing them into the encounter."""

from collections.abc import Mapping, Sequence

from django.db.models.fields.json import KT
from msgspec import structs

from combat.auth import keys
from combat.auth.actors import Actor
from combat.edits import Edit, only_changed
from combat.errors import Changed, no_such_thing
from combat.models import Entry
from combat.selectors import library
from combat.selectors.encounters import name_for_a_copy
from combat.selectors.library import SavedFigure
from combat.selectors.state import EncounterState
from combat.services import library_room, steps, writing
from combat.services.writing import Write
from combat.site.languages import voice
from rules.basics import names
from rules.basics.figures import Blueprint
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.mechanics import roster
from rules.engine.storage import formats
from rules.engine.tools import arrivals, figure_form, kinds
from rules.engine.values import Values


def save(actor: Actor, rules: AnyRuleSet, ident: str | None, edit: Edit) -> str:
    """Save a figure from its form, and return its ident. An edited sample is a new figure."""
    with writing.as_gm(actor) as write:
        saved = library.find(actor, rules, ident) if ident else None
        blueprint = answered(write, actor, rules, saved, edit)
        if saved is None or saved.is_sample or saved.in_party:
            return add(write, rules, [blueprint])[0].ident
        entry = Entry.objects.filter(table=actor.table_id, ident=saved.ident)
        entry.update(blueprint=formats.dump_figure(rules, blueprint))
        library_room.note_change(write)
        return saved.ident


def answered(
    write: Write, actor: Actor, rules: AnyRuleSet, saved: SavedFigure | None, edit: Edit
) -> Blueprint:
    before = saved.blueprint if saved else figure_form.BLANK
    fields = figure_form.gm_fields(rules, before, write.before.seats)
    values = Values(fields, only_changed(fields, edit, actor))
    figure_form.require_name(values)
    return figure_form.answered(rules, before, values, voice(actor.language))


def copy(actor: Actor, rules: AnyRuleSet, ident: str) -> str:
    """Returns the ident of the copy. That of a sample or of a hero keeps its name if it is free."""
    with writing.as_gm(actor) as write:
        blueprint = library.find(actor, rules, ident).blueprint
        name = voice(actor.language)(blueprint.name_label)
        held = Entry.objects.filter(table=actor.table_id, ruleset=rules.key, party=False)
        taken = set(held.values_list(KT("blueprint__name"), flat=True))
        if blueprint.name in taken:
            app_names = names.without(blueprint.app_names, ["name"])
            name = name_for_a_copy(name, taken)
            blueprint = structs.replace(blueprint, name=name, app_names=app_names)
        return add(write, rules, [blueprint])[0].ident


def copy_from_encounter(actor: Actor, figure_id: str) -> None:
    with writing.as_gm(actor) as write:
        encounter = write.before.require_encounter()
        figure = encounter.fight.figures.get(figure_id)
        if figure is None:
            raise no_such_thing()
        add(write, encounter.rules, [roster.blueprint_of(figure)])


def add_to_encounter(
    actor: Actor,
    rules: AnyRuleSet,
    blueprint: Blueprint,
    placement: Mapping[str, object],
    meant_for: str | None,
) -> None:
    """`placement` answers `arrivals.fields`, such as where to start."""
    with writing.as_gm(actor) as write:
        # A table without any encounter has a message of its own.
        write.before.require_encounter()
        bring(write, actor, rules, [blueprint], placement, meant_for)


def bring(
    write: Write,
    actor: Actor,
    rules: AnyRuleSet,
    blueprints: Sequence[Blueprint],
    placement: Mapping[str, object],
    meant_for: str | None,
) -> None:
    """`meant_for` is the ident of the encounter that the GM's page showed."""

    def arrive(draft: AnyDraft) -> None:
        for blueprint in newcomers:
            values = Values(arrivals.fields(rules, draft.fight), placement)
            kinds.add(rules, draft, blueprint, values)

    encounter = write.before.encounter
    if encounter is None or not encounter.takes_figures_of(rules):
        raise Changed(Text("The encounter on the table cannot take these figures."))
    if meant_for and meant_for != encounter.ident:
        raise Changed(Text("Another encounter is on the table now, so nothing was added."))
    newcomers = _not_yet_in(encounter, blueprints)
    if blueprints and not newcomers:
        raise Refusal(Text("{name} is already in this encounter.", name=blueprints[0].name_label))
    steps.amend(write, encounter, actor, arrive)


def _not_yet_in(encounter: EncounterState, blueprints: Sequence[Blueprint]) -> list[Blueprint]:
    """A single hero goes by its name: it is the party's member if there is one, and comes once."""
    figures = encounter.fight.figures_and_reserves()
    origins = {figure.origin for figure in figures if figure.origin}
    heroes = [figure for figure in figures if figure.player]
    guests = [hero for hero in heroes if hero.origin not in encounter.party.members]
    newcomers = []
    for blueprint in blueprints:
        if blueprint.player and blueprint.count == 1 and not blueprint.origin:
            if any(hero.is_namesake(blueprint) for hero in heroes):
                continue
            member = encounter.party.namesake(blueprint)
            if member:
                app_names = names.copied(member.app_names, blueprint.app_names, ["side"])
                blueprint = structs.replace(
                    member, side=blueprint.side, hidden=blueprint.hidden, app_names=app_names
                )
        elif blueprint.origin and any(guest.is_namesake(blueprint) for guest in guests):
            continue
        if blueprint.origin not in origins:
            newcomers.append(blueprint)
        if blueprint.origin:
            origins.add(blueprint.origin)
    return newcomers


def add(write: Write, rules: AnyRuleSet, blueprints: Sequence[Blueprint]) -> list[Entry]:
    table_id = write.before.pk
    library_room.require_places(table_id, len(blueprints))
    entries = new_rows(rules, blueprints)
    for entry in entries:
        entry.table_id = table_id
    Entry.objects.bulk_create(entries)
    library_room.note_change(write)
    return entries


def new_rows(rules: AnyRuleSet, blueprints: Sequence[Blueprint]) -> list[Entry]:
    entries = []
    for blueprint in blueprints:
        # A library figure is a pattern: it is unhurt, and is no member of the party.
        pattern = structs.replace(blueprint, health=None, excess_harm={}, origin="")
        pattern = structs.replace(pattern, abilities=roster.with_all_uses(pattern.abilities))
        stored = formats.dump_figure(rules, pattern)
        entries.append(Entry(ident=keys.new_ident(), ruleset=rules.key, blueprint=stored))
    return entries
