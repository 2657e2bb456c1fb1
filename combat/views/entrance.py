"""Getting to a table: the home page, opening one, joining, and personal links."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from combat import access, credentials, limits
from combat.access import SCREEN
from combat.credentials import SEAT_COOKIE, SPARE_COOKIE
from combat.languages import voice
from combat.models import Seat
from combat.problems import no_seat, no_such_thing
from combat.services import encounters, tables
from combat.views.base import go_to, language_of, page, rules_at
from rules.figures import GM
from rules.registry import RULESETS
from rules.text import Text

_LISTED_TABLES = 50


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    keys = [key for name, key in request.COOKIES.items() if name.startswith(SEAT_COOKIE)]
    seats = Seat.objects.filter(key_hash__in=map(access.hashed, keys[-_LISTED_TABLES:]))
    return page(
        request,
        "home.html",
        known=seats.select_related("table").order_by("-table__used_at"),
        rulesets=RULESETS,
        needs_password=bool(settings.TABLE_PASSWORD),
    )


@require_POST
def open_table(request: HttpRequest) -> HttpResponse:
    """With `example` as `ruleset/name`, that fight is running when the table opens."""
    language = language_of(request)
    key, _, example = request.POST.get("example", "").partition("/")
    if key and example not in rules_at(key).examples:
        raise no_such_thing()
    tables.may_open(request.POST.get("password", ""), credentials.address(request))
    ticket = tables.open_table(request.POST.get("name") or voice(language)(Text("Our table")))
    if key:
        actor = access.identify(ticket.code, ticket.key, credentials.address(request), language)
        encounters.create(actor, key, example=example, begin=True)
    return _seat(request, ticket)


@require_POST
def find_table(request: HttpRequest) -> HttpResponse:
    table = access.invitation(request.POST.get("code", ""), credentials.address(request))
    return go_to(request, f"/j/{table.join_code}")


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    table = access.invitation(code, credentials.address(request))
    held = access.holder_of(credentials.cookie_key(request, table.code))
    held_seat = held[0].seat if held else None
    # A player who scans the code again gets the same seat. The GM may want a second one.
    if held_seat not in (None, GM, SCREEN):
        return go_to(request, f"/t/{table.code}")
    if request.method == "POST":
        return _seat(request, tables.join(table, request.POST.get("name")))
    return page(request, "join.html", invited=table, is_its_gm=held_seat == GM)


@require_safe
def personal_link(request: HttpRequest, key: str) -> HttpResponse:
    found = access.holder_of(key)
    if found is None:
        limits.GUESSES.spend(credentials.address(request))
        raise no_seat()
    return _seat(request, tables.Ticket(found[0].code, found[0].seat, key))


@require_POST
def back_to_gm(request: HttpRequest, code: str) -> HttpResponse:
    key = credentials.cookie_key(request, code, SPARE_COOKIE)
    actor = access.identify(code, key, credentials.address(request))
    return _seat(request, tables.Ticket(actor.code, actor.seat, key))


def _seat(request: HttpRequest, ticket: tables.Ticket) -> HttpResponse:
    """Give this browser the seat. The screen's link never pushes out a real one."""
    held_key = credentials.cookie_key(request, ticket.code)
    held = access.holder_of(held_key)
    watching = ticket.seat == SCREEN
    response = go_to(request, f"/t/{ticket.code}/screen" if watching else f"/t/{ticket.code}")
    if not (watching and held):
        credentials.remember(response, ticket.code, ticket.key)
    if held and held[0].is_gm and ticket.seat not in (GM, SCREEN):
        credentials.remember(response, ticket.code, held_key, SPARE_COOKIE)
    return response
