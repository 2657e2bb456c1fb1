"""Where a request carries its key: in a header, or in a cookie for each table."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from combat.access import tidy_code

YEAR = 365 * 24 * 60 * 60
SEAT_COOKIE = "seat-"
SPARE_COOKIE = "gm-"
"""Keeps the GM's key while that browser tries out a player's link."""


def bearer_key(request: HttpRequest) -> str:
    scheme, _, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(key).strip() if scheme.lower() == "bearer" else ""


def cookie_key(request: HttpRequest, code: str, kind: str = SEAT_COOKIE) -> str:
    return request.COOKIES.get(kind + tidy_code(code), "")


def remember(response: HttpResponse, code: str, key: str, kind: str = SEAT_COOKIE) -> None:
    response.set_cookie(
        kind + code, key, YEAR, secure=settings.SECURE_COOKIES, httponly=True, samesite="Lax"
    )


def address(request: HttpRequest) -> str:
    """Behind a proxy, the last forwarded address: the client could have made up any before it."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "") if settings.BEHIND_PROXY else ""
    return str(forwarded.rpartition(",")[2].strip() or request.META.get("REMOTE_ADDR", ""))
