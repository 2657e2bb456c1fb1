"""Which requests are big work, and the queues in which they wait for a thread of their own.

Nobody holds a thread while waiting. A table's big work is done one request at a time, so that it
cannot crowd out another table's either.
"""

import asyncio
import io
import re
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext
from typing import Any
from weakref import WeakValueDictionary

from django.core.handlers.asgi import ASGIRequest
from django.urls import Resolver404, ResolverMatch, resolve

from combat import limits
from combat.auth import codes
from combat.errors import TooOften, Unavailable, no_room_for_file
from combat.network import clients
from combat.selectors import tables
from rules.basics.text import Text

_NAMED_FILE = re.compile(rb'filename(?!=""\r\n)', re.IGNORECASE)

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]


async def queue_for(scope: Message, receive: Receive) -> tuple[str | None, Receive]:
    """The request's queue, and the `receive` to go on with. The queue is None for small work.

    A queue is named by the table's code, or without a table by the client's address.
    """
    route = _route(scope)
    if route is None:
        return None, receive
    is_big = limits.is_big_work(route.func)
    if not is_big and limits.takes_uploads(route.func):
        # Table talk sends the same form with a picture and without, and words must not wait.
        is_big, receive = await _may_hold_a_file(receive)
    if not is_big:
        return None, receive
    if "code" in route.kwargs:
        return codes.normalised(route.kwargs["code"]), receive
    try:
        return clients.address(ASGIRequest(scope, io.BytesIO())), receive
    except UnicodeDecodeError:
        # The handler refuses it in the usual way.
        return None, receive


def _route(scope: Message) -> ResolverMatch | None:
    try:
        return resolve(scope["path"].removeprefix(scope.get("root_path", "")))
    except Resolver404:
        return None


async def _may_hold_a_file(receive: Receive) -> tuple[bool, Receive]:
    """It reads the start of the body, so it also returns a `receive` that starts over."""
    seen: list[Message] = []
    body, has_more = b"", True
    while has_more and len(body) <= limits.body_limit(None):
        seen.append(await receive())
        body += seen[-1].get("body", b"")
        has_more = seen[-1].get("more_body", False)

    async def from_the_start() -> Message:
        return seen.pop(0) if seen else await receive()

    return has_more or bool(_NAMED_FILE.search(body)), from_the_start


class Queues:
    """Only the event loop uses it."""

    def __init__(self) -> None:
        self._lengths: Counter[str] = Counter()
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._download_bytes = 0
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def turn_for_small_work(self, scope: Message) -> AbstractAsyncContextManager[None]:
        """At a crowded table that takes long too, and its screens would fill all threads."""
        route = _route(scope)
        code = route.kwargs.get("code", "") if route else ""
        table = tables.cached(codes.normalised(code), at_least=0)
        if table and table.is_crowded:
            return self._turns.setdefault(table.code, asyncio.Lock())
        return nullcontext()

    @contextmanager
    def join(self, queue: str) -> Iterator[asyncio.Lock]:
        """Counts a request against the limits. It is its turn once it has the lock."""
        if self._lengths[queue] >= limits.MAX_BIG_WORK_OF_A_TABLE:
            reason = Text("Too many uploads and downloads are under way here. Wait for them.")
            raise TooOften(reason)
        if self._lengths.total() >= limits.MAX_BIG_WORK:
            raise Unavailable(Text("The server is busy with other files. Try again in a moment."))
        self._lengths[queue] += 1
        try:
            yield self._locks[queue]
        finally:
            self._lengths[queue] -= 1
            if not self._lengths[queue]:
                del self._lengths[queue], self._locks[queue]

    @contextmanager
    def count_download(self, size: int) -> Iterator[None]:
        if self._download_bytes + size > limits.MAX_DOWNLOADS_AT_ONCE:
            raise no_room_for_file()
        self._download_bytes += size
        try:
            yield
        finally:
            self._download_bytes -= size
