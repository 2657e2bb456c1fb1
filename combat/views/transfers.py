"""Files on their way in and out."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import ParamSpec

from django.core.files.uploadedfile import TemporaryUploadedFile
from django.http import HttpRequest, HttpResponseBase
from django.utils.http import content_disposition_header

from combat import background, limits
from combat.files import downloads, uploads
from combat.files.pictures.renditions import FIELD
from combat.files.uploads import Upload
from rules.basics.text import Refusal, Text
from rules.basics.typed import plain

FORM_OVERHEAD = 64 * 1024
"""Room in an upload's body for the rest of its form."""
PICTURE_BODY = limits.MAX_PICTURE_BYTES + FORM_OVERHEAD

_CONTENT_TYPES = {"json": "application/json", "csv": "text/csv", "md": "text/markdown"}
_BLOCK = 256 * 1024

P = ParamSpec("P")


def upload_of(request: HttpRequest, name: str) -> Upload:
    file = request.FILES.get(name)
    if isinstance(file, TemporaryUploadedFile):
        return Path(file.temporary_file_path())
    return file.read() if file else b""


def required_upload(request: HttpRequest, name: str) -> Upload:
    if name not in request.FILES:
        raise Refusal(Text("Choose a file first."), field=name)
    return upload_of(request, name)


def read_picture(request: HttpRequest) -> bytes:
    return uploads.read(required_upload(request, FIELD), limits.MAX_PICTURE_BYTES)


def download(
    title: str,
    extension: str,
    make: Callable[P, Iterable[bytes]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> HttpResponseBase:
    """The file whose pieces `make` yields, in a worker process."""
    content_type = _CONTENT_TYPES[extension.rpartition(".")[2]]
    with background.stream(_in_blocks, partial(make, *args, **kwargs)) as blocks:
        response = downloads.response(blocks, f"{content_type}; charset=utf-8")
    # Only the title's words go into the file name, since users have written it.
    name = "-".join(re.findall(r"\w+", plain(title))) or "kampftisch"
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{extension}") or ""
    return response


def _in_blocks(make: Callable[[], Iterable[bytes]]) -> Iterator[bytes]:
    """Of equal size, however small or large the pieces are."""
    held = bytearray()
    for piece in make():
        held += piece
        while len(held) >= _BLOCK:
            yield bytes(held[:_BLOCK])
            del held[:_BLOCK]
    yield bytes(held)
