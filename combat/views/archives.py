"""Exporting and importing a table or an encounter."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import get_language
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import trigger_client_event

from combat import background, limits
from combat.auth import actors, credentials
from combat.auth.actors import Actor
from combat.files import uploads
from combat.files.archives import archive
from combat.files.rosters import d20, grid, layout
from combat.files.uploads import Upload
from combat.network import clients
from combat.rendering import import_reports, notices
from combat.rendering.board import board_html
from combat.selectors import games
from combat.selectors.encounters import find, without_the_party
from combat.selectors.tables import for_actor
from combat.services import archives, exports, tables
from combat.site.languages import voice
from combat.views.decorators import gm_required
from combat.views.shortcuts import notice, redirect
from combat.views.transfers import FORM_OVERHEAD, download, required_upload
from rules.engine.contract import AnyRuleSet
from rules.registry import RULESETS, ruleset


@limits.big_work
@require_GET
@gm_required
def export_table(request: HttpRequest, actor: Actor) -> HttpResponseBase:
    return download(for_actor(actor).name, "table.json", exports.of_table, actor)


@limits.big_work
@require_GET
@gm_required
def export_encounter(request: HttpRequest, actor: Actor, ident: str) -> HttpResponseBase:
    return download(find(actor, ident).name, "encounter.json", exports.of_encounter, actor, ident)


@limits.accepts_body(archive.MAX_FILE_BYTES + FORM_OVERHEAD)
@require_POST
def import_table(request: HttpRequest) -> HttpResponse:
    key = credentials.new_key(request)
    # If the key has a seat, an earlier try of this request got through.
    gm = actors.holder_of(key)
    if gm is None:
        tables.authorise_new_table(request.POST.get("password", ""), clients.of(request))
        gm = archives.import_table(required_upload(request, "file"), board_html, key)
    report = voice(get_language())(import_reports.of_table(gm.code))
    # The players' old links lead to the other table, so new ones are the GM's next job.
    response = redirect(request, "manage", gm.code, query=notices.query(gm.code, report))
    credentials.keep_key(request, response, gm)
    return response


@limits.accepts_body(archive.MAX_FILE_BYTES + FORM_OVERHEAD)
@require_POST
@gm_required
def import_encounter(request: HttpRequest, actor: Actor) -> HttpResponse:
    upload = required_upload(request, "file")
    if background.call(_is_from_a_tracker, upload):
        return _to_the_preview(request, actor)
    encounter = archives.import_encounter(actor, upload, board_html)
    offers_party = encounter.ident in without_the_party(actor.table_id)
    report = import_reports.of_encounter(encounter, offers_party=offers_party)
    report = import_reports.with_its_game(report, for_actor(actor), ruleset(encounter.ruleset))
    return redirect(request, "evening", actor.code, query=notice(actor, report))


def _to_the_preview(request: HttpRequest, actor: Actor) -> HttpResponse:
    """In the table's game if it takes d20 values, or else in the one that takes most."""
    game = games.key_of(for_actor(actor))

    def merit(rules: AnyRuleSet) -> tuple[bool, bool, int]:
        return d20.carries_over(rules), rules.key == game, sum(map(bool, rules.import_places))

    response = redirect(request, "import-roster", actor.code, max(RULESETS.values(), key=merit).key)
    if "HX-Redirect" in response:
        # The page goes there by itself, and takes the file along.
        trigger_client_event(response, "needs-preview", {"address": response["HX-Redirect"]})
        del response["HX-Redirect"]
    return response


def _is_from_a_tracker(upload: Upload) -> bool:
    return layout.is_from_a_tracker(uploads.read(upload, grid.MAX_BYTES))
