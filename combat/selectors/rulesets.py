"""Finds out which rule set a group plays. A table is not tied to one."""

from combat.models import Encounter, Entry
from combat.selectors.state import TableState
from rules.registry import RULESETS


def played_at(table: TableState) -> str | None:
    """That of the encounter on the table, of the newest one, or of the newest saved figure."""
    if table.encounter:
        return table.encounter.rules.key
    for model in (Encounter, Entry):
        rows = model.objects.filter(table=table.pk, ruleset__in=list(RULESETS))
        if key := rows.order_by("pk").values_list("ruleset", flat=True).last():
            return key
    return None
