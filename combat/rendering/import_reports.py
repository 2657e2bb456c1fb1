"""Tells the GM what an import has brought."""

from combat.models import Encounter, Entry
from combat.selectors import games, history
from combat.selectors.state import TableState
from rules.basics.text import Text, counted
from rules.engine.contract import AnyRuleSet


def brought(
    *, encounters: int = 0, shelved: int = 0, updated: int = 0, members: int = 0, arrived: int = 0
) -> Text:
    parts = [
        counted("{count} encounter", "{count} encounters", encounters),
        counted("{count} new figure in the library", "{count} new figures in the library", shelved),
        counted(
            "{count} updated figure in the library",
            "{count} updated figures in the library",
            updated,
        ),
        counted("{count} member of the party", "{count} members of the party", members),
        counted("{count} figure in the encounter", "{count} figures in the encounter", arrived),
    ]
    parts = [part for part in parts if part.facts["count"]]
    if not parts:
        return Text("The import has changed nothing.")
    return Text("Imported: {parts}.", parts=parts)


def of_table(code: str) -> Text:
    entries = Entry.objects.filter(table__code=code)
    return brought(
        encounters=Encounter.objects.filter(table__code=code).count(),
        shelved=entries.filter(party=False).count(),
        members=entries.filter(party=True).count(),
    )


def of_encounter(encounter: Encounter, *, offers_party: bool) -> Text:
    report = counted(
        "Imported: “{name}”, with {count} figure.",
        "Imported: “{name}”, with {count} figures.",
        len(history.fight_at(encounter, encounter.head).figures),
        name=encounter.name,
    )
    if not offers_party:
        return report
    return Text(
        "{report} Your party is not in it. “Run it with your party” makes a copy with your heroes"
        " in place of its own.",
        report=report,
    )


def with_its_game(report: Text, table: TableState, rules: AnyRuleSet) -> Text:
    """What belongs to another game than the table's is out of sight."""
    if games.key_of(table) in ("", rules.key):
        return report
    return Text(
        "{report} To see it, change this table's game to “{game}” under “Table”.",
        report=report,
        game=rules.game or rules.title,
    )
