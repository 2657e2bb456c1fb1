"""The JSON that the tracker Improved Initiative exports: creatures, characters and encounters."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from combat.files.rosters import cells, columns, d20, grid, json_tables
from combat.files.rosters.monsters import monster, wording
from combat.files.rosters.monsters.monster import Entry, Monster
from combat.files.rosters.monsters.records import Record, as_list, as_text
from combat.files.rosters.saved import Creature, SavedEncounter, Tag
from rules.basics.text import Refusal, Text
from rules.engine.tools.figure_form import MAX_NAME, MAX_NOTES

_KEY = re.compile(
    r"(?:ImprovedInitiative\.)?"
    r"(Creatures|(?:Persistent|Player)Characters|(?:Auto)?SavedEncounters)\.(.+)"
)
_SPELL = re.compile(r"(?:ImprovedInitiative\.)?Spells\.")
_ENCOUNTER = "SavedEncounters"
_RUNNING_FIGHT = "AutoSavedEncounters"
_ENCOUNTERS = (_ENCOUNTER, _RUNNING_FIGHT)
_SECTIONS = {
    "Traits": monster.TRAITS,
    "Actions": monster.ACTIONS,
    "BonusActions": monster.BONUS_ACTIONS,
    "Reactions": monster.REACTIONS,
    "LegendaryActions": monster.LEGENDARY,
    "MythicActions": monster.MYTHIC,
}


def is_export(file: object) -> bool:
    return any(kind or _is_stat_block(stored) for kind, _, stored in _entries(file))


def creatures(file: object) -> list[Creature | Text]:
    """Those of its library, in the order of the file. A `Text` says why one cannot be read."""
    found: list[Creature | Text] = []
    for kind, _, stored in _entries(file):
        try:
            if kind not in _ENCOUNTERS:
                found.append(_creature(_object(stored), character=kind.endswith("Characters")))
        except Refusal as refusal:
            found.append(refusal.reason)
    return found


def encounters(file: object) -> list[SavedEncounter]:
    found: list[SavedEncounter] = []
    figures = 0
    for kind, key, stored in _entries(file):
        if kind not in _ENCOUNTERS:
            continue
        saved = _object(stored)
        # The first versions called them creatures.
        combatants = as_list(saved.get("Combatants") or saved.get("Creatures"))
        if kind == _RUNNING_FIGHT and not combatants:
            continue
        figures += len(combatants)
        grid.check_encounters(len(found) + 1, figures)
        name = as_text(saved.get("Name")) or ("" if kind == _RUNNING_FIGHT else cells.cleaned(key))
        creatures = [_combatant(_object(one)) for one in combatants]
        found.append(SavedEncounter(name, creatures, round=_number(saved.get("RoundCounter")) or 0))
    return found


def unread(file: object) -> list[Text]:
    """Remarks on what the file holds, and no figure has a place for."""
    outers: list[Mapping[str, Any]] = []
    for kind, _, stored in _entries(file):
        saved = _object(stored)
        outers += map(_object, as_list(saved.get("Combatants"))) if kind in _ENCOUNTERS else [saved]
    remarks = []
    if isinstance(file, dict) and any(map(_SPELL.match, file)):
        remarks.append(Text("Spells are not read."))
    swift = [_block(outer) for outer in outers if _block(outer).get("InitiativeAdvantage") is True]
    if swift:
        names = dict.fromkeys(as_text(block.get("Name"))[:MAX_NAME] for block in swift)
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
    tags = map(_tag, as_list(stored.get("Tags")))
    return replace(
        creature,
        id=as_text(stored.get("Id")),
        shown_name=as_text(stored.get("Alias")),
        hidden=stored.get("Hidden") is True,
        hit_points=_number(stored.get("MaxHP")) or creature.hit_points,
        temporary_hit_points=_number(stored.get("TemporaryHP")) or 0,
        # Everyone has 0 until initiative is rolled.
        initiative=_number(stored.get("Initiative")) or None,
        tags=[tag for tag in tags if tag.text],
    )


def _tag(stored: object) -> Tag:
    if not isinstance(stored, dict):
        return Tag(as_text(stored))
    turns = _number(stored.get("DurationRemaining")) or 0
    return Tag(
        as_text(stored.get("Text")),
        secret=stored.get("Hidden") is True,
        turns=turns if turns > 0 else None,
        turn_of=as_text(stored.get("DurationCombatantId")),
        at_start=stored.get("DurationTiming") == "StartOfTurn",
    )


def _block(outer: Mapping[str, Any]) -> Mapping[str, Any]:
    return _object(outer.get("StatBlock") or outer.get("Statblock")) or outer


def _notes(outer: Mapping[str, Any]) -> str:
    return as_text(outer.get("CurrentNotes") or outer.get("Notes"))


def _creature(outer: Mapping[str, Any], *, character: bool) -> Creature:
    name = outer.get("Name") or _block(outer).get("Name")
    if not isinstance(name, str):
        raise Refusal(Text("This entry is not a creature with a name."))
    block = Record({**_block(outer), "Name": name})
    if "Player" in block.stored:
        character = columns.spelling(block.text("Player")) == "player"
    return replace(
        monster.as_creature(_monster(block)),
        player=character,
        notes=_notes(outer),
        hit_points_left=_number(outer.get("CurrentHP")),
    )


def _monster(block: Record) -> Monster:
    scores = monster.scores(block, "Abilities.{Short}")
    initiative = block.number("InitiativeModifier")
    if scores.get("dex"):
        initiative = d20.modifier(scores["dex"]) + (initiative or 0)
    entries = []
    for key, section in _SECTIONS.items():
        for one in block.parts(key):
            entries.append(Entry(section, one.text("Name"), one.text("Content"), one.text("Usage")))
    entries.append(Entry(monster.DESCRIPTION, "", block.text("Description")))
    if source := block.text("Source"):
        entries.append(Entry(monster.DESCRIPTION, "", f"Source: {source}"))
    return Monster(
        name=block.text("Name"),
        kind=block.text("Type"),
        hit_points=_value(block, "HP"),
        hit_dice=block.text("HP.Notes"),
        armour_class=_value(block, "AC"),
        armour=block.text("AC.Notes"),
        initiative=initiative,
        speed=block.text("Speed"),
        scores=scores,
        saves=_bonuses(block, "Saves"),
        skills=_bonuses(block, "Skills"),
        vulnerabilities=block.text("DamageVulnerabilities"),
        resistances=block.text("DamageResistances"),
        immunities=block.text("DamageImmunities"),
        condition_immunities=block.text("ConditionImmunities"),
        senses=block.text("Senses"),
        languages=block.text("Languages"),
        challenge=block.text("Challenge"),
        entries=entries,
    )


def _value(block: Record, key: str) -> int:
    number = _number(block.text(f"{key}.Value", key))
    if number is None:
        raise block.no_number(key)
    return number


def _bonuses(block: Record, key: str) -> str:
    return wording.bonuses({one.text("Name"): one.text("Modifier") for one in block.parts(key)})


def _object(stored: object) -> dict[str, Any]:
    """Older files hold JSON inside a string."""
    if isinstance(stored, str):
        with suppress(Refusal):
            stored = json_tables.parsed(stored)
    return stored if isinstance(stored, dict) else {}


def _number(stored: object) -> int | None:
    return cells.leading_number(as_text(stored))
