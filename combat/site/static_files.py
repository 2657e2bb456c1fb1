"""Styles and scripts are served as they are written, with no build step and no `collectstatic`.

Their addresses start with a digest of them all. So browsers can keep them for good and still get
new ones after an upgrade, and a module's relative imports stay within its own version.
WhiteNoise serves what Django's finders find in `STATICFILES_DIRS` when the server starts.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import django_htmx
from django.contrib.staticfiles.finders import FileSystemFinder

HTMX_FOLDER = Path(django_htmx.__file__).parent / "static" / "django_htmx"


def version(folders: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


class Finder(FileSystemFinder):
    """A rule set keeps its templates and its German beside its styles. Those are not served."""

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterable[Any]:
        return super().list([*(ignore_patterns or ()), "*.html", "*.po"])
