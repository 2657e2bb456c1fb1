"""Keeps a browser's own settings in cookies.

Safari drops whatever a script has stored, cookies too, after seven days without a visit. A cookie
that the server sets outlasts that.
"""

from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from combat.auth.credentials import YEAR
from combat.errors import TooLarge
from rules.basics.text import Text

MAX_COOKIE_LENGTH = 3000
"""Browsers silently drop a cookie of more than 4 KB."""


@require_POST
def keep(request: HttpRequest) -> HttpResponse:
    """Whoever reads one of these cookies checks its value."""
    is_new_language = settings.LANGUAGE_COOKIE_NAME in request.POST
    response = HttpResponseClientRefresh() if is_new_language else HttpResponse()
    for name in (settings.LANGUAGE_COOKIE_NAME, "theme", "preferences"):
        if name not in request.POST:
            continue
        value = quote(request.POST[name], safe="")
        if len(value) > MAX_COOKIE_LENGTH:
            raise TooLarge(Text("That is more than this form takes."))
        response.set_cookie(name, value, YEAR, samesite="Lax")
    return response
