"""A refusal as a response: JSON for programs and for htmx, and a page for a browser."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django_htmx.middleware import HtmxDetails

from combat.errors import HttpError
from combat.site.languages import voice
from rules.text import Refusal


def error_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """The server refuses a large body before any middleware has run, so this relies on none."""
    status, code = 422, "refused"
    if isinstance(refusal, HttpError):
        status, code = refusal.status, refusal.code
    language = translation.get_language_from_request(request)
    message = voice(language)(refusal)

    if HtmxDetails(request) or request.path.startswith("/api/"):
        body = {"error": code, "message": message}
        if refusal.rule:
            body["rule"] = refusal.rule
        if refusal.field:
            body["field"] = refusal.field
        return JsonResponse(body, status=status)
    with translation.override(language):
        return render(request, "error.html", {"message": message}, status=status)
