"""Importing a roster after a preview, and exporting the library or the party.

The server keeps nothing between preview and import, since another process may get the next
request: the form sends its file each time.
"""

from hashlib import blake2b
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse

from combat import limits, scenes, shelves
from combat.access import Actor
from combat.languages import voice
from combat.problems import Changed
from combat.rosters import cells, columns, grid, layout, reader, writer
from combat.rosters.layout import Layout
from combat.services import rosters
from combat.views.base import go_to, rules_at, seated, table_page
from combat.views.rosters_transfer import FRAMING, download, uploaded
from rules.engine.contract import AnyRuleSet
from rules.engine.roster import usual_side
from rules.engine.voice import Voice
from rules.registry import RULESETS
from rules.text import Refusal, Text, counted

PREVIEWED_FIGURES = 50


class _Source(NamedTuple):
    """`seen`: the form holds the preview of these very bytes, so its mapping applies to them."""

    layout: Layout
    keys: reader.ColumnKeys
    digest: str
    seen: bool


@limits.accepts(grid.MAX_BYTES + FRAMING)
@seated("GET", "POST", gm=True)
def importing(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    rules, say = rules_at(key), voice(actor.language)
    stage = rosters.open_stage(scenes.seen_by(actor), rules)
    if request.method == "GET":
        return table_page(
            request,
            actor,
            "rosters/import.html",
            rules=rules,
            rulesets=RULESETS,
            encounter=stage and stage.name,
            expected=layout.expected(rules),
        )
    source = _source(request, rules)
    if source is None or not source.seen:
        raise Changed(Text("The roster has changed. Check the preview before you import it."))
    bring = "bring" in request.POST
    sides = ("", "")
    if bring and stage:
        sides = usual_side(stage.fight, player=False), usual_side(stage.fight, player=True)
    roster = reader.read(source.layout, source.keys, rules, say, sides)
    rosters.take_in(actor, rules, roster.figures, shelve="shelve" in request.POST, bring=bring)
    return go_to(request, f"/t/{actor.code}" if bring else f"/t/{actor.code}/library/{key}")


@limits.accepts(grid.MAX_BYTES + FRAMING)
@seated("POST", gm=True)
def preview(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    """A refusal takes the preview's place, below the mapping that may cure it."""
    rules, say = rules_at(key), voice(actor.language)
    shown: dict[str, Any] = {"mapping": None, "result": None, "trouble": None}
    try:
        if source := _source(request, rules):
            shown["mapping"] = _mapping(source, rules)
            roster = reader.read(source.layout, source.keys, rules, say)
            shown["result"] = _result(roster, source.keys, rules, say)
    except Refusal as refusal:
        shown["trouble"] = refusal
    return table_page(request, actor, "rosters/preview.html", **shown)


@seated("GET", gm=True)
def exporting(request: HttpRequest, actor: Actor, key: str, party: bool) -> HttpResponse:
    rules, say = rules_at(key), voice(actor.language)
    figures = [item.blueprint for item in shelves.stored(actor.table, rules, party=party)]
    separator = ";" if request.GET.get("separator") == "semicolon" else ","
    title = [scenes.seen_by(actor).name, Text("Party") if party else Text("Library"), key]
    return download(
        writer.roster_csv(rules, figures, say, separator), "text/csv", say(title), "csv"
    )


def _source(request: HttpRequest, rules: AnyRuleSet) -> _Source | None:
    data = uploaded(request, "file", grid.MAX_BYTES) or uploaded(request, "cells", grid.MAX_BYTES)
    if not data:
        if "file" in request.FILES:
            raise Refusal(Text("This file is empty."))
        return None
    found = layout.of(data, rules)
    digest = blake2b(data, digest_size=8).hexdigest()
    chosen = request.POST.getlist("column")
    if request.POST.get("previewed") != digest or len(chosen) != len(found.headings):
        return _Source(found, reader.guessed_keys(found, rules), digest, seen=False)
    keys = [key if key in columns.of(rules) else None for key in chosen]
    return _Source(found, keys, digest, seen=True)


def _mapping(source: _Source, rules: AnyRuleSet) -> dict[str, Any]:
    found = source.layout
    return {
        "digest": source.digest,
        "meanings": {key: column.field.label for key, column in columns.of(rules).items()},
        "columns": [
            {"heading": reader.title(found, place), "key": key}
            for place, key in enumerate(source.keys)
        ],
        "remarks": reader.remarks(found, source.keys, rules),
    }


def _result(
    roster: reader.Roster, keys: reader.ColumnKeys, rules: AnyRuleSet, say: Voice
) -> dict[str, Any]:
    shown = {key: column for key, column in columns.of(rules).items() if key in keys}
    figures = (columns.cells_of(rules, one) for one in roster.figures[:PREVIEWED_FIGURES])
    return {
        "ready": counted("{count} row is ready", "{count} rows are ready", len(roster.figures)),
        "left_out": counted(
            "{count} row is skipped", "{count} rows are skipped", len(roster.skipped)
        ),
        "count": len(roster.figures),
        "labels": [column.field.label for column in shown.values()],
        "rows": [
            [cells.worded(column, values[key], say) for key, column in shown.items()]
            for values in figures
        ],
        "skipped": [reader.worded(one) for one in roster.skipped],
    }
