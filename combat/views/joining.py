"""Getting to a table: the home page, opening one, invitations, and personal links."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import (
    require_GET,
    require_http_methods,
    require_POST,
    require_safe,
)

from combat import limits
from combat.auth import actors, codes, credentials
from combat.auth.actors import SCREEN, Actor
from combat.auth.credentials import GM_COOKIE, SEAT_COOKIE
from combat.auth.keys import SeatKey
from combat.errors import no_seat, no_such_thing
from combat.selectors.tables import for_actor, seats_with_keys
from combat.services import encounters, tables
from combat.site.languages import voice
from combat.views import links
from combat.views.decorators import seat_required
from combat.views.shortcuts import get_ruleset_or_404, redirect, render_table_page
from rules.figures import GM
from rules.registry import RULESETS
from rules.text import Text

_LISTED_TABLES = 50


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    held_keys = [key for name, key in request.COOKIES.items() if name.startswith(SEAT_COOKIE)]
    context = {
        "held_seats": seats_with_keys(held_keys[-_LISTED_TABLES:]),
        "rulesets": RULESETS,
        "needs_password": bool(settings.TABLE_PASSWORD),
    }
    return render(request, "home.html", context)


@require_POST
def open_table(request: HttpRequest) -> HttpResponse:
    """With `example` as `ruleset/name`, that fight is running when the table opens."""
    language = get_language()
    address = credentials.address(request)
    key, _, example = request.POST.get("example", "").partition("/")
    # Checked first, so that a wrong example leaves no empty table behind.
    if key and example not in get_ruleset_or_404(key).examples:
        raise no_such_thing()
    tables.authorise_new_table(request.POST.get("password", ""), address)
    gm_key = tables.open_table(request.POST.get("name") or voice(language)(Text("Our table")))
    if key:
        gm = actors.identify(gm_key.code, gm_key.key, address, language)
        encounters.create(gm, key, example=example, begin=True)
    return _take_seat(request, gm_key)


@require_POST
def find_table(request: HttpRequest) -> HttpResponse:
    table = codes.table_to_join(request.POST.get("code", ""), credentials.address(request))
    return redirect(request, "join", table.join_code)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    table = codes.table_to_join(code, credentials.address(request))
    held = actors.with_key(credentials.cookie_key(request, table.code))
    # A player who scans the code again gets the same seat. The GM may want a second one.
    if held and held.seat not in (GM, SCREEN):
        return redirect(request, "table", table.code)
    if request.method == "POST":
        return _take_seat(request, tables.join(table, request.POST.get("name")))
    return render(request, "join.html", {"invited": table, "is_its_gm": held and held.is_gm})


@require_safe
def personal_link(request: HttpRequest, key: str) -> HttpResponse:
    actor = actors.with_key(key)
    if actor is None:
        limits.GUESSES.spend(credentials.address(request))
        raise no_seat()
    return _take_seat(request, SeatKey(actor.code, actor.seat, key))


@require_POST
def back_to_gm(request: HttpRequest, code: str) -> HttpResponse:
    key = credentials.cookie_key(request, code, GM_COOKIE)
    actor = actors.identify(code, key, credentials.address(request))
    return _take_seat(request, SeatKey(actor.code, actor.seat, key))


@require_GET
@seat_required
def invitation(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_player_or_gm()
    table = for_actor(actor)
    context = {"link": links.invitation(request, table.join_code), "locked": table.locked}
    return render_table_page(request, actor, "dialogs/invitation.html", context)


@require_GET
@seat_required
def invitation_on_screen(request: HttpRequest, actor: Actor) -> HttpResponse:
    """The shared screen shows how to join between fights, unless the table is locked."""
    table = for_actor(actor)
    link = None if table.locked else links.invitation(request, table.join_code)
    return render_table_page(request, actor, "partials/screen_invitation.html", {"link": link})


@require_GET
@seat_required
def own_link(request: HttpRequest, actor: Actor) -> HttpResponse:
    link = links.personal(request, credentials.page_key(request, actor.code))
    context = {"link": link, "owner": actor.seat, "name": None}
    return render_table_page(request, actor, "dialogs/link.html", context)


def _take_seat(request: HttpRequest, new: SeatKey) -> HttpResponse:
    """Give this browser the seat, and send it to the table."""
    held_key = credentials.cookie_key(request, new.code)
    held = actors.with_key(held_key)
    if new.seat == SCREEN:
        response = redirect(request, "screen", new.code)
        # Any seat can show the shared screen, so its link never pushes out a real one.
        if held is None:
            credentials.set_key_cookie(response, new.code, new.key)
        return response
    response = redirect(request, "table", new.code)
    credentials.set_key_cookie(response, new.code, new.key)
    if held and held.is_gm and new.seat != GM:
        credentials.set_key_cookie(response, new.code, held_key, GM_COOKIE)
    return response
