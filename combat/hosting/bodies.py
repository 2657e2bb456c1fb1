"""Limits on what an HTTP client may make the server hold.

Daphne takes in a whole body, of any size, before the application hears of the request.
"""

import asyncio
import io
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any, ClassVar
from urllib.parse import unquote

from daphne.http_protocol import WebRequest
from django.core.handlers.asgi import ASGIRequest
from django.urls import Resolver404, resolve

from combat import limits
from combat.problems import Problem, TooLarge, Unavailable
from combat.views import errors
from rules.text import Text

MAX_UPLOADS_AT_ONCE = 1024 * 1024 * 1024
"""Bytes in the temporary files of all uploads together."""

_LINGER_SECONDS = 10
_CHUNK = 1024 * 1024


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """A usual body is held in memory. A larger one, where its view accepts it, is an `upload`."""

    _uploading: ClassVar[int] = 0

    upload: IO[bytes] | None = None
    _size = 0
    _stored = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        self.content = io.BytesIO()
        # Twisted would parse every form for nobody, in memory and on the event loop.
        self._parsePOSTFormSubmission = False
        self._limit = limits.body_limit(None)
        if self.channel._waitingForTransport:
            # It asks for more without having read the last reply, and replies would pile up.
            self._refused = True
            self.transport.abortConnection()
        elif length is None or length > self._limit:
            with suppress(Resolver404):
                self._limit = limits.body_limit(resolve(self._target()).func)
            if length and length > self._limit:
                self._refuse(self._too_large())

    def handleContentChunk(self, data: bytes) -> None:
        if self._refused:
            return
        self._size += len(data)
        if self._size > self._limit:
            self._refuse(self._too_large())
        elif self._size <= limits.body_limit(None):
            self.content.write(data)
        elif not self._store(data):
            self._refuse(Unavailable(Text("The server has no room for this file now. Try later.")))

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._refused:
            self.channel.loseConnection()
            return
        if self.upload:
            self.upload.seek(0)
        super().requestReceived(command, path, version)

    def finish(self) -> None:
        self._discard()
        super().finish()

    def connectionLost(self, reason: object) -> None:
        self._discard()
        super().connectionLost(reason)

    async def receive_upload(self) -> Mapping[str, Any]:
        """ASGI's `receive`. Daphne's own would queue the whole file in memory."""
        await asyncio.sleep(0)
        if self.upload is None:
            return {"type": "http.disconnect"}
        chunk = self.upload.read(_CHUNK)
        return {"type": "http.request", "body": chunk, "more_body": bool(chunk)}

    def _store(self, data: bytes) -> bool:
        BoundedRequest._uploading += self._size - self._stored
        self._stored = self._size
        try:
            if self.upload is None:
                self.upload = tempfile.TemporaryFile()  # noqa: SIM115
                data, self.content = self.content.getvalue() + data, io.BytesIO()
            self.upload.write(data)
            self.upload.flush()
        except OSError:
            return False
        return BoundedRequest._uploading <= MAX_UPLOADS_AT_ONCE

    def _discard(self) -> None:
        BoundedRequest._uploading -= self._stored
        upload, self.upload, self._stored = self.upload, None, 0
        if upload:
            with suppress(OSError):
                upload.close()

    def _target(self) -> str:
        return unquote(self.channel._path.partition(b"?")[0].decode("latin1"))

    def _too_large(self) -> TooLarge:
        if self._limit < 2**20:
            return TooLarge(
                Text("The server takes at most {size} KB here.", size=self._limit >> 10)
            )
        return TooLarge(Text("The server takes at most {size} MB here.", size=self._limit >> 20))

    def _refuse(self, problem: Problem) -> None:
        """Answers at once, but reads on for a while: many clients listen only after sending."""
        self._refused = True
        self._discard()
        self.requestHeaders.removeHeader(b"Expect")
        headers = [(name.lower(), sent[0]) for name, sent in self.requestHeaders.getAllRawHeaders()]
        scope = {"path": self._target(), "method": "POST", "headers": headers}
        response = errors.refused(ASGIRequest(scope, io.BytesIO()), problem)
        response["Content-Length"], response["Connection"] = len(response.content), "close"
        status = f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n"
        self.transport.write(status.encode() + response.serialize())
        self.channel.callLater(_LINGER_SECONDS, self.transport.abortConnection)
