"""Puts what the app reads at run time inside the wheel. A checkout finds it beside the code."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Resources(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        for name in ("templates", "static", "locale"):
            build_data["force_include"][str(Path(self.root) / name)] = f"combat/{name}"
