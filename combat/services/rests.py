"""The party rests between fights. Its last rest can be undone, as a deletion can."""

from combat.auth.actors import Actor
from combat.errors import Changed, no_such_thing
from combat.models import Deletion, Encounter, Entry
from combat.selectors import encounters
from combat.selectors.party import load_party
from combat.services import deleted_figures, writing
from combat.services.writing import Write
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.storage import formats
from rules.engine.tools import resting
from rules.registry import ruleset


def take(actor: Actor, rules: AnyRuleSet, key: str) -> Deletion | None:
    """Returns what undoes it, or None if nobody needed it. It counts as the next planned rest."""
    if key not in rules.rests:
        raise no_such_thing()
    with writing.as_gm(actor) as write:
        _require_peace(write, rules)
        deletion = take_within(write, rules, key)
        # A rest that is planned after a paused fight is still to come.
        following = encounters.waiting(actor.table_id, rules.key).first()
        if deletion and following and following.phase == "setup" and following.rest_before == key:
            Encounter.objects.filter(pk=following.pk).update(rest_before="")
            deletion.details["planned_before"] = following.ident
            deletion.save(update_fields=["details"])
        return deletion


def take_within(write: Write, rules: AnyRuleSet, key: str) -> Deletion | None:
    changed = {}
    for origin, member in load_party(write.before.rows.table, rules).members.items():
        rested = resting.rested(rules, member, rules.rests[key])
        if rested is not member:
            changed[origin] = rested
    if not changed:
        return None
    entries = Entry.objects.filter(table=write.before.pk, ident__in=changed)
    deletion = deleted_figures.keep_before_rest(write, rules, entries, key)
    for origin, member in changed.items():
        stored = formats.dump_figure(rules, member)
        entries.filter(ident=origin).update(blueprint=stored, provisional=False)
    return deletion


def undo(write: Write, actor: Actor, deletion: Deletion) -> None:
    """A hero who has been hurt or edited since stays as it is."""
    rules = ruleset(deletion.ruleset)
    _require_peace(write, rules)
    rest = rules.rests.get(deletion.details["rest"])
    members = load_party(write.before.rows.table, rules).members
    undone = 0
    for kept in Entry.objects.filter(table=deletion.holder_id):
        before = formats.load_figure(rules, kept.blueprint)
        if rest and members.get(kept.ident) == resting.rested(rules, before, rest):
            entry = Entry.objects.filter(table=actor.table_id, ident=kept.ident)
            undone += entry.update(blueprint=kept.blueprint)
    if not undone:
        raise Changed(Text("The heroes have changed since that rest, so it cannot be undone."))
    if ident := deletion.details.get("planned_before"):
        unplanned = Encounter.objects.filter(table=actor.table_id, phase="setup", rest_before="")
        unplanned.filter(ident=ident).update(rest_before=deletion.details["rest"])


def _require_peace(write: Write, rules: AnyRuleSet) -> None:
    if write.before.is_fighting_in(rules):
        raise Changed(Text("A fight is running. End it or pause it first."))
