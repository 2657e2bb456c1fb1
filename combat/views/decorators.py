"""Decorators that find out who is asking, and hand the view an `Actor` in place of the `code`."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import get_language
from django_htmx.http import HttpResponseClientRedirect

from combat.auth import actors, credentials
from combat.auth.actors import Actor
from combat.network import clients
from combat.services import receipts
from combat.views.shortcuts import no_content, refresh

View = Callable[..., HttpResponseBase]
ActorView = Callable[Concatenate[HttpRequest, Actor, ...], HttpResponseBase]


def actor_from_cookie(request: HttpRequest, code: str) -> Actor:
    actor = identify(request, code, credentials.page_key(request, code))
    return credentials.require_named_seat(request, actor)


def seat_required(view: ActorView) -> View:
    """For pages: any seat at the table will do, even the shared screen's."""

    @wraps(view)
    def checked(request: HttpRequest, code: str, **arguments: str) -> HttpResponseBase:
        return _once(view, request, actor_from_cookie(request, code), arguments)

    return checked


def gm_required(view: ActorView) -> View:
    @wraps(view)
    def checked(request: HttpRequest, code: str, **arguments: str) -> HttpResponseBase:
        actor = actor_from_cookie(request, code)
        actor.require_gm()
        return _once(view, request, actor, arguments)

    return checked


def in_builder_too(view: ActorView) -> ActorView:
    """For a view of the encounter on the table. In the GM's builder, it gets the prepared one."""

    @wraps(view)
    def turned(request: HttpRequest, actor: Actor, **arguments: str) -> HttpResponseBase:
        if actor.is_gm:
            actor = actor._replace(builds=request.headers.get("X-Builds", ""))
        return view(request, actor, **arguments)

    return turned


def unless_unchanged(view: ActorView) -> ActorView:
    """For a page without a socket. It names the version that it shows: see js/following.js."""

    @wraps(view)
    def checked(request: HttpRequest, actor: Actor, **arguments: str) -> HttpResponseBase:
        if request.headers.get("X-Version") == str(actor.version):
            return no_content()
        return view(request, actor, **arguments)

    return checked


def bearer_key_required(view: ActorView) -> View:
    """For the JSON routes. Cookies count for nothing here, so there is no request to forge."""

    @wraps(view)
    def checked(request: HttpRequest, code: str) -> HttpResponseBase:
        return view(request, identify(request, code, credentials.bearer_key(request)))

    return checked


def _once(
    view: ActorView, request: HttpRequest, actor: Actor, arguments: dict[str, str]
) -> HttpResponseBase:
    """A form that is sent again changes nothing more, and leads where it led the first time."""
    actor = actor._replace(request_digest=credentials.request_digest(request))
    try:
        # The write asks again, under the lock. But the view may fail before, on what is deleted.
        receipts.require_first_try(actor)
        response = view(request, actor, **arguments)
    except receipts.Repeated as first:
        if first.redirect:
            return HttpResponseClientRedirect(first.redirect, status=204)
        return refresh()
    if "HX-Redirect" in response:
        receipts.note_redirect(actor, response["HX-Redirect"])
    return response


def identify(request: HttpRequest, code: str, key: str) -> Actor:
    return actors.identify(code, key, clients.address(request), get_language())
