"""Finds out which game a table plays."""

from django.db.models import Case, OuterRef, Subquery, When

from combat.models import Encounter, Entry, Step
from combat.selectors.state import TableState
from rules.engine.contract import AnyRuleSet
from rules.registry import RULESETS


def key_of(table: TableState) -> str:
    """The one that the GM has chosen, or else the one that was last played. Empty if none is."""
    return table.rows.table.game or table.keep("game", lambda: _last_played(table))


def rules_of(table: TableState) -> AnyRuleSet | None:
    """None also if the game is no longer installed."""
    return RULESETS.get(key_of(table))


def is_fighting(table: TableState) -> bool:
    """In any game."""
    return table.encounter is not None and table.encounter.fight.phase == "running"


def _last_played(table: TableState) -> str:
    """A table that has played nothing yet goes by what it has prepared, or by its figures."""
    if table.encounter and table.encounter.fight.phase != "setup":
        return table.encounter.rules.key
    head = Step.objects.filter(encounter=OuterRef("pk"), number=OuterRef("head"))
    encounters = Encounter.objects.filter(table=table.pk).order_by(
        Case(When(phase="setup", then=0), default=1), Subquery(head.values("version")), "pk"
    )
    entries = Entry.objects.filter(table=table.pk).order_by("pk")
    for rows in (encounters, entries):
        if key := rows.values_list("ruleset", flat=True).last():
            return str(key)
    return ""
