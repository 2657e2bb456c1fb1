"""The dialogs that show a link with its QR code."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from combat.auth import actors, credentials
from combat.auth.actors import Actor
from combat.network import addresses
from combat.selectors.tables import for_actor
from combat.services import seats
from combat.views import links
from combat.views.decorators import actor_from_cookie, identify, seat_required
from combat.views.shortcuts import render_table_page
from rules.basics.figures import GM


@require_http_methods(["GET", "POST"])
@seat_required
def invitation(request: HttpRequest, actor: Actor) -> HttpResponse:
    """With a POST, the GM puts it on the shared screen or takes it off."""
    actor.require_player_or_gm()
    if request.method == "POST":
        seats.show_invitation(actor, request.POST.get("on_screen") == "on")
        # Not the usual 204, which would close the dialog.
        return HttpResponse()
    table = for_actor(actor)
    context = {
        "link": links.invitation(request, table.join_code),
        "locked": table.locked,
        "is_on_screen": table.rows.table.shows_invitation,
        "tunnel_is_down": addresses.current().tunnel_is_down,
    }
    return render_table_page(request, actor, "dialogs/invitation.html", context)


@require_GET
@seat_required
def invitation_on_screen(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Whoever sees the shared screen could join, so it shows this only at the GM's wish."""
    table = for_actor(actor)
    link = links.invitation(request, table.join_code) if table.rows.table.shows_invitation else None
    return render_table_page(request, actor, "partials/screen_invitation.html", {"link": link})


@require_GET
@seat_required
def own_link(request: HttpRequest, actor: Actor) -> HttpResponse:
    return _link_dialog(request, actor, actor.seat, credentials.page_key(request, actor.code))


@require_POST
def renew_link(request: HttpRequest, code: str, ident: str) -> HttpResponse:
    key = credentials.new_key(request)
    # If a seat has this key, the request has come before, and may have ended the GM's old key.
    new = actors.holder_of(key)
    if new is None:
        new = seats.renew_link(actor_from_cookie(request, code), ident, key)
    if ident != GM:
        return _link_dialog(request, actor_from_cookie(request, code), ident, key)
    gm = identify(request, code, key)
    response = _link_dialog(request, gm, ident, key)
    credentials.keep_key(request, response, new)
    return response


def _link_dialog(request: HttpRequest, actor: Actor, owner: str, key: str) -> HttpResponse:
    context = {
        "link": links.personal(request, key),
        "owner": owner,
        "name": "" if owner == actor.seat else for_actor(actor).name_of(owner),
        "bookmark": links.personal_on_this_computer(request, key) if owner == GM else "",
    }
    return render_table_page(request, actor, "dialogs/link.html", context)
