"""`kampftisch serve`: check the set-up, bring the database up to date, then run Daphne."""

import argparse
import os
import sys
from contextlib import suppress

import segno
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from rich.console import Console

from combat.errors import CommandFailed
from combat.ops import backups, checks, locks, schema
from combat.ops.database import open_database
from combat.site import environment, lan

_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""The hosts that mean every interface, each with the address at which this machine reaches it."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")
    parser.add_argument(
        "--lan", action="store_true", help="let phones on this network in, and show a QR code"
    )
    parser.add_argument("--public-url", metavar="URL", help="the address that players use")


def run(arguments: argparse.Namespace) -> int:
    host = "0.0.0.0" if arguments.lan else arguments.host.strip("[]")
    port = arguments.port
    if not host or not 1 <= port <= 65535:
        raise CommandFailed("--host takes an address of this machine, and --port 1 to 65535.")
    _export_addresses(host, port, arguments.public_url)
    environment.make_data_folder()
    with open_database():
        checks.before_serving()
        with locks.startup_lock() as lock:
            _migrate(lock)
            if not lock.alone and not settings.REDIS_URL:
                checks.warn(
                    "Another process serves this database, and REDIS_URL is not set.",
                    f"Screens learn of its changes up to {settings.HEARTBEAT_SECONDS} s late.",
                )
            lock.start_serving()

            # These import models, which have to wait until Django is set up.
            from combat.server.run import run_server
            from combat.site.asgi import application

            run_server(application, host, port, lambda: _announce(host, port))
    return 0


def _export_addresses(host: str, port: int, public_url: str | None) -> None:
    """The settings read only the environment, so the arguments go there first."""
    if public_url:
        os.environ["KAMPFTISCH_PUBLIC_URL"] = public_url
    hosts = [_in_url(host)]
    if host in _EVERY_INTERFACE:
        addresses = lan.addresses()
        hosts += addresses + lan.names()
        if addresses:
            os.environ.setdefault("KAMPFTISCH_LAN_URL", f"http://{addresses[0]}:{port}")
    os.environ["KAMPFTISCH_HOSTS"] = ",".join([environment.text("HOSTS"), *hosts])


def _migrate(lock: locks.StartupLock) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    found = schema.Schema(database)
    if found.behind:
        lock.require_alone("upgrade")
        if found.holds_tables():
            kept = backups.write_automatic("before-upgrade")
            print(f"Upgrading the database. A backup is kept in {kept}.", flush=True)
        schema.migrate(database)
    database.close()


def _announce(host: str, port: int) -> None:
    console = Console(soft_wrap=True, markup=False)
    here = _in_url(_EVERY_INTERFACE.get(host, host))
    console.print(f"Kampftisch is running at http://{here}:{port}", style="bold")
    shared = settings.PUBLIC_URL or settings.LAN_URL
    if shared:
        console.print(f"Phones join at {shared}")
        # The code is drawn in block characters, which not every terminal has.
        with suppress(UnicodeEncodeError):
            segno.make(shared, micro=False).terminal(sys.stdout, compact=True)
    elif host in _EVERY_INTERFACE:
        console.print("No network was found. Connect to one, and start again for phones to join.")
    else:
        console.print("To let phones on this network join, start it with --lan.")
    console.print(f"Data is kept in {settings.DATA_DIR}. Stop with Ctrl+C.")


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
