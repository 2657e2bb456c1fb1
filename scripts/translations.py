"""Bring the German catalogues up to date with the code, and compile them.

    .venv/bin/python scripts/translations.py

A rule set's texts go to its own assets/de.po, and all others to locale/de/app.po. New texts get an
empty translation, and are listed.
"""

import os
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
COMPILED = ROOT / "locale" / "de" / "LC_MESSAGES" / "django.mo"
KEYWORDS = {"Text": (1,), "Saying": (2,), "counted": (1, 2), "_": (1,), "ngettext": (1, 2)}
EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}

APP = "app"
CATALOGUES = {
    folder.parent.name: folder / "de.po" for folder in sorted(ROOT.glob("rules/*/assets"))
}
CATALOGUES[APP] = ROOT / "locale" / "de" / "app.po"
AREAS = tuple(CATALOGUES)
"""The folder name of each rule set, and `app` for everything else."""


def area_of(path: Path) -> str:
    top, second, *_ = path.relative_to(ROOT).parts
    if top == "rules" and second in AREAS:
        return second
    return APP


def sources(area: str) -> Iterator[Path]:
    for folder in ("rules", "combat", "templates"):
        for path in sorted((ROOT / folder).rglob("*")):
            if path.suffix in EXTRACTORS and area_of(path) == area:
                yield path


def extracted(area: str) -> Catalog:
    catalogue = Catalog(locale="de", project="Kampftisch", fuzzy=False)
    options = {"trimmed": "true", "silent": "false"}
    for path in sources(area):
        for found in extract_from_file(EXTRACTORS[path.suffix], path, KEYWORDS, options=options):
            catalogue.add(found[1])
    return catalogue


def stored(area: str) -> Catalog:
    if not CATALOGUES[area].exists():
        return Catalog(locale="de")
    with CATALOGUES[area].open("rb") as file:
        return read_po(file, locale="de", abort_invalid=True)


def is_translated(string: object) -> bool:
    if isinstance(string, tuple | list):
        return all(string)
    return bool(string)


def merged() -> Catalog:
    """Every translation there is, whichever catalogue holds it."""
    catalogue = Catalog(locale="de", project="Kampftisch", fuzzy=False)
    for area in AREAS:
        for message in stored(area):
            if message.id and is_translated(message.string):
                catalogue[message.id] = message
    return catalogue


def compile_all() -> Path:
    COMPILED.parent.mkdir(exist_ok=True)
    # Written aside and moved into place: a server that starts meanwhile must not read half of it.
    partial = COMPILED.with_name(f"partial-{os.getpid()}.mo")
    with partial.open("wb") as file:
        write_mo(file, merged())
    partial.replace(COMPILED)
    return COMPILED


def update(area: str, known: Catalog) -> None:
    catalogue = extracted(area)
    own = stored(area)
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
    with CATALOGUES[area].open("wb") as file:
        write_po(file, catalogue, width=100, no_location=True, omit_header=True)


def update_all() -> None:
    # Read before any catalogue is rewritten, so that a text that has moved keeps its German.
    known = merged()
    for area in AREAS:
        update(area, known)


if __name__ == "__main__":
    update_all()
    compile_all()
