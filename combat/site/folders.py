"""Where templates, static files and translations are: inside the wheel, or beside a checkout."""

from pathlib import Path

import rules

_PACKAGE = Path(__file__).resolve().parent.parent
IS_CHECKOUT = not (_PACKAGE / "templates").is_dir()
_ROOT = _PACKAGE.parent if IS_CHECKOUT else _PACKAGE

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
LOCALE = _ROOT / "locale"

RULES = Path(rules.__file__).resolve().parent
RULESET_ASSETS = {folder.parent.name: folder for folder in sorted(RULES.glob("*/assets"))}
"""By the rule set's key, which is the name of its folder."""
