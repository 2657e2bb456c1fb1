"""The socket at /ws/tables/CODE. It only pushes; all that a client may send is "ping"."""

import io
import re
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from combat import access, credentials
from combat.access import Actor
from combat.live.rooms import Room, in_thread
from combat.pages.regions import Feed
from combat.pages.state import state_json
from combat.scenes import Scene
from rules.text import Refusal

TOO_MANY_SOCKETS = 4429
UNWANTED_MESSAGE = 4400

_PATH = re.compile(r"/ws/tables/([^/]+)/?")


class TableSocket(AsyncWebsocketConsumer):
    actor: Actor
    _room: Room | None = None
    _feed: Feed | None = None
    _shown: tuple[int, frozenset[str]] = 0, frozenset()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """A plain loop. Channels' own gives each socket a channel, where the room listens for all,
        and makes each message queue for its one sync thread, to close connections we never hold."""
        self.scope, self.base_send = scope, send
        with suppress(StopConsumer):
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        try:
            request = ASGIRequest({**self.scope, "method": "GET"}, io.BytesIO())
            self.actor = await in_thread(lambda: _identify(request))
        except (Refusal, DisallowedHost, DatabaseError, PermissionError, UnicodeError):
            await self.close()
            return
        await self.accept()
        if request.GET.get("format") != "json":
            self._feed = Feed.asked_for(self.actor, request.GET)
        self._room = Room.of(self.actor.code)
        own = [one for one in self._room.watchers if one.actor.seat == self.actor.seat]
        if 0 < settings.SOCKETS_PER_SEAT <= len(own):
            # The oldest goes: it is most likely one that a sleeping phone left behind.
            await own[0].dismiss(TOO_MANY_SOCKETS)
        self._room.enter(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data != "ping":
            await self.dismiss(UNWANTED_MESSAGE)
        elif self._room and self._room.in_touch:
            await self.send("pong")

    async def disconnect(self, code: int) -> None:
        if self._room:
            self._room.leave(self)

    async def show(self, scene: Scene, online: frozenset[str]) -> None:
        shown, self._shown = self._shown, (scene.version, online)
        if shown == self._shown:
            return
        if self._feed:
            if frame := self._feed.frame(scene, online):
                await self.send(frame)
        elif scene.version != shown[0]:
            # The GM's state of a crowded fight is megabytes: too much work for the event loop.
            state = await in_thread(lambda: state_json(scene, self.actor))
            await self.send(state.decode())

    async def dismiss(self, code: int) -> None:
        await self.disconnect(code)
        await self.close(code)


def _identify(request: HttpRequest) -> Actor:
    path = _PATH.fullmatch(request.path)
    if path is None or not _origin_is_ours(request):
        raise PermissionError
    key = credentials.bearer_key(request) or credentials.page_key(request, path[1])
    language = get_language_from_request(request)
    return access.identify(path[1], key, credentials.address(request), language)


def _origin_is_ours(request: HttpRequest) -> bool:
    """Browsers always send an origin, and it must be this very host and port. Bots send none."""
    host, origin = request.get_host(), request.META.get("HTTP_ORIGIN")
    ours = [f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS]
    return origin is None or origin in ours
