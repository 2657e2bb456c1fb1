"""`kampftisch serve`: bring the database up to date, then run Daphne."""

import argparse
import os

import django
import segno
from django.core.management import call_command
from rich.console import Console

from combat.site import environment, lan

_EVERY_INTERFACE = "0.0.0.0"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")
    parser.add_argument(
        "--lan", action="store_true", help="let phones on this network in, and show a QR code"
    )
    parser.add_argument("--public-url", metavar="URL", help="the address that players use")


def run(arguments: argparse.Namespace) -> int:
    host = _EVERY_INTERFACE if arguments.lan else arguments.host
    _export_addresses(host, arguments.port, arguments.public_url)
    django.setup()
    call_command("migrate", verbosity=0)

    from combat.site import server

    return server.run(host, arguments.port, lambda: _announce(host, arguments.port))


def _export_addresses(host: str, port: int, public_url: str | None) -> None:
    """The settings read only the environment, so the arguments go there first."""
    if public_url:
        os.environ["KAMPFTISCH_PUBLIC_URL"] = public_url
    hosts = [host]
    if host == _EVERY_INTERFACE:
        addresses = lan.addresses()
        hosts += addresses + lan.names()
        if addresses:
            os.environ["KAMPFTISCH_LAN_URL"] = f"http://{addresses[0]}:{port}"
    os.environ["KAMPFTISCH_HOSTS"] = ",".join([environment.text("HOSTS"), *hosts])


def _announce(host: str, port: int) -> None:
    console = Console(soft_wrap=True)
    here = "127.0.0.1" if host == _EVERY_INTERFACE else host
    console.print(f"[bold]Kampftisch[/] is running at http://{here}:{port}")
    if shared := environment.text("PUBLIC_URL") or environment.text("LAN_URL"):
        console.print(f"Phones join at {shared}")
        segno.make(shared).terminal(compact=True)
    else:
        console.print("To let phones on this network join, start it with --lan.")
    console.print(f"Data is kept in {environment.data_folder()}. Stop with Ctrl+C.", markup=False)
