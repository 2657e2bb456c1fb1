"""Holds the reader of stat blocks against the fifth edition's reference documents.

The folder has en-5.1-monsters.json (5e-bits/5e-database), en-5.2.md, Open5e's Creature.json,
CreatureAction.json and CreatureActionAttack.json, and de-5.2.1.txt (the text of the German PDF).
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from pathlib import Path

from rules.api import dice
from rules.initiative.fifth.reading.blocks import read, split

STATS = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
TARGETS = {"name": 99, "AC": 99, "hit points": 99, "initiative": 99, "attacks": 95, "saves": 85}
SECTIONS = {"special_abilities": "", "actions": "Actions", "reactions": "Reactions"}
SECTIONS["legendary_actions"] = "Legendary Actions"


class Tally:
    def __init__(self, title):
        self.title = title
        self.right, self.seen = Counter(), Counter()
        self.mismatches, self.unread = [], []

    def count(self, measure, where, is_read):
        self.seen[measure] += 1
        self.right[measure] += bool(is_read)
        if not is_read:
            self.unread.append(f"{where}: {measure}")

    def compare(self, measure, where, got, expected):
        self.seen[measure] += 1
        self.right[measure] += got == expected
        if got != expected:
            self.mismatches.append(f"{where}: {measure} read as {got}, reference {expected}")

    def compare_head(self, block, name, armour_class, hit_points, initiative):
        self.compare("name", name, block.name, name)
        self.compare("AC", name, block.armour_class, armour_class)
        self.compare("hit points", name, block.hit_points, hit_points)
        self.compare("initiative", name, block.initiative, initiative)

    def show(self, with_unread):
        print(f"\n{self.title}")
        for measure, seen in self.seen.items():
            share = 100 * self.right[measure] / seen
            target = f"target {TARGETS[measure]}%" if measure in TARGETS else ""
            print(f"  {measure:<22}{self.right[measure]:>5} of {seen:<5}{share:6.1f}%  {target}")
        for line in self.mismatches:
            print(f"  differs: {line}")
        for line in self.unread if with_unread else ():
            print(f"  unread: {line}")


def parts(damage):
    """As text, since references give neither a swarm's weaker bite nor a bonus for advantage."""
    usual = [part for part in damage if part.when in ("always", "not_bloodied")]
    return [f"{part.dice} {part.type}" for part in usual]


def named(block, name):
    for action in block.actions:
        if bare(action.name) == bare(name) and (action.is_understood or not action.is_spell):
            yield action


def bare(name):
    return name.partition(" (")[0].strip().lower()


def text_of(monster):
    """The block as the 5.1 document lays it out."""
    scores = [monster[stat] for stat in STATS]
    lines = [
        monster["name"],
        f"{monster['size']} {monster['type']}, {monster['alignment']}",
        f"Armor Class {monster['armor_class'][0]['value']}",
        f"Hit Points {monster['hit_points']} ({monster['hit_points_roll']})",
        "STR DEX CON INT WIS CHA",
        " ".join(f"{score} ({(score - 10) // 2:+})" for score in scores),
        f"Challenge {monster['challenge_rating']} ({monster['xp']:,} XP)",
    ]
    for kind in ("vulnerabilities", "resistances", "immunities"):
        if monster[f"damage_{kind}"]:
            lines.append(f"Damage {kind.title()} {'; '.join(monster[f'damage_{kind}'])}")
    for key, heading in SECTIONS.items():
        if monster.get(key):
            lines.append(heading)
        for entry in monster.get(key, ()):
            lines.append(f"{entry['name']}{usage_of(entry)}. {entry['desc']}")
    return "\n".join(lines)


def usage_of(entry):
    match entry.get("usage"):
        case {"type": "per day", "times": times}:
            return f" ({times}/Day)"
        case {"type": "recharge on roll", "min_value": lowest}:
            return f" (Recharge {lowest}–6)"
        case {"type": "recharge after rest"}:
            return " (Recharges after a Short or Long Rest)"
    return ""


def stated_damage(entry):
    """Of a choice, such as one hand or two, the first."""
    stated = []
    for part in entry.get("damage", ()):
        part = part["from"]["options"][0] if "from" in part else part
        stated.append(f"{dice.parse(part['damage_dice'])} {part['damage_type']['index']}")
    return stated


def compare_damage(tally, where, got, expected):
    """A part that is left to the GM is missed, which is not the same as wrong."""
    if set(got) < set(expected):
        tally.count("all damage applied", where, False)
    elif expected:
        tally.count("all damage applied", where, True)
        tally.compare("damage", where, got, expected)


def older_edition(folder):
    tally = Tally("5.1, against the structured values")
    for monster in load(folder / "en-5.1-monsters.json"):
        block = read(text_of(monster))
        head = monster["armor_class"][0]["value"], monster["hit_points"]
        tally.compare_head(block, monster["name"], *head, (monster["dexterity"] - 10) // 2)
        for entry in monster.get("actions", []) + monster.get("legendary_actions", []):
            choices = entry.get("options", {}).get("from", {}).get("options", [])
            for one in [entry, *choices, *entry.get("attacks", [])]:
                if "name" in one:
                    older_entry(tally, block, one)
    return tally


def older_entry(tally, block, entry):
    where = f"{block.name}, {entry['name']}"
    action = next(named(block, entry["name"]), None)
    attack, save = action and action.attack, action and action.save
    if "attack_bonus" in entry and "to hit" in entry["desc"]:
        tally.count("attacks", where, attack)
        if attack:
            tally.compare("attack bonus", where, attack.bonus, entry["attack_bonus"])
    if "dc" in entry:
        tally.count("saves", where, save)
        if save:
            dc = entry["dc"]
            expected = dc["dc_type"]["index"], dc["dc_value"], dc["success_type"] == "half"
            tally.compare("save", where, (save.stat, save.dc, save.halves), expected)
    elif attack and "saving throw" in entry["desc"]:
        tally.count("saves after a hit", where, save)
    if attack or save:
        got, expected = parts(action.outcome.damage), stated_damage(entry)
        # The reference has the damage of a save that follows a hit only now and then.
        if save and len(got) < len(expected):
            got += parts(save.failure.damage)
        compare_damage(tally, where, got, expected)


def newer_edition(folder, document, blocks):
    tally = Tally("5.2, against Open5e's tables")
    by_name = {block.name: block for block in blocks}
    stated = dict(re.findall(r"^## (.+)\n(?:.*\n){3,8}?.*Initiative\W+?([+-]\d+)", document, re.M))
    entries = rows_by_parent(folder / "CreatureAction.json")
    attacks = rows_by_parent(folder / "CreatureActionAttack.json")
    for row in load(folder / "Creature.json"):
        creature = row["fields"]
        block = by_name.get(creature["name"])
        if not block:
            tally.compare("name", creature["name"], None, creature["name"])
            continue
        head = (creature[key] for key in ("name", "armor_class", "hit_points", "initiative_bonus"))
        tally.compare_head(block, *head)
        if block.name in stated:
            tally.compare(
                "initiative as written", block.name, block.initiative, int(stated[block.name])
            )
        saves = {stat[:3]: creature[f"saving_throw_{stat}"] for stat in STATS}
        tally.compare("saving throws", block.name, dict(block.saves), saves)
        for key, entry in entries[row["pk"]]:
            newer_entry(tally, block, entry, [attack for _, attack in attacks[key]])
    return tally


def newer_entry(tally, block, entry, attacks):
    where, text = f"{block.name}, {entry['name']}", entry["desc"]
    action = next(named(block, entry["name"]), None)
    attack, save = action and action.attack, action and action.save
    if "Attack Roll:" in text:
        tally.count("attacks", where, attack)
    if attack and attacks:
        tally.compare("attack bonus", where, attack.bonus, attacks[0]["to_hit_mod"])
        # Most rows lack the second part of the damage, which the next check covers.
        tabled = tabled_dice(attacks[0])
        amounts = [str(part.dice) for part in action.outcome.damage if part.when != "bloodied"]
        compare_damage(tally, where, amounts[: len(tabled)], tabled)
    if (attack or save) and " damage" in text:
        damage = action.outcome.damage + (save.failure.damage if save else ())
        got = [f"{part.dice} {part.type}" for part in damage]
        written = written_damage(text)
        tally.compare("damage as written", where, got, [part for part in got if part in written])
    # The tables have no columns for saves, so these are taken from their own copy of the text.
    if stated := re.search(r"(\w{3})\w+ Saving Throw: DC (\d+)", text):
        tally.count("saves", where, save)
        if save:
            expected = stated[1].lower(), int(stated[2]), "Success: Half damage" in text
            tally.compare("save", where, (save.stat, save.dc, save.halves), expected)
    if action and entry["uses_param"]:
        tally.compare("uses", where, action.limit and action.limit.number, entry["uses_param"])


def written_damage(text):
    found = re.findall(r"(\d+)(?: \(([^)]+)\))? (\w+) damage", text)
    return [f"{dice.parse(rolled or flat)} {kind.lower()}" for flat, rolled, kind in found]


def tabled_dice(attack):
    amounts = []
    for part in ("damage", "extra_damage"):
        count, die = attack[f"{part}_die_count"], attack[f"{part}_die_type"]
        if count and die:
            amounts.append(str(dice.parse(f"{count}{die}{attack[f'{part}_bonus'] or 0:+}")))
    return amounts


def german(folder, english):
    """The PDF's columns mix up neighbours, so an action is looked for among all English ones."""
    tally = Tally("German 5.2.1, against Open5e's heads and the English reading")
    text = (folder / "de-5.2.1.txt").read_text(encoding="utf-8")
    creatures = [row["fields"] for row in load(folder / "Creature.json")]
    heads = {(one["armor_class"], one["hit_points"], one["initiative_bonus"]) for one in creatures}
    known = {numbers(action) for block in english for action in block.actions}
    for one in split(text):
        block = read(one)
        if block.challenge is None and block.initiative is None:
            continue
        where = block.name or f"RK {block.armour_class}, TP {block.hit_points}"
        tally.count("has a name", where, block.name)
        head = block.armour_class, block.hit_points, block.initiative
        tally.compare("AC, HP, initiative", where, head, head if head in heads else None)
        for action in block.actions:
            place = f"{where}, {action.name}"
            if "ngriffswurf: +" in action.text:
                tally.count("attacks", place, action.attack)
            if re.search(r"ettungswurf: SG \d", action.text) and action.section != "trait":
                tally.count("saves", place, action.save)
            if action.attack or action.save:
                got = numbers(action)
                tally.compare("numbers of a twin", place, got, got if got in known else None)
    return tally


def numbers(action):
    attack, save = action.attack, action.save
    rolled = save and (save.stat, save.dc, save.halves, *parts(save.failure.damage))
    return attack and attack.bonus, *parts(action.outcome.damage), rolled


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def rows_by_parent(path):
    rows = defaultdict(list)
    for row in load(path):
        rows[row["fields"]["parent"]].append((row["pk"], row["fields"]))
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--unread", action="store_true", help="also list what was not understood")
    options = parser.parse_args()
    document = (options.folder / "en-5.2.md").read_text(encoding="utf-8")
    english = [read(text) for text in split(document)]
    older_edition(options.folder).show(options.unread)
    newer_edition(options.folder, document, english).show(options.unread)
    german(options.folder, english).show(options.unread)
