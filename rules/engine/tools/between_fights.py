"""A potion or a healing outside a fight (T3).

The party is put into a fight that nobody stores, so that the rule set heals as it always does.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import structs, to_builtins

from rules.basics.abilities import Ability, Declaration
from rules.basics.figures import AnyFigure, Blueprint, Description
from rules.basics.text import Refusal, Text
from rules.dice import Die
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import Draft
from rules.engine.events import Event
from rules.engine.fields import Field
from rules.engine.fight import AnyFight, FightSeat, TableOptions
from rules.engine.mechanics import roster
from rules.engine.mechanics.abilities.offer import RULE, Offer
from rules.engine.mechanics.abilities.reach import Reach
from rules.engine.mechanics.abilities.using import use_ability
from rules.engine.mechanics.checks import Check
from rules.engine.values import Values


class Healing(NamedTuple):
    """`members` are those who have changed, by their origins."""

    members: dict[str, Blueprint]
    events: Sequence[Event]
    is_secret: bool
    """Players do not know the figure that has done it."""


def healing_abilities(hero: Description) -> list[Ability]:
    """Those with a use left. Between fights, `spent` also counts those that are per fight."""
    usable = []
    for ability in hero.abilities:
        heals = ability.health.startswith("+") and ability.check in ("none", "user")
        if heals and (not ability.uses or ability.spent < ability.uses):
            usable.append(ability)
    return usable


class Camp:
    """The party at rest, where the member `origin` is about to use an ability."""

    def __init__(
        self,
        rules: AnyRuleSet,
        options: TableOptions,
        seats: Sequence[FightSeat],
        members: Mapping[str, Blueprint],
        origin: str,
        die: Die,
    ) -> None:
        self._members = members
        self.fight = play.start(rules, seats, "camp", options)
        self._draft = Draft(rules, self.fight, die)
        user = members[origin]
        for member in members.values():
            roster.add(rules, self._draft, structs.replace(member, side=user.side))
        self.fight.phase = "finished"
        self._draft.events.clear()

        self._user = next(one for one in self.fight.figures.values() if one.origin == origin)
        self._is_secret = self._user.secret
        self._user.hidden = False
        # A condition belongs to a fight, so only the healing is left of each.
        self._user.abilities = tuple(
            structs.replace(ability, text="", per="rest") for ability in self._usable(rules.reach)
        )
        self._offer = Offer(_WithinReach(rules.reach), self.fight, self._user)

    def _usable(self, reach: Reach) -> list[Ability]:
        abilities = healing_abilities(self._members[self._user.origin])
        if not abilities:
            raise Refusal(Text("No ability that heals has a use left."), RULE)
        if reach.fights_on(self.fight, self._user):
            return abilities
        # The others can pour a fallen hero's own potion down his throat.
        potions = [one for one in abilities if one.targets == "self" and one.check == "none"]
        if not potions or not reach.is_there(self.fight, self._user):
            raise Refusal(Text("{figure} is in no state to do that.", figure=self._user), RULE)
        return potions

    def fields(self) -> list[Field]:
        return [self._offer.ability_field(), *self._offer.fields()]

    def heal(self, sent: Mapping[str, object]) -> Healing:
        values = Values(self.fields(), sent, self._draft.roll)
        if not values.text("action"):
            raise Refusal(Text("None has anyone within reach"), RULE)
        declaration = self._offer.declared(values.text("action"), values)
        self._require_need(declaration)
        use_ability(self._offer.reach, self._draft, self._user, declaration)

        changed = {}
        for figure in self.fight.figures.values():
            member = self._members[figure.origin]
            health = to_builtins(figure.health)
            after = structs.replace(member, health=health, excess_harm=figure.excess_harm)
            if figure is self._user:
                abilities = tuple(_spent(one, declaration.name) for one in member.abilities)
                after = structs.replace(after, abilities=abilities)
            if after != member:
                changed[figure.origin] = after
        return Healing(changed, self._draft.events, self._is_secret)

    def _require_need(self, declaration: Declaration) -> None:
        """Nothing can be undone between fights, so a potion is not wasted by a slip."""
        ability = self._offer.ability(declaration)
        assert ability
        targets = self._offer.targets(ability, declaration.aim)
        healths = [self._offer.reach.health(self.fight, target) for target in targets]
        if all(value >= maximum for value, maximum in healths):
            raise Refusal(Text("There is nothing to heal: {figures}.", figures=targets), RULE)


def _spent(ability: Ability, used_key: str) -> Ability:
    if ability.key != used_key or not ability.uses:
        return ability
    return structs.replace(ability, spent=ability.spent + 1)


class _WithinReach(Reach):
    """The rule set's own reach, without its distances."""

    def __init__(self, usual: Reach) -> None:
        self._usual = usual

    def health(self, fight: AnyFight, figure: AnyFigure) -> tuple[int, int]:
        return self._usual.health(fight, figure)

    def fights_on(self, fight: AnyFight, figure: AnyFigure) -> bool:
        return self._usual.fights_on(fight, figure)

    def is_there(self, fight: AnyFight, figure: AnyFigure) -> bool:
        return self._usual.is_there(fight, figure)

    def check(self, fight: AnyFight, figure: AnyFigure, *, resisting: bool) -> tuple[Check, int]:
        return self._usual.check(fight, figure, resisting=resisting)

    def named_check(
        self, fight: AnyFight, figure: AnyFigure, name: str, usual: Check
    ) -> Check | None:
        return self._usual.named_check(fight, figure, name, usual)
