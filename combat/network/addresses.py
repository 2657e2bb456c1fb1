"""Where players reach this process right now. A laptop's addresses change while it runs."""

import threading
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings

from combat.network.lan import Network


class Addresses(NamedTuple):
    """The server answers on all `networks`, but leads phones there only if it has a `lan_port`."""

    tunnel: str = ""
    tunnel_is_connected: bool = False
    networks: tuple[Network, ...] = ()
    lan_port: int = 0

    @property
    def public(self) -> str:
        """The origin on the internet, if there is one."""
        return str(settings.PUBLIC_URL or self.tunnel)

    @property
    def tunnel_is_down(self) -> bool:
        return bool(settings.SHARE) and not self.tunnel_is_connected

    @property
    def may_change(self) -> bool:
        return not settings.PUBLIC_URL and bool(settings.SHARE or self.lan_port)

    @property
    def nearby(self) -> dict[str, str]:
        """The origins on the local networks, the likeliest first, each with its network's name."""
        origins = {settings.LAN_URL: ""} if settings.LAN_URL else {}
        for network in self.networks if self.lan_port else ():
            origins[f"http://{network.address}:{self.lan_port}"] = network.name
        return origins

    @property
    def for_players(self) -> str:
        """Empty if only this computer can connect."""
        return self.public or next(iter(self.nearby), "")


_current = Addresses()
_lock = threading.Lock()


def current() -> Addresses:
    return _current


def update(**changes: Any) -> None:
    """From now on, the server answers at these addresses and no longer at the former ones."""
    global _current
    with _lock:
        _current = _current._replace(**changes)
        hosts = [network.address for network in _current.networks]
        if _current.tunnel:
            hosts.append(str(urlsplit(_current.tunnel).hostname))
        # Django reads this list anew for each request, and has no hook for hosts that come later.
        settings.ALLOWED_HOSTS = [*settings.FIXED_HOSTS, *hosts]
