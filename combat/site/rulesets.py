"""At the server's start: names the rule sets from other packages that cannot be played."""

import logging

from django.utils import translation

from combat.rendering.board import board_html
from combat.site.languages import LANGUAGES, voice
from rules import registry
from rules.basics.figures import GM, GM_VIEWER
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.fight import FightSeat
from rules.engine.views.fight_views import fight_view

logger = logging.getLogger("kampftisch")


def leave_out_broken() -> None:
    """The registry has checked all but their boards, which only the app can draw."""
    problems = list(registry.PROBLEMS)
    for key, rules in list(registry.RULESETS.items()):
        module = type(rules).__module__
        if module.startswith("rules."):
            continue
        try:
            _draw_boards(rules)
        except Exception as error:
            del registry.RULESETS[key]
            problems.append(registry.problem_with(key, module, error))
    for problem in problems:
        logger.warning(problem)


def _draw_boards(rules: AnyRuleSet) -> None:
    """That of an empty encounter and of each example, as the GM first sees them."""
    for example in (None, *rules.examples):
        fight = play.start(rules, [FightSeat(GM, "")], "salt", example=example)
        view = fight_view(rules, fight, GM_VIEWER)
        for language in LANGUAGES:
            with translation.override(language):
                board_html(voice(language, GM_VIEWER).worded(view), gm=True)
