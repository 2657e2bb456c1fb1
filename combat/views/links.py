"""The addresses that people pass on."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from markupsafe import Markup

from combat.network import addresses, clients

_LOOPBACK = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
_MAX_OTHER_NETWORKS = 6


class SharedLink(NamedTuple):
    """`nearby` is the same link on each of the other local networks, which `network` names."""

    address: str
    network: str = ""
    nearby: Sequence["SharedLink"] = ()

    @property
    def is_local(self) -> bool:
        """Whether it works on this computer only."""
        return _is_local(self.address)

    @property
    def qr_code(self) -> Markup:
        code = segno.make(self.address, error="m")
        return Markup(code.svg_inline(omitsize=True, border=3, light="#fff"))


def own_origin(request: HttpRequest) -> str:
    return str(settings.PUBLIC_URL or _asked_origin(request))


def players_origin(request: HttpRequest) -> str:
    return addresses.current().public or _asked_origin(request)


def personal(request: HttpRequest, key: str) -> SharedLink:
    return _shared_link(request, reverse("personal-link", args=[key]))


def personal_on_this_computer(request: HttpRequest, key: str) -> str:
    """The one link that outlasts any change of address. Empty if the browser is elsewhere."""
    origin = _asked_origin(request)
    return origin + reverse("personal-link", args=[key]) if _is_local(origin) else ""


def invitation(request: HttpRequest, join_code: str) -> SharedLink:
    return _shared_link(request, reverse("join", args=[join_code]))


def _shared_link(request: HttpRequest, path: str) -> SharedLink:
    current = addresses.current()
    origin = players_origin(request)
    # The GM's own browser may use 127.0.0.1, but the link is for other devices.
    if _is_local(origin):
        origin = current.for_players or origin
    nearby = []
    # To someone far away, the laptop's networks are of no use and none of their business.
    if not clients.is_from_outside(request):
        for other, network in current.nearby.items():
            if other != origin:
                nearby.append(SharedLink(other + path, network))
    return SharedLink(origin + path, nearby=nearby[:_MAX_OTHER_NETWORKS])


def _asked_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def _is_local(address: str) -> bool:
    return urlsplit(address).hostname in _LOOPBACK
