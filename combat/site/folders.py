"""Where templates, static files and translations are: inside the wheel, or beside a checkout."""

from pathlib import Path

import rules

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
LOCALE = _ROOT / "locale"

RULES = Path(rules.__file__).resolve().parent
RULESET_ASSETS = {folder.parent.name: folder for folder in sorted(RULES.glob("*/assets"))}
"""By the rule set's key, which is the name of its folder."""
