"""The JSON routes under /api/v1. docs/api.md describes them."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods
from msgspec import Struct

from combat import access, credentials, scenes
from combat.access import Actor
from combat.pages.state import state_json
from combat.services import answers, encounters, tables
from combat.views import links
from combat.views.base import View, language_of
from rules.text import Refusal, Text

MAX_NESTING = 8

BodyT = TypeVar("BodyT", bound=Struct)


class NewTable(Struct):
    name: str
    password: str = ""


class NewSeat(Struct):
    name: str


class NewEncounter(Struct):
    ruleset: str
    example: str | None = None
    options: dict[str, Any] | None = None
    name: str | None = None


class NewAnswer(Struct):
    token: str
    values: dict[str, Any] | None = None


class AtVersion(Struct):
    version: int


def route(method: str) -> Callable[[View], View]:
    """Cookies count for nothing here, so there is no request to forge."""
    return lambda view: csrf_exempt(require_http_methods([method])(view))


def keyed(view: Callable[[HttpRequest, Actor], HttpResponse]) -> View:
    @wraps(view)
    def checked(request: HttpRequest, code: str) -> HttpResponse:
        key, address = credentials.bearer_key(request), credentials.address(request)
        return view(request, access.identify(code, key, address, language_of(request)))

    return checked


@route("POST")
def new_table(request: HttpRequest) -> HttpResponse:
    body = _body(request, NewTable)
    tables.may_open(body.password, credentials.address(request))
    ticket = tables.open_table(body.name)
    return JsonResponse({"code": ticket.code} | _key_and_link(request, ticket), status=201)


@route("POST")
def new_seat(request: HttpRequest, code: str) -> HttpResponse:
    table = access.invitation(code, credentials.address(request))
    ticket = tables.join(table, _body(request, NewSeat).name)
    return JsonResponse({"seat": ticket.seat} | _key_and_link(request, ticket), status=201)


@route("POST")
@keyed
def new_encounter(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.must_be_gm()
    body = _body(request, NewEncounter)
    version = encounters.create(
        actor, body.ruleset, name=body.name, example=body.example, options=body.options, begin=True
    )
    return JsonResponse({"version": version}, status=201)


@route("GET")
@keyed
def table(request: HttpRequest, actor: Actor) -> HttpResponse:
    return HttpResponse(state_json(scenes.seen_by(actor), actor), content_type="application/json")


@route("POST")
@keyed
def answer(request: HttpRequest, actor: Actor) -> HttpResponse:
    body = _body(request, NewAnswer)
    return JsonResponse({"version": answers.answer(actor, body.token, body.values or {})})


@route("POST")
@keyed
def undo(request: HttpRequest, actor: Actor) -> HttpResponse:
    return JsonResponse({"version": answers.undo(actor, _body(request, AtVersion).version)})


@route("POST")
@keyed
def redo(request: HttpRequest, actor: Actor) -> HttpResponse:
    return JsonResponse({"version": answers.redo(actor, _body(request, AtVersion).version)})


def _key_and_link(request: HttpRequest, ticket: tables.Ticket) -> dict[str, str]:
    return {"key": ticket.key, "link": f"{links.own_origin(request)}/s/{ticket.key}"}


def _body(request: HttpRequest, shape: type[BodyT]) -> BodyT:
    try:
        sent = msgspec.json.decode(request.body)
        if _too_deep(sent, MAX_NESTING):
            raise RecursionError
        return msgspec.convert(sent, shape)
    except RecursionError:
        raise Refusal(Text("JSON may nest at most {limit} deep.", limit=MAX_NESTING)) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        reason = Text(
            "The body is not the JSON that is expected: {detail}", detail=str(error)[:200]
        )
        raise Refusal(reason) from None


def _too_deep(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_too_deep(one, levels - 1) for one in inner)
