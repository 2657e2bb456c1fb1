"""Abilities as they are stored. The engine offers them and plays them out."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from rules.basics import names
from rules.basics.names import Label, Sources
from rules.dice import Roll

Modifies = Literal["nothing", "attack", "defence", "damage", "checks", "health"]
EndsOn = Literal["time", "harm", "check"]


class Ability(Struct, frozen=True, kw_only=True):
    """A spell, a potion or a trick: whom it reaches, who checks, and what it does.

    `health` and `amount` are signed amounts. The attributes from `text` to `harm_too` describe
    the condition that it leaves. With neither `health` nor `text`, the GM gives a verdict.
    """

    name: str
    words: str = ""
    targets: Literal["self", "one", "several", "area"] = "one"
    affects: Literal["fitting", "foes", "allies", "everyone"] = "fitting"
    most: int = 3
    range: int = 0
    check: Literal["none", "user", "halves", "avoids"] = "none"
    needs: int = 0
    """The total that each of its checks needs. 0 leaves it to the rule set."""
    check_name: str = ""
    """Which of a figure's checks those are, in a game that has several."""
    health: str = ""
    text: str = ""
    modifies: Modifies = "nothing"
    amount: str = ""
    stops: bool = False
    pins: bool = False
    duration: int = 0
    ends_on: EndsOn = "time"
    harm_too: bool = False
    uses: int = 0
    per: Literal["fight", "rest"] = "fight"
    spent: int = 0
    """The uses since the last rest or, if they count per fight, since the last fight."""
    app_names: Sources = ()
    first_name: str = ""
    """Set once it has been renamed: see `key`."""

    @property
    def key(self) -> str:
        """What fights count its uses by, and declare it by. It outlasts a new name."""
        return self.first_name or self.name

    @property
    def label(self) -> Label:
        return names.label(self.app_names, "name", self.name)

    @property
    def is_words_alone(self) -> bool:
        return not self.health and not self.text

    @property
    def is_for(self) -> Literal["foes", "allies", "everyone"]:
        """Unless it says otherwise, what helps is for allies, and what harms is for foes."""
        if self.affects != "fitting":
            return self.affects
        amount = self.health or self.amount
        if not amount:
            return "foes" if self.stops or self.pins else "everyone"
        return "allies" if amount.startswith("+") else "foes"

    def uses_left(self, in_this_fight: Mapping[str, int]) -> int | None:
        """None if it has no limit. `in_this_fight` is its figure's `uses`."""
        if not self.uses:
            return None
        spent = self.spent if self.per == "rest" else in_this_fight.get(self.key, 0)
        return max(0, self.uses - spent)


class Declaration(Struct, frozen=True, omit_defaults=True):
    """An ability that is about to be used.

    `name` is the ability's `key`. `aim` holds figures' ids, or the key of one area.
    """

    name: str
    aim: tuple[str, ...] = ()
    check: Roll | None = None
    amount: Roll | None = None


class PendingAbility(Struct):
    """An ability that waits for its targets' checks, or for the GM's verdict."""

    id: str
    user: str
    ability: Ability
    targets: list[str]
    change: int = 0
    """What it does to the health of a target who fails."""
