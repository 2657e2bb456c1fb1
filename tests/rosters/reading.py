"""Reads a roster as the command does."""

import io
from typing import NamedTuple

import openpyxl

from combat.files.rosters import encounters, layout, reader
from combat.site.languages import voice
from rules.basics.text import Refusal
from rules.registry import RULESETS

say = voice("en")

CLEAN = (
    "name,count,side,stamina,armour,skill,damage,hidden\n"
    "Räuber,3,Wald,5,1,0,1d6,no\n"
    "Späherin,1,Wald,7,0,2,1d8+1,yes\n"
    "Großer Bär,1,Tiere,1200,2,-1,2d6,no\n"
)
ROWS = [line.split(",") for line in CLEAN.splitlines()]


class Read(NamedTuple):
    figures: list
    skipped: list


def read(content, key="zones", columns=None):
    rules = RULESETS[key]
    found = layout.of(content.encode() if isinstance(content, str) else content, rules)
    roster = reader.read(found, columns or found.guessed, rules, say)
    return Read(roster.figures, roster.skipped)


def read_encounters(content, key="initiative", library=()):
    rules = RULESETS[key]
    found = layout.of(content.encode() if isinstance(content, str) else content, rules)
    return encounters.read(found.encounters, rules, say, library)


def skipped(content, key="zones"):
    return [(row, say(reason)) for row, reason in read(content, key).skipped]


def refusal(content, key="zones"):
    try:
        roster = read(content, key)
    except Refusal as refused:
        return say(refused)
    raise AssertionError(f"it was read: {roster}")


def workbook(prepare=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    prepare(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
