"""What Foundry's `dnd5e` works out from an actor, and so leaves out of its export."""

import re
from contextlib import suppress

from combat.files.rosters import d20
from combat.files.rosters.monsters import monster, wording
from combat.files.rosters.monsters.records import Record
from rules import dice

_REFERENCE = re.compile(r"@([\w.]+)")


class Actor:
    """`references` holds what an `@name` in a formula stands for."""

    def __init__(self, record: Record) -> None:
        self.name = record.owner
        self.system = system_of(record)
        self.items = record.parts("items")
        self.scores = monster.scores(self.system, "abilities.{short}.value")
        levels = 0
        for item in self.items:
            if item.text("type") == "class":
                levels += system_of(item).number("levels") or 0
        self.proficiency = wording.proficiency_bonus(self.system.text("details.cr") or str(levels))
        self.references = {"prof": self.proficiency, "attributes.prof": self.proficiency}
        for ability in self.scores:
            self.references[f"abilities.{ability}.mod"] = self.modifier(ability)
            self.references[f"abilities.{ability}.dc"] = self.dc(ability)
        self.references["attributes.spell.dc"] = self.dc("spellcasting")
        self.references["attributes.spelldc"] = self.dc("spellcasting")
        self.references["attributes.spell.attack"] = self.dc("spellcasting") - 8

    def modifier(self, ability: str) -> int:
        if ability in ("spellcasting", "spell"):
            ability = self.system.text("attributes.spellcasting")
        if ability not in monster.ABILITIES:
            return 0
        return d20.modifier(self.system.needed_number(f"abilities.{ability}.value"))

    def dc(self, ability: str) -> int:
        return 8 + self.proficiency + self.modifier(ability)

    def formula(self, source: str, more: dict[str, int] | None = None) -> dice.Formula | None:
        """None if it needs what we do not know."""
        known = self.references | (more or {})
        with suppress(KeyError, dice.DiceError):
            return dice.parse(_REFERENCE.sub(lambda found: f"({known[found[1]]})", source or "0"))
        return None

    def total(self, *sources: str, more: dict[str, int] | None = None) -> int | None:
        """The sum of formulas without dice."""
        formula = self.formula(" + ".join(f"({one})" for one in sources if one), more)
        return formula.constant if formula and not formula.pools else None


def system_of(record: Record) -> Record:
    """Before Foundry 10, it was called `data`."""
    return record.part("system" if record.has("system") else "data")
