"""Where a request carries its key: in a header, or in a cookie for each table."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from combat.access import holder_of, tidy_code

YEAR = 365 * 24 * 60 * 60
SEAT_COOKIE = "seat-"
SPARE_COOKIE = "gm-"
"""Keeps the GM's key while that browser tries out a player's link."""


def bearer_key(request: HttpRequest) -> str:
    scheme, _, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(key).strip() if scheme.lower() == "bearer" else ""


def cookie_key(request: HttpRequest, code: str, kind: str = SEAT_COOKIE) -> str:
    return request.COOKIES.get(kind + tidy_code(code), "")


def page_key(request: HttpRequest, code: str) -> str:
    """The key of the seat that the asking page shows. Another tab may have changed seats since."""
    shown = request.META.get("HTTP_X_SEAT") or request.GET.get("seat")
    key = cookie_key(request, code)
    spare = cookie_key(request, code, SPARE_COOKIE)
    # Only a browser that has a spare key can have changed seats and kept the page.
    if not shown or not spare:
        return key
    holders = ((one, holder_of(one)) for one in (key, spare))
    return next((one for one, holder in holders if holder and holder[0].seat == shown), "")


def remember(response: HttpResponse, code: str, key: str, kind: str = SEAT_COOKIE) -> None:
    response.set_cookie(
        kind + code, key, YEAR, secure=settings.SECURE_COOKIES, httponly=True, samesite="Lax"
    )


def address(request: HttpRequest) -> str:
    """Whom a rate counts against. With IPv6 that is a /64, since one subscriber has all of it."""
    client = _parsed(request.META.get("REMOTE_ADDR", ""))
    # A peer on the open internet has gone round the proxy, so its header is its own invention.
    if settings.BEHIND_PROXY and not (client and client.is_global):
        # Only the last forwarded address is the proxy's word: the client could make up the others.
        client = _parsed(request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]) or client
    if isinstance(client, ipaddress.IPv6Address):
        return str(ipaddress.IPv6Network((int(client), 64), strict=False))
    return str(client)


def _parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        found = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return getattr(found, "ipv4_mapped", None) or found
