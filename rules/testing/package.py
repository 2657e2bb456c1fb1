"""Checks that read a rule set's files: what it imports, and whether its German is complete."""

import ast
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from types import ModuleType

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from rules import api

EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}
_KEYWORDS = {"Text": (1,), "Saying": (2,), "counted": (1, 2), "_": (1,), "ngettext": (1, 2)}
_GAP = re.compile(r"\{\w+\}|%\(\w+\)s")


def check_imports(package: Path) -> None:
    faults = []
    for path in sorted(package.rglob("*.py")):
        for name in sorted(names_used(path, package.name) - public_names()):
            faults.append(f"{path.name} uses {name}")
    assert not faults, (
        f"import only public names of rules.api, each by its name: {', '.join(faults)}"
    )


def public_names() -> set[str]:
    """Such as `rules.api.Check` and `rules.api.effects.on`."""
    names = {"rules.api"}
    for name in api.__all__:
        names.add(f"rules.api.{name}")
        offered = getattr(api, name)
        if isinstance(offered, ModuleType):
            names.update(f"rules.api.{name}.{member}" for member in offered.__all__)
    return names


def names_used(path: Path, own_package: str) -> set[str]:
    """The full names of all that a file takes from Kampftisch."""
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    imported = {}
    for short, full in _imports(nodes):
        top, _, rest = full.partition(".")
        is_own = rest.partition(".")[0] == own_package
        if top in ("rules", "combat") and not is_own:
            imported[short] = full
    used = set(imported.values())
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            module = imported.get(node.value.id, "")
            if _is_public_module(module) and not node.attr.startswith("__"):
                used.add(f"{module}.{node.attr}")
    return used


def _imports(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, str]]:
    """The name that each import binds, and the full name of what it imports."""
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield alias.asname or alias.name, alias.name
        elif isinstance(node, ast.ImportFrom) and not node.level:
            for alias in node.names:
                yield alias.asname or alias.name, f"{node.module}.{alias.name}"


def _is_public_module(name: str) -> bool:
    offered = getattr(api, name.removeprefix("rules.api."), None)
    return name == "rules.api" or isinstance(offered, ModuleType)


def check_german(package: Path) -> None:
    """The error lists what is missing, ready to be pasted into `assets/de.po`."""
    german = read_german(package / "assets" / "de.po")
    missing = Catalog(locale="de")
    for text in texts_in(sorted(package.rglob("*"))):
        if not _GAP.sub("", _forms(text.id)[0]).strip():
            # It has no words of its own.
            continue
        translation = german.get(text.id)
        if translation is None or not is_translated(translation):
            missing.add(text.id)
        else:
            assert _gaps(translation.string) == _gaps(text.id), f"other gaps in German: {text.id}"
    assert len(missing) == 0, f"assets/de.po lacks these texts:\n\n{as_po(missing).decode()}"


def texts_in(paths: Iterable[Path]) -> Catalog:
    """The English texts of those files that are Python or templates."""
    catalogue = Catalog(locale="de", fuzzy=False)
    options = {"trimmed": "true", "silent": "false"}
    for path in paths:
        if path.suffix in EXTRACTORS:
            method = EXTRACTORS[path.suffix]
            for found in extract_from_file(method, path, _KEYWORDS, options=options):
                catalogue.add(found[1])
    return catalogue


def read_german(path: Path) -> Catalog:
    if not path.exists():
        return Catalog(locale="de")
    with path.open("rb") as file:
        return read_po(file, locale="de", abort_invalid=True)


def as_po(catalogue: Catalog) -> bytes:
    for message in catalogue:
        message.flags.clear()
    written = BytesIO()
    write_po(written, catalogue, width=100, no_location=True, omit_header=True)
    return written.getvalue()


def is_translated(message: Message) -> bool:
    return all(_forms(message.string))


def _forms(text: str | Iterable[str] | None) -> list[str]:
    """A text that depends on a count has two."""
    if text is None or isinstance(text, str):
        return [text or ""]
    return list(text)


def _gaps(text: str | Iterable[str] | None) -> set[str]:
    # A singular may leave its count out.
    return set(_GAP.findall(_forms(text)[-1]))
