"""What the settings read from outside: the data folder, the secret key and the environment.

django-environ does not fit. It takes a password that starts with `$` for the name of another
variable, a mistyped flag for "off", and leaves a socket's folder in `DATABASE_URL` percent-encoded.
"""

import os
import secrets
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.http.request import split_domain_port
from platformdirs import user_data_path

from combat.errors import CommandFailed

_KEY_FILE = "secret-key"
_PASSWORD_FILE = "table-password"
_ORIGIN_FILE = "address"
_DEFAULT_PORTS = {"http": 80, "https": 443}
_POSTGRESQL = "django.db.backends.postgresql"
_SQLITE = "django.db.backends.sqlite3"


def text(name: str, default: str = "") -> str:
    return os.environ.get(f"KAMPFTISCH_{name}", "").strip() or default


def flag(name: str, default: bool = False) -> bool:
    value = text(name, str(default)).lower()
    if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise CommandFailed(f"KAMPFTISCH_{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true", "yes", "on")


def number(name: str, default: int, minimum: int = 0, maximum: int = 10**9) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and minimum <= float(value) <= maximum):
        raise CommandFailed(
            f"KAMPFTISCH_{name} must be a whole number from {minimum} to {maximum}, not {value!r}."
        )
    return int(value)


def public_url() -> str:
    """Spelled as a browser spells its origin: in lower case, and without a default port."""
    typed = text("PUBLIC_URL")
    if not typed:
        return ""
    unusable = CommandFailed(
        f"The public URL {typed!r} cannot be used.",
        hint="Give a scheme and a host, and no path: https://kampftisch.example.org",
    )
    try:
        url = urlsplit(typed)
        port = url.port
        host, _ = split_domain_port(url.netloc.encode("idna").decode())
    except ValueError:
        raise unusable from None
    if url.scheme not in _DEFAULT_PORTS or not host or url.path.strip("/") or url.query:
        raise unusable
    if port in (None, _DEFAULT_PORTS[url.scheme]):
        return f"{url.scheme}://{host}"
    return f"{url.scheme}://{host}:{port}"


def sqlite_file(folder: Path) -> Path:
    return folder / "kampftisch.sqlite3"


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return {"ENGINE": _SQLITE, "NAME": sqlite_file(folder)}
    try:
        found = dict(dj_database_url.parse(url))
    except ValueError:
        found = {}
    # The address holds a password, so no message repeats it.
    if found.get("ENGINE") not in (_POSTGRESQL, _SQLITE) or found["NAME"] in ("", ":memory:"):
        raise CommandFailed(
            "DATABASE_URL does not name a PostgreSQL database.",
            hint="Write postgres://USER:PASSWORD@HOST/NAME, with special characters"
            " percent-encoded, or unset it to use SQLite.",
        )
    if found["ENGINE"] == _POSTGRESQL:
        _need_server_extra("DATABASE_URL", "psycopg", "psycopg_pool")
        _do_without_unreadable_home()
    return found


def _do_without_unreadable_home() -> None:
    """libpq looks there for a client certificate, and gives up TLS if it is not let in."""
    try:
        Path("~/.postgresql/postgresql.crt").expanduser().stat()
    except (FileNotFoundError, RuntimeError):
        pass
    except OSError:
        # It takes a missing file for no certificate. One that the address names still wins.
        os.environ.setdefault("PGSSLCERT", f"{os.devnull}/none")


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "").strip()
    if url:
        _need_server_extra("REDIS_URL", "channels_redis")
    return url


def data_folder() -> Path:
    chosen = text("DATA_DIR") or user_data_path("kampftisch", appauthor=False)
    return Path(chosen).expanduser().resolve()


def secret_key(folder: Path) -> str:
    """Until the folder is made, a key for this process only: reading settings writes nothing."""
    return _read_secret(folder / _KEY_FILE) or secrets.token_urlsafe(50)


def new_table_password() -> str:
    return secrets.token_hex(10)


def stored_table_password() -> str:
    return _read_secret(data_folder() / _PASSWORD_FILE)


def store_table_password() -> None:
    file = data_folder() / _PASSWORD_FILE
    file.touch(mode=0o600)
    file.write_text(f"{new_table_password()}\n", encoding="utf-8")


def _read_secret(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8").strip()
    except OSError:
        return ""


def make_data_folder() -> None:
    folder = data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Written aside and moved into place, so a crash cannot leave half a key.
        with tempfile.TemporaryDirectory(dir=folder) as aside:
            if not (folder / _KEY_FILE).exists():
                fresh = Path(aside) / _KEY_FILE
                fresh.touch(mode=0o600)
                fresh.write_text(secret_key(folder), encoding="utf-8")
                fresh.replace(folder / _KEY_FILE)
    except OSError as error:
        raise CommandFailed(
            f"The data folder {folder} cannot be written: {error.strerror}.",
            hint="Choose another with --data-dir.",
        ) from None


def note_origin(origin: str) -> None:
    """So that `kampftisch link` knows the port. A full disk must not stop the server for this."""
    with suppress(OSError):
        (data_folder() / _ORIGIN_FILE).write_text(origin, encoding="utf-8")


def last_origin() -> str:
    with suppress(OSError):
        if noted := (data_folder() / _ORIGIN_FILE).read_text(encoding="utf-8"):
            return noted
    return "http://127.0.0.1:8000"


def _need_server_extra(variable: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise CommandFailed(
            f"{variable} is set, but Kampftisch was installed without its `server` extra.",
            hint=f"Install it with that extra (pip install '.[server]'), or unset {variable}.",
        )
