"""Files on their way in and out."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from combat import limits
from rules.typed import plain

FORM_OVERHEAD = 64 * 1024
"""Room in an upload's body for the rest of its form."""
PICTURE_BODY = limits.MAX_PICTURE_BYTES + FORM_OVERHEAD


def read_upload(request: HttpRequest, name: str, limit: int) -> bytes:
    """Reads at most one byte past the limit, which is enough for the file's reader to refuse it."""
    file = request.FILES.get(name)
    if not file:
        return b""
    content: bytes = file.read(min(file.size or 0, limit + 1))
    return content


def download(content: bytes | str, content_type: str, title: str, extension: str) -> HttpResponse:
    # Only the title's words go into the file name, since users have written it.
    name = "-".join(re.findall(r"\w+", plain(title))) or "kampftisch"
    disposition = content_disposition_header(True, f"{name}.{extension}") or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(content, f"{content_type}; charset=utf-8", headers=headers)
