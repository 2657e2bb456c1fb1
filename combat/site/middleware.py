"""Sets the headers of every page, and turns refusals and database failures into responses."""

import logging

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

from combat.errors import TooLarge, Unavailable, WrongMethod
from combat.files.downloads import LargeDownload
from combat.network import addresses, clients
from combat.rendering.errors import error_response
from rules.basics.text import Refusal, Text

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self';"
    " frame-ancestors 'none'"
)

logger = logging.getLogger(__name__)


class PageHeadersMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.get("Content-Type", "").startswith("text/html"):
            response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        # Pages hold a seat's secrets, and are out of date after the next step.
        response.setdefault("Cache-Control", "no-store")
        return response


class HttpsMiddleware(MiddlewareMixin):
    """A laptop serves HTTPS to the internet and plain HTTP to those near it, both at once."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # Cloudflare passes plain HTTP on, where a proxy of one's own would redirect.
        is_plain = request.META.get("HTTP_X_FORWARDED_PROTO") == "http"
        if is_plain and settings.SHARE and clients.names_public_host(request):
            return HttpResponseRedirect(addresses.current().tunnel + request.get_full_path())
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        for cookie in response.cookies.values():
            cookie["secure"] = clients.uses_https(request)
        return response


class CompressionMiddleware(GZipMiddleware):
    """Leaves pictures alone, which are as small as they get, and large downloads, for time."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type") == "image/webp" or isinstance(response, LargeDownload):
            return response
        return super().process_response(request, response)


class RefusalMiddleware(MiddlewareMixin):
    """With this, a view or a service just raises a `Refusal`."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405:
            return response
        # Django's own 405 has no body, and the JSON routes promise one for every error.
        allowed = response["Allow"]
        reason = Text("This address takes only {methods}.", methods=allowed)
        response = error_response(request, WrongMethod(reason))
        response["Allow"] = allowed
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = _as_refusal(error)
        return error_response(request, refusal) if refusal else None


def _as_refusal(error: Exception) -> Refusal | None:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, RequestDataTooBig | TooManyFieldsSent):
        return TooLarge(Text("That is more than this form takes."))
    if isinstance(error, DataError):
        # PostgreSQL takes no NUL in a text, not even to compare it.
        return Refusal(Text("Enter plain text."))
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database failed: %r", error)
        return Unavailable(
            Text(
                "The server cannot save right now: its disk is full or its database is down."
                " Everything up to now is kept. Try again in a moment."
            )
        )
    return None
