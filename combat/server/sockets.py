"""Limits on what a socket's client may make the server hold. A client past one is dropped."""

import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MAX_MESSAGE = 1024
"""Bytes in one message from the client. Ours may have any size."""
MAX_INFLOW = 4 * 1024
"""Bytes from the client in one second."""
MAX_BACKLOG = 8 * 1024 * 1024
"""Bytes that wait for a client who does not read."""

_COST_OF_A_WRITE = 100


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """It is its transport's producer, and so hears when the client falls behind."""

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

    def sendMessage(self, *message: Any) -> None:
        # Daphne drops what is sent once a socket has closed, but not while it is closing.
        if self.state != self.STATE_OPEN:
            return
        # Autobahn has one limit for both directions.
        self.maxMessagePayloadSize = 0
        try:
            super().sendMessage(*message)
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
