"""The tips of the examples: each is tied to something that happens, and is short."""

from functools import cache

import pytest

from combat.site.languages import voice
from rules.basics.text import Saying
from rules.registry import RULESETS
from rules.testing.table import Table

LONGEST = {"en": 130, "de": 150}
each_rule_set = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)


@cache
def asked_in_the_examples(rules):
    kinds = set()
    for example in rules.examples:
        for seed in range(5):
            table = Table(rules, example, seed=seed)
            # Where defaults never finish the fight, three rounds of it will do.
            while (required := table.required()) and (rules.plays_itself or table.fight.clock < 4):
                kinds.update(prompt.kind for prompt in required)
                table.send(required[0])
    return kinds


@each_rule_set
def test_every_key_is_a_kind_of_event_or_of_required_prompt(rules):
    assert rules.tips
    assert rules.tips.keys() - Saying.known.keys() <= asked_in_the_examples(rules)


@each_rule_set
@pytest.mark.parametrize("language", LONGEST)
def test_every_tip_is_short(rules, language):
    tips = [voice(language)(tip) for tip in rules.tips.values()]
    assert [tip for tip in tips if len(tip) > LONGEST[language]] == []
