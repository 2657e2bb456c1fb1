"""Abilities for the rule sets' sample figures. Each rule set fills in its own amounts."""

from rules.basics.abilities import Ability
from rules.basics.text import Text
from rules.engine.extras import SampleAbility

__all__ = ["blessing", "fiery_breath", "fireball", "net", "potion", "sleep"]


def potion(healing: str) -> SampleAbility:
    ability = Ability(name="", targets="self", health=healing, uses=1, per="rest")
    return SampleAbility(Text("Healing potion"), ability)


def fireball(harm: str) -> SampleAbility:
    ability = Ability(
        name="", targets="area", range=2, check="halves", health=harm, uses=2, per="rest"
    )
    return SampleAbility(Text("Fireball"), ability)


def blessing(bonus: str, duration: int) -> SampleAbility:
    ability = Ability(
        name="",
        targets="several",
        affects="allies",
        range=1,
        modifies="attack",
        amount=bonus,
        duration=duration,
        uses=1,
    )
    return SampleAbility(Text("Blessing"), ability, Text("blessed"))


def net(penalty: str, duration: int) -> SampleAbility:
    ability = Ability(
        name="",
        range=1,
        check="avoids",
        modifies="checks",
        amount=penalty,
        duration=duration,
        uses=1,
    )
    return SampleAbility(Text("Net"), ability, Text("entangled"))


def sleep(duration: int) -> SampleAbility:
    ability = Ability(
        name="",
        targets="several",
        range=1,
        check="avoids",
        stops=True,
        duration=duration,
        ends_on="check",
        harm_too=True,
        uses=1,
        per="rest",
    )
    return SampleAbility(Text("Sleep"), ability, Text("asleep"))


def fiery_breath(harm: str) -> SampleAbility:
    ability = Ability(name="", targets="area", range=1, check="halves", health=harm, uses=2)
    return SampleAbility(Text("Fiery breath"), ability)
