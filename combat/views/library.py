"""The GM's library, and the dialog that brings its figures into the encounter."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from msgspec import structs

from combat.auth.actors import Actor
from combat.rendering.data import form_fields
from combat.rendering.saved_figures import list_rows
from combat.selectors import search, tables
from combat.selectors.library import by_idents, find, party_members
from combat.selectors.state import EncounterState
from combat.services import deleted_figures, library
from combat.views import figure_lists
from combat.views.decorators import gm_required, in_builder_too, unless_unchanged
from combat.views.figure_lists import back_to_the_list
from combat.views.shortcuts import (
    get_ruleset_or_404,
    no_content,
    posted_edit,
    posted_values,
    render_figure_form,
    render_table_page,
)
from rules.basics.text import Text
from rules.engine.fields import FlagField
from rules.engine.mechanics import roster
from rules.engine.tools import arrivals, figure_form, sheets
from rules.engine.values import Values

_HIDDEN = FlagField("hidden", Text("Hidden"))


@require_GET
@gm_required
@unless_unchanged
def overview(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    index = search.library_index(tables.for_actor(actor), rules, actor.language)
    found = index.search(request.GET.get("q", ""))
    show = request.GET.get("show")
    if show in ("own", "samples"):
        found = [line for line in found if line.is_sample == (show == "samples")]
    context = figure_lists.context(request, actor, rules, found, party=False)
    return render_table_page(request, actor, "figure_list.html", context)


@require_http_methods(["GET", "POST"])
@gm_required
def edit(request: HttpRequest, actor: Actor, key: str, ident: str | None = None) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    if request.method == "POST":
        saved = library.save(actor, rules, ident, posted_edit(request))
        if "another" not in request.POST:
            return back_to_the_list(request, actor, "library", key, saved)
    blueprint = find(actor, rules, ident).blueprint if ident else figure_form.BLANK
    fields = figure_form.gm_fields(rules, blueprint, tables.for_actor(actor).seats)
    heading = Text("Figure") if ident else Text("New figure")
    return render_figure_form(request, actor, rules, heading, fields, offers_another=not ident)


@require_POST
@gm_required
def copy(request: HttpRequest, actor: Actor, key: str, ident: str) -> HttpResponse:
    """A hero's copy goes into the library too."""
    copied = library.copy(actor, get_ruleset_or_404(key), ident)
    return back_to_the_list(request, actor, "library", key, copied)


@require_POST
@gm_required
def delete(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    """The party's page posts here too."""
    rules, idents = get_ruleset_or_404(key), request.POST.getlist("ident")
    is_party = any(saved.in_party for saved in by_idents(actor, rules, idents[:1]))
    deleted_figures.delete(actor, rules, idents)
    return back_to_the_list(request, actor, "party" if is_party else "library", key)


@require_POST
@gm_required
@in_builder_too
def copy_from_encounter(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    library.copy_from_encounter(actor, ident)
    return no_content()


@require_http_methods(["GET", "POST"])
@gm_required
@in_builder_too
def pick(request: HttpRequest, actor: Actor) -> HttpResponse:
    table = tables.for_actor(actor)
    encounter = table.require_encounter()
    if request.method == "POST":
        _add_picked_figure(request, actor, encounter)
        return no_content()
    rules, query = encounter.rules, request.GET.get("q", "")
    present = {figure.origin for figure in encounter.fight.figures_and_reserves()}
    absent = [one for one in party_members(actor.table_id, rules) if one.ident not in present]
    lines = search.Index(search.line_of(one, rules, actor.language) for one in absent).search(query)
    lines += search.library_index(table, rules, actor.language).search(query)
    figures = by_idents(actor, rules, [line.ident for line in lines[: figure_lists.PER_PAGE]])
    context = {
        "encounter": encounter.ident,
        "fields": form_fields([*arrivals.fields(rules, encounter.fight), _HIDDEN], actor),
        "rows": list_rows(figures, rules, table, actor),
        "columns": list(sheets.columns(rules, encounter.edition).values()),
        "has_more": len(lines) > figure_lists.PER_PAGE,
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
