"""For each departure from stock Django, the code that takes it out of a running server."""

import textwrap

from tests.system.installation import patched

WITHOUT = {
    "the pooled handler": """
        from django.core.handlers.asgi import ASGIHandler
        from combat.site.asgi import application
        application.application_mapping["http"] = ASGIHandler()
    """,
    "the HTML cache": """
        from django.utils import translation
        from combat.rendering import regions
        regions.caching = translation.override
    """,
    "the tuned Jinja environment": """
        from django.template import engines
        from combat.rendering.templating import TunedEnvironment, url
        del TunedEnvironment.getattr, TunedEnvironment.make_globals
        engines["jinja2"].env.globals["url"] = url.__wrapped__
    """,
    "stripped indentation": """
        from combat.rendering.templating import WithoutIndentation
        del WithoutIndentation.preprocess
    """,
    "the socket's own loop": """
        from combat.live.consumer import TableSocket
        del TableSocket.__call__
        TableSocket.channel_layer_alias = "none"
    """,
    "the tuned interpreter": """
        import gc, sys
        from combat.server import interpreter
        interpreter._collect = lambda loop, count: None
        gc.unfreeze()
        gc.set_threshold(700, 10, 10)
        sys.setswitchinterval(0.005)
    """,
}


def command_without(departure):
    """The code runs in place of the announcement: after start-up, and before the first request."""
    code = textwrap.dedent(WITHOUT[departure])
    return patched(
        f"from combat.site import terminal\nterminal.announce = lambda *where: exec({code!r}, {{}})"
    )
