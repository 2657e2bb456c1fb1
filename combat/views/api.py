"""The JSON routes under /api/v1. docs/api.md describes them."""

from typing import TypeVar

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST
from msgspec import Struct

from combat.auth import codes
from combat.auth.actors import Actor
from combat.network import clients
from combat.rendering import verdicts
from combat.rendering.data import state_json, wants_only_required
from combat.rendering.talk import message_json
from combat.selectors import talk
from combat.selectors.tables import for_actor
from combat.services import answers, encounters, seats, tables
from combat.services.talk import send as send_message
from combat.views import links
from combat.views.decorators import bearer_key_required
from rules.basics.text import Refusal, Text
from rules.engine.danger import forecast
from rules.engine.danger.verdict import verdict_of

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
    options: dict[str, object] | None = None
    name: str | None = None


class NewAnswer(Struct):
    token: str
    values: dict[str, object] | None = None


class NewMessage(Struct):
    text: str | None = None
    roll: str | None = None
    to: str | None = None
    retry_key: str | None = msgspec.field(name="token", default=None)


class AtVersion(Struct):
    version: int


@csrf_exempt
@require_POST
def new_table(request: HttpRequest) -> HttpResponse:
    body = _read_body(request, NewTable)
    tables.authorise_new_table(body.password, clients.of(request))
    gm = tables.open_table(body.name)
    link = links.own_origin(request) + reverse("personal-link", args=[gm.key])
    reply = {"code": gm.code, "key": gm.key, "link": link}
    return JsonResponse(reply, status=201)


@csrf_exempt
@require_POST
def new_seat(request: HttpRequest, code: str) -> HttpResponse:
    table = codes.table_to_join(code, clients.address(request))
    player = seats.join(table, _read_body(request, NewSeat).name)
    link = links.players_origin(request) + reverse("personal-link", args=[player.key])
    reply = {"seat": player.seat, "key": player.key, "link": link}
    return JsonResponse(reply, status=201)


@csrf_exempt
@require_POST
@bearer_key_required
def new_encounter(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_gm()
    body = _read_body(request, NewEncounter)
    version = encounters.create(
        actor, body.ruleset, name=body.name, example=body.example, options=body.options, begin=True
    )
    return JsonResponse({"version": version}, status=201)


@csrf_exempt
@require_GET
@bearer_key_required
def table(request: HttpRequest, actor: Actor) -> HttpResponse:
    only_required = wants_only_required(request.GET)
    state = state_json(for_actor(actor), talk.for_actor(actor), actor, only_required)
    return HttpResponse(state, content_type="application/json")


@csrf_exempt
@require_GET
@bearer_key_required
def danger(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_gm()
    state = for_actor(actor)
    encounter, tally = state.encounter, None
    if encounter and not encounter.edition.plays_itself:
        raise Refusal(forecast.NONE_IN_THIS_GAME)
    if encounter and not verdicts.why_there_is_none(encounter):
        tally, _ = verdicts.tally_so_far(state, encounter, rests=())
    if tally is None:
        return JsonResponse({"version": state.version}, status=202)
    win, fall, death = tally.shares
    reply = {"version": state.version, "fights": tally.fights, "verdict": verdict_of(tally).key}
    return JsonResponse(reply | {"win": win, "fall": fall, "death": death})


@csrf_exempt
@require_POST
@bearer_key_required
def answer(request: HttpRequest, actor: Actor) -> HttpResponse:
    body = _read_body(request, NewAnswer)
    return JsonResponse({"version": answers.answer(actor, body.token, body.values or {})})


@csrf_exempt
@require_POST
@bearer_key_required
def undo(request: HttpRequest, actor: Actor) -> HttpResponse:
    body = _read_body(request, AtVersion)
    return JsonResponse({"version": answers.undo(actor, body.version)})


@csrf_exempt
@require_POST
@bearer_key_required
def redo(request: HttpRequest, actor: Actor) -> HttpResponse:
    body = _read_body(request, AtVersion)
    return JsonResponse({"version": answers.redo(actor, body.version)})


@csrf_exempt
@require_POST
@bearer_key_required
def new_message(request: HttpRequest, actor: Actor) -> HttpResponse:
    body = _read_body(request, NewMessage)
    line = send_message(
        actor,
        text=body.text or "",
        roll=body.roll or "",
        to=body.to or "",
        retry_key=body.retry_key or "",
    )
    return JsonResponse(message_json(line, actor.language), status=201)


def _read_body(request: HttpRequest, shape: type[BodyT]) -> BodyT:
    try:
        sent = msgspec.json.decode(request.body)
        if _is_deeper_than(sent, MAX_NESTING):
            raise _too_deep()
        return msgspec.convert(sent, shape)
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.DecodeError, UnicodeError) as error:
        detail = str(error)[:200]
        reason = Text("The body is not the JSON that is expected: {detail}", detail=detail)
        raise Refusal(reason) from None


def _too_deep() -> Refusal:
    return Refusal(Text("JSON may nest at most {limit} deep.", limit=MAX_NESTING))


def _is_deeper_than(value: object, levels: int) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return False
    return levels == 0 or any(_is_deeper_than(inner, levels - 1) for inner in value)
