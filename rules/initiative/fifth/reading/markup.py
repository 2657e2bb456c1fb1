"""From Markdown, Homebrewery, HTML or a PDF's text to plain lines."""

import html
import re
import unicodedata
from typing import NamedTuple

from rules.initiative.fifth.reading.words import pattern


class Line(NamedTuple):
    text: str
    heading: int = 0
    """The level of a Markdown heading."""
    after_gap: bool = False
    """The markup says that a paragraph starts here."""
    after_frame: bool = False
    """The quotation or the frame that held the lines before has closed."""


_CHARACTERS = str.maketrans(
    dict.fromkeys("\u200b\u2060\ufeff\x00", "")
    | dict.fromkeys("\u2010\u2011\u2012\u2212", "-")
    | dict.fromkeys("\u2018\u2019", "'")
    | {"\u2044": "/"}
)
_SOFT_HYPHEN = re.compile(r"\u00ad[ \r]{0,3}\n?")
_FOOTNOTE_MARK = re.compile(r"[¹²³⁰⁴-⁹](?!\u2044)")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_HIDDEN = pattern(r"(<!--|<style\b|<script\b)")
_END_OF_HIDDEN = {"<!--": "-->", "<style": "</style>", "<script": "</script>"}
_BREAKING_TAG = pattern(r"</?(?:br|p|div|tr|li|h[1-6]|hr|table)\b[^<>]{0,300}>")
_CELL_TAG = pattern(r"</?t[dh]\b[^<>]{0,300}>")
_TAG = pattern(r"</?[a-z][^<>]{0,300}>")
_ENTITY = re.compile(r"&#?\w{1,8};")
_REPLACEMENTS = (
    (re.compile(r"!\[[^\[\]]{0,200}\]\([^()]{0,500}\)(?: ?\{[^{}]{0,300}\})?"), ""),
    (re.compile(r"\[([^\[\]]{0,200})\]\([^()]{0,500}\)"), r"\1"),
    (re.compile(r"\{\{[^\s{}]{0,200}|\}\}|\\(?:page|column)\w{0,10}"), ""),
    # A name in bold may do without its full stop.
    (re.compile(r"^\*{3}([^*]{1,80}[^*.: ])\*{3} (?=[A-Z*_])"), r"\1. "),
    (re.compile(r"\\(?=[^\w\s])|[*`]|(?<![^\W_])_|_(?![^\W_])"), ""),
    # Left over from the links of 5etools: `Sphere [Area of Effect]|XPHB|Sphere`.
    (re.compile(r"(?:\b\w{1,20} \[[\w ]{1,30}\]|\b\w{1,20})\|XPHB\|"), ""),
    (re.compile(r"::|\|"), " "),
    (re.compile(r"(?<![0-9])[–—](?=[0-9])|(?<=[0-9] )–(?= [0-9]{1,3}\))"), "-"),
)
_QUOTES = re.compile(r"[>\s]*")
_HEADING = re.compile(r"(#{1,6}) ?")
_BULLET = re.compile(r"^(?:[-•] ){1,3}")
_WORD_CHARACTER = re.compile(r"[^\W_]")
_FURNITURE = pattern(
    r"(?:[0-9]{1,3} )?(?:system ?reference ?document|systemreferenzdokument) [0-9. ]{1,12}"
    r"|not for resale\. permission granted.{0,120}"
    r"|.{0,40}this document for personal use only.{0,60}"
    r"|legacy(?: this doesn't reflect.{0,80})?|learn more|(?:[\w']{2,8} )?p(?:age|\.)? ?[0-9]{1,3}"
    r"|(?-i:X?MM(?:'[0-9]{2})?)"
)


def plain_lines(text: str) -> list[Line]:
    """The lines that hold words or numbers, without running footers."""
    lines = []
    in_quote = after_gap = after_frame = False
    frames = 0
    for raw in _without_html(_plain_characters(text)).splitlines():
        if not raw.strip():
            after_gap = True
            continue
        is_quoted = raw.lstrip().startswith(">")
        marked = " ".join(_QUOTES.sub("", raw, count=1).split())
        heading = _HEADING.match(marked)
        words = _unmarked(marked[heading.end() :] if heading else marked)
        if _WORD_CHARACTER.search(words) and not _FURNITURE.fullmatch(words):
            after_frame |= in_quote and after_gap and not is_quoted
            level = len(heading[1]) if heading else 0
            lines.append(Line(words, level, after_gap or marked.startswith("**"), after_frame))
            in_quote = is_quoted or (in_quote and not after_gap)
            after_gap = after_frame = False
        else:
            after_gap = True
        still_open = max(0, frames + marked.count("{{") - marked.count("}}"))
        after_frame |= frames > 0 and still_open == 0
        frames = still_open
    return lines


def _plain_characters(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    # Normalising would run a footnote's mark into the number before it.
    text = _FOOTNOTE_MARK.sub("", _COLOUR_CODE.sub("", text))
    return _SOFT_HYPHEN.sub("", unicodedata.normalize("NFKC", text).translate(_CHARACTERS))


def _without_html(text: str) -> str:
    shown, *pieces = _HIDDEN.split(text)
    kept = [shown]
    for opening, piece in zip(pieces[::2], pieces[1::2], strict=True):
        kept.append(piece.split(_END_OF_HIDDEN.get(opening.lower(), ">"), 1)[-1])
    text = _BREAKING_TAG.sub("\n", "".join(kept))
    return _TAG.sub("", _CELL_TAG.sub(" ", text))


def _unmarked(line: str) -> str:
    for markup, replacement in _REPLACEMENTS:
        line = markup.sub(replacement, line)
    return _BULLET.sub("", " ".join(line.split()))
