"""The party's page, and the form in which players and the GM write its members."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from combat.auth.actors import Actor
from combat.rendering.saved_figures import list_rows
from combat.selectors import library, tables
from combat.selectors.party import editable_member, member_form
from combat.services import party
from combat.views.decorators import gm_required, seat_required
from combat.views.shortcuts import (
    get_ruleset_or_404,
    no_content,
    posted_edit,
    redirect,
    render_saved_form,
    render_table_page,
)
from rules.basics.text import Text
from rules.registry import RULESETS


@require_GET
@seat_required
def overview(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    actor.require_player_or_gm()
    rules = get_ruleset_or_404(key)
    members = library.party_members(actor.table_id, rules)
    context = {
        "rules": rules,
        "rulesets": RULESETS,
        "rows": list_rows(members, rules, actor),
        "seat_names": {seat.id: seat.name for seat in tables.for_actor(actor).seats},
    }
    return render_table_page(request, actor, "party.html", context)


@require_http_methods(["GET", "POST"])
@seat_required
def edit(request: HttpRequest, actor: Actor, key: str, ident: str | None = None) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    if request.method == "POST":
        party.save(actor, rules, ident, posted_edit(request))
        return redirect(request, "party", actor.code, key)
    member = editable_member(actor, rules, ident)
    fields = member_form(actor, rules, member, tables.for_actor(actor).seats)
    return render_saved_form(request, actor, key, Text("Figure"), fields)


@require_POST
@gm_required
def add_from_encounter(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    party.add_from_encounter(actor, ident)
    return no_content()
