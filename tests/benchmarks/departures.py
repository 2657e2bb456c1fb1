"""For each departure from stock Django, the code that takes it out of a running server."""

import textwrap

from tests.system.installation import server_with

WITHOUT = {
    "the pooled handler": """
        from django.core.handlers.asgi import ASGIHandler
        from combat.site.asgi import application
        application.application_mapping["http"] = ASGIHandler()
    """,
    "the HTML cache": """
        from combat.rendering import cache
        cache._entries.get = lambda key: None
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


# Each screen gets the version alone, and the GM what it takes to answer again.
NO_SCREENS = """
    from combat.rendering import data, updates
    from combat.rendering.parts import new_part

    def regions(frame, actor, talk, online):
        table = frame.table
        html = f'<input name="version" value="{table.version}">'
        if actor.is_gm:
            prompt = table.encounter.required_prompts[0]
            token = data.token(table, prompt)
            html += f'<input id="p-0" data-kind="{prompt.kind}" name="token" value="{token}">'
        return [new_part(f'<div id="version">{html}</div>')]

    updates.regions = regions
"""


def command_with(change):
    return server_with(textwrap.dedent(change))
