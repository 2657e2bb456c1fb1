"""The library and the party."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from msgspec import structs

from combat import scenes, shelves
from combat.access import Actor
from combat.languages import voice
from combat.services import library, party
from combat.shelves import Item
from combat.views.base import done, go_to, posted_values, rules_at, seated, table_page
from rules.engine import figure_form, roster
from rules.engine.contract import AnyRuleSet
from rules.engine.entries import fields_of
from rules.engine.fields import Field, FlagField, NumberField
from rules.engine.prompt_views import field_view
from rules.engine.values import Values
from rules.registry import RULESETS
from rules.text import Text

PER_PAGE = 50

_COUNT = NumberField("count", Text("How many"), 1, 1, roster.MAX_FIGURES)
_HIDDEN = FlagField("hidden", Text("Hidden"))


@seated("GET", gm=True)
def shelf(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    rules = rules_at(key)
    found = _found(request, actor, rules, [])
    return table_page(request, actor, "library.html", rules=rules, rulesets=RULESETS, **found)


@seated("GET", "POST", gm=True)
def entry(request: HttpRequest, actor: Actor, key: str, ident: str | None = None) -> HttpResponse:
    rules = rules_at(key)
    if request.method == "POST":
        library.save(actor, rules, ident, posted_values(request), copy="copy" in request.GET)
        return go_to(request, f"/t/{actor.code}/library/{key}")
    blueprint = shelves.find(actor, rules, ident).blueprint if ident else figure_form.BLANK
    fields = figure_form.gm_fields(rules, blueprint, scenes.seen_by(actor).seats)
    return _form(request, actor, key, fields)


@seated("POST", gm=True)
def delete(request: HttpRequest, actor: Actor, key: str, ident: str) -> HttpResponse:
    rules = rules_at(key)
    was_in = "party" if shelves.find(actor, rules, ident).party else "library"
    library.delete(actor, rules, ident)
    return go_to(request, f"/t/{actor.code}/{was_in}/{key}")


@seated("POST", gm=True)
def keep(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    library.keep_figure(actor, ident)
    return done()


@seated("GET", "POST", gm=True)
def pick(request: HttpRequest, actor: Actor) -> HttpResponse:
    """The dashboard's dialog that brings library figures into the encounter."""
    stage = scenes.seen_by(actor).playing()
    if request.method == "POST":
        item = shelves.find(actor, stage.rules, request.POST.get("item", ""))
        sent = posted_values(request)
        own = Values(
            [_COUNT, _HIDDEN], {name: sent.pop(name, None) for name in ("count", "hidden")}
        )
        blueprint = structs.replace(
            item.blueprint,
            count=1 if item.party else own.number("count"),
            hidden=item.blueprint.hidden or own.flag("hidden"),
        )
        if item.is_sample:
            side = roster.usual_side(stage.fight, player=blueprint.player)
            blueprint = structs.replace(blueprint, side=side or blueprint.side)
        library.bring(actor, stage.rules, [blueprint], sent)
        return done()
    present = {figure.origin for figure in stage.fight.figures.values()}
    members = shelves.stored(actor.table, stage.rules, party=True)
    found = _found(
        request, actor, stage.rules, [one for one in members if one.ident not in present]
    )
    where = stage.rules.entry_fields(stage.fight, None)
    fields = _field_views(actor, [*where, _HIDDEN])
    return table_page(request, actor, "dialogs/pick.html", fields=fields, **found)


@seated("GET")
def members(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    actor.must_play()
    rules = rules_at(key)
    names = {seat.id: seat.name for seat in scenes.seen_by(actor).seats}
    rows = [
        _row(actor, rules, item) | {"seat": item.blueprint.seat}
        for item in shelves.stored(actor.table, rules, party=True)
    ]
    return table_page(
        request, actor, "party.html", rules=rules, rulesets=RULESETS, rows=rows, names=names
    )


@seated("GET", "POST")
def member(request: HttpRequest, actor: Actor, key: str, ident: str | None = None) -> HttpResponse:
    rules = rules_at(key)
    if request.method == "POST":
        party.save(actor, rules, ident, posted_values(request))
        return go_to(request, f"/t/{actor.code}/party/{key}")
    blueprint = party.member(actor, rules, ident)
    fields = party.form(actor, rules, blueprint, scenes.seen_by(actor).seats)
    return _form(request, actor, key, fields)


def _found(
    request: HttpRequest, actor: Actor, rules: AnyRuleSet, more: Sequence[Item]
) -> dict[str, Any]:
    items = shelves.stored(actor.table, rules, party=False) + shelves.samples(rules, actor.language)
    query = request.GET.get("q", "")
    found = shelves.search([*more, *items], query)
    found.sort(key=lambda item: item.is_sample)
    shown = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    return {"rows": [_row(actor, rules, item) for item in shown], "paging": shown, "query": query}


def _row(actor: Actor, rules: AnyRuleSet, item: Item) -> dict[str, Any]:
    blueprint = item.blueprint
    sheet, health = roster.sheet_and_health(rules, blueprint)
    return {
        "ident": item.ident,
        "name": blueprint.name if actor.is_gm else blueprint.shown_name or blueprint.name,
        "side": blueprint.side,
        "count": blueprint.count,
        "sample": item.is_sample,
        "party": item.party,
        "sheet": _field_views(actor, fields_of(sheet)),
        "health": _field_views(actor, fields_of(health)),
    }


def _field_views(actor: Actor, fields: Sequence[Field]) -> list[dict[str, Any]]:
    return [field_view(field, voice(actor.language, actor.viewer)) for field in fields]


def _form(request: HttpRequest, actor: Actor, key: str, fields: Sequence[Field]) -> HttpResponse:
    views = _field_views(actor, fields)
    return table_page(
        request,
        actor,
        "dialogs/entry.html",
        ruleset=key,
        fields=views,
        action=request.get_full_path(),
    )
