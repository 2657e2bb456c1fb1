"""The game's own terms, and an action in a few words."""

from collections.abc import Sequence

from rules.api import Label, Text, folded, names
from rules.initiative.fifth.block import (
    Action,
    Block,
    Damage,
    DamageType,
    Limit,
    Outcome,
    Save,
    Stat,
)

STATS: dict[Stat, Text] = {
    "str": Text("Str"),
    "dex": Text("Dex"),
    "con": Text("Con"),
    "int": Text("Int"),
    "wis": Text("Wis"),
    "cha": Text("Cha"),
}
DAMAGE_TYPES: dict[DamageType, Text] = {
    "acid": Text("Acid"),
    "bludgeoning": Text("Bludgeoning"),
    "cold": Text("Cold"),
    "fire": Text("Fire"),
    "force": Text("Force"),
    "lightning": Text("Lightning"),
    "necrotic": Text("Necrotic"),
    "piercing": Text("Piercing"),
    "poison": Text("Poison"),
    "psychic": Text("Psychic"),
    "radiant": Text("Radiant"),
    "slashing": Text("Slashing"),
    "thunder": Text("Thunder"),
}
_STAT_NAMES: dict[Stat, tuple[str, ...]] = {
    "str": ("str", "strength", "stä", "stärke"),
    "dex": ("dex", "dexterity", "ges", "geschicklichkeit"),
    "con": ("con", "constitution", "kon", "konstitution"),
    "int": ("int", "intelligence", "intelligenz"),
    "wis": ("wis", "wisdom", "wei", "weisheit"),
    "cha": ("cha", "charisma"),
}


def stat_called(name: str) -> Stat | None:
    for stat, spellings in _STAT_NAMES.items():
        if folded(name) in map(folded, spellings):
            return stat
    return None


def loggable(term: Text) -> names.AppName:
    return names.AppName(term.template)


def type_name(key: DamageType | None) -> Label:
    return loggable(DAMAGE_TYPES[key]) if key else ""


def signed(bonus: int) -> str:
    return f"{bonus:+}".replace("-", "\N{MINUS SIGN}")


def joined(parts: Sequence[object]) -> Text:
    """As in `+9 · 2d10+5 Piercing`."""
    first, *rest = parts
    if not rest:
        return Text("{text}", text=first)
    return Text("{first} · {rest}", first=first, rest=joined(rest))


def summary(action: Action) -> Text:
    """All that has been understood of it."""
    parts: list[object] = []
    if action.attack:
        parts.append(signed(action.attack.bonus))
    parts += _of_outcome(action.outcome)
    if action.save:
        parts += [_of_save(action.save), *_of_outcome(action.save.failure)]
    if action.concentration:
        parts.append(Text("Concentration"))
    return joined(parts or [Text("the GM decides")])


def how_often(limit: Limit) -> Text:
    if limit.kind == "recharge":
        faces = "6" if limit.number == 6 else f"{limit.number}\N{EN DASH}6"
        return Text("recharges on {faces}", faces=faces)
    if limit.kind == "rest":
        return Text("{number} between rests", number=limit.number)
    return Text("{number} a day", number=limit.number)


def _of_save(save: Save) -> Text:
    if save.halves:
        return Text("{stat} {dc} halves", stat=STATS[save.stat], dc=save.dc)
    return Text("{stat} {dc} avoids", stat=STATS[save.stat], dc=save.dc)


def _of_outcome(outcome: Outcome) -> list[object]:
    parts: list[object] = [_of_damage(part) for part in outcome.damage]
    parts += [names.AppName(condition.name) for condition in outcome.conditions]
    if outcome.healing:
        parts.append(Text("heals {amount}", amount=outcome.healing))
    if outcome.bonus:
        parts.append(Text("attacks and saving throws +{amount}", amount=outcome.bonus))
    return [parts] if parts else []


def _of_damage(part: Damage) -> Text:
    words = Text("{amount} damage", amount=part.dice)
    if part.type:
        words = Text("{amount} {type}", amount=part.dice, type=DAMAGE_TYPES[part.type])
    if part.when == "advantage":
        return Text("{damage} with advantage", damage=words)
    if part.when == "bloodied":
        return Text("{damage} instead at half its hit points", damage=words)
    return words


def unread(block: Block, action: Action) -> object:
    """Its name in a list of what is left out. Of a Multiattack, that may be one sentence."""
    if block.multiattack and action.name in ("Multiattack", "Mehrfachangriff"):
        return Text("part of the Multiattack")
    return action.name
