"""The views that Django calls when no other can answer."""

from django.http import HttpRequest, HttpResponse

from combat.errors import BadRequest, Forbidden, ServerError, no_such_thing
from combat.rendering.errors import error_response
from rules.basics.text import Text


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, no_such_thing())


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    expired = Text("This page has expired, or cookies are off. Reload it and try again.")
    return error_response(request, Forbidden(expired))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = Text(
        "The server does not accept this request. If this is its right address, whoever runs it"
        " has to name it with --public-url."
    )
    return error_response(request, BadRequest(reason))


def server_error(request: HttpRequest) -> HttpResponse:
    reason = Text("Something went wrong on the server. Nothing that was saved is lost.")
    return error_response(request, ServerError(reason))
