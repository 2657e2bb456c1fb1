"""The GM's page for the table itself: seats, links, the lock, deleting it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from combat import limits
from combat.auth.actors import SCREEN, Actor
from combat.rendering.seats import seat_requests
from combat.selectors import games, table_names
from combat.selectors.tables import edition, for_actor
from combat.services import deleted_tables, presence, seats, tables
from combat.views.decorators import gm_required
from combat.views.shortcuts import no_content, posted_number, redirect, render_table_page
from rules.basics.text import Refusal, Text
from rules.registry import RULESETS


@require_GET
@gm_required
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    table = for_actor(actor)
    requests = seat_requests(table, presence.online(actor))
    rules = games.rules_of(table)
    context = {
        "edition": rules and edition(table, rules),
        "rulesets": RULESETS,
        "seats": table.seats,
        "locked": table.locked,
        "is_on_screen": table.rows.table.shows_invitation,
        "requests": requests,
        "has_screen_link": SCREEN in table.key_hashes,
    }
    return render_table_page(request, actor, "manage.html", context)


@require_POST
@gm_required
def move_seat(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    seats.move_seat(actor, ident, posted_number(request, "places"))
    return no_content()


@require_POST
@gm_required
def remove_seat(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    seats.remove_seat(actor, ident)
    return redirect(request, "manage", actor.code)


@require_POST
@gm_required
def let_in(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    seats.let_in(actor, ident)
    return no_content()


@require_POST
@gm_required
def turn_away(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    seats.turn_away(actor, ident)
    return no_content()


@require_POST
@gm_required
def renew_invitation(request: HttpRequest, actor: Actor) -> HttpResponse:
    seats.renew_invitation(actor)
    return redirect(request, "manage", actor.code)


@require_POST
@gm_required
def lock(request: HttpRequest, actor: Actor) -> HttpResponse:
    seats.set_locked(actor, request.POST.get("locked") == "on")
    return redirect(request, "manage", actor.code)


@require_POST
@gm_required
def rename(request: HttpRequest, actor: Actor) -> HttpResponse:
    tables.rename(actor, request.POST.get("name"))
    return redirect(request, "manage", actor.code)


@limits.big_work
@require_POST
@gm_required
def delete(request: HttpRequest, actor: Actor) -> HttpResponse:
    if not table_names.matches(request.POST.get("confirmation", ""), for_actor(actor).name):
        raise Refusal(Text("Type the table's name to delete it."), field="confirmation")
    deleted_tables.delete(actor)
    # The browser keeps its key, with which the home page offers to restore the table.
    return redirect(request, "home")
