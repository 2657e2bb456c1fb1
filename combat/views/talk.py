"""Table talk on the live pages: its dialog, and what that posts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from combat import limits
from combat.auth.actors import Actor
from combat.files.pictures.renditions import FIELD
from combat.rendering.talk import dialog_context, readers_of_dice
from combat.selectors import tables
from combat.selectors.talk import for_actor
from combat.services import talk
from combat.views.decorators import seat_required
from combat.views.shortcuts import render_table_page
from combat.views.transfers import PICTURE_BODY, read_picture


@require_GET
@seat_required
def dialog(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_player_or_gm()
    for_dice = "dice" in request.GET
    table = tables.for_actor(actor)
    to = request.GET.get("to", readers_of_dice(table, actor) if for_dice else None)
    context = dialog_context(table, for_actor(actor), actor, to)
    context["for_dice"] = for_dice
    return render_table_page(request, actor, "dialogs/talk.html", context)


@limits.accepts_body(PICTURE_BODY)
@require_POST
@seat_required
def send(request: HttpRequest, actor: Actor) -> HttpResponse:
    posted = request.POST
    picture = read_picture(request) if FIELD in request.FILES else None
    talk.send(
        actor,
        text=posted.get("text", ""),
        # A tapped die goes before whatever is typed in the box.
        roll=posted.get("die") or posted.get("roll", ""),
        picture=picture,
        to=posted.get("to", ""),
        retry_key=posted.get("token", ""),
        as_favourite="favourite" in posted,
    )
    # Not the usual 204, which would close the dialog.
    if picture:
        return render(request, "partials/talk_picture.html", status=201)
    return HttpResponse(status=201)


@require_POST
@seat_required
def remove_favourite(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    talk.remove_favourite(actor, ident)
    return HttpResponse()
