"""The JSON that the tracker Improved Initiative exports: creatures, characters and encounters."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from combat.files.rosters import cells, columns, d20, grid, json_tables, stat_blocks
from combat.files.rosters.grid import Row
from combat.files.rosters.saved import Creature, SavedEncounter, Tag
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.tools.figure_form import MAX_NAME, MAX_NOTES

_KEY = re.compile(
    r"(?:ImprovedInitiative\.)?"
    r"(Creatures|(?:Persistent|Player)Characters|(?:Auto)?SavedEncounters)\.(.+)"
)
_SPELL = re.compile(r"(?:ImprovedInitiative\.)?Spells\.")
_ENCOUNTER = "SavedEncounters"
_RUNNING_FIGHT = "AutoSavedEncounters"
_ENCOUNTERS = (_ENCOUNTER, _RUNNING_FIGHT)
_SCORES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
_LINES = (
    "Saves",
    "Skills",
    "DamageVulnerabilities",
    "DamageResistances",
    "DamageImmunities",
    "ConditionImmunities",
    "Senses",
    "Languages",
    "Challenge",
    "Traits",
    "Actions",
    "BonusActions",
    "Reactions",
    "LegendaryActions",
    "MythicActions",
    "Description",
    "Source",
)


def is_export(file: object) -> bool:
    return any(kind or _is_stat_block(stored) for kind, _, stored in _entries(file))


def rows(file: object, rules: AnyRuleSet) -> list[Row]:
    """Our own headings, as row 0, and then the creatures, numbered in the order of the file."""
    if not d20.carries_over(rules):
        raise Refusal(
            Text(
                "Improved Initiative's hit points and armour class do not carry over to"
                " “{rules}”. Pick another rule set, or bring a table.",
                rules=rules.title,
            )
        )
    entries = [(kind, stored) for kind, _, stored in _entries(file) if kind not in _ENCOUNTERS]
    if len(entries) > grid.MAX_ROWS:
        raise grid.too_many_rows()
    if not entries:
        return []
    places = rules.import_places
    sheet = d20.sheet_values(rules, hit_points=1, armour_class=10, damage="1d6")
    optional = (places.initiative_bonus, places.stat_block)
    headings = ["name", "player", *sheet, *filter(None, optional), "notes"]
    found = [Row(0, headings)]
    for number, (kind, stored) in enumerate(entries, 1):
        try:
            creature = _creature(_object(stored), character=kind.endswith("Characters"))
        except Refusal as refusal:
            found.append(Row(number, (), fault=refusal.reason))
            continue
        values = d20.values_of(rules, creature) | {"name": creature.name, "player": creature.player}
        filled = [str(values.get(key, "")) for key in headings]
        found.append(Row(number, filled, hit_points_left=creature.hit_points_left))
    return found


def encounters(file: object) -> list[SavedEncounter]:
    found: list[SavedEncounter] = []
    figures = 0
    for kind, key, stored in _entries(file):
        if kind not in _ENCOUNTERS:
            continue
        saved = _object(stored)
        # The first versions called them creatures.
        combatants = _list(saved.get("Combatants") or saved.get("Creatures"))
        if kind == _RUNNING_FIGHT and not combatants:
            continue
        figures += len(combatants)
        grid.check_encounters(len(found) + 1, figures)
        name = _text(saved.get("Name")) or ("" if kind == _RUNNING_FIGHT else cells.cleaned(key))
        creatures = [_combatant(_object(one)) for one in combatants]
        found.append(SavedEncounter(name, creatures, round=_number(saved.get("RoundCounter")) or 0))
    return found


def unread(file: object) -> list[Text]:
    """Remarks on what the file holds, and no figure has a place for."""
    outers: list[Mapping[str, Any]] = []
    for kind, _, stored in _entries(file):
        saved = _object(stored)
        outers += map(_object, _list(saved.get("Combatants"))) if kind in _ENCOUNTERS else [saved]
    remarks = []
    if isinstance(file, dict) and any(map(_SPELL.match, file)):
        remarks.append(Text("Spells are not read."))
    swift = [_block(outer) for outer in outers if _block(outer).get("InitiativeAdvantage") is True]
    if swift:
        names = dict.fromkeys(_text(block.get("Name"))[:MAX_NAME] for block in swift)
        remarks.append(Text("Advantage on initiative is not read: {names}.", names=list(names)))
    if any(len(_notes(outer)) > MAX_NOTES for outer in outers):
        remarks.append(Text("Notes are cut off after {limit} characters.", limit=MAX_NOTES))
    return remarks


def _entries(file: object) -> Iterator[tuple[str, str, object]]:
    """Each with its kind and its key. A bare stat block has neither."""
    for part in file if isinstance(file, list) else [file]:
        if not isinstance(part, dict):
            continue
        if isinstance(part.get("Combatants"), list):
            yield _ENCOUNTER, "", part
        elif isinstance(part.get("StatBlock"), dict):
            yield "PersistentCharacters", "", part
        elif "HP" in part:
            yield "", "", part
        else:
            for key, stored in part.items():
                if found := _KEY.match(key):
                    yield found[1], found[2], stored


def _is_stat_block(stored: object) -> bool:
    """Any list of monsters may have `HP`."""
    block = _object(stored)
    has_own_keys = not block.keys().isdisjoint(("Abilities", "Actions", "Player"))
    return has_own_keys and "Value" in _object(block.get("HP"))


def _combatant(stored: Mapping[str, Any]) -> Creature | Text:
    try:
        creature = _creature(stored, character=bool(stored.get("PersistentCharacterId")))
    except Refusal as refusal:
        return refusal.reason
    tags = map(_tag, _list(stored.get("Tags")))
    return replace(
        creature,
        id=_text(stored.get("Id")),
        shown_name=_text(stored.get("Alias")),
        hidden=stored.get("Hidden") is True,
        hit_points=_number(stored.get("MaxHP")) or creature.hit_points,
        temporary_hit_points=_number(stored.get("TemporaryHP")) or 0,
        # Everyone has 0 until initiative is rolled.
        initiative=_number(stored.get("Initiative")) or None,
        tags=[tag for tag in tags if tag.text],
    )


def _tag(stored: object) -> Tag:
    if not isinstance(stored, dict):
        return Tag(_text(stored))
    turns = _number(stored.get("DurationRemaining")) or 0
    return Tag(
        _text(stored.get("Text")),
        secret=stored.get("Hidden") is True,
        turns=turns if turns > 0 else None,
        turn_of=_text(stored.get("DurationCombatantId")),
        at_start=stored.get("DurationTiming") == "StartOfTurn",
    )


def _block(outer: Mapping[str, Any]) -> Mapping[str, Any]:
    return _object(outer.get("StatBlock") or outer.get("Statblock")) or outer


def _notes(outer: Mapping[str, Any]) -> str:
    return _text(outer.get("CurrentNotes") or outer.get("Notes"))


def _initiative_bonus(block: Mapping[str, Any]) -> int | None:
    dexterity = _number(_object(block.get("Abilities")).get("Dex"))
    bonus = _number(block.get("InitiativeModifier"))
    if not dexterity:
        return bonus
    return d20.modifier(dexterity) + (bonus or 0)


def _creature(outer: Mapping[str, Any], *, character: bool) -> Creature:
    block = _block(outer)
    name = outer.get("Name") or block.get("Name")
    if not isinstance(name, str):
        raise Refusal(Text("This entry is not a creature with a name."))
    name = cells.cleaned(name)
    numbers = {}
    for key in ("HP", "AC"):
        value = block.get(key)
        numbers[key] = _number(value.get("Value") if isinstance(value, dict) else value)
        if numbers[key] is None:
            reason = Text("{name} has no whole number under {key}.", name=name[:60], key=key)
            raise Refusal(reason)
    actions = (_text(_object(action).get("Content")) for action in _list(block.get("Actions")))
    if "Player" in block:
        character = columns.spelling(_text(block["Player"])) == "player"
    return Creature(
        name=name,
        player=character,
        notes=_notes(outer),
        hit_points=numbers["HP"],
        armour_class=numbers["AC"],
        initiative_bonus=_initiative_bonus(block),
        damage=d20.damage_in(" | ".join(actions)),
        stat_block=_stat_block(block),
        hit_points_left=_number(outer.get("CurrentHP")),
    )


def _stat_block(block: Mapping[str, Any]) -> str:
    """Under the file's own headings, which suit the language of its texts."""
    lines = [_text(block.get("Type"))]
    for key, heading in ("AC", "Armor Class"), ("HP", "Hit Points"):
        value = _object(block.get(key))
        if notes := _text(value.get("Notes")):
            lines.append(f"{heading}: {_text(value.get('Value'))} {notes}")
    lines.append(stat_blocks.line("Speed", ", ".join(map(_text, _list(block.get("Speed"))))))
    abilities = _object(block.get("Abilities"))
    scores = []
    for key in _SCORES:
        if (score := _number(abilities.get(key))) is not None:
            scores.append(f"{key.upper()} {score} ({d20.modifier(score):+})")
    lines.append(", ".join(scores))
    lines += [stat_blocks.line(stat_blocks.title(key), _text(block.get(key))) for key in _LINES]
    return "\n".join(line for line in lines if line)


def _object(stored: object) -> dict[str, Any]:
    """Older files hold JSON inside a string."""
    if isinstance(stored, str):
        with suppress(Refusal):
            stored = json_tables.parsed(stored)
    return stored if isinstance(stored, dict) else {}


def _list(stored: object) -> list[Any]:
    if isinstance(stored, list):
        return stored
    return [stored] if stored else []


def _text(stored: object) -> str:
    return stat_blocks.worded(stored)


def _number(stored: object) -> int | None:
    return cells.number(cells.without_remark(_text(stored)))
