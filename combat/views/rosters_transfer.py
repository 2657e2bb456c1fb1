"""Files on their way in and out."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from rules.typed import plain

FRAMING = 64 * 1024
"""Room in an upload's body for the rest of its form."""


def uploaded(request: HttpRequest, name: str, limit: int) -> bytes:
    """At most one byte past the limit, which is enough for its reader to refuse it."""
    file = request.FILES.get(name)
    return file.read(min(file.size or 0, limit + 1)) if file else b""


def download(content: bytes | str, content_type: str, title: str, extension: str) -> HttpResponse:
    name = "-".join(re.findall(r"\w+", plain(title))) or "kampftisch"
    disposition = content_disposition_header(True, f"{name}.{extension}") or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(content, f"{content_type}; charset=utf-8", headers=headers)
