"""The gauge, and what the GM does about a forecast."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from combat.auth.actors import Actor
from combat.errors import BadRequest
from combat.rendering import gauge as gauges
from combat.selectors import tables
from combat.services import danger
from combat.views.decorators import gm_required
from combat.views.shortcuts import no_content, posted_number
from rules.basics.text import Text
from rules.engine.danger.variants import Changes


@require_GET
@gm_required
def gauge(request: HttpRequest, actor: Actor) -> HttpResponse:
    """202 while there is no figure for the table as it is now: see js/gauge.js."""
    table = tables.for_actor(actor)
    reading = gauges.context(table) if gauges.is_wanted(table) else None
    if reading is None:
        return HttpResponse(status=202)
    ident = table.require_encounter().ident
    context = {"gauge": reading, "code": actor.code, "ident": ident, "version": table.version}
    return render(request, "partials/gauge.html", context)


@require_POST
@gm_required
def take_way_out(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    danger.take_way_out(actor, ident, request.POST.get("way", ""))
    return no_content()


@require_POST
@gm_required
def tune(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    try:
        changes = msgspec.json.decode(request.POST.get("changes", ""), type=Changes)
    except (msgspec.DecodeError, UnicodeError):
        raise BadRequest(Text("That is not one of the options.")) from None
    danger.tune(actor._replace(builds=ident), posted_number(request, "version"), changes)
    return no_content()
