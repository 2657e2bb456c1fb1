"""The GM's library: keeping figures, and bringing them into the encounter."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import structs

from combat import access, limits, shelves
from combat.access import Actor
from combat.languages import voice
from combat.models import Entry
from combat.problems import Changed, no_such_thing
from combat.services import steps, writing
from rules.engine import figure_form, roster
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.values import Values
from rules.figures import Blueprint
from rules.text import Refusal, Text


def save(
    actor: Actor, rules: AnyRuleSet, ident: str | None, sent: Mapping[str, object], *, copy: bool
) -> None:
    """Write an entry from its form: a new one, a changed one, or a changed `copy`."""
    with writing.by_gm(actor) as write:
        item = shelves.find(actor, rules, ident) if ident else None
        before = item.blueprint if item else figure_form.BLANK
        values = Values(figure_form.gm_fields(rules, before, write.scene.seats), sent)
        blueprint = figure_form.answered(rules, before, values, voice(actor.language))
        if item is None or item.is_sample or item.party or copy:
            shelve(actor.table, rules, [blueprint])
        else:
            entry = Entry.objects.filter(table=actor.table, ident=item.ident)
            entry.update(blueprint=msgspec.to_builtins(blueprint))


def keep_figure(actor: Actor, figure_id: str) -> None:
    with writing.by_gm(actor) as write:
        stage = write.scene.playing()
        if figure_id not in stage.fight.figures:
            raise no_such_thing()
        shelve(actor.table, stage.rules, [roster.blueprint_of(stage.fight.figures[figure_id])])


def delete(actor: Actor, rules: AnyRuleSet, ident: str) -> None:
    with writing.by_gm(actor):
        Entry.objects.filter(table=actor.table, ruleset=rules.key, ident=ident).delete()


def bring(
    actor: Actor, rules: AnyRuleSet, blueprints: Sequence[Blueprint], entry: Mapping[str, object]
) -> None:
    """Add figures to the encounter on the table, as one step."""

    def add(draft: AnyDraft) -> None:
        for blueprint in blueprints:
            if any(one.origin == blueprint.origin for one in draft.fight.figures.values()):
                raise Refusal(Text("{name} is already in this encounter.", name=blueprint.name))
            roster.add(rules, draft, blueprint, entry)

    with writing.by_gm(actor) as write:
        stage = write.scene.playing()
        if stage.rules is not rules or stage.fight.phase == "finished":
            raise Changed(Text("The encounter on the table cannot take these figures."))
        steps.amend(write, stage, actor, add)


def shelve(table: int, rules: AnyRuleSet, blueprints: Sequence[Blueprint]) -> None:
    """New library entries, inside a write. They are unhurt, and belong to no party member."""
    held = Entry.objects.filter(table=table, party=False).count()
    if held + len(blueprints) > limits.MAX_LIBRARY:
        raise Refusal(Text("A library holds at most {limit} figures.", limit=limits.MAX_LIBRARY))
    Entry.objects.bulk_create(
        Entry(
            table_id=table,
            ident=access.new_ident(),
            ruleset=rules.key,
            blueprint=msgspec.to_builtins(structs.replace(blueprint, health=None, origin="")),
        )
        for blueprint in blueprints
    )
