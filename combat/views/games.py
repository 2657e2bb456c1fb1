"""Choosing the table's game, and leading to its party, its library and its rules.

A live page cannot link to those directly: it stays open while the GM may change the game.
"""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_GET, require_POST

from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.selectors import games
from combat.selectors.tables import for_actor
from combat.services import tables
from combat.views.decorators import gm_required, seat_required
from combat.views.shortcuts import get_ruleset_or_404, redirect, render_table_page


@require_POST
@gm_required
def choose(request: HttpRequest, actor: Actor) -> HttpResponse:
    key, _, edition = request.POST.get("game", "").partition(":")
    rules = get_ruleset_or_404(key)
    if edition not in rules.editions:
        raise no_such_thing()
    tables.choose_game(actor, rules, rules.editions[edition])
    return redirect(request, "evening", actor.code)


@require_GET
@seat_required
def party(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_player_or_gm()
    return _lead_to(request, actor, "party", actor.code)


@require_GET
@gm_required
def library(request: HttpRequest, actor: Actor) -> HttpResponse:
    return _lead_to(request, actor, "library", actor.code)


@require_GET
@seat_required
def rules(request: HttpRequest, actor: Actor) -> HttpResponse:
    return _lead_to(request, actor, "rules")


@require_GET
@seat_required
def fighting(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Whether a fight is running, for js/fighting.js."""
    return JsonResponse(games.is_fighting(for_actor(actor)), safe=False)


def _lead_to(request: HttpRequest, actor: Actor, route: str, *args: str) -> HttpResponse:
    """`args` come before the rule set's key in the route."""
    if played := games.rules_of(for_actor(actor)):
        return redirect(request, route, *args, played.key)
    if actor.is_gm:
        return redirect(request, "evening", actor.code)
    return render_table_page(request, actor, "no_game.html", {})
