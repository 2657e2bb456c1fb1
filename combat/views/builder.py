"""The builder: one prepared encounter, which is not on the table.

Its page names that encounter in a header. With that, the dashboard's own dialogs and tools work
on it: see `decorators.in_builder_too`.
"""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from combat.auth.actors import Actor
from combat.rendering import evening, panel, saved_figures, verdicts
from combat.rendering.frame import Frame
from combat.rendering.regions import builder_regions
from combat.selectors import encounters, games, library, search, tables
from combat.services import building
from combat.views.decorators import gm_required, unless_unchanged
from combat.views.shortcuts import (
    no_content,
    posted_edit,
    redirect,
    render_figure_form,
    render_table_page,
)
from rules.basics.text import Text
from rules.engine.danger.verdict import VERDICTS
from rules.engine.mechanics import roster
from rules.engine.tools import figure_form, kinds, pictures, sheets

MAX_FOUND = 30

_NOT_IN_THE_BUILDER = ("adjust", "rest")
"""These would change the party's health, in the middle of another fight."""


@require_GET
@gm_required
@unless_unchanged
def overview(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    row = encounters.find(actor, ident)
    if row.phase != "setup":
        return redirect(request, "evening", actor.code, query={"opened": ""})
    is_fighting = games.is_fighting(tables.for_actor(actor))
    actor = actor._replace(builds=ident)
    table = tables.for_actor(actor)
    encounter = table.require_encounter()
    planned = verdicts.planned_rest(encounter)
    stays_hurt = not verdicts.is_rested_after(table, encounter, planned)
    is_rested = not stays_hurt or request.GET.get("party") != "now"
    rests = verdicts.every_rest(encounter) if is_rested else planned
    frame = Frame(table, actor)
    tools = [tool for tool in panel.tools(frame, actor) if tool.kind not in _NOT_IN_THE_BUILDER]
    danger = verdicts.danger_of(table, encounter, actor, rests)
    aim = VERDICTS.get(request.GET.get("aim", ""))
    context = {
        "ident": ident,
        "name": encounters.worded_name(row, actor.language),
        "rules": encounter.rules,
        "head": encounter.head,
        "kinds": evening.kind_lines(encounter, actor),
        "heroes": evening.hero_switches(table, actor),
        "notes": encounter.fight.notes,
        "can_begin": bool(encounter.required_prompts),
        "asks_first": evening.asks_before_beginning(encounter, pauses_a_fight=is_fighting),
        "is_rested": is_rested,
        "stays_hurt": stays_hurt,
        "rests_first": bool(planned),
        "danger": danger,
        "verdicts": VERDICTS.values(),
        "aim": aim,
        "tuning": verdicts.tuning_of(table, danger, aim, rests) if aim else None,
        "strengths": [] if encounter.edition.plays_itself else evening.strengths(encounter),
        "edition": encounter.edition,
        "rating": encounter.rules.rating(encounter.fight),
        "left_out": encounter.rules.left_out(encounter.fight),
        "offers_map": pictures.is_map_offered(encounter.rules, encounter.fight),
        "tools": tools,
        "regions": builder_regions(frame),
        **panel.undo_and_redo(table, actor),
        **_found(request, actor),
    }
    return render_table_page(request, actor, "builder.html", context)


@require_GET
@gm_required
def found(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    actor = actor._replace(builds=ident)
    return render_table_page(request, actor, "partials/found_foes.html", _found(request, actor))


@require_POST
@gm_required
def add(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    building.add_best_match(actor._replace(builds=ident), request.POST.get("q", ""))
    return no_content()


@require_http_methods(["GET", "POST"])
@gm_required
def add_new(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    """The form starts with what was searched for."""
    actor = actor._replace(builds=ident)
    if request.method == "POST":
        building.add_new(actor, posted_edit(request))
        return no_content()
    table = tables.for_actor(actor)
    rules = table.require_encounter().rules
    count, name = search.count_and_name(request.GET.get("q", ""))
    fields = [roster.COUNT_FIELD, *figure_form.gm_fields(rules, figure_form.BLANK, table.seats)]
    filled = {"name": name, "count": count}
    return render_figure_form(request, actor, rules, Text("New figure"), fields, filled=filled)


@require_http_methods(["GET", "POST"])
@gm_required
def kind(request: HttpRequest, actor: Actor, ident: str, first: str) -> HttpResponse:
    """A stepper posts here too, with only the `count`."""
    actor = actor._replace(builds=ident)
    if request.method == "POST":
        building.change_kind(actor, first, posted_edit(request))
        return no_content()
    encounter = tables.for_actor(actor).require_encounter()
    fields = kinds.fields(encounter.rules, encounter.fight, building.kind(encounter, first))
    return render_figure_form(request, actor, encounter.rules, Text("In this encounter"), fields)


def _found(request: HttpRequest, actor: Actor) -> dict[str, object]:
    table = tables.for_actor(actor)
    rules = table.require_encounter().rules
    query = request.GET.get("q", "")
    count, lines = search.library_index(table, rules, actor.language).count_and_search(query)
    if not query.strip():
        lines = [line for line in lines if not line.is_hero]
    figures = library.by_idents(actor, rules, [line.ident for line in lines[:MAX_FOUND]])
    return {
        "ident": actor.builds,
        "query": query,
        "count": count,
        "found": saved_figures.list_rows(figures, rules, table, actor),
        "more": max(0, len(lines) - MAX_FOUND),
        "columns": list(sheets.columns(rules, table.require_encounter().edition).values()),
    }
