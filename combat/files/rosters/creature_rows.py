"""The creatures of a d20 game, as a table under our own headings."""

from collections.abc import Sequence

from combat.files.rosters import d20, grid
from combat.files.rosters.grid import Row
from combat.files.rosters.saved import Creature
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet


def table(creatures: Sequence[Creature | Text], rules: AnyRuleSet) -> tuple[Row, list[Row]]:
    """The headings and the rows. A `Text` says why its entry cannot be read."""
    if not d20.carries_over(rules):
        raise Refusal(
            Text(
                "This file's hit points and armour class do not carry over to “{rules}”. Pick"
                " another rule set, or bring a table.",
                rules=rules.title,
            )
        )
    if len(creatures) > grid.MAX_ROWS:
        raise grid.too_many_rows()
    places = rules.import_places
    sheet = d20.sheet_values(rules, hit_points=1, armour_class=10, damage="1d6")
    optional = (places.initiative_bonus, places.stat_block)
    headings = ["name", "player", *sheet, *filter(None, optional), "notes"]
    rows = []
    for number, creature in enumerate(creatures, 1):
        try:
            if isinstance(creature, Text):
                raise Refusal(creature)
            values = d20.values_of(rules, creature)
        except Refusal as refusal:
            rows.append(Row(number, (), fault=refusal.reason))
            continue
        values |= {"name": creature.name, "player": creature.player}
        filled = [str(values.get(key, "")) for key in headings]
        rows.append(Row(number, filled, hit_points_left=creature.hit_points_left))
    return Row(0, headings), rows
