"""The GM's library, and the dialog that brings its figures into the encounter."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.middleware import HtmxDetails
from msgspec import structs

from combat.auth.actors import Actor
from combat.rendering.data import form_fields
from combat.rendering.saved_figures import list_rows
from combat.selectors import tables
from combat.selectors.library import (
    SavedFigure,
    find,
    library_figures,
    party_members,
    samples,
    search,
)
from combat.selectors.state import EncounterState
from combat.services import deleted_figures, library
from combat.views.decorators import gm_required
from combat.views.shortcuts import (
    get_ruleset_or_404,
    no_content,
    posted_edit,
    posted_values,
    redirect,
    render_saved_form,
    render_table_page,
)
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.fields import FlagField
from rules.engine.mechanics import roster
from rules.engine.tools import arrivals, figure_form
from rules.engine.values import Values
from rules.registry import RULESETS

PER_PAGE = 50

_HIDDEN = FlagField("hidden", Text("Hidden"))


@require_GET
@gm_required
def overview(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    context = {"rules": rules, "rulesets": RULESETS, **_search_results(request, actor, rules)}
    return render_table_page(request, actor, "library.html", context)


@require_http_methods(["GET", "POST"])
@gm_required
def edit(request: HttpRequest, actor: Actor, key: str, ident: str | None = None) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    if request.method == "POST":
        library.save(actor, rules, ident, posted_edit(request), copy="copy" in request.GET)
        if ident is None:
            return redirect(request, "library", actor.code, key)
        return _back_to_the_list(request, actor, key)
    blueprint = find(actor, rules, ident).blueprint if ident else figure_form.BLANK
    fields = figure_form.gm_fields(rules, blueprint, tables.for_actor(actor).seats)
    return render_saved_form(request, actor, key, Text("Figure"), fields)


@require_POST
@gm_required
def delete(request: HttpRequest, actor: Actor, key: str, ident: str) -> HttpResponse:
    """The party's page posts here too."""
    rules = get_ruleset_or_404(key)
    was_in_party = find(actor, rules, ident).in_party
    deleted_figures.delete(actor, rules, [ident])
    if was_in_party:
        return redirect(request, "party", actor.code, key)
    return _back_to_the_list(request, actor, key)


@require_POST
@gm_required
def delete_ticked(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    deleted_figures.delete(actor, get_ruleset_or_404(key), request.POST.getlist("ident"))
    return _back_to_the_list(request, actor, key)


@require_POST
@gm_required
def copy_from_encounter(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    library.copy_from_encounter(actor, ident)
    return no_content()


@require_http_methods(["GET", "POST"])
@gm_required
def pick(request: HttpRequest, actor: Actor) -> HttpResponse:
    encounter = tables.for_actor(actor).require_encounter()
    if request.method == "POST":
        _add_picked_figure(request, actor, encounter)
        return no_content()
    rules = encounter.rules
    present = {figure.origin for figure in encounter.fight.figures_and_reserves()}
    members = party_members(actor.table_id, rules)
    absent_members = [member for member in members if member.ident not in present]
    context = {
        "encounter": encounter.ident,
        "fields": form_fields([*arrivals.fields(rules, encounter.fight), _HIDDEN], actor),
        **_search_results(request, actor, rules, also=absent_members),
    }
    return render_table_page(request, actor, "dialogs/pick.html", context)


def _add_picked_figure(request: HttpRequest, actor: Actor, encounter: EncounterState) -> None:
    saved = find(actor, encounter.rules, request.POST.get("item", ""))
    # Two of the values are the dialog's own. The rest say where and when they arrive.
    placement = posted_values(request)
    own = {"count": placement.pop("count", None), "hidden": placement.pop("hidden", None)}
    values = Values([roster.COUNT_FIELD, _HIDDEN], own)
    blueprint = structs.replace(
        saved.blueprint,
        count=1 if saved.in_party else values.number("count"),
        hidden=saved.blueprint.hidden or values.flag("hidden"),
    )
    meant_for = request.POST.get("encounter")
    library.add_to_encounter(actor, encounter.rules, blueprint, placement, meant_for)


def _back_to_the_list(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    """To the search and the page that the GM is looking at."""
    address = HtmxDetails(request).current_url_abs_path or ""
    shown = QueryDict(urlsplit(address).query)
    place = {name: shown[name] for name in ("q", "page") if shown.get(name)}
    return redirect(request, "library", actor.code, key, query=place)


def _search_results(
    request: HttpRequest, actor: Actor, rules: AnyRuleSet, also: Sequence[SavedFigure] = ()
) -> dict[str, object]:
    query = request.GET.get("q", "")
    figures = [*also, *library_figures(actor.table_id, rules), *samples(rules, actor.language)]
    found = search(figures, query, actor.language)
    # The GM's own figures come before our samples.
    found.sort(key=lambda saved: saved.is_sample)
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    return {"rows": list_rows(page, rules, actor), "page": page, "query": query}
