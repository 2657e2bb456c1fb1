"""The GM's list of encounters."""

from django.http import HttpRequest, HttpResponse

from combat import scenes
from combat.access import Actor
from combat.models import Encounter
from combat.services import encounters
from combat.views.base import go_to, seated, table_page
from rules.registry import RULESETS


@seated("GET", "POST", gm=True)
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        key, _, example = request.POST.get("start", "").partition("/")
        encounters.create(
            actor,
            key,
            name=request.POST.get("name"),
            example=example or None,
            with_party="without_party" not in request.POST,
        )
        return _to_table(request, actor)
    stage = scenes.seen_by(actor).stage
    listed = Encounter.objects.filter(table=actor.table).defer("opening", "ledger").order_by("-pk")
    return table_page(
        request,
        actor,
        "encounters.html",
        encounters=listed,
        current=stage and stage.ident,
        rulesets=RULESETS,
    )


@seated("POST", gm=True)
def put_on_table(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    encounters.put_on_table(actor, ident)
    return _to_table(request, actor)


@seated("POST", gm=True)
def run_again(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    encounters.run_again(actor, ident)
    return _to_table(request, actor)


@seated("POST", gm=True)
def pause(request: HttpRequest, actor: Actor) -> HttpResponse:
    encounters.pause(actor)
    return _to_list(request, actor)


@seated("POST", gm=True)
def rename(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    encounters.rename(actor, ident, request.POST.get("name"))
    return _to_list(request, actor)


@seated("POST", gm=True)
def delete(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    encounters.delete(actor, ident)
    return _to_list(request, actor)


def _to_table(request: HttpRequest, actor: Actor) -> HttpResponse:
    return go_to(request, f"/t/{actor.code}")


def _to_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    return go_to(request, f"/t/{actor.code}/encounters")
