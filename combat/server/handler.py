"""Serves Django's views from two fixed pools of threads: one for play, and one for big work.

Django's own ASGI handler starts a thread for every request, and so opens a new database
connection each time, and it changes threads around every middleware. Here a request changes
threads once, and the threads keep their connections.
"""

import asyncio
import io
import os
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponse

from combat import background, limits
from combat.errors import HttpError
from combat.files import temporary
from combat.live import doorbell
from combat.rendering.errors import error_response
from combat.server import big_work
from combat.server.big_work import Message, Receive

THREADS = 8

_CHUNK = 256 * 1024

Send = Callable[[Message], Awaitable[None]]


class PooledHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="view")
        self._big_pool = ThreadPoolExecutor(
            limits.BIG_WORK_THREADS, "big-work", initializer=background.mark_thread
        )
        self._queues = big_work.Queues()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # A process without sockets of its own still has to ring for the others.
        bell = doorbell.for_running_loop()
        queue, receive = await big_work.queue_for(scope, receive)
        if queue is not None:
            # Daphne cancels a request whose client has gone, but its thread would work on.
            # Shielded, it keeps its place in the queue until that is done.
            await asyncio.shield(self._serve_big_work(queue, scope, receive, send))
            return
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            if not await _received(receive, body):
                return
            async with self._queues.turn_for_small_work(scope):
                reply = await bell.loop.run_in_executor(self._pool, self._respond, scope, body)
        await _send_whole(send, *reply)

    async def _serve_big_work(
        self, queue: str, scope: Message, receive: Receive, send: Send
    ) -> None:
        try:
            with self._queues.join(queue) as turn:
                async with turn:
                    reply = await self._work(scope, receive)
                if reply is None:
                    return
                head, content = reply
                if isinstance(content, bytes):
                    await _send_whole(send, head, content)
                else:
                    await self._send_file(scope, send, head, content)
        except HttpError as error:
            response = error_response(ASGIRequest(scope, io.BytesIO()), error)
            await _send_whole(send, *_whole(response, scope))

    async def _work(
        self, scope: Message, receive: Receive
    ) -> tuple[Message, bytes | IO[bytes]] | None:
        """None if the client has gone, as a page does that asks for a newer preview."""
        body = SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE)  # noqa: SIM115
        try:
            if not (await _client_reads(scope) and await _received(receive, body)):
                return None
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._big_pool, self._respond_big, scope, body)
        finally:
            await _close(body)

    async def _send_file(self, scope: Message, send: Send, head: Message, file: IO[bytes]) -> None:
        try:
            with self._queues.count_download(file.seek(0, io.SEEK_END)):
                file.seek(0)
                await send(head)
                while chunk := file.read(_CHUNK):
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                    if not await _client_reads(scope):
                        return
                await send({"type": "http.response.body", "body": b""})
        finally:
            await _close(file)

    def _respond(self, scope: Message, body: IO[bytes]) -> tuple[Message, bytes]:
        return _whole(self._response(scope, body), scope)

    def _respond_big(self, scope: Message, body: IO[bytes]) -> tuple[Message, bytes | IO[bytes]]:
        response = self._response(scope, body)
        if getattr(response, "file_to_stream", None) is None:
            return _whole(response, scope)
        # The response has to be closed in this thread, and would close its file.
        file = open(os.dup(response.file_to_stream.fileno()), "rb")  # noqa: PTH123, SIM115
        response.close()
        return _head(response), file

    def _response(self, scope: Message, body: IO[bytes]) -> Any:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request = ASGIRequest(scope, body)
        except UnicodeDecodeError:
            return HttpResponse(status=400)
        return self.get_response(request)


async def _received(receive: Receive, body: IO[bytes]) -> bool:
    message: Message = {"more_body": True}
    while message.get("more_body"):
        message = await receive()
        if message["type"] == "http.disconnect":
            return False
        chunk = message.get("body", b"")
        if body.tell() + len(chunk) < temporary.PIECE:
            body.write(chunk)
        else:
            await asyncio.to_thread(temporary.append, body, chunk)
    body.seek(0)
    return True


async def _client_reads(scope: Message) -> bool:
    """Other servers than `kampftisch serve` have no such call, and wait in `send` instead."""
    return "client_reads" not in scope or bool(await scope["client_reads"]())


async def _close(file: IO[bytes]) -> None:
    """The system takes a while to free a large temporary file."""
    await asyncio.to_thread(file.close)


async def _send_whole(send: Send, head: Message, content: bytes) -> None:
    await send(head)
    await send({"type": "http.response.body", "body": content})


def _whole(response: Any, scope: Message) -> tuple[Message, bytes]:
    try:
        content = b"".join(response)
    finally:
        response.close()
    if response.status_code not in (204, 304) and scope["method"] != "HEAD":
        response["Content-Length"] = len(content)
    return _head(response), content


def _head(response: HttpResponse) -> Message:
    headers = [*response.items()]
    headers += [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    encoded = [(name.encode("ascii"), value.encode("latin1")) for name, value in headers]
    return {"type": "http.response.start", "status": response.status_code, "headers": encoded}
