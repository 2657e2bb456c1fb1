"""A socket's compression, and limits on what its client may make the server hold."""

import time
from collections.abc import Iterable
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.ws_protocol import WebSocketProtocol

MAX_MESSAGE = 1024
"""Bytes in one message from the client. Ours may have any size."""
MAX_INFLOW = 4 * 1024
"""Bytes from the client in one second."""
MAX_BACKLOG = 8 * 1024 * 1024
"""Bytes that wait for a client who does not read."""

MAX_COMPRESSED = 512 * 1024
"""Bytes. The event loop does the compressing, so a larger message goes out as it is."""

_COST_OF_A_WRITE = 100
# A socket remembers its last 8 KB, which costs it 46 KB. zlib's own choice would cost 262 KB.
_WINDOW_BITS = 13
_MEMORY_LEVEL = 4


def accept_compression(offers: Iterable[object]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            window_bits = min(_WINDOW_BITS, offer.request_max_window_bits or _WINDOW_BITS)
            return PerMessageDeflateOfferAccept(
                offer, window_bits=window_bits, mem_level=_MEMORY_LEVEL
            )
    return None


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A client past a limit is dropped. As its transport's producer, it hears of a backlog."""

    _second = 0
    _inflow: int | None = None
    _backlog: int | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def dataReceived(self, data: bytes) -> None:
        second = int(time.monotonic())
        if self._inflow is None:
            # The handshake, whose cookies may well be longer.
            self._inflow = 0
        elif second == self._second:
            self._inflow += len(data)
        else:
            self._inflow = len(data)
        self._second = second
        if self._inflow > MAX_INFLOW:
            self.transport.abortConnection()
        else:
            super().dataReceived(data)

    def sendMessage(self, payload: bytes, is_binary: bool = False) -> None:
        # Daphne drops what is sent once a socket has closed, but not while it is closing.
        if self.state != self.STATE_OPEN:
            return
        # Autobahn has one limit for both directions.
        self.maxMessagePayloadSize = 0
        try:
            super().sendMessage(payload, is_binary, doNotCompress=len(payload) > MAX_COMPRESSED)
        finally:
            self.maxMessagePayloadSize = MAX_MESSAGE

    def sendData(self, data: bytes, *how: Any, **options: Any) -> None:
        if self._backlog is not None:
            if self._backlog > MAX_BACKLOG:
                self.transport.abortConnection()
                return
            self._backlog += len(data) + _COST_OF_A_WRITE
        super().sendData(data, *how, **options)

    def pauseProducing(self) -> None:
        self._backlog = self._backlog or 0

    def resumeProducing(self) -> None:
        self._backlog = None
        if self.transport.disconnecting:
            # Twisted has woken us in place of closing, and would now wait for ever.
            self.transport.unregisterProducer()

    def stopProducing(self) -> None:
        """The connection has ended, of which Daphne hears by itself."""
