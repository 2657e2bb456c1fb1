"""Leads to the party, the library or the rules of the rule set that the group plays.

A menu cannot link to them directly: its page stays open while encounters come and go.
"""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from combat.auth.actors import Actor
from combat.selectors import rulesets, tables
from combat.views.decorators import gm_required, seat_required
from combat.views.shortcuts import redirect, render_table_page
from rules.registry import RULESETS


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


def _lead_to(request: HttpRequest, actor: Actor, route: str, *args: str) -> HttpResponse:
    """`args` come before the rule set's key in the route. A new table has to be asked."""
    if key := rulesets.played_at(tables.for_actor(actor)):
        return redirect(request, route, *args, key)
    context = {"rulesets": RULESETS, "route": route, "route_args": args}
    return render_table_page(request, actor, "which_ruleset.html", context)
