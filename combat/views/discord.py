"""The GM's page for the Discord channel, and a player's dialog for being pinged there."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from combat.auth.actors import SCREEN, Actor
from combat.discord import setup
from combat.discord.addresses import abridged
from combat.errors import Forbidden
from combat.models import Webhook
from combat.selectors import tables
from combat.views.decorators import gm_required, seat_required
from combat.views.shortcuts import no_content, redirect, render_table_page
from rules.basics.figures import GM
from rules.basics.text import Text


@require_GET
@gm_required
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    rows = tables.for_actor(actor).rows
    channel = None
    if webhook := Webhook.objects.filter(table=actor.table_id).exclude(address="").first():
        channel = {
            "address": abridged(webhook.address),
            "language": webhook.language,
            "is_sending": webhook.wants_hello or bool(webhook.progress["outbox"]),
        }
    players = [
        {"id": seat.ident, "name": seat.name, "user_id": seat.discord_id}
        for seat in rows.seats
        if seat.ident not in (GM, SCREEN)
    ]
    context = {"state": rows.table.discord, "channel": channel, "players": players}
    return render_table_page(request, actor, "discord.html", context)


@sensitive_post_parameters("address")
@require_POST
@gm_required
def connect(request: HttpRequest, actor: Actor) -> HttpResponse:
    setup.connect(actor, request.POST.get("address", ""), request.POST.get("language", ""))
    return redirect(request, "discord", actor.code)


@require_POST
@gm_required
def disconnect(request: HttpRequest, actor: Actor) -> HttpResponse:
    setup.disconnect(actor)
    return redirect(request, "discord", actor.code)


@require_POST
@gm_required
def say_hello(request: HttpRequest, actor: Actor) -> HttpResponse:
    setup.say_hello(actor)
    return redirect(request, "discord", actor.code)


@require_POST
@gm_required
def set_language(request: HttpRequest, actor: Actor) -> HttpResponse:
    setup.set_language(actor, request.POST.get("language", ""))
    return redirect(request, "discord", actor.code)


@require_POST
@gm_required
def set_user_id(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    setup.set_user_id(actor, ident, request.POST.get("user_id", ""))
    return no_content()


@require_http_methods(["GET", "POST"])
@seat_required
def own_ping(request: HttpRequest, actor: Actor) -> HttpResponse:
    if actor.seat in (GM, SCREEN):
        raise Forbidden(Text("Only players are pinged."))
    if request.method == "POST":
        setup.set_user_id(actor, actor.seat, request.POST.get("user_id", ""))
        return no_content()
    rows = tables.for_actor(actor).rows
    seat = next(seat for seat in rows.seats if seat.ident == actor.seat)
    context = {"user_id": seat.discord_id, "has_channel": bool(rows.table.discord)}
    return render_table_page(request, actor, "dialogs/discord_ping.html", context)
