"""Serves pictures, and the dialogs that set them. Each dialog posts to where it came from."""

from pathlib import PurePath

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from combat import limits
from combat.auth import credentials
from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.files.pictures.renditions import FIELD, PORTRAIT_SIDE, WIDTHS
from combat.rendering import pictures as dialogs
from combat.selectors import tables
from combat.selectors.pictures import content, saved_figure_to_portray
from combat.services import pictures
from combat.views.decorators import gm_required, identify, in_builder_too, seat_required
from combat.views.shortcuts import get_ruleset_or_404, no_content, render_table_page
from combat.views.transfers import PICTURE_BODY, read_picture

_WIDTHS_BY_SIZE = {"token": PORTRAIT_SIDE} | {str(width): width for width in WIDTHS}
# What an id stands for never changes. Only the browser that was let in may keep it.
_CACHE_CONTROL = f"private, max-age={credentials.YEAR}, immutable"


@require_GET
def picture(request: HttpRequest, code: str, ident: str, size: str) -> HttpResponse:
    """For pages and for programs, so it takes a key in either place."""
    key = credentials.bearer_key(request) or credentials.page_key(request, code)
    actor = identify(request, code, key)
    if size not in _WIDTHS_BY_SIZE:
        raise no_such_thing()
    data = content(actor, ident, _WIDTHS_BY_SIZE[size])
    if data is None and len(credentials.cookie_keys(request, code)) > 1:
        # An <img> cannot say which of the browser's seats its page shows.
        for held in credentials.held_seats(request, code):
            data = data or content(held.actor, ident, _WIDTHS_BY_SIZE[size])
    if data is None:
        raise no_such_thing()
    return HttpResponse(data, "image/webp", headers={"Cache-Control": _CACHE_CONTROL})


@limits.accepts_body(PICTURE_BODY)
@require_http_methods(["GET", "POST"])
@seat_required
@in_builder_too
def portrait(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    actor.require_player_or_gm()
    if request.method == "POST":
        whole_kind = "whole_kind" in request.POST
        pictures.set_portrait(actor, ident, _file_or_removal(request), whole_kind=whole_kind)
        return no_content()
    context = dialogs.portrait_dialog(tables.for_actor(actor).require_encounter(), actor, ident)
    return render_table_page(request, actor, "dialogs/portrait.html", context)


@limits.accepts_body(PICTURE_BODY)
@require_http_methods(["GET", "POST"])
@seat_required
def saved_portrait(request: HttpRequest, actor: Actor, key: str, ident: str) -> HttpResponse:
    actor.require_player_or_gm()
    rules = get_ruleset_or_404(key)
    if request.method == "POST":
        pictures.set_saved_portrait(actor, rules, ident, _file_or_removal(request))
        # No socket tells the library or the party page of a change.
        return HttpResponseClientRefresh()
    context = dialogs.saved_portrait_dialog(saved_figure_to_portray(actor, rules, ident), actor)
    return render_table_page(request, actor, "dialogs/portrait.html", context)


@limits.accepts_body(PICTURE_BODY)
@require_http_methods(["GET", "POST"])
@gm_required
@in_builder_too
def map_picture(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        area, meant_for = request.POST.get("area", ""), request.POST.get("encounter", "")
        pictures.set_map(actor, area, _file_or_removal(request), meant_for=meant_for)
        return no_content()
    encounter = tables.for_actor(actor).require_encounter()
    context = dialogs.map_dialog(encounter, actor, request.GET.get("area", ""))
    return render_table_page(request, actor, "dialogs/map_picture.html", context)


@limits.accepts_body(PICTURE_BODY)
@require_http_methods(["GET", "POST"])
@gm_required
def handouts(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        data, show = read_picture(request), "keep" not in request.POST
        pictures.add_handout(actor, data, PurePath(str(request.FILES[FIELD])).stem, show=show)
        if show:
            return no_content()
    return _handouts_dialog(request, actor)


@require_POST
@gm_required
def show_handout(request: HttpRequest, actor: Actor, ident: str = "") -> HttpResponse:
    """Without `ident`, it takes the handout down."""
    pictures.show_handout(actor, ident)
    return no_content()


@require_POST
@gm_required
def delete_handout(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    pictures.delete_handout(actor, ident)
    return _handouts_dialog(request, actor)


def _handouts_dialog(request: HttpRequest, actor: Actor) -> HttpResponse:
    context = dialogs.handouts_dialog(tables.for_actor(actor))
    return render_table_page(request, actor, "dialogs/handouts.html", context)


def _file_or_removal(request: HttpRequest) -> bytes | None:
    return None if "remove" in request.POST else read_picture(request)
