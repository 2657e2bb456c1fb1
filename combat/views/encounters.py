"""The GM's list of encounters."""

from collections.abc import Sequence
from datetime import date

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from combat import limits
from combat.auth.actors import Actor
from combat.rendering import notices
from combat.rendering.saved_figures import then_and_now
from combat.selectors import tables
from combat.selectors.encounters import find, listed, without_the_party, worded_name
from combat.selectors.party import changes_since
from combat.services import encounters
from combat.site.languages import voice
from combat.views.decorators import gm_required
from combat.views.shortcuts import redirect, render_table_page
from rules.basics.text import Refusal, Text, counted
from rules.registry import RULESETS, ruleset

PER_PAGE = 20


@require_http_methods(["GET", "POST"])
@gm_required
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        # The button's value is a rule set's key, or `key/example`.
        key, _, example = request.POST.get("start", "").partition("/")
        encounters.create(
            actor,
            key,
            name=request.POST.get("name"),
            example=example or None,
            with_party="without_party" not in request.POST,
        )
        return redirect(request, "table", actor.code)
    on_table = tables.for_actor(actor).encounter
    query, before = request.GET.get("q", ""), _day(request.GET.get("before"))
    page = Paginator(listed(actor, query, before), PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "encounters": list(page),
        "page": page,
        "query": query,
        "before": before,
        "names": {row.ident: worded_name(row, actor.language) for row in page},
        "without_the_party": without_the_party(actor.table_id),
        "current": on_table.ident if on_table else None,
        "rulesets": RULESETS,
    }
    return render_table_page(request, actor, "encounters.html", context)


@require_POST
@gm_required
def put_on_table(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    """`heroes` is `now`, `then`, or `ask` if the GM should be asked where it matters."""
    heroes = request.POST.get("heroes")
    if heroes == "ask":
        table = tables.for_actor(actor)
        if changes_since(table.rows.table, find(actor, ident)):
            return redirect(request, "resume", actor.code, ident)
    encounters.put_on_table(actor, ident, as_they_were=heroes == "then")
    return redirect(request, "table", actor.code)


@require_GET
@gm_required
def resume(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    encounter = find(actor, ident)
    changes = changes_since(tables.for_actor(actor).rows.table, encounter)
    heroes = then_and_now(changes, ruleset(encounter.ruleset), actor)
    context = {"name": worded_name(encounter, actor.language), "ident": ident, "heroes": heroes}
    return render_table_page(request, actor, "resume.html", context)


@require_POST
@gm_required
def run_again(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    encounters.run_again(actor, ident, with_own_party="party" in request.POST)
    return redirect(request, "table", actor.code)


@require_POST
@gm_required
def pause(request: HttpRequest, actor: Actor) -> HttpResponse:
    encounters.pause(actor)
    return redirect(request, "encounters", actor.code)


@require_POST
@gm_required
def rename(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    encounters.rename(actor, ident, request.POST.get("name"))
    return redirect(request, "encounters", actor.code)


@limits.big_work
@require_POST
@gm_required
def delete(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    return _delete(request, actor, [ident])


@limits.big_work
@require_POST
@gm_required
def delete_many(request: HttpRequest, actor: Actor) -> HttpResponse:
    """The ticked ones, or all old fights that the list shows for a day and a search."""
    idents = request.POST.getlist("ident")
    if before := _day(request.POST.get("before")):
        idents = [row.ident for row in listed(actor, request.POST.get("q", ""), before)]
    return _delete(request, actor, idents)


def _delete(request: HttpRequest, actor: Actor, idents: Sequence[str]) -> HttpResponse:
    deleted = encounters.delete(actor, idents)
    report = counted(
        "{count} encounter has been moved to “Recently deleted”.",
        "{count} encounters have been moved to “Recently deleted”.",
        len(deleted),
    )
    notice = notices.query(actor.code, voice(actor.language)(report))
    return redirect(request, "encounters", actor.code, query=notice)


def _day(typed: str | None) -> date | None:
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        raise Refusal(Text("Write the day like 2025-12-31."), field="before") from None
