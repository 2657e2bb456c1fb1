"""Runs Daphne. Import it only after `django.setup()`."""

from collections.abc import Callable

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from combat.site.asgi import application

MAX_MESSAGE = 16 * 1024 * 1024


def run(host: str, port: int, when_listening: Callable[[], None]) -> int:
    server = Server(
        application,
        build_endpoint_description_strings(host=host, port=port),
        websocket_max_message_size=MAX_MESSAGE,
        websocket_max_frame_size=MAX_MESSAGE,
        ready_callable=when_listening,
    )
    server.run()
    return 0 if server.listening_addresses else 1
