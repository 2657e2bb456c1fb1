"""What a file says about a creature, and its stat block in the usual printed layout."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from combat.files.rosters import d20
from combat.files.rosters.monsters import wording
from combat.files.rosters.monsters.records import Record, joined
from combat.files.rosters.saved import Creature
from rules.basics.text import Refusal, Text
from rules.engine.tools.figure_form import MAX_NAME

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
TRAITS = "Traits"
ACTIONS = "Actions"
BONUS_ACTIONS = "Bonus Actions"
REACTIONS = "Reactions"
LEGENDARY = "Legendary Actions"
MYTHIC = "Mythic Actions"
LAIR = "Lair Actions"
DESCRIPTION = "Description"
_SECTIONS = (TRAITS, ACTIONS, BONUS_ACTIONS, REACTIONS, LEGENDARY, MYTHIC, LAIR, DESCRIPTION)
USUAL_SECTIONS = {
    "special_abilities": TRAITS,
    "actions": ACTIONS,
    "bonus_actions": BONUS_ACTIONS,
    "reactions": REACTIONS,
    "legendary_actions": LEGENDARY,
}

_BULLET = re.compile(r"^(?:> ?)*+(?:[-*•] )?", re.MULTILINE)
_LIMIT = re.compile(r"\([^()]*(?:recharge|/ ?day|costs|rest)", re.IGNORECASE)


class Entry(NamedTuple):
    """A trait or an action. `limit` is such as `3/Day`. One without a name is a preface."""

    section: str
    name: str
    text: str
    limit: str = ""


@dataclass(kw_only=True)
class Monster:
    """None and an empty text are what the file does not say."""

    name: str
    kind: str = ""
    armour_class: int | None = None
    armour: str = ""
    hit_points: int | None = None
    hit_dice: str = ""
    initiative: int | None = None
    """Without one, the Dexterity modifier counts."""
    speed: str = ""
    scores: Mapping[str, int] = field(default_factory=dict)
    saves: str = ""
    skills: str = ""
    vulnerabilities: str = ""
    resistances: str = ""
    immunities: str = ""
    condition_immunities: str = ""
    senses: str = ""
    languages: str = ""
    challenge: str = ""
    xp: str = ""
    entries: Sequence[Entry] = ()
    player: bool = False
    remarks: Sequence[Text] = ()


def from_usual_keys(record: Record) -> Monster:
    """What Open5e, 5e-bits and Fantasy Statblocks keep under the same keys."""
    return Monster(
        name=record.text("name"),
        kind=wording.kind(*map(record.text, ("size", "type", "subtype", "alignment"))),
        vulnerabilities=record.text("damage_vulnerabilities"),
        resistances=record.text("damage_resistances"),
        immunities=record.text("damage_immunities"),
        condition_immunities=record.text("condition_immunities"),
        languages=record.text("languages"),
    )


def scores(record: Record, path: str) -> dict[str, int]:
    """`path` has `{short}` in place of `dex`, or `{long}` in place of `dexterity`."""
    found = {}
    for short, long in ABILITIES.items():
        score = record.number(path.format(short=short, long=long, Short=short.title()))
        if score is not None:
            found[short] = score
    return found


def entries(
    record: Record, sections: Mapping[str, str], limit: Callable[[Record], str] = lambda entry: ""
) -> list[Entry]:
    """From lists of objects with a `name` and a `desc`. `sections` goes by the lists' keys."""
    found = []
    for key, section in sections.items():
        for one in record.parts(key):
            found.append(Entry(section, one.text("name"), one.text("desc"), limit(one)))
    return found


def only_changes(name: str, pattern: str) -> Text:
    return Text(
        "{name} takes its values from “{pattern}”, which its program looks up. Export it with all"
        " its values.",
        name=name[:MAX_NAME],
        pattern=pattern[:MAX_NAME],
    )


def adjusted(name: str) -> Text:
    return Text("{name} has an effect that changes its values, and is read without it.", name=name)


def as_creature(monster: Monster) -> Creature:
    if not monster.name:
        raise Refusal(Text("This entry is not a creature with a name."))
    actions = [entry.text for entry in monster.entries if entry.section == ACTIONS]
    return Creature(
        name=monster.name,
        player=monster.player,
        hit_points=monster.hit_points,
        armour_class=monster.armour_class,
        initiative_bonus=_initiative(monster),
        damage=d20.damage_in(" | ".join(actions)),
        stat_block=_printed(monster),
        remarks=monster.remarks,
    )


def _initiative(monster: Monster) -> int | None:
    if monster.initiative is None and "dex" in monster.scores:
        return d20.modifier(monster.scores["dex"])
    return monster.initiative


def _printed(monster: Monster) -> str:
    lines = [monster.name, monster.kind, *_head(monster)]
    for section in _SECTIONS:
        below = [_line(entry) for entry in monster.entries if entry.section == section]
        if any(below) and section != TRAITS:
            lines.append(section)
        lines += below
    return "\n".join(" ".join(line.split()) for line in lines if line)


def _head(monster: Monster) -> list[str]:
    initiative = _initiative(monster)
    scores = []
    for key, score in monster.scores.items():
        scores.append(f"{key.upper()} {score} ({d20.modifier(score):+})")
    labelled = {
        "Armor Class": _with_remark(monster.armour_class, monster.armour),
        "Hit Points": _with_remark(monster.hit_points, monster.hit_dice),
        "Initiative": "" if initiative is None else f"{initiative:+}",
        "Speed": monster.speed,
        "": " ".join(scores),
        "Saving Throws": monster.saves,
        "Skills": monster.skills,
        "Damage Vulnerabilities": monster.vulnerabilities,
        "Damage Resistances": monster.resistances,
        "Damage Immunities": monster.immunities,
        "Condition Immunities": monster.condition_immunities,
        "Senses": monster.senses,
        "Languages": monster.languages,
        "Challenge": wording.challenge(monster.challenge, monster.xp),
    }
    return [f"{label} {value}" for label, value in labelled.items() if value]


def _with_remark(number: int | None, remark: str) -> str:
    if number is None:
        return remark
    if not remark or remark.startswith("("):
        return f"{number} {remark}"
    return f"{number} ({remark})"


def _line(entry: Entry) -> str:
    name = entry.name.rstrip(".:")
    if entry.limit and not _LIMIT.search(name):
        name += f" ({entry.limit})"
    return joined(name and f"{name}.", _BULLET.sub("", entry.text), by=" ")
