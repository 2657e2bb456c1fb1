"""What `kampftisch serve` tells whoever runs it."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress

import segno
from django.conf import settings
from rich.console import Console

from combat.network import addresses
from combat.site.logs import without_keys


def announce(here: str) -> None:
    """`here` is the origin for a browser on this computer."""
    _print(f"Kampftisch is running at {here}", style="bold")
    if settings.PUBLIC_URL:
        _print_with_code("Phones join at", settings.PUBLIC_URL)
    show_networks()
    if not (_is_on_lan() or settings.PUBLIC_URL or settings.SHARE):
        _print("To let players in, start it with --lan (this network) or --share (anywhere).")
    if settings.SHARE:
        _print("Opening a tunnel. What goes through it passes through Cloudflare.")
    _print(f"Data is kept in {settings.DATA_DIR}. Stop with Ctrl+C.")


def _is_on_lan() -> bool:
    return bool(addresses.current().lan_port or settings.LAN_URL)


def show_networks() -> None:
    if not _is_on_lan():
        return
    nearby = addresses.current().nearby
    if not nearby:
        _print("No network was found. Phones can join as soon as this computer is on one.")
        return
    first, *others = nearby
    if settings.PUBLIC_URL or settings.SHARE:
        # A second QR code would only be the wrong one to scan.
        _print(f"Phones on this network can also join at {first}")
    else:
        _print_with_code("Phones join at", first)
    for origin in others:
        _print(f"If that does not work, try {origin} ({nearby[origin]})")


def show_table_password(*, is_new: bool) -> None:
    """Only once in the clear, since a server's output is often kept in a log."""
    if is_new:
        _print(f"Opening a table needs this password: {settings.TABLE_PASSWORD}", style="bold")
    _print("`kampftisch password` prints the password for opening tables. Joining needs none.")


def show_tunnel() -> None:
    _print_with_code("Players anywhere join at", addresses.current().tunnel)
    _print("This address is new, and may take a minute to work. Invite has the link to send.")


def show_end_of_tunnel(last_error: str) -> None:
    _print("The tunnel is down, and will be opened again.", style="bold")
    if last_error:
        # As a literal, so that it cannot send control characters to the terminal.
        _print(f"cloudflared said: {without_keys(last_error)!a}")


def open_browser(address: str) -> None:
    """Only for someone at this computer: not for a service, a script or a remote shell."""
    has_desktop = sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ
    # Without a desktop, Python would start a text browser in this very terminal.
    has_desktop |= any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if sys.stdout.isatty() and has_desktop:
        # With some browsers, the call lasts as long as they are open.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _print_with_code(words: str, origin: str) -> None:
    _print(f"{words} {origin}", style="bold")
    # The code is drawn in block characters, which not every terminal has.
    with suppress(UnicodeEncodeError, OSError):
        segno.make(origin, micro=False).terminal(sys.stdout, compact=True)
        sys.stdout.flush()


def _print(line: str, style: str | None = None) -> None:
    Console(soft_wrap=True, markup=False, emoji=False).print(line, style=style)
