"""A note of Obsidian: the encounters of its initiative tracker, and its Fantasy Statblocks."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import floor

from combat.files.rosters import cells, grid, yaml_blocks
from combat.files.rosters.monsters import fantasy_statblocks, formats
from combat.files.rosters.monsters.records import Record
from combat.files.rosters.saved import Creature, SavedEncounter
from rules import dice
from rules.basics.text import Refusal, Text
from rules.basics.typed import folded

# A block may stand in a list or in a callout, where each of its lines starts with ">".
_FENCE = r"[> \t]{0,40}+(?:`{3,9}|~{3,9})"
_OPENING = re.compile(rf"^{_FENCE} ?(encounter|statblock)(?:-table)?[ \t]*$", re.M | re.I)
_PROPERTIES = re.compile(r"\s*---[ \t]*\n(.*?)\n---", re.DOTALL)
_IS_A_CREATURE = re.compile(r"^statblock: *[\"']?true", re.MULTILINE)
_CLOSING = re.compile(_FENCE)
_WITHOUT_FENCE = re.compile(r"^creatures:[ \t]*(?:$|\[)", re.MULTILINE)
_INLINE = re.compile(r"`encounter: ?([^`\n]+)`")
_CALLOUT = re.compile(r"^(?:[ \t]{0,8}>)+")
_HEADING = re.compile(r"#{1,6} +(.+)")
_NEXT_ENCOUNTER = re.compile(r"^---[ \t]*$", re.MULTILINE)
_COUNT = re.compile(r"([0-9][-+0-9dDwW ]{0,20}): *(.+)|([0-9]{1,3})x? +(.+)")
_ALLY = ("ally", "friendly", "friend")
_NUMBERS = ("hp", "ac", "mod")


def is_note(text: str) -> bool:
    return has_blocks(text) or bool(_INLINE.search(text))


def has_blocks(text: str) -> bool:
    return bool(_OPENING.search(text) or _WITHOUT_FENCE.search(text) or _own_properties(text))


def creatures(text: str) -> list[Creature | Text]:
    """A `Text` says why that block cannot be read."""
    sources = [block for _, block in _blocks_of("statblock", text)]
    if properties := _own_properties(text):
        yaml_blocks.check_length(len(properties))
        sources.insert(0, properties)
    found: list[Creature | Text] = []
    for source in sources:
        try:
            record = Record(yaml_blocks.loaded(source))
            found.append(formats.creature(fantasy_statblocks.read, record))
        except Refusal as refusal:
            found.append(refusal.reason)
    return found


def encounters(text: str, own: Sequence[Creature | Text]) -> list[SavedEncounter]:
    """One without a name takes the heading above it. `own` are the creatures of the note."""
    blocks = _blocks_of("encounter", text)
    if not blocks and not own:
        yaml_blocks.check_length(len(text))
        blocks = [("", _unindented(text))]
    by_name = {folded(one.name): one for one in reversed(own) if isinstance(one, Creature)}
    found = []
    for heading, block in blocks:
        for source in _NEXT_ENCOUNTER.split(block):
            if source.strip():
                found.append(_encounter(source, cells.cleaned(heading)))
                grid.check_encounters(len(found), sum(len(one.creatures) for one in found))
    for encounter in found:
        encounter.creatures = [_completed(one, by_name) for one in encounter.creatures]
    return found


def _completed(entry: Creature | Text, by_name: Mapping[str, Creature]) -> Creature | Text:
    """With the values of the note's own stat block, unless the entry gives others."""
    if isinstance(entry, Text) or folded(entry.name) not in by_name:
        return entry
    own = by_name[folded(entry.name)]
    return replace(
        entry,
        hit_points=own.hit_points if entry.hit_points is None else entry.hit_points,
        armour_class=own.armour_class if entry.armour_class is None else entry.armour_class,
        initiative_bonus=(
            own.initiative_bonus if entry.initiative_bonus is None else entry.initiative_bonus
        ),
        damage=own.damage,
        stat_block=own.stat_block,
        looked_up=False,
    )


def _own_properties(text: str) -> str:
    """Those at the top of a note that is one creature."""
    found = _PROPERTIES.match(text)
    return found[1] if found and _IS_A_CREATURE.search(found[1]) else ""


def _unindented(block: str) -> str:
    return textwrap.dedent(block.expandtabs(4))


def _blocks_of(wanted: str, text: str) -> list[tuple[str, str]]:
    """Each with the heading above it."""
    found = []
    characters = 0
    for kind, heading, block in _blocks(text):
        if kind == wanted:
            # An empty block counts too, or there could be any number of them.
            characters += len(block) + 1
            yaml_blocks.check_length(characters)
            found.append((heading, _unindented(block)))
    return found


def _blocks(text: str) -> Iterator[tuple[str, str, str]]:
    kind = heading = ""
    lines: list[str] | None = None
    for line in text.splitlines():
        if lines is None:
            if opening := _OPENING.match(line):
                kind, lines = opening[1].lower(), []
            elif title := _HEADING.match(line):
                heading = title[1]
            else:
                for listed in _INLINE.findall(line):
                    yield "encounter", heading, _as_block(listed)
        elif _CLOSING.match(line):
            yield kind, heading, "\n".join(lines)
            lines = None
        else:
            lines.append(_CALLOUT.sub("", line))
    if lines:
        yield kind, heading, "\n".join(lines)


def _as_block(inline: str) -> str:
    """Commas separate creatures, and a number or a flag belongs to the creature before it."""
    yaml_blocks.check_length(len(inline))
    entries: list[list[str]] = []
    for part in inline.split(","):
        if _is_name(part.strip()) or not entries:
            entries.append([])
        entries[-1].append(part.strip())
    return f"creatures: {json.dumps([', '.join(one) for one in entries], ensure_ascii=False)}"


def _encounter(source: str, heading: str) -> SavedEncounter:
    try:
        stored = yaml_blocks.loaded(source)
    except Refusal as refusal:
        return SavedEncounter(heading, [refusal.reason])
    listed = stored.get("creatures") or []
    if isinstance(listed, dict):
        listed = [{count: entry} for count, entry in listed.items()]
    players = stored.get("players", "true")
    return SavedEncounter(
        _text(stored.get("name")) or heading,
        [_entry(entry) for entry in (listed if isinstance(listed, list) else [listed])],
        with_party=_text(players).lower() not in ("false", "none"),
        only_heroes=[_text(one) for one in (players if isinstance(players, list) else [players])],
    )


def _entry(entry: object) -> Creature | Text:
    count = "1"
    if isinstance(entry, dict) and "creature" in entry:
        # With too little indentation, the count is a key beside the others.
        count = next((key for key in entry if _COUNT.fullmatch(f"{key}: x")), count)
    elif isinstance(entry, dict) and len(entry) == 1:
        ((count, entry),) = entry.items()
    elif isinstance(entry, str) and (counted := _COUNT.fullmatch(entry)):
        count, entry = counted[1] or counted[3], counted[2] or counted[4]
    try:
        return _creature(_text(count), _as_mapping(entry))
    except Refusal as refusal:
        return refusal.reason


def _as_mapping(entry: object) -> Mapping[str, object]:
    """`Ork, 15, 13, hidden`, `[Ork, Shown name]` or `[[Ork, Shown name], 15, 13]`."""
    if isinstance(entry, dict):
        return entry
    names: Sequence[object]
    if isinstance(entry, list) and entry and isinstance(entry[0], list):
        names, rest = entry[0], entry[1:]
    else:
        parts = entry if isinstance(entry, list) else _text(entry).split(",")
        has_shown_name = isinstance(entry, list) and len(parts) > 1 and _is_name(_text(parts[1]))
        names, rest = parts[: 1 + has_shown_name], parts[1 + has_shown_name :]
    words = [_text(one).lower() for one in rest]
    flags = {word: "true" for word in words if word in ("hidden", *_ALLY)}
    numbers = dict(zip(_NUMBERS, (word for word in words if word not in flags), strict=False))
    return dict(zip(("creature", "name"), names, strict=False)) | numbers | flags


def _is_name(word: str) -> bool:
    is_number = cells.number(word) is not None or _says_nothing(word)
    return not is_number and word.lower() not in ("hidden", *_ALLY)


def _says_nothing(word: str) -> bool:
    return cells.is_blank(word) or cells.is_unknown(word) or word == "~"


def _creature(count: str, stored: Mapping[str, object]) -> Creature:
    name, shown_name = _text(stored.get("creature")), _text(stored.get("name"))
    if not name and not shown_name:
        raise Refusal(Text("This entry is not a creature with a name."))
    hit_points, armour_class, bonus = (_number(stored, key, name) for key in _NUMBERS)
    return Creature(
        name=name or shown_name,
        shown_name=shown_name if name else "",
        count=count,
        hit_points=hit_points,
        armour_class=armour_class,
        initiative_bonus=bonus,
        hidden=_is_set(stored, "hidden"),
        ally=any(_is_set(stored, key) for key in _ALLY),
        looked_up=True,
    )


def _number(stored: Mapping[str, object], key: str, name: str) -> int | None:
    """Dice count as their average."""
    text = _text(stored.get(key))
    if _says_nothing(text):
        return None
    if key == "ac":
        # `12/15` is without and with a shield or a spell.
        text = text.partition("/")[0]
    with suppress(dice.DiceError):
        return floor(dice.parse(cells.without_remark(text)).midpoint)
    raise Refusal(Text("{name} has no whole number under {key}.", name=name[:60], key=key))


def _is_set(stored: Mapping[str, object], key: str) -> bool:
    return _text(stored.get(key)).lower() in ("true", "yes", "on", "ja", "1")


def _text(stored: object) -> str:
    """A link such as `[[Ork]]`, which YAML takes for lists unless it is quoted, gives its name."""
    if isinstance(stored, list) and len(stored) == 1:
        return _text(stored[0])
    text = cells.cleaned(stored).strip() if isinstance(stored, str) else ""
    link = re.fullmatch(r"\[\[([^|\]]*)(?:\|.*)?\]\]", text)
    return link[1].rpartition("/")[2] if link else text
