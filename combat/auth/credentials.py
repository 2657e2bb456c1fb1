"""Where a request carries its key: in a header, or in a cookie for each table."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from combat.auth import actors, codes

YEAR = 365 * 24 * 60 * 60
SEAT_COOKIE = "seat-"
GM_COOKIE = "gm-"
"""Keeps the GM's key while that browser tries out a player's link."""


def bearer_key(request: HttpRequest) -> str:
    scheme, _, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(key).strip() if scheme.lower() == "bearer" else ""


def cookie_key(request: HttpRequest, code: str, prefix: str = SEAT_COOKIE) -> str:
    return request.COOKIES.get(prefix + codes.normalised(code), "")


def page_key(request: HttpRequest, code: str) -> str:
    """The key of the seat that the asking page shows. Another tab may have changed seats since."""
    shown_seat = request.META.get("HTTP_X_SEAT") or request.GET.get("seat")
    seat_key = cookie_key(request, code)
    gm_key = cookie_key(request, code, GM_COOKIE)
    # Only a browser that holds a second key can have changed seats and kept the page.
    if not shown_seat or not gm_key:
        return seat_key
    for key in (seat_key, gm_key):
        actor = actors.with_key(key)
        if actor and actor.seat == shown_seat:
            return key
    return ""


def set_key_cookie(response: HttpResponse, code: str, key: str, prefix: str = SEAT_COOKIE) -> None:
    response.set_cookie(
        prefix + code, key, YEAR, secure=settings.SECURE_COOKIES, httponly=True, samesite="Lax"
    )


def address(request: HttpRequest) -> str:
    """The client's address, which rates count against."""
    client = _parse_address(request.META.get("REMOTE_ADDR", ""))
    # A peer on the open internet has gone round the proxy, so its header is its own invention.
    if settings.BEHIND_PROXY and not (client and client.is_global):
        # Only the last forwarded address is the proxy's word: the client could make up the others.
        forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
        client = _parse_address(forwarded) or client
    if isinstance(client, ipaddress.IPv6Address):
        # One subscriber has a whole /64, and could take a new address for each guess.
        return str(ipaddress.IPv6Network((int(client), 64), strict=False))
    return str(client)


def _parse_address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        parsed = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    if isinstance(parsed, ipaddress.IPv6Address) and parsed.ipv4_mapped:
        return parsed.ipv4_mapped
    return parsed
