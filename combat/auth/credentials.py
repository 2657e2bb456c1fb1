"""Where a request carries its key: in a header, or in cookies for each table.

A browser keeps every seat that it has taken at a table. Its own is in the cookie `seat-CODE`,
and each further one in `seat-CODE-SEAT`. A page says which of them it shows. The shared screen's
cookie is named for `codes.screen_code`.
"""

import json
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from combat.auth import actors, codes, keys
from combat.auth.actors import SCREEN, Actor
from combat.auth.keys import SeatKey
from combat.errors import no_seat
from rules.basics.figures import GM

YEAR = 365 * 24 * 60 * 60
SEAT_COOKIE = "seat-"
_NEXT_KEY_COOKIE = "next-"
_WEEK = 7 * 24 * 60 * 60
_MAX_KEYS = 30


class HeldSeat(NamedTuple):
    actor: Actor
    key: str
    cookie: str


def bearer_key(request: HttpRequest) -> str:
    scheme, _, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(key).strip() if scheme.lower() == "bearer" else ""


def keys_at_all_tables(request: HttpRequest) -> list[str]:
    return [key for name, key in request.COOKIES.items() if name.startswith(SEAT_COOKIE)]


def cookie_keys(request: HttpRequest, code: str) -> dict[str, str]:
    """A browser's keys by their cookies' names, its own seat's first. They may have ended."""
    code = _table_code(request, codes.normalised(code))
    # The table's code marks a cookie, whatever its prefix. `keep_key` chooses the names, but a
    # browser keeps a cookie for a year, and it may hold a GM's only key.
    of_table = [name for name in request.COOKIES if code in name.split("-")]
    others = [name for name in of_table if not name.startswith(_NEXT_KEY_COOKIE)]
    names = [SEAT_COOKIE + code, *others[:_MAX_KEYS], SEAT_COOKIE + codes.screen_code(code)]
    return {name: request.COOKIES[name] for name in names if request.COOKIES.get(name)}


def _table_code(request: HttpRequest, code: str) -> str:
    """Any seat can show the shared screen, at an address that does not have its cookie's code."""
    if codes.is_screen_code(code):
        for cookie in request.COOKIES:
            held = cookie.removeprefix(SEAT_COOKIE)
            if codes.screen_code(held) == code:
                return held
    return code


def held_seats(request: HttpRequest, code: str) -> list[HeldSeat]:
    """The first is for a page that names none: the GM's if this browser has it, else its own."""
    held: dict[str, HeldSeat] = {}
    for cookie, key in cookie_keys(request, code).items():
        actor = actors.with_key(key)
        if actor and actor.is_at(codes.normalised(code)):
            held.setdefault(actor.seat, HeldSeat(actor, key, cookie))
    return sorted(held.values(), key=lambda seat: not seat.actor.is_gm)


def named_seat(request: HttpRequest) -> str:
    """The seat that the asking page shows, if it says so. Any seat can show the shared screen."""
    seat = request.META.get("HTTP_X_SEAT") or request.GET.get("seat", "")
    return "" if seat == SCREEN else str(seat)


def page_key(request: HttpRequest, code: str) -> str:
    """The key of the seat that the asking page shows. Another tab may show another."""
    held_keys = list(cookie_keys(request, code).values())
    if len(held_keys) <= 1:
        # The usual case needs no query.
        return held_keys[0] if held_keys else ""
    named = named_seat(request)
    for seat in held_seats(request, code):
        if not named or seat.actor.seat == named:
            return seat.key
    return ""


def require_named_seat(request: HttpRequest, actor: Actor) -> Actor:
    """A tab whose seat is gone must not act for the one that the browser has taken since."""
    if named_seat(request) not in ("", actor.seat):
        raise no_seat()
    return actor


def seat_query(request: HttpRequest, code: str, seat: str) -> dict[str, str]:
    """What an address needs, to show this seat in a browser that has others too."""
    if seat in ("", GM, SCREEN) or len(cookie_keys(request, code)) <= 1:
        return {}
    return {"seat": seat}


def keep_key(request: HttpRequest, response: HttpResponse, new: SeatKey) -> None:
    """Give the browser this seat, beside those that it has."""
    held = held_seats(request, new.code)
    keys_by_seat = {seat.actor.seat: seat.key for seat in held if seat.actor.seat != SCREEN}
    keys_by_seat[new.seat] = new.key
    own_seat = GM if GM in keys_by_seat else next(iter(keys_by_seat))
    own = SEAT_COOKIE + (codes.screen_code(new.code) if new.seat == SCREEN else new.code)
    wanted = {own: keys_by_seat.pop(own_seat)}
    wanted |= {f"{own}-{seat}": key for seat, key in keys_by_seat.items()}
    for cookie, key in wanted.items():
        set_cookie(response, cookie, key)
    for cookie in [*cookie_keys(request, new.code), _NEXT_KEY_COOKIE + new.code]:
        if cookie in request.COOKIES and cookie not in wanted:
            response.delete_cookie(cookie)


def request_digest(request: HttpRequest) -> str:
    """The same for each try of one form with the same values. Empty if the page names no key."""
    idempotency_key = request.headers.get("Idempotency-Key")
    if request.method != "POST" or not idempotency_key:
        return ""
    files = []
    for _, uploads in request.FILES.lists():
        files += [(upload.name, upload.size) for upload in uploads]
    sent = [idempotency_key, request.get_full_path(), sorted(request.POST.lists()), files]
    return keys.hashed(json.dumps(sent))


def new_key(request: HttpRequest) -> str:
    """A key for a seat. A request that comes again gets the same, so a lost reply loses nothing."""
    digest = request_digest(request)
    # The server made this secret, and only this browser has it.
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if digest and secret:
        return keys.derived(secret, digest)
    return keys.new_key()


class NextKey:
    """The key that a browser will have once it gets a seat at this table.

    It has the makings before it asks. So a reply that is lost loses no seat, and a GM can hand a
    seat to a waiting browser although the server stores no key.
    """

    def __init__(self, request: HttpRequest, code: str) -> None:
        self._cookie = _NEXT_KEY_COOKIE + code
        self._secret = request.COOKIES.get(self._cookie) or keys.new_key()
        self.key = keys.derived(self._secret, code)

    def keep(self, response: HttpResponse) -> None:
        set_cookie(response, self._cookie, self._secret, _WEEK)


def set_cookie(response: HttpResponse, name: str, key: str, seconds: int = YEAR) -> None:
    """`HttpsMiddleware` adds `Secure` where the connection has it."""
    response.set_cookie(name, key, seconds, httponly=True, samesite="Lax")
