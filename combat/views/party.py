"""The party's page, and the form in which players and the GM write its members."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from combat.auth.actors import Actor
from combat.rendering.saved_figures import known_to
from combat.selectors import library, search, tables
from combat.selectors.party import editable_member, member_form
from combat.services import party
from combat.site.languages import voice
from combat.views import figure_lists
from combat.views.decorators import gm_required, in_builder_too, seat_required, unless_unchanged
from combat.views.shortcuts import (
    get_ruleset_or_404,
    no_content,
    posted_edit,
    render_figure_form,
    render_table_page,
)
from rules.basics.text import Text
from rules.engine.tools import figure_form


@require_GET
@seat_required
@unless_unchanged
def overview(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    actor.require_player_or_gm()
    rules = get_ruleset_or_404(key)
    members = library.party_members(actor.table_id, rules)
    lines = []
    for member in known_to(members, tables.for_actor(actor), actor):
        if actor.is_gm:
            lines.append(search.line_of(member, rules, actor.language))
        else:
            name = voice(actor.language)(member.blueprint.public_label)
            lines.append(search.name_alone(member.ident, name))
    found = search.Index(lines).search(request.GET.get("q", ""))
    context = figure_lists.context(request, actor, rules, found, party=True)
    return render_table_page(request, actor, "figure_list.html", context)


@require_http_methods(["GET", "POST"])
@seat_required
def edit(request: HttpRequest, actor: Actor, key: str, ident: str | None = None) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    if request.method == "POST":
        saved = party.save(actor, rules, ident, posted_edit(request))
        if "another" not in request.POST:
            if "stay" in request.GET:
                return no_content()
            return figure_lists.back_to_the_list(request, actor, "party", key, saved)
    member = editable_member(actor, rules, ident)
    fields = member_form(actor, rules, member, tables.for_actor(actor).seats)
    fields = figure_form.for_a_hero(fields, member)
    heading = Text("Hero") if ident else Text("New hero")
    offers_another = actor.is_gm and not ident
    return render_figure_form(request, actor, rules, heading, fields, offers_another=offers_another)


@require_POST
@gm_required
@in_builder_too
def add_from_encounter(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    party.add_from_encounter(actor, ident)
    return no_content()
