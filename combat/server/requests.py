"""Limits on what an HTTP client may make the server hold.

Daphne takes in a whole body, of any size, before the application hears of the request.
"""

import asyncio
import io
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any, ClassVar
from urllib.parse import unquote

from daphne.http_protocol import WebRequest
from django.core.handlers.asgi import ASGIRequest
from django.urls import Resolver404, resolve
from twisted.web.http import HTTPChannel

from combat import limits
from combat.errors import HttpError, TooLarge, no_room_for_file
from combat.rendering.errors import error_response
from combat.server import twisted_internals
from rules.basics.text import Text

MAX_UPLOADS_AT_ONCE = 1024 * 1024 * 1024
"""Bytes in the temporary files of all uploads together."""

MAX_UNREAD_SECONDS = 60
"""So long may a client leave a piece of its download unread."""

_LINGER_SECONDS = 10
_POLL_SECONDS = 0.005
_CHUNK = 1024 * 1024


class BoundedChannel(HTTPChannel):
    """One connection. Twisted limits a request's line and headers to 16 KB together."""

    def lineLengthExceeded(self, line: bytes) -> None:  # noqa: N802
        # It would hang up on one line of that size. Counted like any other, the line gets a 400.
        self.lineReceived(line)  # type: ignore[no-untyped-call]


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """A usual body is held in memory. A larger one, where its view accepts it, is an `upload`."""

    _uploading: ClassVar[int] = 0

    upload: IO[bytes] | None = None
    _size = 0
    _stored = 0
    _refused = False
    _gone = False

    def gotLength(self, length: int | None) -> None:
        self.content = io.BytesIO()
        twisted_internals.skip_form_parsing(self)
        self._limit = limits.body_limit(None)
        if twisted_internals.client_has_stopped_reading(self):
            # It asks for more without having read the last reply, and replies would pile up.
            self._refused = True
            self.transport.abortConnection()
        elif length is None or length > self._limit:
            with suppress(Resolver404):
                self._limit = limits.body_limit(resolve(self._decoded_path()).func)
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
            self._refuse(no_room_for_file())

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._refused:
            self.channel.loseConnection()
            return
        if self.upload:
            self.upload.seek(0)
        super().requestReceived(command, path, version)
        if self.transport is None:
            # Daphne has given it to a socket, and would leave this request in a reference cycle.
            self.channel.requests.clear()

    def finish(self) -> None:
        self._discard()
        super().finish()

    def connectionLost(self, reason: object) -> None:
        self._gone = True
        self._discard()
        super().connectionLost(reason)

    async def receive_upload(self) -> Mapping[str, Any]:
        """ASGI's `receive`. Daphne's own would queue the whole file in memory."""
        await asyncio.sleep(0)
        if self.upload is None:
            return {"type": "http.disconnect"}
        chunk = self.upload.read(_CHUNK)
        if not chunk:
            # The application has its own copy now, so the system need not write ours to disk.
            self._delete_upload()
        return {"type": "http.request", "body": chunk, "more_body": bool(chunk)}

    async def client_reads(self) -> bool:
        """Waits until what was sent has left, or says no. Daphne's `send` would queue it all."""
        deadline = time.monotonic() + MAX_UNREAD_SECONDS
        while not self._gone and twisted_internals.client_has_stopped_reading(self):
            if time.monotonic() > deadline:
                self.transport.abortConnection()
                return False
            await asyncio.sleep(_POLL_SECONDS)
        return not self._gone

    def _store(self, data: bytes) -> bool:
        """Append to the upload's temporary file. Says whether there was room."""
        BoundedRequest._uploading += self._size - self._stored
        self._stored = self._size
        try:
            if self.upload is None:
                self.upload = tempfile.TemporaryFile()  # noqa: SIM115
                data = self.content.getvalue() + data
                self.content = io.BytesIO()
            self.upload.write(data)
            self.upload.flush()
        except OSError:
            return False
        return BoundedRequest._uploading <= MAX_UPLOADS_AT_ONCE

    def _discard(self) -> None:
        BoundedRequest._uploading -= self._stored
        self._stored = 0
        self._delete_upload()

    def _delete_upload(self) -> None:
        if self.upload:
            # The system takes a while to free a large file.
            threading.Thread(target=_close, args=[self.upload]).start()
        self.upload = None

    def _decoded_path(self) -> str:
        path, _, _ = twisted_internals.raw_target(self).partition(b"?")
        return unquote(path.decode("latin1"))

    def _too_large(self) -> TooLarge:
        if self._limit < 2**20:
            return TooLarge(
                Text("The server takes at most {size} KB here.", size=self._limit // 2**10)
            )
        return TooLarge(Text("The server takes at most {size} MB here.", size=self._limit // 2**20))

    def _refuse(self, error: HttpError) -> None:
        """Answers at once, but reads on for a while: many clients listen only after sending."""
        self._refused = True
        self._discard()
        # Otherwise Twisted would still invite the body with "100 Continue".
        self.requestHeaders.removeHeader(b"Expect")
        headers = [(name.lower(), sent[0]) for name, sent in self.requestHeaders.getAllRawHeaders()]
        scope = {"path": self._decoded_path(), "method": "POST", "headers": headers}
        response = error_response(ASGIRequest(scope, io.BytesIO()), error)
        response["Content-Length"] = len(response.content)
        response["Connection"] = "close"
        status = f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n"
        self.transport.write(status.encode() + response.serialize())
        self.channel.callLater(_LINGER_SECONDS, self.transport.abortConnection)


def _close(file: IO[bytes]) -> None:
    with suppress(OSError):
        file.close()
