"""What the builder does to a prepared encounter, besides answering its prompts."""

from collections.abc import Mapping
from functools import partial

from msgspec import structs

from combat.auth.actors import Actor
from combat.edits import Edit, only_changed
from combat.errors import Changed
from combat.selectors import library as saved_figures
from combat.selectors import search, tables
from combat.selectors.state import EncounterState
from combat.services import library, steps, writing
from rules.basics.text import Refusal, Text
from rules.engine.mechanics import roster
from rules.engine.tools import kinds
from rules.engine.tools.kinds import Kind
from rules.engine.values import Values


def add_best_match(actor: Actor, query: str) -> None:
    table = tables.for_actor(actor)
    rules = table.require_encounter().rules
    count, found = search.library_index(table, rules, actor.language).count_and_search(query)
    if not query.strip():
        raise Refusal(Text("Type a name first."), field="q")
    if not found:
        reason = Text("The library has nothing like “{query}”.", query=query[: search.MAX_QUERY])
        raise Refusal(reason, field="q")
    saved = saved_figures.find(actor, rules, found[0].ident)
    blueprint = structs.replace(saved.blueprint, count=_checked_count({"count": count}))
    library.add_to_encounter(actor, rules, blueprint, {}, None)


def add_new(actor: Actor, edit: Edit) -> None:
    """Write a figure into the library, and bring so many of it into the encounter."""
    described = dict(edit.values)
    count = _checked_count({"count": described.pop("count", None)})
    with writing.as_gm(actor) as write:
        rules = write.before.require_encounter().rules
        blueprint = library.answered(write, actor, rules, None, edit._replace(values=described))
        library.add(write, rules, [blueprint])
        library.bring(write, actor, rules, [structs.replace(blueprint, count=count)], {}, None)


def change_kind(actor: Actor, ident: str, edit: Edit) -> None:
    with writing.as_gm(actor) as write:
        encounter = write.before.require_encounter()
        rules, members = encounter.rules, encounter.party.members
        sent = only_changed(
            kinds.fields(rules, encounter.fight, kind(encounter, ident)), edit, actor
        )
        change = partial(kinds.change, rules, members=members, ident=ident, sent=sent)
        steps.amend(write, encounter, actor, change)


def kind(encounter: EncounterState, ident: str) -> Kind:
    for listed in kinds.listed(encounter.fight, encounter.party.members):
        if listed.id == ident:
            return listed
    raise Changed(Text("These figures are no longer in this encounter."))


def _checked_count(sent: Mapping[str, object]) -> int:
    return Values([roster.COUNT_FIELD], sent).number("count")
