"""Threads that keep `addresses` current, and tell whoever runs the server of each change."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle

from combat.network import addresses, lan
from combat.network.cloudflared import PROTOCOLS, Cloudflared

LOOK_SECONDS = 2.0
LOOK_SECONDS_WHILE_CONNECTING = 0.2
FIRST_CONNECTION_SECONDS = 30.0
PATIENCE_SECONDS = 90.0
"""Cloudflare forgets a tunnel that was away for long, and cloudflared then retries for ever."""
FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 60.0


class Watcher(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name=type(self).__name__, daemon=True)
        self.stopping = threading.Event()

    def stop(self) -> None:
        self.stopping.set()
        if self.is_alive():
            self.join()


class NetworkWatcher(Watcher):
    """Follows the laptop from one network to the next."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        super().__init__()
        self._on_change = on_change
        addresses.update(networks=tuple(lan.networks()))

    def run(self) -> None:
        while not self.stopping.wait(LOOK_SECONDS):
            # An adapter that is just going away can make the whole listing fail.
            with suppress(OSError):
                found = tuple(lan.networks())
                if found != addresses.current().networks:
                    addresses.update(networks=found)
                    self._on_change()


class TunnelWatcher(Watcher):
    """Starts cloudflared, and again whenever it ends or stays without a connection."""

    def __init__(
        self, program: str, target: str, on_open: Callable[[], None], on_end: Callable[[str], None]
    ) -> None:
        """`on_end` gets the last error that cloudflared logged."""
        super().__init__()
        self._program = program
        self._target = target
        self._on_open = on_open
        self._on_end = on_end
        self._protocols = cycle(PROTOCOLS)
        self._protocol = next(self._protocols)

    def run(self) -> None:
        pause = FIRST_PAUSE_SECONDS
        while not self.stopping.is_set():
            started = time.monotonic()
            last_error = self._run_once()
            if self.stopping.is_set():
                return
            self._on_end(last_error)
            if time.monotonic() - started > LONGEST_PAUSE_SECONDS:
                pause = FIRST_PAUSE_SECONDS
            self.stopping.wait(pause)
            # Cloudflare limits how often it gives out tunnels.
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def _run_once(self) -> str:
        try:
            tunnel = Cloudflared(self._program, self._target, self._protocol)
        except OSError as error:
            return str(error)
        try:
            self._follow(tunnel)
            if not addresses.current().tunnel:
                self._protocol = next(self._protocols)
        finally:
            addresses.update(tunnel="", tunnel_is_connected=False)
            tunnel.stop()
        return tunnel.last_error

    def _follow(self, tunnel: Cloudflared) -> None:
        origin = ""
        # Counted, not read off a clock: a laptop that wakes up gets the whole time to reconnect.
        seconds_away = 0.0
        patience = FIRST_CONNECTION_SECONDS
        while tunnel.is_running() and seconds_away < patience:
            is_connected = tunnel.is_connected()
            if origin:
                addresses.update(tunnel_is_connected=is_connected)
            elif is_connected and (origin := tunnel.origin()):
                addresses.update(tunnel=origin, tunnel_is_connected=True)
                patience = PATIENCE_SECONDS
                self._on_open()
            pause = LOOK_SECONDS if origin else LOOK_SECONDS_WHILE_CONNECTING
            seconds_away = 0 if is_connected and origin else seconds_away + pause
            if self.stopping.wait(pause):
                return
