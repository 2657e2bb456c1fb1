"""Compiles the translations, and puts what the app reads at run time inside the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Resources(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        compiled = runpy.run_path(str(root / "scripts" / "translations.py"))["compile_all"]()
        if version == "editable":
            return
        for path in (root / "templates", root / "static", compiled):
            inside = f"combat/{path.resolve().relative_to(root.resolve()).as_posix()}"
            build_data["force_include"][str(path)] = inside
