"""Bring the German catalogues up to date with the code.

    .venv/bin/python scripts/translations.py

A rule set's texts go to its own assets/de.po, and all others to locale/de/app.po. New texts get an
empty translation, and are listed.
"""

from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog

from rules.testing.package import as_po, is_translated, read_german, texts_in

ROOT = Path(__file__).resolve().parent.parent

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
            if area_of(path) == area:
                yield path


def extracted(area: str) -> Catalog:
    return texts_in(sources(area))


def stored(area: str) -> Catalog:
    return read_german(CATALOGUES[area])


def update(area: str, known: list[Catalog]) -> None:
    catalogue = extracted(area)
    for message in catalogue:
        if not message.id:
            continue
        for other in known:
            translated = other.get(message.id)
            if translated and is_translated(translated):
                message.string = translated.string
                break
        else:
            print(f"{area}: {message.id!r}")
    CATALOGUES[area].write_bytes(as_po(catalogue))


def update_all() -> None:
    # Read before any catalogue is rewritten, so that a text that has moved keeps its German.
    known = [stored(area) for area in AREAS]
    for area in AREAS:
        update(area, known)


if __name__ == "__main__":
    update_all()
