"""A refusal as a response: JSON for programs and for htmx, and a page for a browser."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django_htmx.middleware import HtmxDetails

from combat.errors import HttpError
from combat.rendering.filters import rule_title
from combat.site.languages import voice
from rules.basics.text import Refusal


def error_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """The server refuses a large body before any middleware has run, so this relies on none."""
    status, code = 422, "refused"
    if isinstance(refusal, HttpError):
        status, code = refusal.status, refusal.code
    language = translation.get_language_from_request(request)
    say = voice(language)
    is_for_a_program = request.path.startswith("/api/")
    message = say(refusal)
    if refusal.rule and not is_for_a_program:
        message = f"{say(refusal.reason)} ({say(rule_title(refusal.rule))})"

    if HtmxDetails(request) or is_for_a_program:
        body = {"error": code, "message": message}
        if refusal.rule:
            body["rule"] = refusal.rule
        if refusal.field:
            body["field"] = refusal.field
        return JsonResponse(body, status=status)
    context = {"message": message, "is_about_code": refusal.field == "code"}
    # If a rule set cannot show its fight, the GM needs a way to put another on the table.
    route = request.resolver_match
    if status == 500 and route and route.url_name == "table":
        context["broken_table"] = route.kwargs["code"]
    with translation.override(language):
        return render(request, "error.html", context, status=status)
