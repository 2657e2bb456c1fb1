"""The rule sets that can be played, by key."""

from pkgutil import resolve_name

from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet

# One line for each rule set, in the order in which the pages offer them.
INSTALLED = [
    "rules.melee.ruleset.MELEE",
    "rules.zones.ruleset.ZONES",
    "rules.initiative.ruleset.INITIATIVE",
]

RULESETS: dict[str, AnyRuleSet] = {rules.key: rules for rules in map(resolve_name, INSTALLED)}


def ruleset(key: str) -> AnyRuleSet:
    if key not in RULESETS:
        raise Refusal(Text("The rule set must be one of: {keys}.", keys=list(RULESETS)))
    return RULESETS[key]
