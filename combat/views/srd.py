"""Getting the SRD's monsters from Open5e into the library.

The GM's page asks for one page of monsters after another, and sends them all back to be imported.
So it shows the progress, leaving it cancels, and the server keeps nothing in between.
"""

import threading

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from combat import background, limits, rates
from combat.auth.actors import Actor
from combat.errors import Unavailable, no_such_thing
from combat.files import attributions
from combat.files.rosters import grid
from combat.network import open5e
from combat.rendering import import_reports
from combat.services import imports, srd
from combat.views.decorators import gm_required
from combat.views.shortcuts import (
    get_ruleset_or_404,
    notice,
    posted_number,
    redirect,
    render_table_page,
)
from combat.views.transfers import FORM_OVERHEAD, upload_of
from rules.basics.text import Text, counted
from rules.engine.contract import AnyRuleSet

_fetching = threading.Semaphore(limits.MAX_OPEN5E_REQUESTS_AT_ONCE)


@require_GET
@gm_required
def offer(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    context = {"rules": _rules_with_stat_blocks(key), "attributions": attributions.OF_SRD}
    return render_table_page(request, actor, "srd.html", context)


@limits.big_work
@require_POST
@gm_required
def fetch_page(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    rules, edition = _rules_with_stat_blocks(key), _edition(request)
    number = posted_number(request, "page")
    if not 1 <= number <= limits.MAX_OPEN5E_PAGES:
        raise no_such_thing()
    if not _fetching.acquire(blocking=False):
        raise Unavailable(Text("The server is busy with other files. Try again in a moment."))
    try:
        rates.OPEN5E_PAGES.spend(actor.code)
        page = background.call(open5e.fetch, edition, number, posted_number(request, "total"))
    finally:
        _fetching.release()
    context = {
        "rules": rules,
        "edition": edition,
        "number": number,
        "page": page,
        "so_far": min(number * open5e.PAGE_SIZE, page.total),
    }
    return render_table_page(request, actor, "partials/srd_page.html", context)


@limits.accepts_body(grid.MAX_BYTES + FORM_OVERHEAD)
@require_POST
@gm_required
def take_in(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    rules = _rules_with_stat_blocks(key)
    pages = [upload_of(request, name) for name in request.FILES]
    fetched = srd.Fetched(_edition(request), pages, posted_number(request, "total"))
    replaces = "replace" in request.POST
    with background.stream(srd.plan, actor, key, fetched, replaces=replaces) as plan:
        counts = imports.take_in(actor, rules, plan, srd.TO_LIBRARY)
    report = import_reports.brought(shelved=counts.shelved, updated=counts.updated)
    if kept := fetched.total - counts.shelved - counts.updated:
        report = counted(
            "{report} {count} figure was in the library already, and stays as it is.",
            "{report} {count} figures were in the library already, and stay as they are.",
            kept,
            report=report,
        )
    return redirect(request, "library", actor.code, key, query=notice(actor, report))


def _rules_with_stat_blocks(key: str) -> AnyRuleSet:
    rules = get_ruleset_or_404(key)
    if not rules.import_places.stat_block:
        raise no_such_thing()
    return rules


def _edition(request: HttpRequest) -> str:
    edition = request.POST.get("edition", "")
    if edition not in attributions.OF_SRD:
        raise no_such_thing()
    return edition
