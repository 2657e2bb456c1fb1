"""What the settings read from outside: the data folder, the secret key and `KAMPFTISCH_*`."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def text(name: str, default: str = "") -> str:
    return os.environ.get(f"KAMPFTISCH_{name}", "").strip() or default


def flag(name: str) -> bool:
    return text(name).lower() in ("1", "true", "yes", "on")


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"KAMPFTISCH_{name} must be a whole number, not {value!r}.")
    return int(value)


def data_folder() -> Path:
    folder = Path(text("DATA_DIR") or user_data_path("kampftisch", appauthor=False)).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Written aside and moved into place, so a crash cannot leave half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as fresh:
            fresh.write(secrets.token_urlsafe(50))
        with suppress(FileExistsError):
            Path(fresh.name).rename(path)
    return path.read_text().strip()
