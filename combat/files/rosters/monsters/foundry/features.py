"""A weapon or a feature of Foundry's `dnd5e`, as an entry of a stat block."""

import re

from combat.files.rosters import markup
from combat.files.rosters.monsters import monster, wording
from combat.files.rosters.monsters.foundry import activities, links
from combat.files.rosters.monsters.foundry.activities import Activity
from combat.files.rosters.monsters.foundry.formulas import Actor, system_of
from combat.files.rosters.monsters.monster import ABILITIES, Entry
from combat.files.rosters.monsters.records import Record, as_text, joined

SKILLS = {
    "acr": "Acrobatics",
    "ani": "Animal Handling",
    "arc": "Arcana",
    "ath": "Athletics",
    "dec": "Deception",
    "his": "History",
    "ins": "Insight",
    "itm": "Intimidation",
    "inv": "Investigation",
    "med": "Medicine",
    "nat": "Nature",
    "prc": "Perception",
    "prf": "Performance",
    "per": "Persuasion",
    "rel": "Religion",
    "slt": "Sleight of Hand",
    "ste": "Stealth",
    "sur": "Survival",
}
_SECTIONS = {
    "action": monster.ACTIONS,
    "bonus": monster.BONUS_ACTIONS,
    "reaction": monster.REACTIONS,
    "legendary": monster.LEGENDARY,
    "mythic": monster.MYTHIC,
    "lair": monster.LAIR,
}
_RESTS = {"sr": wording.AFTER_SHORT_REST, "lr": wording.AFTER_LONG_REST}
_ENRICHER = re.compile(r"\[\[/?(\w{1,20}) ?([^\[\]]{0,200})\]\](?:\{([^{}]{0,200})\})?")
_MOST_ENRICHERS = 50
_OPTION = re.compile(r'(\w+)=("[^"]*"|\S+)')
_FORMULA_PART = re.compile(r"[-+*(]|[0-9@]|d[0-9]")
_STATES_AN_ATTACK = re.compile(r"to hit|attack roll:", re.IGNORECASE)
# Its older compendiums have "Attack:+4 to hit,, 5 ft.".
_SLIPS = re.compile(r"(?<=Attack:)(?=[-+])|(?<=,),")


def entry(item: Record, actor: Actor) -> Entry:
    system = system_of(item)
    own = activities.of(item, actor)
    text = markup.removed(links.worded(system.text("description.value")))
    text = _ENRICHER.sub(lambda found: _enriched(found, own), text, count=_MOST_ENRICHERS)
    text = _SLIPS.sub(" ", text)
    first = own[0]
    # A weapon from the list of equipment says only what it looks like.
    if first.kind == "attack" and not _STATES_AN_ATTACK.search(text):
        is_equipment = system.text("type.baseItem", "baseItem")
        text = joined(f"{first.attack()}.", first.hit(), "" if is_equipment else text, by=" ")
    section = _SECTIONS.get(first.stored.text("activation.type"), monster.TRAITS)
    if "trait" in system.listed("properties"):
        section = monster.TRAITS
    name = item.text("name")
    if name == monster.LEGENDARY:
        return Entry(monster.LEGENDARY, "", text)
    limit = _limit(system)
    if section == monster.LEGENDARY:
        limit = wording.cost(first.stored.number("activation.value", "activation.cost")) or limit
    elif name == "Legendary Resistance" and (uses := actor.system.number("resources.legres.max")):
        limit = f"{uses}/Day"
    return Entry(section, name, text, limit)


def _limit(system: Record) -> str:
    """Since version 4 of the system, a `recovery` has taken the place of `recharge` and `per`."""
    recovery = next(iter(system.parts("uses.recovery")), system.part("uses"))
    period, uses = recovery.text("period", "per"), system.text("uses.max")
    if period == "recharge":
        return wording.recharge(recovery.text("formula") or "6")
    if lowest_face := system.number("recharge.value"):
        return wording.recharge(str(lowest_face))
    if not uses.isdecimal() or not period:
        return ""
    return _RESTS[period] if period in _RESTS and uses == "1" else f"{uses}/Day"


def _enriched(found: re.Match[str], own: list[Activity]) -> str:
    """Such as `[[/damage 2d6 fire average]]`. One that we cannot work out stays as it is."""
    command, arguments, label = found.groups()
    options = {key: value.strip('"') for key, value in _OPTION.findall(arguments)}
    words = _OPTION.sub("", arguments).split()
    activity = _meant(own, options.get("activity", ""), command)
    formula = options.get("formula") or " ".join(filter(_FORMULA_PART.match, words))
    worded = ""
    match command:
        case "lookup":
            worded = _looked_up(words, activity)
        case "attack":
            worded = activity.attack(formula) if "extended" in arguments else ""
            worded = worded or activity.bonus(formula)
        case "damage" | "heal" | "healing":
            kinds = activities.DAMAGE_TYPE.findall(" ".join(words))
            worded = activity.damage(formula, options.get("type") or joined(*kinds, by=" or "))
            if worded and "extended" in arguments:
                worded = f"Hit: {worded} damage"
        case "save" | "check" | "skill" | "concentration":
            worded = _test(command, options, words, activity)
            if "long" in arguments:
                worded += " saving throw" if command == "save" else " check"
        case "item":
            worded = " ".join(words)
        case "r" | "roll" | "gmr" | "br":
            worded = arguments.partition("#")[0].strip()
    return label or worded or found[0]


def _meant(own: list[Activity], wanted: str, command: str) -> Activity:
    for activity in own:
        if wanted and activity.stored.text("_id") == wanted:
            return activity
    for activity in own:
        if activity.kind == command or (
            command == "damage" and activity.stored.get("damage.parts")
        ):
            return activity
    return own[0]


def _looked_up(words: list[str], activity: Activity) -> str:
    path = "".join(words[:1]).removeprefix("@")
    actor = activity.actor
    known = {"name": actor.name, "save.dc.value": activity.dc(), **actor.references}
    text = as_text(known.get(path)) or activity.stored.text(path) or actor.system.text(path)
    return (text.lower() if "lowercase" in words else text)[:100]


def _test(command: str, options: dict[str, str], words: list[str], activity: Activity) -> str:
    """`DC 14 Dexterity`, or `DC 12 Strength (Athletics)`."""
    given = [options.get("ability", ""), options.get("skill", ""), *words]
    if command == "save":
        given.append(activity.stored.text("save.ability"))
    abilities = [ABILITIES[word[:3]] for word in given if word[:3] in ABILITIES]
    skills = [f"({SKILLS[word]})" for word in given if word in SKILLS]
    stated = options.get("dc") or "".join(filter(str.isdecimal, words))
    dc = activity.actor.total(stated) if stated else activity.dc()
    return joined(f"DC {dc}" if dc else "", "".join(abilities[:1]).title(), *skills, by=" ")
