"""Serves Django's views from a fixed pool of threads.

Django's own ASGI handler starts a thread for every request, and so opens a new database
connection each time, and it changes threads around every middleware. Here a request changes
threads once, and the threads keep their connections.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler

from combat.live import doorbell

THREADS = 8

Message = Mapping[str, Any]


class PooledHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="view")

    async def __call__(
        self,
        scope: Message,
        receive: Callable[[], Awaitable[Message]],
        send: Callable[[Message], Awaitable[None]],
    ) -> None:
        # A process without sockets of its own still has to ring for the others.
        doorbell.for_running_loop()
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            message: Message = {"more_body": True}
            while message.get("more_body"):
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                body.write(message.get("body", b""))
            body.seek(0)
            loop = asyncio.get_running_loop()
            head, content = await loop.run_in_executor(self._pool, self._respond, scope, body)
        await send(head)
        await send({"type": "http.response.body", "body": content})

    def _respond(self, scope: Message, body: IO[bytes]) -> tuple[Message, bytes]:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request = ASGIRequest(scope, body)
        except UnicodeDecodeError:
            return {"type": "http.response.start", "status": 400, "headers": []}, b""
        response: Any = self.get_response(request)
        try:
            content = b"".join(response)
        finally:
            response.close()
        if response.status_code not in (204, 304) and request.method != "HEAD":
            response["Content-Length"] = len(content)
        headers = [*response.items()]
        headers += [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        encoded = [(name.encode("ascii"), value.encode("latin1")) for name, value in headers]
        head = {"type": "http.response.start", "status": response.status_code, "headers": encoded}
        return head, content
