"""The addresses that people pass on."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from markupsafe import Markup

_LOOPBACK = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


class SharedLink(NamedTuple):
    """One that `is_local` works on this computer only."""

    address: str
    qr_code: Markup
    is_local: bool


def own_origin(request: HttpRequest) -> str:
    return str(settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}")


def personal(request: HttpRequest, key: str) -> SharedLink:
    return _shared_link(request, reverse("personal-link", args=[key]))


def invitation(request: HttpRequest, join_code: str) -> SharedLink:
    return _shared_link(request, reverse("join", args=[join_code]))


def _shared_link(request: HttpRequest, path: str) -> SharedLink:
    origin = own_origin(request)
    # The GM's own browser may use 127.0.0.1, but the link is for other devices.
    if _is_local(origin) and settings.LAN_URL:
        origin = settings.LAN_URL
    address = origin + path
    qr_code = segno.make(address, error="m").svg_inline(omitsize=True, border=3, light="#fff")
    return SharedLink(address, Markup(qr_code), _is_local(address))


def _is_local(address: str) -> bool:
    return urlsplit(address).hostname in _LOOPBACK
