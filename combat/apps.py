from django.apps import AppConfig
from django.core.checks import register

from combat.ops import checks


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        register(checks.settings_fit_together)

        # These import models, which have to wait until now.
        from combat.discord import senders
        from combat.services import writing

        writing.news_for_discord.connect(senders.on_news)
