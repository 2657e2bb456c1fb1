"""The socket's address. `combat.urls` has all the others."""

from typing import Any

from django.urls import re_path

from combat.live.consumer import NoSuchSocket, TableSocket

# Django's type hints know only views, so they cannot follow Channels' use of its paths.
_table_socket: Any = TableSocket.as_asgi()
_no_such_socket: Any = NoSuchSocket.as_asgi()

urlpatterns: list[Any] = [
    re_path(r"^ws/tables/(?P<code>[^/]+)/?$", _table_socket, name="socket"),
    re_path("", _no_such_socket),
]
