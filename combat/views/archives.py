"""Exporting and importing a table or an encounter."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import trigger_client_event

from combat import limits
from combat.auth import credentials
from combat.auth.actors import Actor
from combat.files.archives import archive
from combat.files.rosters import d20, layout
from combat.network import clients
from combat.rendering.board import board_html
from combat.selectors.tables import for_actor
from combat.services import archives, tables
from combat.views.decorators import gm_required
from combat.views.shortcuts import redirect
from combat.views.transfers import FORM_OVERHEAD, download, read_upload
from rules.engine.contract import AnyRuleSet
from rules.registry import RULESETS
from rules.text import Refusal, Text


@require_GET
@gm_required
def export_table(request: HttpRequest, actor: Actor) -> HttpResponse:
    file = archives.export_table(actor)
    return download(archive.encode(file), "application/json", file.name, "table.json")


@require_GET
@gm_required
def export_encounter(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    file = archives.export_encounter(actor, ident)
    return download(archive.encode(file), "application/json", file.encounter.name, "encounter.json")


@limits.accepts_body(archive.MAX_FILE_BYTES + FORM_OVERHEAD)
@require_POST
def import_table(request: HttpRequest) -> HttpResponse:
    tables.authorise_new_table(request.POST.get("password", ""), clients.of(request))
    gm = archives.import_table(_read_archive(request), board_html)
    # The players' old links lead to the other table, so new ones are the GM's next job.
    response = redirect(request, "manage", gm.code)
    credentials.keep_key(request, response, gm)
    return response


@limits.accepts_body(archive.MAX_FILE_BYTES + FORM_OVERHEAD)
@require_POST
@gm_required
def import_encounter(request: HttpRequest, actor: Actor) -> HttpResponse:
    data = _read_archive(request)
    if layout.is_from_a_tracker(data):
        return _to_the_preview(request, actor)
    archives.import_encounter(actor, data, board_html)
    return redirect(request, "encounters", actor.code)


def _to_the_preview(request: HttpRequest, actor: Actor) -> HttpResponse:
    """In the rule set on the table if it takes d20 values, or else in the one that takes most."""
    on_table = for_actor(actor).ruleset

    def merit(rules: AnyRuleSet) -> tuple[bool, bool, int]:
        return d20.carries_over(rules), rules.key == on_table, sum(map(bool, rules.import_places))

    response = redirect(request, "import-roster", actor.code, max(RULESETS.values(), key=merit).key)
    if "HX-Redirect" in response:
        # The page goes there by itself, and takes the file along.
        trigger_client_event(response, "needs-preview", {"address": response["HX-Redirect"]})
        del response["HX-Redirect"]
    return response


def _read_archive(request: HttpRequest) -> bytes:
    if "file" not in request.FILES:
        raise Refusal(Text("Choose a file first."), field="file")
    return read_upload(request, "file", archive.MAX_FILE_BYTES)
