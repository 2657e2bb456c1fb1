"""Exporting and importing a table or an encounter, and a log as Markdown."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from combat import credentials, history, limits
from combat.access import Actor
from combat.languages import voice
from combat.pages.regions import board_html
from combat.rosters import archive, writer
from combat.services import rosters_archives, tables
from combat.views.base import go_to, seated
from combat.views.rosters_transfer import FRAMING, download, uploaded
from rules.registry import ruleset
from rules.text import Refusal, Text


@seated("GET", gm=True)
def export_table(request: HttpRequest, actor: Actor) -> HttpResponse:
    file = rosters_archives.export_table(actor)
    return download(archive.encode(file), "application/json", file.name, "table.json")


@seated("GET", gm=True)
def export_encounter(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    file = rosters_archives.export_encounter(actor, ident)
    return download(archive.encode(file), "application/json", file.encounter.name, "encounter.json")


@limits.accepts(archive.MAX_FILE_BYTES + FRAMING)
@require_POST
def import_table(request: HttpRequest) -> HttpResponse:
    tables.may_open(request.POST.get("password", ""), credentials.address(request))
    ticket = rosters_archives.import_table(_archive(request), board_html)
    # The players' old links lead to the other table, so new ones are the GM's next job.
    response = go_to(request, f"/t/{ticket.code}/manage")
    credentials.remember(response, ticket.code, ticket.key)
    return response


@limits.accepts(archive.MAX_FILE_BYTES + FRAMING)
@seated("POST", gm=True)
def import_encounter(request: HttpRequest, actor: Actor) -> HttpResponse:
    rosters_archives.import_encounter(actor, _archive(request), board_html)
    return go_to(request, f"/t/{actor.code}/encounters")


@seated("GET")
def export_log(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    """Only the GM knows what an encounter is called."""
    encounter = history.encounter_for(actor, ident)
    title = encounter.name if actor.is_gm else encounter.table.name
    stored = history.played(encounter, actor.is_gm).values_list("events", flat=True)
    lines = (one.line(actor.is_gm, actor.language) for one in history.entries(stored, actor.is_gm))
    text = writer.log_markdown(title, ruleset(encounter.ruleset), lines, voice(actor.language))
    return download(text, "text/markdown", title, "md")


def _archive(request: HttpRequest) -> bytes:
    if "file" not in request.FILES:
        raise Refusal(Text("Choose a file first."), field="file")
    return uploaded(request, "file", archive.MAX_FILE_BYTES)
