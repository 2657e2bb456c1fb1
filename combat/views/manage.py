"""The GM's page for the table itself: seats, links, the lock, deleting it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from combat.auth import actors, credentials
from combat.auth.actors import Actor
from combat.selectors.tables import for_actor
from combat.services import tables
from combat.views import links
from combat.views.decorators import gm_required
from combat.views.shortcuts import no_content, posted_number, redirect, render_table_page
from rules.figures import GM
from rules.text import Refusal, Text
from rules.typed import folded


@require_GET
@gm_required
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    table = for_actor(actor)
    context = {"seats": table.seats, "locked": table.locked}
    return render_table_page(request, actor, "manage.html", context)


@require_POST
@gm_required
def move_seat(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    tables.move_seat(actor, ident, posted_number(request, "places"))
    return no_content()


@require_POST
@gm_required
def remove_seat(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    tables.remove_seat(actor, ident)
    return redirect(request, "manage", actor.code)


@require_POST
@gm_required
def renew_link(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    seat_names = {seat.id: seat.name for seat in for_actor(actor).seats}
    key = tables.renew_link(actor, ident).key
    if ident == GM:
        # The key that this request came with has just ended.
        actor = actors.identify(actor.code, key, credentials.address(request))
    context = {"link": links.personal(request, key), "owner": ident, "name": seat_names.get(ident)}
    response = render_table_page(request, actor, "dialogs/link.html", context)
    if ident == GM:
        credentials.set_key_cookie(response, actor.code, key)
    return response


@require_POST
@gm_required
def renew_invitation(request: HttpRequest, actor: Actor) -> HttpResponse:
    tables.renew_invitation(actor)
    return redirect(request, "manage", actor.code)


@require_POST
@gm_required
def lock(request: HttpRequest, actor: Actor) -> HttpResponse:
    tables.set_locked(actor, request.POST.get("locked") == "on")
    return redirect(request, "manage", actor.code)


@require_POST
@gm_required
def rename(request: HttpRequest, actor: Actor) -> HttpResponse:
    tables.rename(actor, request.POST.get("name"))
    return redirect(request, "manage", actor.code)


@require_POST
@gm_required
def delete(request: HttpRequest, actor: Actor) -> HttpResponse:
    if folded(request.POST.get("confirmation", "")) != folded(for_actor(actor).name):
        raise Refusal(Text("Type the table's name to delete it."), field="confirmation")
    tables.delete_table(actor)
    response = redirect(request, "home")
    response.delete_cookie(credentials.SEAT_COOKIE + actor.code)
    return response
