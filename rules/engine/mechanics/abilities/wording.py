"""An ability in a few words, for buttons and lists."""

from rules.basics import amounts, names
from rules.basics.abilities import Ability
from rules.basics.figures import Condition
from rules.basics.text import Text
from rules.engine.fight import ANY_UNIT
from rules.engine.mechanics.conditions import described


def condition_of(ability: Ability) -> Condition:
    remaining = ability.duration or None
    return Condition(
        ability.text,
        remaining,
        modifies=ability.modifies,
        amount=ability.amount,
        app_names=names.only(ability.app_names, ["text"]),
        stops=ability.stops,
        pins=ability.pins,
        ends_on=ability.ends_on,
        harm_too=ability.harm_too,
        needs=ability.needs,
        check_name=ability.check_name,
    )


def summary(ability: Ability, unit: Text = ANY_UNIT) -> Text:
    parts: list[object] = [ability.words] if ability.words else []
    if ability.is_words_alone:
        parts.append(Text("the GM decides"))
    if ability.health.startswith("-"):
        parts.append(Text("{amount} damage", amount=amounts.size(ability.health)))
    elif ability.health:
        parts.append(Text("heals {amount}", amount=amounts.size(ability.health)))
    if ability.text:
        parts.append(described(condition_of(ability), unit))
    if ability.check == "halves":
        parts.append(Text("a check halves it"))
    elif ability.check == "avoids":
        parts.append(Text("a check avoids it"))
    return Text("{parts}", parts=parts)
