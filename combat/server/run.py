"""Runs Daphne, with our limits on its connections. Import it only after `django.setup()`."""

import asyncio
import errno
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, ClassVar

from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import HTTPFactory
from daphne.server import Server, twisted_loop
from twisted.internet import tcp

from combat.errors import CommandFailed
from combat.server import compression, interpreter, sockets
from combat.server.requests import BoundedChannel, BoundedRequest

MAX_CONNECTIONS = 480 if sys.platform == "win32" else None
"""On Windows the event loop crashes once it has to watch more than 512 sockets."""

_WAITING_CONNECTIONS = 1024
_OPEN_FILES = 65_536
_CLOSING_ROUNDS = 5

Application = Callable[..., Awaitable[None]]


def run_server(
    application: Application, host: str, port: int, when_listening: Callable[[], None]
) -> None:
    """Serve until the process is told to stop."""

    def with_uploads(scope: dict[str, object], receive: object, send: object) -> Awaitable[None]:
        # A large body comes from its temporary file, in place of Daphne's queue.
        return application(scope, scope.pop("receive_upload", receive), send)

    _allow_many_sockets()
    interpreter.tune(twisted_loop)
    (endpoint,) = build_endpoint_description_strings(host=host, port=port)
    server = _Server(
        with_uploads,
        [f"{endpoint}:backlog={_WAITING_CONNECTIONS}"],
        websocket_max_message_size=sockets.MAX_MESSAGE,
        websocket_max_frame_size=sockets.MAX_MESSAGE,
        ready_callable=when_listening,
    )
    server.run()
    twisted_loop.run_until_complete(_end_tasks())
    error = server.failure
    if error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise _in_use(port)
        raise CommandFailed(
            f"Kampftisch cannot listen on {host}, port {port}: {error}",
            hint="--host takes an address of this machine. Systems reserve some ports, mostly those"
            " below 1024: choose another with --port.",
        )


def require_free_port(loopback: str, port: int) -> None:
    """Windows and macOS let us listen on every interface while another program holds loopback.

    The browser and the tunnel would then reach that program.
    """
    # Windows takes seconds to say that nothing listens, and no time if something does.
    with suppress(OSError), socket.create_connection((loopback, port), timeout=0.5):
        raise _in_use(port)


def _in_use(port: int) -> CommandFailed:
    return CommandFailed(f"Port {port} is in use.", hint="Choose another with --port.")


async def _end_tasks() -> None:
    """Daphne leaves ours pending, which can crash Python's exit. Some start more as they end."""
    for _ in range(_CLOSING_ROUNDS):
        pending = asyncio.all_tasks() - {asyncio.current_task()}
        if not pending:
            return
        for task in pending:
            task.cancel()
        await asyncio.wait(pending, timeout=1)


class _CountedConnection(tcp.Server):
    open: ClassVar[set[object]] = set()

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.open.add(self)

    def connectionLost(self, reason: Any) -> None:
        self.open.discard(self)
        super().connectionLost(reason)


class _Factory(HTTPFactory):  # type: ignore[misc]
    protocol = BoundedChannel

    def buildProtocol(self, address: object) -> Any:
        if MAX_CONNECTIONS and len(_CountedConnection.open) >= MAX_CONNECTIONS:
            # Twisted then closes the new connection.
            return None
        protocol = super().buildProtocol(address)
        protocol.requestFactory = BoundedRequest
        return protocol


class _Server(Server):  # type: ignore[misc]
    failure: Exception | None = None

    def listen_success(self, port: Any) -> None:
        # Daphne has no setting for its protocol classes. Nobody has connected yet.
        port.factory = _Factory(self)
        if MAX_CONNECTIONS:
            port.transport = _CountedConnection
        self.ws_factory.protocol = sockets.BoundedSocket
        # A second call of `setProtocolOptions` would reset one that Daphne has set.
        self.ws_factory.perMessageCompressionAccept = compression.accept

    def listen_error(self, failure: Any) -> None:
        self.failure = getattr(failure.value, "socketError", failure.value)
        self.stop()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, BoundedRequest):
            scope["client_reads"] = protocol.client_reads
            if protocol.upload:
                scope["receive_upload"] = protocol.receive_upload
        return super().create_application(protocol, scope)


def _allow_many_sockets() -> None:
    """Systems start a process with as few as 256 open files, and let it ask for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
