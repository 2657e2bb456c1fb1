"""The GM's page for the table itself: seats, links, the lock, deleting it."""

from django.http import HttpRequest, HttpResponse

from combat import access, credentials, scenes
from combat.access import Actor
from combat.services import tables
from combat.views import links
from combat.views.base import done, go_to, number_in, seated, table_page
from rules.figures import GM
from rules.text import Refusal, Text
from rules.typed import folded


@seated("GET", gm=True)
def manage(request: HttpRequest, actor: Actor) -> HttpResponse:
    scene = scenes.seen_by(actor)
    return table_page(request, actor, "manage.html", seats=scene.seats, locked=scene.locked)


@seated("POST", gm=True)
def move_seat(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    tables.move_seat(actor, ident, number_in(request.POST.get("places"), 0))
    return done()


@seated("POST", gm=True)
def remove_seat(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    tables.remove_seat(actor, ident)
    return _back(request, actor)


@seated("POST", gm=True)
def renew_link(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    name = next((seat.name for seat in scenes.seen_by(actor).seats if seat.id == ident), None)
    ticket = tables.renew_link(actor, ident)
    if ident == GM:
        actor = access.identify(actor.code, ticket.key, credentials.address(request))
    shown = links.with_qr(links.personal(request, ticket.key))
    response = table_page(request, actor, "dialogs/link.html", owner=ident, name=name, **shown)
    if ident == GM:
        credentials.remember(response, actor.code, ticket.key)
    return response


@seated("POST", gm=True)
def renew_invitation(request: HttpRequest, actor: Actor) -> HttpResponse:
    tables.renew_invitation(actor)
    return _back(request, actor)


@seated("POST", gm=True)
def lock(request: HttpRequest, actor: Actor) -> HttpResponse:
    tables.set_locked(actor, request.POST.get("locked") == "on")
    return _back(request, actor)


@seated("POST", gm=True)
def rename(request: HttpRequest, actor: Actor) -> HttpResponse:
    tables.rename(actor, request.POST.get("name"))
    return _back(request, actor)


@seated("POST", gm=True)
def delete(request: HttpRequest, actor: Actor) -> HttpResponse:
    if folded(request.POST.get("confirmation", "")) != folded(scenes.seen_by(actor).name):
        raise Refusal(Text("Type the table's name to delete it."), field="confirmation")
    tables.delete_table(actor)
    response = go_to(request, "/")
    response.delete_cookie(credentials.SEAT_COOKIE + actor.code)
    return response


def _back(request: HttpRequest, actor: Actor) -> HttpResponse:
    return go_to(request, f"/t/{actor.code}/manage")
