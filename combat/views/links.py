"""The addresses that people pass on."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from markupsafe import Markup

_LOOPBACK = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def is_local(address: str) -> bool:
    return urlsplit(address).hostname in _LOOPBACK


def own_origin(request: HttpRequest) -> str:
    return str(settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}")


def origin(request: HttpRequest) -> str:
    """Where other devices reach this server, as far as it knows."""
    here = own_origin(request)
    return str(settings.LAN_URL) if is_local(here) and settings.LAN_URL else here


def personal(request: HttpRequest, key: str) -> str:
    return f"{origin(request)}/s/{key}"


def invitation(request: HttpRequest, join_code: str) -> str:
    return f"{origin(request)}/j/{join_code}"


def with_qr(link: str) -> dict[str, object]:
    drawing = segno.make(link, error="m").svg_inline(omitsize=True, border=3, light="#fff")
    return {"link": link, "qr": Markup(drawing), "local": is_local(link)}
