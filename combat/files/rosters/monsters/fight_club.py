"""The XML compendiums of the apps Fight Club and Game Master."""

import re
from xml.etree import ElementTree

from combat.files.rosters import grid
from combat.files.rosters.monsters import monster, wording
from combat.files.rosters.monsters.monster import Entry, Monster
from combat.files.rosters.monsters.records import Record, joined
from rules.basics.text import Refusal, Text

_START = re.compile(r"\s*<(?:\?xml|!DOCTYPE compendium|compendium\b|monster\b)")
_SECTIONS = {
    "trait": monster.TRAITS,
    "action": monster.ACTIONS,
    "bonus": monster.BONUS_ACTIONS,
    "reaction": monster.REACTIONS,
    "legendary": monster.LEGENDARY,
}
_RESTS = {"SHORT": wording.AFTER_SHORT_REST, "LONG": wording.AFTER_LONG_REST}
_BONUS_ACTION = re.compile(r" ?\(bonus action\)", re.IGNORECASE)
_LEGENDARY_USES = re.compile(r"Legendary Actions? \(([0-9])/Turn\)", re.IGNORECASE)


def is_xml(text: str) -> bool:
    return bool(_START.match(text))


def records(text: str) -> list[Record]:
    # Entities can blow a small file up.
    if "<!ENTITY" in text:
        raise Refusal(Text("This XML file defines entities, which are not read."))
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        line, column = error.position
        reason = Text(
            "This XML file is damaged at line {line}, column {column}.",
            line=line,
            column=column + 1,
        )
        raise Refusal(reason) from None
    found = list(root.iter("monster"))
    if len(found) > grid.MAX_ROWS:
        raise grid.too_many_rows()
    if not found:
        raise Refusal(
            Text("This XML file holds no monsters. Expected: a compendium of Fight Club.")
        )
    return [Record(_fields(element)) for element in found]


def read(record: Record) -> Monster:
    armour_class, armour = record.remarked_number("ac")
    hit_points, hit_dice = record.remarked_number("hp")
    size = wording.SIZES.get(record.text("size"), record.text("size"))
    entries = [Entry(monster.DESCRIPTION, "", record.text("description"))]
    for key, section in _SECTIONS.items():
        entries += [_entry(one, section) for one in record.parts(key)]
    return Monster(
        name=record.text("name"),
        kind=wording.kind(size, record.text("type"), "", record.text("alignment")),
        armour_class=armour_class,
        armour=armour,
        hit_points=hit_points,
        hit_dice=hit_dice,
        initiative=record.number("init"),
        speed=record.text("speed"),
        scores=monster.scores(record, "{short}"),
        saves=record.text("save"),
        skills=record.text("skill"),
        vulnerabilities=record.text("vulnerable"),
        resistances=record.text("resist"),
        immunities=record.text("immune"),
        condition_immunities=record.text("conditionImmune"),
        senses=wording.senses(record.text("senses"), record.text("passive")),
        languages=record.text("languages"),
        challenge=record.text("cr"),
        entries=entries,
    )


def _fields(element: ElementTree.Element) -> dict[str, list[object]]:
    """Any element may be repeated. Only traits and actions have elements in them."""
    fields: dict[str, list[object]] = {}
    for child in element:
        value: object = child.text
        if child.tag in _SECTIONS:
            paragraphs = [one.text or "" for one in child.iterfind("text")]
            value = {one.tag: one.text for one in child} | {"text": joined(*paragraphs, by="\n")}
        fields.setdefault(child.tag, []).append(value)
    return fields


def _entry(record: Record, section: str) -> Entry:
    name, text = record.text("name"), record.text("text")
    if uses := _LEGENDARY_USES.fullmatch(name):
        return Entry(section, "", joined(wording.legendary_uses(int(uses[1])), text, by=" "))
    if _BONUS_ACTION.search(name):
        section, name = monster.BONUS_ACTIONS, _BONUS_ACTION.sub("", name)
    elif name == monster.LAIR:
        section, name = monster.LAIR, ""
    return Entry(section, name, text, _limit(record.text("recharge").upper()))


def _limit(recharge: str) -> str:
    """`D5`, `3/DAY`, `SHORT` or `LONG`."""
    if recharge.startswith("D"):
        return wording.recharge(recharge[1:])
    return recharge.title() if recharge.endswith("/DAY") else _RESTS.get(recharge, "")
