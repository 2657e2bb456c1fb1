from django.apps import AppConfig
from django.core.checks import register

from combat.ops import checks


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        register(checks.settings_fit_together)
