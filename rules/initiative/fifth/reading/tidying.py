"""Finds the blocks in a text, and puts each field and each entry on a line of its own."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.initiative.fifth.reading import lines as kinds
from rules.initiative.fifth.reading.markup import Line, plain_lines
from rules.initiative.fifth.reading.scores import with_scores_in_a_row
from rules.initiative.fifth.reading.words import pattern

_WIDEST_COLUMN = 100
"""A longer line was not broken by a page's layout."""
_VITAL = ("armour_class", "hit_points")
_NEXT_FIELD = pattern(
    r"(?<=[0-9).])[,;]? (?=(?:armou?r class|ac|rk|hit points|hp|tp|init(?:iative)?|speed|cr|hg)"
    r":? [+-]?[0-9])"
)
_CLOSES_A_BRACKET = re.compile(r"[^(]{0,200}\)")
_LIMIT = pattern(r"recharge|/(?:day|rest|tag|rast)|costs|slot|cantrip|aufladung|täglich|zauber")
_PROSE = re.compile(r"^[^(]*\)|[;,] (?:and|und)\b|\w{3}\.(?: |$)")
_KIND_OF_ATTACK = re.compile(
    r"(?:Melee|Ranged|Weapon|Spell) (?:[a-zA-Z]{1,6} ){0,3}Attack(?: Roll)?:"
)
_AFTERWORD = pattern(r"description|beschreibung|(?:habitat|environment|source|monster tags):.*")
_KEEPS_ITS_HYPHEN = pattern(r"(?:foot|feet|radius|wide|long|high|tall|level|mal)\b")
_CONJUNCTION = pattern(r"(?:und|oder|and|or)\b")


def blocks(text: str) -> list[list[str]]:
    """The tidied lines of each block that has an armour class or hit points."""
    lines = _lines(text)
    anchors = _anchors(lines)
    starts = []
    for floor, anchor in pairwise([-1, *anchors]):
        starts.append(_start(lines, floor + 1, anchor))
    tidied = []
    for anchor, (start, stop) in zip(anchors, pairwise([*starts, len(lines)]), strict=True):
        tidied.append(_joined(lines[start : _end(lines, start, anchor, stop)]))
    return tidied


def whole(text: str) -> list[str]:
    return _joined(_lines(text))


def _lines(text: str) -> list[Line]:
    lines: list[Line] = []
    for line in plain_lines(text):
        if lines and _is_value_of(lines[-1].text, line.text):
            line = Line(f"{lines.pop().text} {line.text}")
        elif lines and _is_name_of_attack(lines[-1].text, line.text):
            line = Line(f"{lines.pop().text}. {line.text}")
        first, *others = _fields_in(line.text)
        lines += [line._replace(text=first), *map(Line, others)]
    return with_scores_in_a_row(lines)


def _is_value_of(label: str, line: str) -> bool:
    if not kinds.LABEL.get(label.removesuffix(":")) or kinds.LABEL.get(line.removesuffix(":")):
        return False
    is_value = not (kinds.field(line) or kinds.is_heading(line))
    return is_value and bool(kinds.field(f"{label} {line}"))


def _is_name_of_attack(name: str, line: str) -> bool:
    return bool(_KIND_OF_ATTACK.match(line)) and kinds.is_caption(name)


def _fields_in(line: str) -> list[str]:
    field = kinds.field(line)
    if field and field.label in (*_VITAL, "initiative", "level") and not _PROSE.search(line[:200]):
        return _NEXT_FIELD.split(line)
    return [line]


def _is_field(line: str, before: str) -> bool:
    """A broken sentence, too, may go on with `AC 10` or `Speed 0`."""
    field = kinds.field(line)
    if not field or kinds.is_dangling(before):
        return False
    if _CLOSES_A_BRACKET.match(line):
        return False
    return not (field.label in _VITAL and _PROSE.search(line[:200]))


def _anchors(lines: list[Line]) -> list[int]:
    """Where each block first states its armour class or its hit points."""
    anchors: list[int] = []
    seen: set[str] = set()
    before = ""
    for index, line in enumerate(lines):
        field = kinds.field(line.text)
        if line.after_frame or kinds.size(line.text) is not None:
            seen.clear()
        if field and field.label in _VITAL and _is_field(line.text, before):
            if not seen or field.label in seen:
                anchors.append(index)
                seen.clear()
            seen.add(field.label)
        before = line.text
    return anchors


def _start(lines: list[Line], floor: int, anchor: int) -> int:
    """The name stands above the fields, and above the line with the size and the kind."""
    top = anchor
    while top > floor and kinds.field(lines[top - 1].text):
        top -= 1
    if top - 2 >= floor and _is_broken_kind(lines[top - 2].text, lines[top - 1].text):
        top -= 1
    has_kind = top > floor and kinds.size(lines[top - 1].text) is not None
    for index in reversed(range(max(floor, top - 3), top)):
        line = lines[index]
        if line.heading and kinds.is_name(line.text) and not (has_kind and index == top - 1):
            return index
    if has_kind:
        top -= 1
    elif floor == 0 and top <= 3 and kinds.is_name(lines[0].text):
        return 0
    if top > floor and kinds.is_name(lines[top - 1].text):
        return top - 1
    if has_kind:
        return top
    return anchor if floor else 0


def _is_broken_kind(first: str, second: str) -> bool:
    """A name such as `Huge Ooze` may look like a kind, too, and stand above a whole one."""
    return kinds.size(first) is not None and kinds.size(second) is None and len(second) < 40


def _end(lines: list[Line], start: int, anchor: int, stop: int) -> int:
    for index in range(anchor + 1, stop):
        line = lines[index]
        if kinds.is_heading(line.text):
            continue
        is_next_chapter = 0 < line.heading <= lines[start].heading
        if line.after_frame or is_next_chapter or _AFTERWORD.fullmatch(line.text):
            return index
    return stop


def _joined(lines: list[Line]) -> list[str]:
    joined = []
    for paragraph in _paragraphs(lines):
        text = "".join(map(_with_joint, paragraph, paragraph[1:])) + paragraph[-1]
        # The full stop keeps the next entry apart when the text is read again.
        if kinds.title(text) and not kinds.field(text) and text[-1] not in ".:!?":
            text += "."
        joined.append(text)
    return joined


def _with_joint(line: str, following: str) -> str:
    if not (line.endswith("-") and line[-2:-1].isalnum()) or _CONJUNCTION.match(following):
        return line + " "
    is_one_word = line[:-1].rpartition(" ")[2].isalpha() and following[0].islower()
    return line[:-1] if is_one_word and not _KEEPS_ITS_HYPHEN.match(following) else line


def _paragraphs(lines: list[Line]) -> Iterator[list[str]]:
    paragraph: list[str] = []
    kind = ""
    for index, line in enumerate(lines):
        opening = _opening(lines[index : index + 3])
        if paragraph and _goes_on(kind, paragraph[-1], line, opening):
            paragraph.append(line.text)
            kind = "spells" if kinds.is_spell_line(line.text) else kind
            continue
        if paragraph:
            yield paragraph
        paragraph, kind = [line.text], _kind(line.text, opening)
    if paragraph:
        yield paragraph


def _opening(lines: list[Line]) -> str:
    """The first line, with the next ones if they finish its bracket."""
    opening = lines[0].text
    for line in lines[1:]:
        if opening.count("(") > opening.count(")"):
            opening += " " + line.text
    return opening


def _kind(line: str, opening: str) -> str:
    if field := kinds.field(line):
        return "list" if field.label in (*kinds.GUARDS, "other") else "field"
    if kinds.is_spell_line(line):
        return "spells"
    if kinds.title(opening):
        return "entry"
    if kinds.is_heading(line) or kinds.size(line) is not None or kinds.is_name(line):
        return "label"
    return "prose"


def _goes_on(kind: str, before: str, line: Line, opening: str) -> bool:
    """Whether the line belongs to the paragraph of that kind, whose last line is `before`."""
    text, last_word = line.text, before.rpartition(" ")[2]
    if _is_field(text, before) or kinds.is_heading(text) or kinds.LEGENDARY_PREFACE.match(text):
        return False
    if _KIND_OF_ATTACK.match(f"{last_word} {text}"):
        return True
    title = kinds.title(opening)
    if kind == "label":
        return not title and text[0].islower() and not kinds.is_heading(before)
    if kinds.is_dangling(before) and not (title and kinds.SURE_START.match(title.text)):
        return True
    if kind in ("field", "list"):
        is_word = kind == "list" and not line.after_gap and text.replace(",", "").istitle()
        is_more = text[0].islower() or text[0] in "(+-" or (is_word and not text[-1].isdigit())
        return is_more and not title
    is_finished = before.endswith((".", "!", "?", '."', ".)")) or kinds.is_typed_attack(before)
    if not title:
        return not (is_finished and kinds.is_caption(text))
    if is_finished or len(before) > _WIDEST_COLUMN:
        return not (title.text or title.tags or line.after_gap or line.heading)
    is_after_list = kind == "spells" and title.text and "," not in title.name
    is_sure = _LIMIT.search(title.tags) or kinds.SURE_START.match(title.text)
    return not (line.after_gap or is_after_list or is_sure)
