"""The monsters of 5e-bits' database and its API."""

from dataclasses import replace

from combat.files.rosters.monsters import monster, wording
from combat.files.rosters.monsters.monster import Monster
from combat.files.rosters.monsters.records import Record, joined


def fits(record: Record) -> bool:
    has_armours = any(one.has("type") and one.has("value") for one in record.parts("armor_class"))
    has_usages = any(action.has("usage.type") for action in record.parts("actions"))
    has_bonuses = any(one.has("proficiency") for one in record.parts("proficiencies"))
    return record.has("hit_points") and (has_armours or has_usages or has_bonuses)


def read(record: Record) -> Monster:
    armours = record.parts("armor_class")
    senses = record.texts("senses")
    passive_perception = senses.pop("passive_perception", "")
    return replace(
        monster.from_usual_keys(record),
        armour_class=armours[0].number("value") if armours else record.number("armor_class"),
        armour=_armour(armours) if armours else "",
        hit_points=record.number("hit_points"),
        hit_dice=record.text("hit_points_roll", "hit_dice"),
        speed=wording.speed(record.texts("speed"), hovers=record.is_set("speed.hover")),
        scores=monster.scores(record, "{long}"),
        saves=_bonuses(record, "Saving Throw"),
        skills=_bonuses(record, "Skill"),
        senses=wording.senses(wording.distances(senses), passive_perception),
        challenge=record.text("challenge_rating"),
        xp=record.text("xp"),
        entries=monster.entries(record, monster.USUAL_SECTIONS, _limit),
    )


def _armour(armours: list[Record]) -> str:
    """The first counts, and the others hold under some condition."""
    first, *others = armours
    natural = "natural armor" if first.text("type") == "natural" else ""
    parts = [first.text("desc", "armor") or natural]
    for other in others:
        cause = other.text("desc", "armor", "spell", "condition", "type")
        parts.append(f"{other.text('value')} with {cause}")
    return joined(*parts)


def _bonuses(record: Record, wanted: str) -> str:
    """They are named such as `Saving Throw: DEX` and `Skill: Stealth`."""
    found = {}
    for one in record.parts("proficiencies"):
        kind, _, name = one.text("proficiency").partition(": ")
        if kind == wanted:
            found[name] = one.text("value")
    return wording.bonuses(found)


def _limit(entry: Record) -> str:
    usage = entry.part("usage")
    if usage.has("min_value"):
        return wording.recharge(usage.text("min_value"))
    if usage.has("times"):
        return f"{usage.text('times')}/Day"
    if usage.has("rest_types"):
        is_short = "short" in usage.listed("rest_types")
        return wording.AFTER_SHORT_REST if is_short else wording.AFTER_LONG_REST
    return entry.text("usage")
