"""A hero uses an ability that heals, outside a fight."""

from collections.abc import Mapping

from combat.auth.actors import Actor
from combat.errors import Changed
from combat.models import Entry
from combat.selectors import tables
from combat.selectors.party import editable_member, load_party
from combat.selectors.state import TableState
from combat.services import steps, talk, writing
from combat.site.languages import voice
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.storage import formats
from rules.engine.tools.between_fights import Camp
from rules.engine.views.fight_views import LogLine, log_line


def camp_of(table: TableState, actor: Actor, rules: AnyRuleSet, ident: str) -> Camp:
    """The party round this member, who has to be the actor's own unless that is the GM."""
    editable_member(actor, rules, ident)
    if table.is_fighting_in(rules):
        raise Changed(Text("A fight is running. Use the ability there, in the figure's turn."))
    options = tables.usual_options(table, rules)
    members = load_party(table.rows.table, rules).members
    return Camp(rules, options, table.seats, members, ident, steps.system_die)


def use(actor: Actor, rules: AnyRuleSet, ident: str, sent: Mapping[str, object]) -> list[LogLine]:
    """Return what has happened. There is no log between fights, so table talk tells the others."""
    with writing.as_seat(actor) as write:
        healing = camp_of(write.before, actor, rules, ident).heal(sent)
        for origin, member in healing.members.items():
            entry = Entry.objects.filter(table=actor.table_id, ident=origin)
            entry.update(blueprint=formats.dump_figure(rules, member), provisional=False)
        say = voice(actor.language)
        lines = [line for event in healing.events if (line := log_line(event, say))]
        told = [f"{line.text} [{line.working}]" if line.working else line.text for line in lines]
        if not healing.is_secret:
            talk.announce(write.before, actor, " ".join(told))
    return lines
