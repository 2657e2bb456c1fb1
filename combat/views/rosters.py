"""Importing a roster after a preview, and exporting the library or the party.

The server keeps nothing between preview and import, since another process may get the next
request: the form sends its file each time.
"""

from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from combat import background, limits
from combat.auth.actors import Actor
from combat.errors import Changed
from combat.files import uploads
from combat.files.rosters import encounters, grid, layout, meanings, reader, writer
from combat.files.rosters.tables import Layout
from combat.files.uploads import Upload
from combat.rendering import import_reports, roster_previews
from combat.selectors import tables
from combat.selectors.encounters import newest_first, worded_name
from combat.selectors.library import SavedFigure, library_figures, party_members
from combat.services import imports
from combat.site.languages import voice
from combat.views.decorators import gm_required
from combat.views.shortcuts import get_ruleset_or_404, notice, redirect, render_table_page
from combat.views.transfers import FORM_OVERHEAD, download, upload_of
from rules.basics.figures import Blueprint
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.registry import RULESETS

UNFOLDED_COLUMNS = 12
"""With more, the preview starts with their meanings folded away."""

_Selector = Callable[[int, AnyRuleSet], list[SavedFigure]]


class _Form(NamedTuple):
    """What a worker process needs of a request. `file` is None if none was chosen."""

    values: QueryDict
    file: Upload | None
    cells: Upload


class _Upload(NamedTuple):
    """`previewed` says that the form holds the preview of these very bytes."""

    layout: Layout
    keys: meanings.ColumnKeys
    digest: str
    previewed: bool


@limits.accepts_body(grid.MAX_BYTES + FORM_OVERHEAD)
@require_http_methods(["GET", "POST"])
@gm_required
def import_roster(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    encounter = tables.for_actor(actor).encounter
    if encounter and not encounter.takes_figures_of(rules):
        encounter = None
    if request.method == "GET":
        context = {
            "rules": rules,
            "encounter": encounter
            and {"name": worded_name(encounter.row, actor.language), "ident": encounter.ident},
            "expected": layout.expected_headings(rules),
        }
        return render_table_page(request, actor, "rosters/import.html", context)

    wishes = imports.Wishes(
        to_library="shelve" in request.POST,
        beside_namesakes="beside" in request.POST,
        to_party="recruit" in request.POST,
        to_encounter="bring" in request.POST,
        meant_for=request.POST.get("encounter"),
    )
    with background.stream(_plan, _form(request), actor, key, wishes) as plan:
        counts = imports.take_in(actor, rules, plan, wishes)
    report = import_reports.brought(**counts._asdict())
    report = import_reports.with_its_game(report, tables.for_actor(actor), rules)
    query = notice(actor, report)
    if counts.encounters:
        return redirect(request, "evening", actor.code, query=query)
    if wishes.to_encounter:
        return redirect(request, "table", actor.code, query=query)
    page = "library" if wishes.to_library else "party"
    return redirect(request, page, actor.code, key, query=query)


@limits.accepts_body(grid.MAX_BYTES + FORM_OVERHEAD)
@require_POST
@gm_required
def preview(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    get_ruleset_or_404(key)
    return HttpResponse(background.call(_preview_html, _form(request), actor, key))


@limits.big_work
@require_GET
@gm_required
def export_library(request: HttpRequest, actor: Actor, key: str) -> HttpResponseBase:
    return _csv(request, actor, key, Text("Library"), library_figures)


@limits.big_work
@require_GET
@gm_required
def export_party(request: HttpRequest, actor: Actor, key: str) -> HttpResponseBase:
    return _csv(request, actor, key, Text("Party"), party_members)


def _csv(
    request: HttpRequest, actor: Actor, key: str, what: Text, select: _Selector
) -> HttpResponseBase:
    get_ruleset_or_404(key)
    separator = ";" if request.GET.get("separator") == "semicolon" else ","
    title = voice(actor.language)([tables.for_actor(actor).name, what, key])
    return download(title, "csv", _csv_file, actor, key, select, separator)


def _form(request: HttpRequest) -> _Form:
    file = upload_of(request, "file") if "file" in request.FILES else None
    return _Form(request.POST, file, upload_of(request, "cells"))


# The rest runs in a worker process.


def _csv_file(actor: Actor, key: str, select: _Selector, separator: str) -> Iterator[bytes]:
    rules = RULESETS[key]
    figures = _blueprints(select(actor.table_id, rules))
    yield writer.roster_csv(rules, figures, voice(actor.language), separator)


def _plan(form: _Form, actor: Actor, key: str, wishes: imports.Wishes) -> imports.Plan:
    rules, say, wanted = RULESETS[key], voice(actor.language), form.values.getlist("take")
    upload = _read_roster(form, rules)
    if upload is None or not upload.previewed:
        reason = Text("The roster has changed. Check the preview before you import it.")
        raise Changed(reason, field="previewed")
    roster = reader.read(upload.layout, upload.keys, rules, say)
    library = _blueprints(library_figures(actor.table_id, rules)) if wanted else []
    party = _blueprints(party_members(actor.table_id, rules))
    found = encounters.read(upload.layout.encounters, rules, say, library, party)
    taken = []
    for place, saved in enumerate(found):
        if saved.participants and str(place) in wanted:
            taken.append(saved)
    return imports.plan(actor, rules, roster.readings, taken, wishes)


def _preview_html(form: _Form, actor: Actor, key: str) -> str:
    rules = RULESETS[key]
    context: dict[str, object] = dict.fromkeys(
        ["digest", "mapping", "result", "encounters", "refusal"]
    )
    try:
        upload = _read_roster(form, rules)
        if upload:
            context["digest"] = upload.digest
            context["mapping"] = roster_previews.mapping(upload.layout, upload.keys, rules)
            context |= _what_it_gives(form.values, actor, rules, upload)
    except Refusal as refusal:
        # It takes the result's place, below the mapping of columns that may cure it.
        context |= {"refusal": refusal, "unfolded": True}
    return render_to_string("rosters/preview.html", context)


def _read_roster(form: _Form, rules: AnyRuleSet) -> _Upload | None:
    data = uploads.read(form.file or form.cells, grid.MAX_BYTES)
    if not data:
        if form.file is not None:
            raise Refusal(Text("This file is empty."))
        return None
    found = layout.of(data, rules)
    digest = blake2b(data, digest_size=8).hexdigest()
    chosen = form.values.getlist("column")
    # The meanings that were chosen for another file's columns say nothing about this one's.
    if form.values.get("previewed") != digest or len(chosen) != len(found.headings):
        return _Upload(found, found.guessed, digest, previewed=False)
    keys = [key if key in meanings.offered(rules) else None for key in chosen]
    return _Upload(found, keys, digest, previewed=True)


def _what_it_gives(
    posted: QueryDict, actor: Actor, rules: AnyRuleSet, upload: _Upload
) -> dict[str, object]:
    say, found = voice(actor.language), upload.layout
    library = _blueprints(library_figures(actor.table_id, rules))
    party = _blueprints(party_members(actor.table_id, rules))
    roster = reader.read(found, upload.keys, rules, say)
    saved = encounters.read(found.encounters, rules, say, library, party)
    encounters.require_anything(roster, saved, say)
    names = {row.name for row in newest_first(actor.table_id) if row.ruleset == rules.key}
    listed = [roster_previews.encounter(one, names) for one in saved]
    if upload.previewed:
        for place, one in enumerate(listed):
            one["is_wanted"] = str(place) in posted.getlist("take")
    is_worth_checking = len(upload.keys) <= UNFOLDED_COLUMNS and not found.has_our_headings
    return {
        "result": roster_previews.result(roster, library, party, rules, say),
        "encounters": listed,
        "ticked": set(posted) if upload.previewed else set(),
        "unfolded": upload.previewed or is_worth_checking,
    }


def _blueprints(saved: Sequence[SavedFigure]) -> list[Blueprint]:
    return [figure.blueprint for figure in saved]
