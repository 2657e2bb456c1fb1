"""Turns refusals and database failures into answers, and sets the headers of every page."""

import logging
from collections.abc import Callable

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from combat.problems import TooLarge, Unavailable
from combat.views import errors
from rules.text import Refusal, Text

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self';"
    " frame-ancestors 'none'"
)

logger = logging.getLogger(__name__)


class Guard:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == 405:
            response = errors.wrong_method(request, response["Allow"])
        if response.get("Content-Type", "").startswith("text/html"):
            response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        response.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RequestDataTooBig | TooManyFieldsSent):
            error = TooLarge(Text("That is more than this form takes."))
        elif isinstance(error, DataError):
            error = Refusal(Text("Enter plain text."))
        elif isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %r", error)
            error = Unavailable(
                Text(
                    "The server cannot save right now: its disk is full or its database is down."
                    " Everything up to now is kept. Try again in a moment."
                )
            )
        return errors.refused(request, error) if isinstance(error, Refusal) else None
