"""The rule sets that can be played, by key."""

from rules.engine.contract import AnyRuleSet
from rules.melee.ruleset import MELEE
from rules.text import Refusal, Text
from rules.zones.ruleset import ZONES

RULESETS: dict[str, AnyRuleSet] = {rules.key: rules for rules in (MELEE, ZONES)}


def ruleset(key: str) -> AnyRuleSet:
    if key not in RULESETS:
        raise Refusal(Text("The rule set must be one of: {keys}.", keys=list(RULESETS)))
    return RULESETS[key]
