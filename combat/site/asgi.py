"""The ASGI application: Django for HTTP, our consumer for the socket."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat.site.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter  # noqa: E402

from combat.live.consumer import TableSocket  # noqa: E402
from combat.site.handler import PooledHandler  # noqa: E402

application = ProtocolTypeRouter({"http": PooledHandler(), "websocket": TableSocket.as_asgi()})
