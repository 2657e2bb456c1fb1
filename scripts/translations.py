"""Bring the German catalogues up to date with the code, and compile them.

    .venv/bin/python scripts/translations.py [AREA ...]

New texts are appended to locale/de/AREA.po with an empty translation, and listed.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
CATALOGUES = ROOT / "locale" / "de"
COMPILED = CATALOGUES / "LC_MESSAGES" / "django.mo"
KEYWORDS = {"Text": (1,), "Saying": (2,), "counted": (1, 2), "_": (1,), "ngettext": (1, 2)}
EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}
AREAS = ("melee", "zones", "rosters", "forecast", "hosting", "app")
"""A file's texts go to the first area that its path names, else to the last."""


def sources(area: str) -> Iterator[Path]:
    for folder in ("rules", "combat", "templates"):
        for path in sorted((ROOT / folder).rglob("*")):
            name = path.relative_to(ROOT).as_posix()
            belongs_to = next((one for one in AREAS if one in name), AREAS[-1])
            if path.suffix in EXTRACTORS and belongs_to == area:
                yield path


def extracted(area: str) -> Catalog:
    catalogue = Catalog(locale="de", project="Kampftisch", fuzzy=False)
    for path in sources(area):
        options = {"trimmed": "true", "silent": "false"}
        for found in extract_from_file(EXTRACTORS[path.suffix], path, KEYWORDS, options=options):
            catalogue.add(found[1])
    return catalogue


def stored(area: str) -> Catalog:
    path = CATALOGUES / f"{area}.po"
    if not path.exists():
        return Catalog(locale="de")
    with path.open("rb") as file:
        return read_po(file, locale="de", abort_invalid=True)


def is_translated(string: object) -> bool:
    return all(string) if isinstance(string, tuple | list) else bool(string)


def merged() -> Catalog:
    catalogue = Catalog(locale="de", project="Kampftisch", fuzzy=False)
    for area in AREAS:
        for message in stored(area):
            if message.id and is_translated(message.string):
                catalogue[message.id] = message
    return catalogue


def compile_all() -> Path:
    COMPILED.parent.mkdir(exist_ok=True)
    with COMPILED.open("wb") as file:
        write_mo(file, merged())
    return COMPILED


def update(area: str) -> None:
    catalogue, own, known = extracted(area), stored(area), merged()
    for message in catalogue:
        if not message.id:
            continue
        message.flags.clear()
        for translated in (own.get(message.id), known.get(message.id)):
            if translated and is_translated(translated.string):
                message.string = translated.string
                break
        else:
            print(f"{area}: {message.id!r}")
    with (CATALOGUES / f"{area}.po").open("wb") as file:
        write_po(file, catalogue, width=100, no_location=True, omit_header=True)


if __name__ == "__main__":
    for chosen in sys.argv[1:] or AREAS:
        update(chosen)
    compile_all()
