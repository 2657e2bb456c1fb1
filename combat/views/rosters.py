"""Importing a roster after a preview, and exporting the library or the party.

The server keeps nothing between preview and import, since another process may get the next
request: the form sends its file each time.
"""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from combat import limits
from combat.auth.actors import Actor
from combat.errors import Changed
from combat.files.rosters import cells, columns, grid, layout, reader, writer
from combat.files.rosters.layout import Layout
from combat.selectors import tables
from combat.selectors.encounters import worded_name
from combat.selectors.library import SavedFigure, library_figures, party_members
from combat.services import library
from combat.site.languages import voice
from combat.views.decorators import gm_required
from combat.views.shortcuts import get_ruleset_or_404, redirect, render_table_page
from combat.views.transfers import FORM_OVERHEAD, download, read_upload
from rules.engine.contract import AnyRuleSet
from rules.engine.roster import usual_side
from rules.engine.voice import Voice
from rules.registry import RULESETS
from rules.text import Refusal, Text, counted

PREVIEWED_FIGURES = 50


class _Upload(NamedTuple):
    """`previewed` says that the form holds the preview of these very bytes."""

    layout: Layout
    keys: reader.ColumnKeys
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
            "rulesets": RULESETS,
            "encounter": encounter
            and {"name": worded_name(encounter.row, actor.language), "ident": encounter.ident},
            "expected": layout.expected_headings(rules),
        }
        return render_table_page(request, actor, "rosters/import.html", context)

    upload = _read_roster(request, rules)
    if upload is None or not upload.previewed:
        raise Changed(Text("The roster has changed. Check the preview before you import it."))
    to_library = "shelve" in request.POST
    to_encounter = "bring" in request.POST
    sides = ("", "")
    if to_encounter and encounter:
        sides = usual_side(encounter.fight, player=False), usual_side(encounter.fight, player=True)
    figures = reader.read(upload.layout, upload.keys, rules, voice(actor.language), sides).figures
    library.import_roster(
        actor,
        rules,
        figures,
        to_library=to_library,
        to_encounter=to_encounter,
        meant_for=request.POST.get("encounter"),
    )
    if to_encounter:
        return redirect(request, "table", actor.code)
    return redirect(request, "library", actor.code, key)


@limits.accepts_body(grid.MAX_BYTES + FORM_OVERHEAD)
@require_POST
@gm_required
def preview(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    say = voice(actor.language)
    context: dict[str, object] = {"mapping": None, "result": None, "refusal": None}
    try:
        upload = _read_roster(request, rules)
        if upload:
            context["mapping"] = _column_mapping(upload, rules)
            roster = reader.read(upload.layout, upload.keys, rules, say)
            context["result"] = _result(roster, upload.keys, rules, say)
    except Refusal as refusal:
        # It takes the result's place, below the mapping of columns that may cure it.
        context["refusal"] = refusal
    return render_table_page(request, actor, "rosters/preview.html", context)


@require_GET
@gm_required
def export_library(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    return _csv(request, actor, rules, Text("Library"), library_figures(actor.table_id, rules))


@require_GET
@gm_required
def export_party(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    return _csv(request, actor, rules, Text("Party"), party_members(actor.table_id, rules))


def _csv(
    request: HttpRequest, actor: Actor, rules: AnyRuleSet, what: Text, saved: Sequence[SavedFigure]
) -> HttpResponse:
    say = voice(actor.language)
    separator = ";" if request.GET.get("separator") == "semicolon" else ","
    content = writer.roster_csv(rules, [figure.blueprint for figure in saved], say, separator)
    title = say([tables.for_actor(actor).name, what, rules.key])
    return download(content, "text/csv", title, "csv")


def _read_roster(request: HttpRequest, rules: AnyRuleSet) -> _Upload | None:
    data = read_upload(request, "file", grid.MAX_BYTES)
    if not data:
        data = read_upload(request, "cells", grid.MAX_BYTES)
    if not data:
        if "file" in request.FILES:
            raise Refusal(Text("This file is empty."))
        return None
    found = layout.of(data, rules)
    digest = blake2b(data, digest_size=8).hexdigest()
    chosen = request.POST.getlist("column")
    # The meanings that were chosen for another file's columns say nothing about this one's.
    if request.POST.get("previewed") != digest or len(chosen) != len(found.headings):
        return _Upload(found, reader.guessed_keys(found, rules), digest, previewed=False)
    keys = [key if key in columns.of(rules) else None for key in chosen]
    return _Upload(found, keys, digest, previewed=True)


def _column_mapping(upload: _Upload, rules: AnyRuleSet) -> dict[str, object]:
    found = []
    for place, key in enumerate(upload.keys):
        found.append({"heading": reader.column_title(upload.layout, place), "key": key})
    return {
        "digest": upload.digest,
        "meanings": {key: column.field.label for key, column in columns.of(rules).items()},
        "columns": found,
        "remarks": reader.remarks(upload.layout, upload.keys, rules),
    }


def _result(
    roster: reader.Roster, keys: reader.ColumnKeys, rules: AnyRuleSet, say: Voice
) -> dict[str, object]:
    shown = {key: column for key, column in columns.of(rules).items() if key in keys}
    rows = []
    for figure in roster.figures[:PREVIEWED_FIGURES]:
        values = columns.cells_of(rules, figure)
        rows.append([cells.worded(column, values[key], say) for key, column in shown.items()])
    ready = len(roster.figures)
    left_out = len(roster.skipped)
    return {
        "count": ready,
        "ready": counted("{count} row is ready", "{count} rows are ready", ready),
        "left_out": counted("{count} row is skipped", "{count} rows are skipped", left_out),
        "labels": [column.field.label for column in shown.values()],
        "rows": rows,
        "skipped": [reader.worded(skipped) for skipped in roster.skipped],
    }
