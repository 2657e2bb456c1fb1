"""The backups that Kampftisch makes by itself, in the data folder's `backups/`, and which stay."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from combat.ops import backups

AUTOMATIC = "automatic"
"""The kind that is made at a start and daily. The others are named for what they came before."""
DAMAGED = "damaged"

KEPT = 5
"""The latest of each other kind, and of the automatic ones:"""
KEPT_LATEST = 4
KEPT_WEEKS = 3
KEPT_MONTHS = 3

_TIME = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"([a-z-]+)-(\d{8}-\d{6}-\d{6})\.sqlite3")


class Backup(NamedTuple):
    made_at: datetime
    kind: str
    path: Path
    size: int


def location() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def listed(kind: str = "*") -> list[Backup]:
    """The newest first. A file that someone has renamed is theirs, and is left out."""
    found = []
    for path in location().glob(f"{kind}-*.sqlite3"):
        name = _NAME.fullmatch(path.name)
        if name is None or name[1] == DAMAGED:
            continue
        try:
            made_at = datetime.strptime(name[2], _TIME).replace(tzinfo=UTC)
            found.append(Backup(made_at, name[1], path, path.stat().st_size))
        except (ValueError, FileNotFoundError):
            continue
    return sorted(found, reverse=True)


def automatic_until_now() -> list[Backup]:
    """One from a time when the clock ran ahead would pass for the latest, and push that out."""
    found = listed(AUTOMATIC)
    now = timezone.now()
    return [backup for backup in found if backup.made_at <= now]


def add(kind: str) -> Path:
    """Older ones go only once the new one is whole."""
    target = new_path(kind)
    backups.write(target)
    if kind == AUTOMATIC:
        outdated = _outdated(automatic_until_now())
    else:
        outdated = [backup for backup in listed(kind) if backup.path != target][KEPT - 1 :]
    for backup in outdated:
        backup.path.unlink(missing_ok=True)
    return target


def new_path(kind: str) -> Path:
    return created() / f"{kind}-{timezone.now():{_TIME}}.sqlite3"


def created() -> Path:
    with backups.writing_to(location()):
        location().mkdir(exist_ok=True)
    return location()


def _outdated(newest_first: Sequence[Backup]) -> list[Backup]:
    """The first of a week or month stays, so an evening of restarts cannot push the past out."""
    kept = list(newest_first[:KEPT_LATEST])
    for period, count in (("%G-%V", KEPT_WEEKS), ("%Y-%m", KEPT_MONTHS)):
        first_of = {}
        for backup in newest_first:
            first_of[backup.made_at.strftime(period)] = backup
        kept += list(first_of.values())[:count]
    return [backup for backup in newest_first if backup not in kept]
