"""What the GM does with a whole encounter: making, resuming, copying, renaming and deleting it."""

from collections.abc import Sequence
from datetime import date

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_GET, require_POST

from combat import limits
from combat.auth.actors import Actor
from combat.rendering.saved_figures import then_and_now
from combat.selectors import games, tables
from combat.selectors.encounters import find, played, worded_name
from combat.selectors.party import changes_since
from combat.services import encounters
from combat.views.decorators import gm_required
from combat.views.shortcuts import (
    get_ruleset_or_404,
    no_content,
    notice,
    redirect,
    render_table_page,
)
from rules.basics.text import Refusal, Text, counted
from rules.registry import ruleset


@require_POST
@gm_required
def create(request: HttpRequest, actor: Actor) -> HttpResponse:
    """`start` is a rule set's key for an empty encounter, or `key/example`."""
    key, _, example = request.POST.get("start", "").partition("/")
    if example:
        encounters.create(actor, key, example=example)
        return redirect(request, "table", actor.code)
    with_party = "without_party" not in request.POST
    ident = encounters.prepare(actor, get_ruleset_or_404(key), with_party=with_party)
    return redirect(request, "builder", actor.code, ident)


@require_POST
@gm_required
def put_on_table(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    """`heroes` is `now`, `then`, or `ask` if the GM should be asked where it matters."""
    heroes = request.POST.get("heroes")
    if heroes == "ask":
        table = tables.for_actor(actor)
        if changes_since(table.rows.table, find(actor, ident)):
            return redirect(request, "resume", actor.code, ident)
    encounters.put_on_table(actor, ident, as_they_were=heroes == "then")
    return redirect(request, "table", actor.code)


@require_GET
@gm_required
def resume(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    encounter = find(actor, ident)
    changes = changes_since(tables.for_actor(actor).rows.table, encounter)
    heroes = then_and_now(changes, ruleset(encounter.ruleset), actor)
    context = {"name": worded_name(encounter, actor.language), "ident": ident, "heroes": heroes}
    return render_table_page(request, actor, "resume.html", context)


@require_POST
@gm_required
def run_again(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    encounters.copy(actor, ident, with_own_party="party" in request.POST, on_table=True)
    return redirect(request, "table", actor.code)


@require_POST
@gm_required
def copy(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    copied = encounters.copy(actor, ident, with_own_party="party" in request.POST, on_table=False)
    return redirect(request, "builder", actor.code, copied)


@require_POST
@gm_required
def pause(request: HttpRequest, actor: Actor) -> HttpResponse:
    encounters.pause(actor)
    return redirect(request, "evening", actor.code)


@require_POST
@gm_required
def rename(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    encounters.rename(actor, ident, request.POST.get("name"))
    return no_content()


@limits.big_work
@require_POST
@gm_required
def delete(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    return _delete(request, actor, [ident])


@limits.big_work
@require_POST
@gm_required
def delete_many(request: HttpRequest, actor: Actor) -> HttpResponse:
    """The ticked ones, or all old fights that the list shows for a day and a search."""
    idents = request.POST.getlist("ident")
    if before := day_in(request.POST):
        game = games.key_of(tables.for_actor(actor))
        idents = [row.ident for row in played(actor, game, request.POST.get("q", ""), before)]
    return _delete(request, actor, idents)


def _delete(request: HttpRequest, actor: Actor, idents: Sequence[str]) -> HttpResponse:
    deleted = encounters.delete(actor, idents)
    report = counted(
        "{count} encounter has been moved to “Recently deleted”.",
        "{count} encounters have been moved to “Recently deleted”.",
        len(deleted),
    )
    return redirect(request, "evening", actor.code, query=notice(actor, report))


def day_in(form: QueryDict) -> date | None:
    typed = form.get("before")
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        raise Refusal(Text("Write the day like 2025-12-31."), field="before") from None
