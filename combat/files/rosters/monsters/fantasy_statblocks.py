"""A creature of Obsidian's Fantasy Statblocks, from the YAML of its block."""

from dataclasses import replace

from combat.files.rosters.monsters import monster, wording
from combat.files.rosters.monsters.monster import ABILITIES, Entry, Monster
from combat.files.rosters.monsters.records import Record, as_text, joined
from rules.basics.text import Refusal

_SECTIONS = {
    "traits": monster.TRAITS,
    "actions": monster.ACTIONS,
    "bonus_actions": monster.BONUS_ACTIONS,
    "reactions": monster.REACTIONS,
    "legendary_actions": monster.LEGENDARY,
    "mythic_actions": monster.MYTHIC,
    "lair_actions": monster.LAIR,
}


def read(record: Record) -> Monster:
    if pattern := record.text("monster", "creature", "extends"):
        raise Refusal(monster.only_changes(record.owner or pattern, pattern))
    armour_class, armour = record.remarked_number("ac")
    hit_points, hit_dice = record.remarked_number("hp")
    scores = dict(zip(ABILITIES, record.listed("stats"), strict=False))
    entries = [Entry(monster.LEGENDARY, "", record.text("legendary_description"))]
    entries += monster.entries(record, _SECTIONS)
    if spells := _spells(record):
        entries.append(Entry(monster.TRAITS, "Spellcasting", spells))
    return replace(
        monster.from_usual_keys(record),
        armour_class=armour_class,
        armour=armour or record.text("ac_class"),
        hit_points=hit_points,
        hit_dice=hit_dice or record.text("hit_dice"),
        initiative=record.number("modifier", "initiative"),
        speed=record.text("speed"),
        scores=monster.scores(Record({"stats": scores}, record.owner), "stats.{short}"),
        saves=wording.saves(_bonuses(record, "saves")),
        skills=wording.bonuses(_bonuses(record, "skillsaves")),
        senses=record.text("senses"),
        challenge=record.text("cr"),
        entries=entries,
    )


def _bonuses(record: Record, key: str) -> dict[str, str]:
    """Each is `dexterity: 5`, or has a `name` and a `desc`."""
    found: dict[str, str] = {}
    for one in record.parts(key):
        found |= {one.text("name"): one.text("desc")} if one.has("name") else one.texts()
    return found


def _spells(record: Record) -> str:
    """Each is a sentence, or a level with its spells."""
    lines = []
    for one in record.listed("spells"):
        levels = [f"{level}: {spells}" for level, spells in Record(one).texts().items()]
        lines += levels or [as_text(one)]
    return joined(*lines, by="\n")
