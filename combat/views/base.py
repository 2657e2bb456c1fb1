"""What all views share: who is asking, a form's values, and the three kinds of reply."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.translation import get_language_from_request
from django.views.decorators.http import require_http_methods

from combat import access, credentials, scenes
from combat.access import Actor
from combat.pages.templating import render
from combat.problems import no_such_thing
from rules.engine.contract import AnyRuleSet
from rules.registry import RULESETS
from rules.typed import whole_number

THEMES = ("dark", "light")

SeatedView = Callable[Concatenate[HttpRequest, Actor, ...], HttpResponse]
View = Callable[..., HttpResponse]


def language_of(request: HttpRequest) -> str:
    return getattr(request, "LANGUAGE_CODE", "") or get_language_from_request(request)


def from_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def seated(*methods: str, gm: bool = False) -> Callable[[SeatedView], View]:
    """The view gets the seat that this browser holds at the table in the address."""

    def decorate(view: SeatedView) -> View:
        @require_http_methods(list(methods))
        @wraps(view)
        def checked(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
            actor = actor_at(request, code)
            if gm:
                actor.must_be_gm()
            return view(request, actor, **arguments)

        return checked

    return decorate


def actor_at(request: HttpRequest, code: str) -> Actor:
    key = credentials.page_key(request, code)
    return access.identify(code, key, credentials.address(request), language_of(request))


def rules_at(key: str) -> AnyRuleSet:
    if key not in RULESETS:
        raise no_such_thing()
    return RULESETS[key]


def number_in(text: str | None, default: int) -> int:
    number = whole_number(text or "")
    return default if number is None else number


def posted_values(request: HttpRequest) -> dict[str, object]:
    """The values of a form made by partials/fields.html, whose input names carry their shape."""
    values: dict[str, object] = {}
    for key, sent in request.POST.lists():
        shape, _, name = key.partition(".")
        if shape == "value":
            values[name] = sent[-1]
        elif shape == "flag":
            values[name] = sent[-1] == "on"
        elif shape == "list":
            values[name] = [one for one in sent if one]
    return values


def page(request: HttpRequest, template: str, status: int = 200, **context: object) -> HttpResponse:
    theme = request.COOKIES.get("theme")
    shared = {"csrf_token": get_token(request), "theme": theme if theme in THEMES else ""}
    return HttpResponse(render(template, language_of(request), **shared, **context), status=status)


def table_page(request: HttpRequest, actor: Actor, template: str, **context: Any) -> HttpResponse:
    """A page or dialog of a table."""
    scene = scenes.seen_by(actor)
    table = {"name": scene.name, "code": scene.code, "join_code": scene.join_code}
    table["ruleset"] = scene.stage.rules.key if scene.stage else next(iter(RULESETS))
    shared = {"table": table, "here": f"/t/{actor.code}", "gm": actor.is_gm, "seat": actor.seat}
    return page(request, template, 200, **shared | context)


def done() -> HttpResponse:
    """The socket brings the change."""
    return HttpResponse(status=204)


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    if from_htmx(request):
        return HttpResponse(status=204, headers={"HX-Redirect": address})
    return HttpResponse(status=303, headers={"Location": address})
