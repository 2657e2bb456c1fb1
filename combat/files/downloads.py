"""Responses for files that are made piece by piece."""

import tempfile
from collections.abc import Iterable
from contextlib import ExitStack

from django.http import FileResponse, HttpResponse

from combat.errors import no_room_for_file
from combat.files import temporary

MAX_IN_MEMORY = 1024 * 1024


class LargeDownload(FileResponse):
    """It waits in a temporary file, from which the server sends it as the client reads."""


def response(pieces: Iterable[bytes], content_type: str) -> HttpResponse | LargeDownload:
    """It takes all pieces first, so that a failure gets a message and never half a file."""
    try:
        with ExitStack() as cleanup:
            file = cleanup.enter_context(tempfile.SpooledTemporaryFile(MAX_IN_MEMORY))
            for piece in pieces:
                temporary.append(file, piece)
            size = file.tell()
            file.seek(0)
            if size <= MAX_IN_MEMORY:
                return HttpResponse(file.read(), content_type)
            cleanup.pop_all()
    except OSError:
        raise no_room_for_file() from None
    return LargeDownload(file, content_type=content_type)
