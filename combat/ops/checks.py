"""Catches, before anything is served, a set-up that cannot work."""

import sys

from django.conf import settings
from django.core import checks
from django.db import connection

from combat.errors import CommandFailed
from combat.ops import database, health


def settings_fit_together(**unused: object) -> list[checks.CheckMessage]:
    found: list[checks.CheckMessage] = []
    if settings.REDIS_URL and connection.vendor == "sqlite":
        found.append(
            checks.Error(
                "REDIS_URL is set, but the database is SQLite, which only one process can serve.",
                hint="Set DATABASE_URL to a PostgreSQL database as well, or unset REDIS_URL.",
                id="kampftisch.E001",
            )
        )
    if settings.DEBUG and (settings.PUBLIC_URL or settings.SHARE):
        found.append(
            checks.Error(
                "Debug pages show keys and settings, and this server has a public URL.",
                hint="Unset KAMPFTISCH_DEBUG.",
                id="kampftisch.E002",
            )
        )
    if settings.SHARE and settings.PUBLIC_URL:
        found.append(
            checks.Error(
                "--share opens a public address, and this server has a public URL already.",
                hint="Use one of the two.",
                id="kampftisch.E003",
            )
        )
    if settings.PUBLIC_URL.startswith("http:"):
        found.append(
            checks.Warning(
                "The public URL is plain HTTP, so anyone on the way can read the players' keys.",
                hint="On the internet, use a proxy with TLS and an https URL.",
                id="kampftisch.W001",
            )
        )
    return found


def before_serving() -> None:
    """Warnings are printed; the first error stops the start."""
    for message in checks.run_checks():
        if message.is_serious():
            raise CommandFailed(message.msg, message.hint or "")
        if not message.is_silenced():
            warn(message.msg, message.hint or "")
    database.require_utf8()
    if database.has_given_up_tls():
        raise CommandFailed(
            "PostgreSQL offers TLS, but the connection to it is not encrypted.",
            "Add ?sslmode=require to DATABASE_URL to see why, or ?sslmode=disable if it is meant.",
        )
    if settings.REDIS_URL and (failure := health.redis_failure()):
        raise CommandFailed(
            f"Redis cannot be reached: {failure}",
            hint="Start it, or correct REDIS_URL. One process alone needs no Redis.",
        )


def warn(message: str, hint: str) -> None:
    print(f"Warning: {message}\n{hint}", file=sys.stderr)
