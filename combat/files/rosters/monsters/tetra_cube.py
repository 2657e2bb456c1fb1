"""The `.monster` files of Tetra-cube's generator. They keep its form, and not what it works out."""

import re
from contextlib import suppress

from combat.files.rosters import d20
from combat.files.rosters.monsters import monster, wording
from combat.files.rosters.monsters.monster import ABILITIES, Entry, Monster
from combat.files.rosters.monsters.records import Record, joined
from rules import dice
from rules.basics.text import Refusal, Text

_HIT_DIE = {"tiny": 4, "small": 6, "medium": 8, "large": 10, "huge": 12, "gargantuan": 20}
_LIGHT = {"none": 10, "mage": 10, "natural": 10, "padded": 11, "leather": 11, "studded leather": 12}
_MEDIUM = {"hide": 12, "chain shirt": 13, "scale mail": 14, "breastplate": 14, "half plate": 15}
_HEAVY = {"ring mail": 14, "chain mail": 16, "splint": 17, "plate": 18}
_SECTIONS = {
    "abilities": monster.TRAITS,
    "actions": monster.ACTIONS,
    "bonusActions": monster.BONUS_ACTIONS,
    "reactions": monster.REACTIONS,
}
# These are shown only with their switch, and below their preface.
_SWITCHED = (
    ("isLegendary", "legendariesDescription", "legendaries", monster.LEGENDARY),
    ("isMythic", "mythicDescription", "mythics", monster.MYTHIC),
    ("isLair", "lairDescription", "lairs", monster.LAIR),
)
_NAME = re.compile(r"\[mon(s?)\]", re.IGNORECASE)
# [STR], [STR ATK], [WIS SAVE], [DEX 2D6] and [3D6 + 1].
_PLACEHOLDER = re.compile(
    rf"\[(?=\w)(?P<ability>{'|'.join(ABILITIES)})? ?"
    r"(?:(?P<kind>(?<=[a-z] )(?:atk|save))|(?P<dice>[0-9]{0,3}d[0-9]{1,3}))? ?"
    r"(?P<more>[-+] ?[0-9]{1,3})?\]",
    re.IGNORECASE,
)


def fits(record: Record) -> bool:
    return record.has("armorName") and record.has("hitDice", "hpText")


def read(record: Record) -> Monster:
    armour_class, armour = _armour(record)
    hit_points, hit_dice = _hit_points(record)
    is_custom = record.text("cr") == "*"
    return Monster(
        name=record.text("name"),
        kind=wording.kind(*map(record.text, ("size", "type", "tag", "alignment"))),
        armour_class=armour_class,
        armour=armour,
        hit_points=hit_points,
        hit_dice=hit_dice,
        speed=_speed(record),
        scores=monster.scores(record, "{short}Points"),
        saves=_saves(record),
        skills=_skills(record),
        vulnerabilities=_guards(record, "v"),
        resistances=_guards(record, "r"),
        immunities=_guards(record, "i"),
        condition_immunities=record.text("conditions"),
        senses=wording.distances({sense: record.text(sense) for sense in wording.SENSES}),
        languages=record.text("languages"),
        challenge=record.text("customCr" if is_custom else "cr"),
        entries=_entries(record),
    )


def _modifier(record: Record, ability: str) -> int:
    return d20.modifier(record.needed_number(f"{ability.lower()}Points"))


def _proficiency(record: Record) -> int:
    if record.text("cr") == "*":
        return record.needed_number("customProf")
    return wording.proficiency_bonus(record.text("cr"))


def _armour(record: Record) -> tuple[int | None, str]:
    name = record.text("armorName").lower()
    if name == "other":
        return record.remarked_number("otherArmorDesc")
    shield = record.number("shieldBonus") or 0
    dexterity = _modifier(record, "dex")
    for armours, bonus in (_LIGHT, dexterity), (_MEDIUM, min(dexterity, 2)), (_HEAVY, 0):
        base = armours.get(name.removesuffix(" armor"))
        if base:
            total = base + bonus + shield
            break
    else:
        reason = Text(
            "{name} has an unknown armour: {armour}.", name=record.owner, armour=name[:40]
        )
        raise Refusal(reason)
    if name == "natural armor":
        total += record.needed_number("natArmorBonus")
    worn = {"none": "", "mage armor": f"{total + 3} with mage armor"}.get(name, name)
    return total, joined(worn, "shield" if shield else "")


def _hit_points(record: Record) -> tuple[int | None, str]:
    """`hpText` is left over from an earlier creature, unless `customHP` is set."""
    if record.is_set("customHP"):
        return record.remarked_number("hpText")
    count, sides = record.number("hitDice"), _HIT_DIE.get(record.text("size").lower())
    if not count or not sides:
        return None, ""
    formula = dice.parse(f"{count}d{sides}{count * _modifier(record, 'con'):+}")
    return wording.average(formula), wording.spaced(formula)


def _speed(record: Record) -> str:
    if record.is_set("customSpeed"):
        return record.text("speedDesc")
    speeds = {name: record.text(f"{name}Speed") for name in wording.SPEEDS}
    return wording.speed(speeds | {"walk": record.text("speed")}, hovers=record.is_set("hover"))


def _saves(record: Record) -> str:
    found = {}
    for save in record.parts("sthrows"):
        ability = save.text("name")
        found[ability] = _modifier(record, ability) + _proficiency(record)
    return wording.saves(found)


def _skills(record: Record) -> str:
    found = {}
    for skill in record.parts("skills"):
        times = 2 if "ex" in skill.text("note") else 1
        modifier = _modifier(record, skill.text("stat"))
        found[skill.text("name")] = modifier + times * _proficiency(record)
    return wording.bonuses(found)


def _guards(record: Record, kind: str) -> str:
    plain = [one.text("name") for one in record.parts("damagetypes") if one.text("type") == kind]
    more = [one.text("name") for one in record.parts("specialdamage") if one.text("type") == kind]
    return joined(joined(*plain), *more, by="; ")


def _entries(record: Record) -> list[Entry]:
    entries = monster.entries(record, _SECTIONS)
    for switch, preface, key, section in _SWITCHED:
        if record.is_set(switch):
            entries.append(Entry(section, "", record.text(preface)))
            entries += monster.entries(record, {key: section})
    return [entry._replace(text=_worked_out(entry.text, record)) for entry in entries]


def _worked_out(text: str, record: Record) -> str:
    singular = record.text("shortName") or record.owner.lower()
    plural = record.text("pluralName") or f"{singular}s"
    text = _NAME.sub(lambda found: (plural if found[1] else singular)[:100], text)
    return _PLACEHOLDER.sub(lambda found: _value(found, record), text)


def _value(placeholder: re.Match[str], record: Record) -> str:
    bonus = int((placeholder["more"] or "0").replace(" ", ""))
    if placeholder["ability"]:
        bonus += _modifier(record, placeholder["ability"])
    if placeholder["dice"]:
        with suppress(dice.DiceError):
            return wording.rolled(dice.parse(f"{placeholder['dice']}{bonus:+}"))
        return placeholder[0]
    kind = (placeholder["kind"] or "").lower()
    if kind:
        bonus += _proficiency(record)
    return str(8 + bonus) if kind == "save" else f"{bonus:+}"
