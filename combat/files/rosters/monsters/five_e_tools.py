"""The bestiaries of 5etools, and the homebrew in their format."""

from combat.files.rosters import d20
from combat.files.rosters.monsters import five_e_tags, monster, wording
from combat.files.rosters.monsters.monster import Entry, Monster
from combat.files.rosters.monsters.records import Record, as_list, as_text, joined
from rules.basics.text import Refusal

_SECTIONS = {
    "trait": monster.TRAITS,
    "action": monster.ACTIONS,
    "bonus": monster.BONUS_ACTIONS,
    "reaction": monster.REACTIONS,
    "legendary": monster.LEGENDARY,
    "mythic": monster.MYTHIC,
}
_ALIGNMENTS = {
    "L": "lawful",
    "N": "neutral",
    "C": "chaotic",
    "G": "good",
    "E": "evil",
    "U": "unaligned",
    "A": "any alignment",
}
_PERIODS = {"daily": "Day", "rest": "Rest", "restLong": "Long Rest", "weekly": "Week"}
_ORDINALS = {"1": "1st", "2": "2nd", "3": "3rd"}
_USUAL_LEGENDARY_ACTIONS = 3
_DEEPEST = 8


def fits(record: Record) -> bool:
    has_hit_points = record.has("hp.average", "hp.formula", "hp.special")
    return record.has("_copy.name") or (has_hit_points and isinstance(record.get("ac"), list))


def read(record: Record) -> Monster:
    if record.has("_copy"):
        raise Refusal(monster.only_changes(record.owner, record.text("_copy")))
    scores = monster.scores(record, "{short}")
    challenge = record.text("cr.cr", "cr")
    armour_class, armour = _armour(record)
    return Monster(
        name=record.text("name"),
        kind=_kind(record),
        armour_class=armour_class,
        armour=five_e_tags.worded(armour),
        hit_points=record.number("hp.average", "hp.special"),
        hit_dice=record.text("hp.formula"),
        initiative=_initiative(record, scores.get("dex"), challenge),
        speed=_speed(record),
        scores=scores,
        saves=wording.saves(record.texts("save")),
        skills=wording.bonuses(record.texts("skill")),
        vulnerabilities=_guards(record, "vulnerable"),
        resistances=_guards(record, "resist"),
        immunities=_guards(record, "immune"),
        condition_immunities=_guards(record, "conditionImmune"),
        senses=wording.senses(five_e_tags.worded(record.text("senses")), record.text("passive")),
        languages=five_e_tags.worded(record.text("languages")),
        challenge=challenge,
        xp=record.text("cr.xp"),
        entries=_entries(record),
    )


def _kind(record: Record) -> str:
    sizes = [wording.SIZES.get(as_text(size), "") for size in record.listed("size")]
    codes = [as_text(code) for code in record.listed("alignment")]
    # More codes than two are a choice, such as any that is not good.
    alignment = [_ALIGNMENTS.get(code, "") for code in codes] if len(codes) <= 2 else []
    return wording.kind(
        joined(*sizes, by=" or "),
        record.text("type.type", "type.type.choose", "type"),
        record.text("type.tags"),
        joined(*alignment, by=" "),
    )


def _armour(record: Record) -> tuple[int | None, str]:
    """The first counts, and the others hold under some condition."""
    armours = []
    for one in record.listed("ac"):
        armours.append(Record(one if isinstance(one, dict) else {"ac": one}, record.owner))
    if not armours:
        return None, ""
    parts = [armours[0].text("from"), armours[0].text("condition")]
    for other in armours[1:]:
        parts.append(joined(other.text("ac"), other.text("condition", "from"), by=" "))
    return armours[0].number("ac", "special"), joined(*parts)


def _initiative(record: Record, dexterity: int | None, challenge: str) -> int | None:
    stated = record.number("initiative.initiative", "initiative")
    if stated is not None or dexterity is None:
        return stated
    times = record.number("initiative.proficiency") or 0
    return d20.modifier(dexterity) + times * wording.proficiency_bonus(challenge)


def _speed(record: Record) -> str:
    speeds = {"walk": record.text("speed")}
    for name in wording.SPEEDS:
        if distance := record.text(f"speed.{name}.number", f"speed.{name}"):
            speeds[name] = distance
    return wording.speed(speeds, hovers=record.is_set("speed.canHover"))


def _guards(record: Record, key: str) -> str:
    """A group with a proviso stands after a semicolon, so that it holds for that group only."""
    plain = [one for one in record.listed(key) if isinstance(one, str)]
    groups = [as_text(plain)]
    for group in record.parts(key):
        parts = (group.text("preNote"), group.text(key, "special"), group.text("note"))
        groups.append(joined(*parts, by=" "))
    return five_e_tags.worded(joined(*groups, by="; "))


def _entries(record: Record) -> list[Entry]:
    entries = []
    if record.has("legendary"):
        uses = record.number("legendaryActions") or _USUAL_LEGENDARY_ACTIONS
        preface = _prose(record.get("legendaryHeader")) or wording.legendary_uses(uses)
        entries.append(Entry(monster.LEGENDARY, "", preface))
    for key, section in _SECTIONS.items():
        for one in record.parts(key):
            entries.append(Entry(section, _prose(one.get("name")), _prose(one.get("entries"))))
    for one in record.parts("spellcasting"):
        section = _SECTIONS.get(one.text("displayAs"), monster.TRAITS)
        entries.append(Entry(section, _prose(one.get("name")), _spellcasting(one)))
    return entries


def _prose(stored: object, depth: int = 0) -> str:
    """Entries are texts, or lists and named parts with more entries in them."""
    if depth > _DEEPEST:
        return ""
    if isinstance(stored, list):
        return joined(*(_prose(one, depth + 1) for one in stored), by="\n")
    if not isinstance(stored, dict):
        return five_e_tags.worded(as_text(stored))
    name = _prose(stored.get("name"), depth + 1).rstrip(".:")
    inner = [stored.get(key) for key in ("entry", "entries", "items", "rows")]
    return joined(name and f"{name}.", _prose(inner, depth + 1), by=" ")


def _spellcasting(record: Record) -> str:
    """A `hidden` list is for searching, and the header names its spells already."""
    hidden = record.listed("hidden")
    lists = {} if "will" in hidden else {"At will": record.get("will")}
    for key, period in _PERIODS.items():
        if key not in hidden:
            for uses, spells in record.part(key).stored.items():
                each = " each" if uses.endswith("e") else ""
                lists[f"{as_text(uses).rstrip('e')}/{period}{each}"] = spells
    for level, stored in record.part("spells").stored.items():
        spells = Record(stored, record.owner)
        lists[_spell_level(as_text(level), spells.number("slots"))] = spells.get("spells")
    lines = [_prose(record.get("headerEntries"))]
    for label, listed in lists.items():
        if names := joined(*map(_prose, as_list(listed))):
            lines.append(f"{label}: {names}")
    return joined(*lines, _prose(record.get("footerEntries")), by="\n")


def _spell_level(level: str, slots: int | None) -> str:
    if level == "0":
        return "Cantrips (at will)"
    label = f"{_ORDINALS.get(level, f'{level}th')} level"
    return f"{label} ({slots} slot{'s' if slots > 1 else ''})" if slots else label
