"""A table's socket. It only pushes; all that a client may send is "ping"."""

import io
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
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

from combat.auth import actors, credentials
from combat.auth.actors import Actor
from combat.live.rooms import Room, room_for
from combat.live.threads import in_crowds_thread, in_thread
from combat.network import addresses, clients
from combat.rendering.data import state_json, wants_only_required
from combat.rendering.frame import Frames
from combat.rendering.updates import HeldRegions
from combat.selectors.talk import Line, Talk
from rules.basics.text import Refusal

TOO_MANY_SOCKETS = 4429
UNWANTED_MESSAGE = 4400


class TableSocket(AsyncWebsocketConsumer):
    actor: Actor
    _room: Room | None = None
    _held_regions: HeldRegions | None = None
    """None on a JSON socket."""
    _only_required = False
    _sent: int | None = None
    """How many messages have gone out, if the client wants them numbered."""
    _shown_version = 0
    _shown_lines: Sequence[Line] = ()
    _shown_surroundings: tuple[object, ...] = ()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop would give each socket a channel, where the room listens for all.

        It would also take every ping through its one thread, to close database connections that
        a socket never holds.
        """
        self.scope = scope
        self.base_send = send
        with suppress(StopConsumer):
            while True:
                message = await receive()
                handler = getattr(self, get_handler_name(message))
                await handler(message)

    async def connect(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        try:
            # The handshake as a request, so that keys, hosts and languages are read as in a view.
            request = ASGIRequest({**self.scope, "method": "GET"}, io.BytesIO())
            self._only_required = wants_only_required(request.GET)
            self.actor = await in_thread(partial(_identify, request, code))
        except (Refusal, DisallowedHost, DatabaseError, PermissionError, UnicodeError):
            await self.close()
            return
        await self.accept()
        if request.GET.get("format") != "json":
            self._held_regions = HeldRegions.from_query(self.actor, request.GET)
        if "numbered" in request.GET:
            self._sent = 0
        self._room = room_for(self.actor.code)
        same_seat = [other for other in self._room.sockets if other.actor.seat == self.actor.seat]
        if settings.SOCKETS_PER_SEAT and len(same_seat) >= settings.SOCKETS_PER_SEAT:
            # The oldest goes: it is most likely one that a sleeping phone left behind.
            await same_seat[0].leave_and_close(TOO_MANY_SOCKETS)
        self._room.enter(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data != "ping":
            await self.leave_and_close(UNWANTED_MESSAGE)
        else:
            await self._pong()

    async def reassure(self) -> None:
        """Saves a page its next ping. A program gets a pong only when it asks."""
        if self._sent is not None:
            await self._pong()

    async def _pong(self) -> None:
        """Without it, a page marks itself as not current."""
        if self._room and self._room.is_current:
            await self._send_text("pong")

    async def disconnect(self, code: int) -> None:
        if self._room:
            self._room.leave(self)

    async def show(self, frames: Frames, talk: Talk, online: frozenset[str]) -> None:
        table = frames.table
        # Not the talk's version: even an unchanged frame would tell of someone else's whisper.
        lines = talk.lines_for(self.actor.seat)
        favourites = talk.favourites_of(self.actor.seat)
        is_new_state = table.version != self._shown_version or lines != self._shown_lines
        # Only pages show these.
        surroundings = (online, favourites, addresses.current(), table.seat_requests)
        if not is_new_state and surroundings == self._shown_surroundings:
            return
        self._shown_version = table.version
        self._shown_lines = lines
        self._shown_surroundings = surroundings
        if self._held_regions:
            render = partial(
                self._held_regions.update, frames.of(self._held_regions.actor), talk, online
            )
            html = await in_crowds_thread(render) if table.is_crowded else render()
            if html:
                await self._send_text(html)
        elif is_new_state:
            # The GM's state is far more work than a page's changes.
            elsewhere = in_crowds_thread if table.is_crowded else in_thread
            build = partial(state_json, table, talk, self.actor, self._only_required)
            await self._send_text((await elsewhere(build)).decode())

    async def _send_text(self, text: str) -> None:
        """Swaps build on each other, so a page has to notice if it misses a message."""
        if self._sent is not None:
            self._sent += 1
            text = f"{self._sent} {text}"
        await self.send(text)

    async def leave_and_close(self, code: int) -> None:
        await self.disconnect(code)
        await self.close(code)


class NoSuchSocket(AsyncWebsocketConsumer):
    """Refuses the handshake at any other address, where the router would log a traceback."""

    # No layer has this name, so it gets no channel.
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


def _identify(request: HttpRequest, code: str) -> Actor:
    if not _is_own_origin(request):
        raise PermissionError
    key = credentials.bearer_key(request) or credentials.page_key(request, code)
    language = get_language_from_request(request)
    actor = actors.identify(code, key, clients.address(request), language)
    return credentials.require_named_seat(request, actor)


def _is_own_origin(request: HttpRequest) -> bool:
    """Browsers always send an origin, and it must be this very host and port. Bots send none."""
    host = request.get_host()
    origin = request.META.get("HTTP_ORIGIN")
    own_origins = [f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS]
    return origin is None or origin in own_origins
