"""An actor of Foundry's system `dnd5e`."""

from math import floor

from combat.files.rosters.monsters import monster, wording
from combat.files.rosters.monsters.foundry import features
from combat.files.rosters.monsters.foundry.formulas import Actor, system_of
from combat.files.rosters.monsters.monster import Entry, Monster
from combat.files.rosters.monsters.records import Record, joined
from rules.basics.text import Text

_SIZES = {"sm": "Small", "med": "Medium", "lg": "Large", "grg": "Gargantuan"}
_ARMOUR_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_TIMES_PROFICIENCY = {"0.5": 0.5, "1": 1, "2": 2}
_NO_FEATURES = ("equipment", "consumable", "tool", "loot", "container", "backpack", "facility")
_ORIGINS = ("class", "subclass", "race", "background")
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_BYPASSES = {"sil": "silvered", "ada": "adamantine"}
_AFFECTED = ("attributes.ac", "attributes.hp", "attributes.init", "abilities.", "bonuses.")


def fits(record: Record) -> bool:
    system = system_of(record)
    has_armour = system.has("attributes.ac.calc", "attributes.ac.flat", "details.xp.value")
    return has_armour and system.has("abilities.dex.value")


def read(record: Record) -> Monster:
    actor = Actor(record)
    system = actor.system
    armour_class, armour = _armour(actor)
    return Monster(
        name=record.text("name"),
        kind=wording.kind(
            _SIZES.get(system.text("traits.size"), system.text("traits.size")),
            system.text("details.type.custom", "details.type.value", "details.type"),
            system.text("details.type.subtype"),
            system.text("details.alignment"),
        ),
        armour_class=armour_class,
        armour=armour,
        hit_points=system.number("attributes.hp.max"),
        hit_dice=system.text("attributes.hp.formula"),
        initiative=_initiative(actor),
        speed=_speed(system.part("attributes.movement")),
        scores=actor.scores,
        saves=_saves(actor),
        skills=_skills(actor),
        vulnerabilities=_guards(system.part("traits.dv")),
        resistances=_guards(system.part("traits.dr")),
        immunities=_guards(system.part("traits.di")),
        condition_immunities=_guards(system.part("traits.ci")),
        senses=_senses(system.part("attributes.senses")),
        languages=_guards(system.part("traits.languages")).title(),
        challenge=system.text("details.cr"),
        entries=_entries(actor),
        player=record.text("type") == "character",
        remarks=_remarks(record),
    )


def _armour(actor: Actor) -> tuple[int | None, str]:
    stored = actor.system.part("attributes.ac")
    way = stored.text("calc")
    if way in ("flat", ""):
        return stored.number("flat", "value"), ""
    base, dexterity, shield = 10, actor.modifier("dex"), 0
    worn = ["natural armor"] if way == "natural" else []
    for item in actor.items:
        system = system_of(item)
        kind = system.text("type.value", "armor.type")
        if not system.is_set("equipped") or kind not in ("light", "medium", "heavy", "shield"):
            continue
        worn.append(item.text("name").lower())
        value = (system.number("armor.value") or 0) + (system.number("armor.magicalBonus") or 0)
        if kind == "shield":
            shield = value
            continue
        base, most = value, system.number("armor.dex")
        if kind == "heavy":
            dexterity = 0
        elif most is not None:
            dexterity = min(dexterity, most)
    formulas = _ARMOUR_FORMULAS | {"natural": stored.text("flat"), "custom": stored.text("formula")}
    if not formulas.get(way):
        return None, ""
    parts = {"attributes.ac.armor": base, "attributes.ac.dex": dexterity}
    return actor.total(formulas[way], str(shield), more=parts), joined(*worn)


def _initiative(actor: Actor) -> int | None:
    stored = actor.system.part("attributes.init")
    return actor.total(str(actor.modifier(stored.text("ability") or "dex")), stored.text("bonus"))


def _speed(movement: Record) -> str:
    speeds = {name: movement.text(name) for name in wording.SPEEDS}
    return wording.speed(speeds, hovers=movement.is_set("hover"), unit=_unit(movement))


def _senses(senses: Record) -> str:
    ranges = {name: senses.text(name, f"ranges.{name}") for name in wording.SENSES}
    return joined(wording.distances(ranges, _unit(senses)), senses.text("special"))


def _unit(distances: Record) -> str:
    return "m" if distances.text("units") == "m" else "ft."


def _saves(actor: Actor) -> str:
    found = {}
    for ability in actor.scores:
        stored = actor.system.part(f"abilities.{ability}")
        more = _trained(actor, stored.text("proficient"), stored.text("bonuses.save"))
        if more:
            found[ability] = actor.modifier(ability) + more
    return wording.saves(found)


def _skills(actor: Actor) -> str:
    found = {}
    for key, name in features.SKILLS.items():
        stored = actor.system.part(f"skills.{key}")
        more = _trained(actor, stored.text("value"), stored.text("bonuses.check"))
        if more:
            found[name] = actor.modifier(stored.text("ability")) + more
    return wording.bonuses(found)


def _trained(actor: Actor, level: str, bonus: str) -> int:
    """What a proficiency, half of one or expertise adds, with a further bonus."""
    return floor(_TIMES_PROFICIENCY.get(level, 0) * actor.proficiency) + (actor.total(bonus) or 0)


def _guards(trait: Record) -> str:
    """`bypasses` are the weapons against which a guard from physical damage does not hold."""
    kinds = trait.text("value").split(", ")
    bypasses = trait.text("bypasses").split(", ")
    physical = [kind for kind in kinds if kind in _PHYSICAL]
    if not physical or not any(bypasses):
        return joined(joined(*kinds), trait.text("custom"), by="; ")
    proviso = "from nonmagical attacks" if "mgc" in bypasses else "from attacks"
    if materials := [word for key, word in _BYPASSES.items() if key in bypasses]:
        proviso += f" that aren't {' or '.join(materials)}"
    others = [kind for kind in kinds if kind not in _PHYSICAL]
    return joined(joined(*others), f"{joined(*physical)} {proviso}", trait.text("custom"), by="; ")


def _entries(actor: Actor) -> list[Entry]:
    uses = actor.system.number("resources.legact.max")
    entries = [Entry(monster.LEGENDARY, "", wording.legendary_uses(uses))]
    spells = []
    for item in actor.items:
        if item.text("type") == "spell":
            spells.append(item.text("name"))
        elif item.text("type") not in (*_NO_FEATURES, *_ORIGINS):
            entries.append(features.entry(item, actor))
    if spells and not any("spellcasting" in entry.name.lower() for entry in entries):
        entries.append(Entry(monster.TRAITS, "Spells", joined(*dict.fromkeys(spells))))
    return entries


def _remarks(record: Record) -> list[Text]:
    """An item's effect is for its owner only with `transfer`, and otherwise for its targets."""
    effects = record.parts("effects")
    for item in record.parts("items"):
        effects += [effect for effect in item.parts("effects") if effect.is_set("transfer")]
    for effect in effects:
        keys = joined(*(change.text("key") for change in effect.parts("changes")))
        if not effect.is_set("disabled") and any(part in keys for part in _AFFECTED):
            return [monster.adjusted(record.owner)]
    return []
