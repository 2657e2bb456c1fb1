"""Keeps the table's party and house rules in step with the fight, through undo and redo too."""

import msgspec

from combat.limits import MAX_PARTY
from combat.models import Entry, Table
from combat.services.writing import Write
from rules.engine.fight import AnyFight
from rules.engine.roster import blueprint_of
from rules.figures import AnyFigure


def after_step(write: Write, before: AnyFight, after: AnyFight, *, with_party: bool) -> None:
    if after.options != before.options:
        stored = Table.objects.values_list("house_rules", flat=True).get(pk=write.scene.table)
        options = msgspec.to_builtins(after.options)
        write.columns["house_rules"] = stored | {after.ruleset: options}
    begins = before.phase == "setup" and after.phase != "setup"
    for figure in after.figures.values():
        if figure.player and (begins or figure != before.figures.get(figure.id)):
            _remember(write.scene.table, after.ruleset, figure, guest=not with_party)


def _remember(table: int, ruleset: str, figure: AnyFigure, *, guest: bool) -> None:
    """A guest, such as an example's hero, joins the party only if it has nobody of that name."""
    blueprint = msgspec.to_builtins(msgspec.structs.replace(blueprint_of(figure), hidden=False))
    if Entry.objects.filter(table=table, ident=figure.origin).update(blueprint=blueprint):
        return
    party = Entry.objects.filter(table=table, party=True)
    if guest and party.filter(ruleset=ruleset, blueprint__name=figure.name).exists():
        return
    if party.count() < MAX_PARTY:
        Entry.objects.create(
            table_id=table, ident=figure.origin, ruleset=ruleset, party=True, blueprint=blueprint
        )
