"""`kampftisch serve`: check the set-up, bring the database up to date, then run Daphne."""

import argparse
import os
from contextlib import ExitStack

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections

from combat.errors import CommandFailed
from combat.network import addresses, cloudflared, lan
from combat.network.watching import NetworkWatcher, TunnelWatcher, Watcher
from combat.ops import backup_folder, checks, locks, schema, switching, temporary_folders
from combat.ops.automatic_backups import BackupWatcher
from combat.ops.chores import Hourly
from combat.ops.database import open_database
from combat.site import environment, terminal

_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""The hosts that mean every interface, each with the address at which this machine reaches it."""
_ON_LOOPBACK = (*_EVERY_INTERFACE, *_EVERY_INTERFACE.values(), "localhost")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")
    parser.add_argument(
        "--lan", action="store_true", help="let phones on this network in, and show a QR code"
    )
    parser.add_argument(
        "--share",
        action="store_true",
        help="let players anywhere in, through a Cloudflare tunnel; needs cloudflared",
    )
    parser.add_argument("--public-url", metavar="URL", help="the address that players use")
    parser.add_argument(
        "--guests-only",
        action="store_true",
        help="at the public address, let people join tables but not open them; make no password",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")


def run(arguments: argparse.Namespace) -> int:
    host = "0.0.0.0" if arguments.lan else arguments.host.strip("[]")
    port = arguments.port
    if not host or not 1 <= port <= 65535:
        raise CommandFailed("--host takes an address of this machine, and --port 1 to 65535.")
    here = f"http://{_in_url(_EVERY_INTERFACE.get(host, host))}:{port}"
    _export(arguments, host)
    environment.make_data_folder()
    with open_database(), ExitStack() as on_exit:
        checks.before_serving()
        watchers = _watchers(host, here)
        # Behind a proxy, as in a container, the machine's own networks are nothing to show.
        if arguments.lan or (host in _EVERY_INTERFACE and not settings.PUBLIC_URL):
            addresses.update(lan_port=port)
        lock = on_exit.enter_context(locks.startup_lock())
        _migrate(lock)
        if not lock.alone and not settings.REDIS_URL:
            checks.warn(
                "Another process serves this database, and REDIS_URL is not set.",
                f"Screens learn of its changes up to {settings.HEARTBEAT_SECONDS} s late.",
            )

        # These import models, which have to wait until Django is set up.
        from combat.server.run import require_free_port, run_server
        from combat.services import deletions, staging
        from combat.site.asgi import application

        if host in _ON_LOOPBACK:
            require_free_port(_EVERY_INTERFACE.get(host, host), port)
        # While no other process serves, no import can be under way.
        staging.purge(unexpired_too=lock.alone)
        temporary_folders.clear_abandoned(backup_folder.location())
        uploads = on_exit.enter_context(temporary_folders.inside(settings.DATA_DIR))
        settings.FILE_UPLOAD_TEMP_DIR = uploads
        # They stop in reverse order, so the tunnel does not stay open while a backup ends.
        watchers = [BackupWatcher(), Hourly(deletions.expire), *watchers]
        if settings.MAKES_TABLE_PASSWORD:
            _keep_table_password()
        connections[DEFAULT_DB_ALIAS].close()
        lock.start_serving()

        def when_listening() -> None:
            environment.note_origin(settings.PUBLIC_URL or here)
            terminal.announce(here)
            # Not earlier: were the port another program's, the tunnel would publish that.
            for watcher in watchers:
                watcher.start()
                on_exit.callback(watcher.stop)
            if not arguments.no_browser:
                terminal.open_browser(here)

        run_server(application, host, port, when_listening)
    return 0


def _export(arguments: argparse.Namespace, host: str) -> None:
    """The settings read only the environment, so the arguments go there first."""
    if arguments.public_url:
        os.environ["KAMPFTISCH_PUBLIC_URL"] = arguments.public_url
    if arguments.share:
        os.environ["KAMPFTISCH_SHARE"] = "1"
    if arguments.guests_only:
        os.environ["KAMPFTISCH_GUESTS_ONLY"] = "1"
    hosts = [environment.text("HOSTS"), _in_url(host)]
    if host in _EVERY_INTERFACE:
        hosts += lan.names()
    os.environ["KAMPFTISCH_HOSTS"] = ",".join(hosts)


def _watchers(host: str, here: str) -> list[Watcher]:
    watchers: list[Watcher] = []
    if host in _EVERY_INTERFACE:
        watchers.append(NetworkWatcher(terminal.show_networks))
    if not settings.SHARE:
        return watchers
    # Only what comes from loopback is believed to be the tunnel's word on who the client is.
    if host not in _ON_LOOPBACK:
        raise CommandFailed("--share does not go with this --host.", "Leave it out, or use --lan.")
    program = cloudflared.find()
    tunnel = TunnelWatcher(program, here, terminal.show_tunnel, terminal.show_end_of_tunnel)
    return [*watchers, tunnel]


def _migrate(lock: locks.StartupLock) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    found = schema.Schema(database)
    switching.require_no_tables_left_behind(found)
    switching.note_database()
    if found.behind:
        lock.require_alone("upgrade")
        if found.holds_tables():
            kept = backup_folder.add("before-upgrade")
            print(f"Upgrading the database. A backup is kept in {kept}.", flush=True)
        schema.migrate(database)
    database.close()


def _keep_table_password() -> None:
    """Under the startup lock, so that all processes of a data folder get the same."""
    is_new = not environment.stored_table_password()
    if is_new:
        environment.store_table_password()
    settings.TABLE_PASSWORD = environment.stored_table_password()
    terminal.show_table_password(is_new=is_new)


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
