"""The dialogs that show a link with its QR code."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from combat.auth import actors, credentials
from combat.auth.actors import Actor
from combat.network import addresses, clients
from combat.selectors.tables import for_actor
from combat.services import seats
from combat.views import links
from combat.views.decorators import gm_required, seat_required
from combat.views.shortcuts import render_table_page
from rules.figures import GM


@require_GET
@seat_required
def invitation(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_player_or_gm()
    table = for_actor(actor)
    context = {
        "link": links.invitation(request, table.join_code),
        "locked": table.locked,
        "tunnel_is_down": addresses.current().tunnel_is_down,
    }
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
    return _link_dialog(request, actor, actor.seat, credentials.page_key(request, actor.code))


@require_POST
@gm_required
def renew_link(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    new = seats.renew_link(actor, ident)
    if ident == GM:
        # The key that this request came with has just ended.
        actor = actors.identify(actor.code, new.key, clients.address(request))
    response = _link_dialog(request, actor, ident, new.key)
    if ident == GM:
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
