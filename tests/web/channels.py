"""A table that is connected to the stand-in for Discord.

These tests never commit, so no sender is woken. They deliver by hand, in their own thread.
"""

from django.utils import timezone

from combat.auth import actors
from combat.discord.delivery import deliver_next
from combat.models import Webhook
from combat.selectors import tables
from tests.discord import ANNA, BEN
from tests.web.browser import Browser


class Feed:
    def __init__(self, discord, group, language="en", pings=False):
        self.group = group
        self.channel = discord.channel()
        self.gm = Browser(group.gm)
        self.gm.submit("discord/connect", {"address": self.channel.url, "language": language})
        if pings:
            for player, user_id in ((group.anna, ANNA), (group.ben, BEN)):
                Browser(player).submit("discord/ping", {"user_id": user_id})
        self.hello = self.news()

    def deliver(self):
        """Until there is nothing to send, or a wait. Returns its seconds."""
        for _ in range(100):
            wait = deliver_next(self.group.code)
            if wait != 0:
                return wait
        raise AssertionError("delivery does not end")

    def news(self):
        before = len(self.channel.messages)
        self.deliver()
        return self.channel.contents[before:]

    def skip_the_wait(self):
        Webhook.objects.filter(table__code=self.group.code).update(not_before=timezone.now())

    def play(self, steps=150):
        """Accept defaults, and deliver after each. Returns the new messages."""
        news = self.news()
        for _ in range(steps):
            # The GM's JSON, with all its forms, would take most of a test's time.
            encounter = tables.for_actor(actors.with_key(self.group.gm.key)).encounter
            if encounter.fight.phase == "finished":
                break
            token = encounter.tokens.token(encounter.required_prompts[0])
            assert self.group.gm.send({"token": token}).status == 200
            news += self.news()
        return news

    def notice(self):
        """What the GM's dashboard says about delivery."""
        return self.gm.read("live").split('id="discord">')[1].split("</div>")[0]
