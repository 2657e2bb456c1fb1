"""Which version of each package is installed, so that no system needs a compiler.

Each pin of constraints.txt becomes a ceiling, and only wheels count. So pip takes the pinned
version where that has a wheel, and otherwise the newest one before it that has.
"""

from __future__ import annotations

import re

from . import ROOT


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def versions_in(text: str) -> dict[str, str]:
    found = re.findall(r"^([\w.-]+)==(\S+)", text, re.MULTILINE)
    return {canonical(name): version for name, version in found}


def pins() -> dict[str, str]:
    return versions_in((ROOT / "constraints.txt").read_text(encoding="utf-8"))


def ceilings() -> str:
    """The text of a constraints file."""
    return "".join(f"{name}<={version}\n" for name, version in pins().items())


def wheels_only() -> list[str]:
    """Options that both pip and uv understand."""
    return [f"--only-binary={name}" for name in pins()]
