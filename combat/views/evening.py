"""The Evening page: what is prepared, in which order, and how the party stands."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from combat.auth.actors import Actor
from combat.network import addresses
from combat.rendering import data, evening, evening_odds, saved_figures, seats
from combat.selectors import encounters, games, library, tables
from combat.services import evenings, presence, rests
from combat.site.languages import voice
from combat.views.decorators import gm_required, unless_unchanged
from combat.views.encounters import day_in
from combat.views.shortcuts import (
    get_ruleset_or_404,
    no_content,
    notice,
    posted_values,
    redirect,
    render_table_page,
)
from rules.basics.text import Text
from rules.registry import RULESETS

PLAYED_PER_PAGE = 20


@require_GET
@gm_required
@unless_unchanged
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    """A page that was `opened` by the GM's link goes on to the fight, as soon as there is one."""
    table = tables.for_actor(actor)
    if "opened" in request.GET and table.has_open_encounter:
        return redirect(request, "table", actor.code)
    game, rules = games.key_of(table), games.rules_of(table)
    query, before = request.GET.get("q", ""), day_in(request.GET)
    played = encounters.played(actor, game, query, before)
    page = Paginator(played, PLAYED_PER_PAGE).get_page(request.GET.get("page"))
    context: dict[str, object] = {
        "game": game,
        "rules": rules,
        "edition": rules and tables.edition(table, rules),
        "rulesets": RULESETS,
        "running": evening.running(table, actor),
        "next_up": evening.next_up(table, actor, game),
        "played": [evening.listed(row, actor) for row in page],
        "without_the_party": encounters.without_the_party(table.pk),
        "page": page,
        "query": query,
        "before": before,
        "arrivals": seats.arrivals(table, presence.online(actor), addresses.current()),
    }
    if rules:
        members = library.party_members(table.pk, rules)
        context |= {
            "party": saved_figures.list_rows(members, rules, table, actor),
            "rests": evening.rests(rules, tables.usual_options(table, rules), actor),
            "evening_odds": evening_odds.odds_of(table, game, actor.language),
            "is_fighting": table.is_fighting_in(rules),
        }
    return render_table_page(request, actor, "evening.html", context)


@require_POST
@gm_required
def move(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    evenings.move(actor, ident, request.POST.get("before", ""))
    return no_content()


@require_POST
@gm_required
def plan_rest(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    evenings.plan_rest(actor, ident, request.POST.get("rest", ""))
    return no_content()


@require_POST
@gm_required
def rest(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    undoing = rests.take(actor, get_ruleset_or_404(key), request.POST.get("rest", ""))
    report = Text("The party has rested.") if undoing else Text("This rest changes nothing.")
    query = notice(actor, report)
    if undoing:
        query["undo"] = undoing.ident
    return redirect(request, "evening", actor.code, query=query)


@require_http_methods(["GET", "POST"])
@gm_required
def begin(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    if request.method == "POST":
        evenings.begin(actor, ident, posted_values(request))
        return redirect(request, "table", actor.code)
    table = tables.for_actor(actor)
    encounter = tables.prepared(table, ident).require_encounter()
    prompt = evenings.begin_prompt(encounter)
    rest = encounter.rules.rests.get(encounter.row.rest_before)
    context = {
        "name": encounters.worded_name(encounter.row, actor.language),
        "ruleset": encounter.rules.key,
        "notes": voice(actor.language, actor.viewer).worded(evening.notes_on_beginning(encounter)),
        "fields": data.form_fields(prompt.form, actor),
        "rest": rest and rest.title,
        "running": evening.running(table, actor),
    }
    return render_table_page(request, actor, "dialogs/begin.html", context)
