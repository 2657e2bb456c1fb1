"""Getting a seat: a new one, an old one with the GM's consent, or by a personal link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from combat import rates
from combat.auth import actors, codes, credentials, keys
from combat.auth.actors import SCREEN
from combat.auth.credentials import NextKey
from combat.auth.keys import SeatKey
from combat.errors import no_seat
from combat.models import Table
from combat.network import clients
from combat.selectors import table_names, tables
from combat.services import seats
from combat.views.shortcuts import redirect, take_seat
from rules.basics.figures import GM

_NO_PLAYER = ("", GM, SCREEN)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    """A POST has a `name` for a new seat, or the id of the `seat` that it wants back."""
    address = clients.address(request)
    table = codes.table_to_join(code, address)
    next_key = NextKey(request, table.code)
    if given := actors.holder_of(next_key.key):
        return take_seat(request, given)
    # A player who scans the code again gets the same seat. The GM may want a second one.
    if _own_seat(request, table.code) not in _NO_PLAYER:
        return redirect(request, "table", table.code)

    if request.method != "POST":
        players = tables.at_least(table).players
        is_its_gm = _own_seat(request, table.code) == GM
        context = _invited_to(table) | {"players": players, "is_its_gm": is_its_gm}
        response = render(request, "join.html", context)
    elif "seat" in request.POST:
        seats.ask_for_seat(table, request.POST["seat"], next_key.key, address)
        response = redirect(request, "waiting", table.join_code)
    else:
        return take_seat(request, seats.join(table, request.POST.get("name"), next_key.key))
    next_key.keep(response)
    return response


@require_safe
def waiting(request: HttpRequest, code: str) -> HttpResponse:
    """The page with the word. It asks here again and again, until the GM has decided."""
    table = codes.table_to_join(code, clients.address(request))
    key = NextKey(request, table.code).key
    if given := actors.holder_of(key):
        return take_seat(request, given)
    # Another tab has picked the seat up.
    if _own_seat(request, table.code) not in _NO_PLAYER:
        return redirect(request, "table", table.code)
    state = tables.at_least(table)
    context = _invited_to(table) | {"word": ""}
    for asked in state.seat_requests:
        if asked.key_hash == keys.hashed(key):
            context |= {"word": asked.word, "name": state.name_of(asked.seat)}
    return render(request, "waiting.html", context)


@require_POST
def stop_waiting(request: HttpRequest, code: str) -> HttpResponse:
    table = codes.table_to_join(code, clients.address(request))
    seats.withdraw_request(table.code, NextKey(request, table.code).key)
    return redirect(request, "join", table.join_code)


@require_http_methods(["GET", "HEAD", "POST"])
def personal_link(request: HttpRequest, key: str) -> HttpResponse:
    """A player who opens someone else's link is asked first, and answers with a POST."""
    actor = actors.with_key(key)
    if actor is None:
        rates.GUESSES.spend(clients.address(request))
        raise no_seat()
    own_seat = _own_seat(request, actor.code)
    is_known = key in credentials.cookie_keys(request, actor.code).values() or actor.seat == SCREEN
    # A GM needs no question: their own seat stays the one that the browser opens.
    if request.method != "POST" and not is_known and own_seat not in _NO_PLAYER:
        table = tables.for_actor(actor)
        context = {
            "table_name": table_names.worded(table.name, get_language()),
            "code": table.code,
            "own_name": table.name_of(own_seat),
            "other_name": table.name_of(actor.seat),
        }
        return render(request, "other_seat.html", context)
    return take_seat(request, SeatKey(actor.code, actor.seat, key))


def _invited_to(table: Table) -> dict[str, object]:
    return {"invited": table, "table_name": table_names.worded(table.name, get_language())}


def _own_seat(request: HttpRequest, code: str) -> str:
    """The seat that this browser opens at the table, if it has one."""
    held = credentials.held_seats(request, code)
    return held[0].actor.seat if held else ""
