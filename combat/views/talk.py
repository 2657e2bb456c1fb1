"""Table talk on the live pages: its dialog, and what that posts."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from combat.auth.actors import Actor
from combat.rendering.talk import dialog_context
from combat.selectors import tables
from combat.selectors.talk import for_actor
from combat.services import talk
from combat.views.decorators import seat_required
from combat.views.shortcuts import render_table_page


@require_GET
@seat_required
def dialog(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_player_or_gm()
    context = dialog_context(tables.for_actor(actor), for_actor(actor), actor)
    context["reply_to"] = request.GET.get("to", "")
    context["for_dice"] = "dice" in request.GET
    return render_table_page(request, actor, "dialogs/talk.html", context)


@require_POST
@seat_required
def send(request: HttpRequest, actor: Actor) -> HttpResponse:
    posted = request.POST
    talk.send(
        actor,
        text=posted.get("text", ""),
        # A tapped die goes before whatever is typed in the box.
        roll=posted.get("die") or posted.get("roll", ""),
        to=posted.get("to", ""),
        token=posted.get("token", ""),
        as_favourite="favourite" in posted,
    )
    # Not the usual 204, which would close the dialog.
    return HttpResponse(status=201)


@require_POST
@seat_required
def remove_favourite(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    talk.remove_favourite(actor, ident)
    return HttpResponse()
