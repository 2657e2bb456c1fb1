"""Limits on what a socket's client may make the server hold. A client past one is dropped."""

import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from combat.server.compression import Compressor

MAX_MESSAGE = 1024
"""Bytes in one message from the client. Ours may have any size."""
MAX_INFLOW = 4 * 1024
"""Bytes from the client in one second."""
MAX_BACKLOG = 8 * 1024 * 1024
"""Bytes that wait for a client who does not read."""


_COST_OF_A_WRITE = 100
# A pong would gain nothing, and megabytes would hold up the event loop.
_WORTH_COMPRESSING = range(100, 512 * 1024)
_TEXT_FRAME = 1
_COMPRESSED_FLAG = 4


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """It is its transport's producer, and so hears when the client falls behind."""

    _compressor: Compressor | None = None
    _second = 0
    _inflow: int | None = None
    _backlog: int | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def onOpen(self) -> None:
        super().onOpen()
        # Compression is the only extension that a handshake can agree on.
        for agreed in self.websocket_extensions_in_use:
            remembers = not agreed.server_no_context_takeover
            self._compressor = Compressor(agreed.server_max_window_bits, remembers=remembers)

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
        # Autobahn's own method would also hold our messages to the limit for a client's.
        assert not is_binary
        if self._compressor and len(payload) in _WORTH_COMPRESSING:
            self.sendFrame(_TEXT_FRAME, self._compressor.compress(payload), rsv=_COMPRESSED_FLAG)
        else:
            self.sendFrame(_TEXT_FRAME, payload)
        # Twisted would write only after the whole table has been rendered. If this fails, the data
        # stays in its buffer, and Twisted meets the error itself.
        if self._backlog is None and self.transport.connected and not self.transport.disconnecting:
            self.transport.doWrite()

    def sendData(self, data: bytes, *how: Any, **options: Any) -> None:
        if self._backlog is not None:
            if self._backlog > MAX_BACKLOG:
                self.transport.abortConnection()
                return
            self._backlog += len(data) + _COST_OF_A_WRITE
        super().sendData(data, *how, **options)

    def connectionLost(self, reason: object) -> None:
        super().connectionLost(reason)
        # Autobahn resolves these with the socket itself, which leaves it in a reference cycle.
        self.is_open = self.is_closed = None

    def pauseProducing(self) -> None:
        self._backlog = self._backlog or 0

    def resumeProducing(self) -> None:
        self._backlog = None
        if self.transport.disconnecting:
            # Twisted has woken us in place of closing, and would now wait for ever.
            self.transport.unregisterProducer()

    def stopProducing(self) -> None:
        """The connection has ended, of which Daphne hears by itself."""
