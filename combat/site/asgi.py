"""The ASGI application: Django for HTTP, and Channels for the socket."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat.site.settings")
django.setup(set_prefix=False)

# These import models, which have to wait until Django is set up.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from combat.live import routing  # noqa: E402
from combat.server.handler import PooledHandler  # noqa: E402
from combat.site import rulesets  # noqa: E402

rulesets.leave_out_broken()
application = ProtocolTypeRouter(
    {"http": PooledHandler(), "websocket": URLRouter(routing.urlpatterns)}
)
