"""The GM's page "Recently deleted", and the deleted tables of the home page."""

from math import ceil

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from combat import limits
from combat.auth import credentials
from combat.auth.actors import Actor
from combat.models import Deletion
from combat.rendering.deletions import KINDS, title
from combat.selectors.deletions import deleted_with, newest_first, usage
from combat.services import deleted_tables, deletions, restoring
from combat.views.decorators import gm_required
from combat.views.shortcuts import notice, posted_number, redirect, render_table_page, take_seat
from rules.basics.text import Text, counted
from rules.registry import RULESETS

PER_PAGE = 30


@require_GET
@gm_required
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    kept = newest_first(actor.table_id)
    # Before the page is read, so that "Delete all" can only reach what is listed.
    newest = kept.values_list("pk", flat=True).first()
    page = Paginator(kept, PER_PAGE).get_page(request.GET.get("page"))
    used = usage(actor.table_id)
    context = {
        "rows": [_row(deletion) for deletion in page],
        "page": page,
        "newest": newest,
        "usage": {
            "count": used.things,
            "max_count": limits.MAX_DELETIONS,
            "size": ceil(used.size / 2**20),
            "max_size": limits.MAX_DELETED_BYTES // 2**20,
        },
    }
    return render_table_page(request, actor, "recently_deleted.html", context)


@limits.big_work
@require_POST
@gm_required
def restore(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    restored = restoring.restore(actor, ident, with_the_others="all" in request.POST)
    report = Text("Restored: {name}.", name=title(restored[0]))
    if len(restored) > 1:
        report = counted("Restored {count} thing.", "Restored {count} things.", len(restored))
    page = "evening" if restored[0].kind == Deletion.Kind.REST else "recently-deleted"
    return redirect(request, page, actor.code, query=notice(actor, report))


@limits.big_work
@require_POST
@gm_required
def delete_for_good(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    deletions.delete_for_good(actor, ident)
    return redirect(request, "recently-deleted", actor.code)


@limits.big_work
@require_POST
@gm_required
def delete_all_for_good(request: HttpRequest, actor: Actor) -> HttpResponse:
    deletions.delete_all_for_good(actor, posted_number(request, "newest"))
    return redirect(request, "recently-deleted", actor.code)


@require_POST
def restore_table(request: HttpRequest, ident: str) -> HttpResponse:
    held_keys = credentials.keys_at_all_tables(request)
    return take_seat(request, deleted_tables.restore(held_keys, ident))


@limits.big_work
@require_POST
def delete_table_for_good(request: HttpRequest, ident: str) -> HttpResponse:
    deleted_tables.delete_for_good(credentials.keys_at_all_tables(request), ident)
    return redirect(request, "home")


def _row(deletion: Deletion) -> dict[str, object]:
    together = deleted_with(deletion).count() if deletion.kind in restoring.MANY_AT_ONCE else 1
    rules = RULESETS.get(deletion.ruleset)
    return {
        "ident": deletion.ident,
        "title": title(deletion),
        "kind": KINDS[deletion.kind],
        "ruleset": rules.title if rules else None,
        "picture": deletion.picture,
        "is_portrait": deletion.kind == Deletion.Kind.PORTRAIT,
        "expires_at": deletion.expires_at,
        "together": together,
    }
