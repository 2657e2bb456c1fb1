"""What a new ability starts from. The rule set's `AbilitySizes` put each into its own numbers."""

from msgspec.structs import replace

from rules.basics.abilities import Ability
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.extras import SampleAbility
from rules.engine.mechanics.abilities import sample_abilities

SYMBOLS = {
    "bolt": "⚡",
    "blast": "🔥",
    "healing": "💚",
    "potion": "🧪",
    "blessing": "✨",
    "curse": "🌑",
    "sleep": "💤",
    "web": "🕸️",
    "poison": "🐍",
}


def for_game(rules: AnyRuleSet) -> dict[str, SampleAbility]:
    sizes = rules.ability_sizes
    bolt = Ability(name="", range=2, health=f"-{sizes.harm}", uses=3, per="rest")
    healing = Ability(name="", health=f"+{sizes.healing}", uses=2, per="rest")
    lasting = Ability(name="", check="avoids", duration=sizes.duration, uses=1)
    curse = replace(lasting, range=1, modifies="checks", amount=f"-{sizes.bonus}")
    web = replace(lasting, targets="area", range=1, pins=True, ends_on="check")
    poison = replace(lasting, modifies="health", amount=f"-{sizes.poison}")
    return {
        "bolt": SampleAbility(Text("Bolt"), bolt),
        "blast": sample_abilities.fireball(f"-{sizes.blast}")._replace(name=Text("Blast")),
        "healing": SampleAbility(Text("Healing"), healing),
        "potion": sample_abilities.potion(f"+{sizes.healing}"),
        "blessing": sample_abilities.blessing(f"+{sizes.bonus}", sizes.duration),
        "curse": SampleAbility(Text("Curse"), curse, Text("cursed")),
        "sleep": sample_abilities.sleep(sizes.duration),
        "web": SampleAbility(Text("Web"), web, Text("entangled")),
        "poison": SampleAbility(Text("Poison"), poison, Text("poisoned")),
    }
