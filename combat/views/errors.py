"""One answer to everything that goes wrong: JSON for scripts and forms, a page for a browser."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from combat.languages import voice
from combat.problems import Forbidden, Problem, no_such_thing
from combat.views.base import from_htmx, language_of, page
from rules.text import Refusal, Text


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status, code = 422, "refused"
    if isinstance(refusal, Problem):
        status, code = refusal.status, refusal.code
    return _error(request, status, code, refusal)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refused(request, no_such_thing())


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    stale = Text("This page has expired, or cookies are off. Reload it and try again.")
    return refused(request, Forbidden(stale))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = Text(
        "The server does not accept this request. If this is its right address, whoever runs it"
        " has to name it with --public-url."
    )
    return _error(request, 400, "bad_request", Refusal(reason))


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    reason = Text("This address takes only {methods}.", methods=allowed)
    response = _error(request, 405, "wrong_method", Refusal(reason))
    response["Allow"] = allowed
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    reason = Text("Something went wrong on the server. The fight is as it was before.")
    return _error(request, 500, "server_error", Refusal(reason))


def _error(request: HttpRequest, status: int, code: str, refusal: Refusal) -> HttpResponse:
    message = voice(language_of(request))(refusal)
    if from_htmx(request) or request.path.startswith("/api/"):
        details = {"rule": refusal.rule, "field": refusal.field}
        body = {"error": code, "message": message} | {k: v for k, v in details.items() if v}
        return JsonResponse(body, status=status, json_dumps_params={"ensure_ascii": True})
    return page(request, "error.html", status=status, message=message)
