"""The attack, the damage and the DC of an item of Foundry's `dnd5e`, in a stat block's words."""

import re

from combat.files.rosters.monsters import wording
from combat.files.rosters.monsters.foundry.formulas import Actor, system_of
from combat.files.rosters.monsters.records import Record, as_list, as_text, joined

DAMAGE_TYPE = re.compile(
    "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing"
    "|thunder"
)
_MOST_ACTIVITIES = 20
_MOST_PARTS = 10
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")
_OLD_ATTACKS = ("mwak", "rwak", "msak", "rsak")


class Activity:
    """One way to use an item. A text is empty if it needs what we do not know."""

    def __init__(self, stored: Record, item: Record, actor: Actor) -> None:
        self.stored = stored
        self.item = system_of(item)
        self.actor = actor
        self.is_weapon = item.text("type") == "weapon"
        old_kind = stored.text("actionType")
        self.kind = "attack" if old_kind in _OLD_ATTACKS else old_kind or stored.text("type")
        stated = stored.text("attack.type.value") or old_kind[:1]
        is_shot = self.item.text("type.value").endswith("R")
        is_shot |= self.item.has("range.long") and "thr" not in self.item.listed("properties")
        self.is_ranged = stated.startswith("r") if stated else is_shot

    def attack(self, stated_bonus: str = "") -> str:
        bonus = self.bonus(stated_bonus)
        if not bonus:
            return ""
        if not self.is_ranged:
            return f"Melee Attack Roll: {bonus}, reach {self.item.text('range.reach') or 5} ft"
        ranges = joined(self.item.text("range.value"), self.item.text("range.long"), by="/")
        return joined(f"Ranged Attack Roll: {bonus}", ranges and f"range {ranges} ft")

    def bonus(self, stated: str = "") -> str:
        parts = [stated or self.stored.text("attack.bonus", "attackBonus")]
        if not stated and not self.stored.is_set("attack.flat"):
            parts += [str(self._modifier()), self.item.text("magicalBonus")]
            if self.item.get("proficient") not in (0, False):
                parts.append("@prof")
        total = self.actor.total(*parts, more={"mod": self._modifier()})
        return "" if total is None else f"{total:+}"

    def hit(self) -> str:
        damage = self.damage()
        return damage and f"Hit: {damage} damage."

    def damage(self, stated: str = "", kind: str = "") -> str:
        """`12 (2d6 + 5) Slashing damage plus 3 (1d6) Fire`."""
        worded = []
        for source, its_kind in [(stated, kind)] if stated else self._parts():
            formula = self.actor.formula(_FLAVOUR.sub("", source), {"mod": self._modifier()})
            if formula is None or not source:
                return ""
            title = its_kind.title().replace(" Or ", " or ") if its_kind != "healing" else ""
            worded.append(joined(wording.rolled(formula), title, by=" "))
        return " damage plus ".join(worded)

    def dc(self) -> int | None:
        way = self.stored.text("save.dc.calculation", "save.scaling")
        if way not in ("", "flat"):
            return self.actor.dc(way)
        return self.actor.total(self.stored.text("save.dc.formula", "save.dc")) or None

    def _modifier(self) -> int:
        ability = self.stored.text("attack.ability", "ability")
        if ability:
            return self.actor.modifier(ability)
        if self.stored.text("attack.type.classification") == "spell":
            return self.actor.modifier("spellcasting")
        is_natural = self.item.text("type.value") == "natural"
        if (
            is_natural
            or "fin" in self.item.listed("properties")
            or self.item.is_set("properties.fin")
        ):
            return max(self.actor.modifier("str"), self.actor.modifier("dex"))
        return self.actor.modifier("dex" if self.is_ranged else "str")

    def _parts(self) -> list[tuple[str, str]]:
        """Each a formula and a type of damage. Before version 4, the file had just such pairs."""
        parts = []
        base = _formula(self.item.part("damage.base"))
        if base and self.kind == "attack" and self.stored.get("damage.includeBase") is not False:
            # A weapon adds its modifier by itself, unless its damage is a plain number.
            if self.is_weapon and "@mod" not in base and not base.isdecimal():
                base += " + @mod"
            base = joined(base, self.item.text("magicalBonus"), by=" + ")
            parts.append((base, _kind(self.item.part("damage.base"))))
        for stored in [*self.stored.listed("damage.parts"), *self.stored.listed("healing")]:
            if isinstance(stored, dict):
                parts.append((_formula(Record(stored)), _kind(Record(stored))))
            else:
                pair = as_list(stored)
                parts.append((as_text(pair[:1]), as_text(pair[1:])))
        return parts[:_MOST_PARTS]


def of(item: Record, actor: Actor) -> list[Activity]:
    """At least one. Before version 4, an item was its own only activity."""
    system = system_of(item)
    stored = system.values("activities")[:_MOST_ACTIVITIES] or [system]
    return [Activity(one, item, actor) for one in stored]


def _formula(part: Record) -> str:
    if part.is_set("custom.enabled"):
        return part.text("custom.formula")
    sides = part.text("denomination")
    return joined(sides and f"{part.text('number') or 1}d{sides}", part.text("bonus"), by=" + ")


def _kind(part: Record) -> str:
    return part.text("types").replace(", ", " or ")
