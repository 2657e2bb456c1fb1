"""A creature of Foundry's system `pf2e`. Its block is text whose dice and bonuses can be tapped."""

from combat.files.rosters.monsters import monster, wording
from combat.files.rosters.monsters.foundry import links
from combat.files.rosters.monsters.foundry.formulas import system_of
from combat.files.rosters.monsters.monster import Entry, Monster
from combat.files.rosters.monsters.records import Record, joined

_SECTIONS = {"action": monster.ACTIONS, "free": monster.ACTIONS, "reaction": monster.REACTIONS}


def fits(record: Record) -> bool:
    system = system_of(record)
    has_own_keys = system.has("initiative.statistic", "perception.mod", "saves.fortitude.value")
    return has_own_keys and system.has("attributes.ac.value")


def read(record: Record) -> Monster:
    system = system_of(record)
    level = system.text("details.level.value")
    saves = {name: system.text(f"saves.{name}.value") for name in ("fortitude", "reflex", "will")}
    skills = {"perception": system.text("perception.mod", "attributes.perception.value")}
    for name, skill in system.part("skills").stored.items():
        skills[name] = Record(skill).text("base")
    speeds = {"walk": system.text("attributes.speed.value")}
    for other in system.parts("attributes.speed.otherSpeeds"):
        speeds[other.text("type")] = other.text("value")
    entries = [_guard(system, key) for key in ("immunities", "weaknesses", "resistances")]
    for item in record.parts("items"):
        if item.text("type") == "melee":
            entries.append(Entry(monster.ACTIONS, item.text("name"), _strike(system_of(item))))
        elif item.text("type") == "action":
            entries.append(_action(item))
    return Monster(
        name=record.text("name"),
        kind=joined(level and f"Creature {level}", system.text("traits.value")),
        armour_class=system.number("attributes.ac.value"),
        hit_points=system.number("attributes.hp.max"),
        initiative=Record(skills, record.owner).number(
            system.text("initiative.statistic") or "perception"
        ),
        speed=wording.distances(speeds),
        saves=wording.bonuses(saves),
        skills=wording.bonuses(skills),
        languages=system.text("details.languages.value").title(),
        entries=entries,
        remarks=[monster.adjusted(record.owner)] if system.text("attributes.adjustment") else [],
    )


def _guard(system: Record, key: str) -> Entry:
    """These are traits, since a resistance takes off a number here, and does not halve."""
    parts = []
    for one in system.parts(f"attributes.{key}"):
        exceptions = one.text("exceptions") and f"(except {one.text('exceptions')})"
        parts.append(joined(one.text("type"), one.text("value"), exceptions, by=" "))
    return Entry(monster.TRAITS, f"Its {key}" if parts else "", joined(*parts))


def _strike(system: Record) -> str:
    is_ranged = system.text("weaponType.value") == "ranged" or system.has("range.increment")
    traits = system.text("traits.value")
    is_ranged |= "range-" in traits
    damage = []
    for roll in system.values("damageRolls"):
        damage.append(joined(*map(roll.text, ("damage", "category", "damageType")), by=" "))
    harm = joined(*damage, system.text("attackEffects.value"), by=" plus ")
    bonus = wording.signed(system.text("bonus.value"))
    attack = joined("Ranged" if is_ranged else "Melee", bonus, traits and f"({traits})", by=" ")
    return joined(attack, harm and f"Damage {harm}")


def _action(item: Record) -> Entry:
    system = system_of(item)
    section = _SECTIONS.get(system.text("actionType.value"), monster.TRAITS)
    count = system.text("actions.value")
    limit = f"{count} actions" if count not in ("", "1") else ""
    return Entry(section, item.text("name"), links.worded(system.text("description.value")), limit)
