"""How a table finds its order (I2, I3)."""

from typing import Annotated, ClassVar, Literal

from rules.api import Editable, FoeValues, Preset, Saying, TableOptions, Text, dice
from rules.initiative.sheet import checked_initiative

Turns = Literal["figures", "sides", "picked"]
Game = Literal["any", "5e"]

GAMES = {"any": Text("Any other game"), "5e": Text("5E compatible")}
_TURNS = {
    "figures": Text("Figure by figure"),
    "sides": Text("Whole sides, in any order within a side"),
    "picked": Text("Whoever ends a turn picks the next"),
}


class Options(TableOptions, frozen=True, kw_only=True):
    time_unit: ClassVar[Text] = Saying("initiative.unit", "round")()

    # In these games, players seldom know a monster's numbers.
    foe_values: FoeValues = "words"
    game: Annotated[Game, Editable(Text("Game"), choices=GAMES, rule="I10")] = "any"
    formula: Annotated[
        str,
        Editable(
            Text("Initiative roll"),
            notation=True,
            check=checked_initiative,
            help=Text("Each figure adds its own initiative. With 0, that alone counts."),
            rule="I2",
        ),
    ] = "1d20"
    turns: Annotated[Turns, Editable(Text("Turns go"), choices=_TURNS, rule="I3")] = "figures"
    lowest_first: Annotated[bool, Editable(Text("The lowest result goes first"))] = False
    roll_each_round: Annotated[bool, Editable(Text("Roll again each round"))] = False
    kinds_together: Annotated[
        bool, Editable(Text("The GM's figures of one kind roll together"))
    ] = False
    check_dice: Annotated[
        str,
        Editable(
            Text("Dice for a bonus in a stat block"),
            notation=True,
            check=checked_initiative,
            rule="I8",
        ),
    ] = "1d20"
    below_zero: Annotated[
        bool, Editable(Text("Hit points can go below 0 (not in 5E)"), rule="I6")
    ] = False
    proposes_harm: Annotated[
        bool, Editable(Text("In 5E too, players only propose their damage"), rule="I16")
    ] = False

    @property
    def is_fifth(self) -> bool:
        return self.game == "5e"

    def __post_init__(self) -> None:
        dice.parse(self.formula)
        dice.parse(self.check_dice)


_USUAL = {"formula": "1d20", "turns": "figures", "lowest_first": False, "roll_each_round": False}

PRESETS = {
    "d20": Preset(Text("1d20, highest first"), _USUAL),
    "d6": Preset(Text("1d6 on top of a base value, as in DSA"), _USUAL | {"formula": "1d6"}),
    "each_round": Preset(Text("1d20, again each round"), _USUAL | {"roll_each_round": True}),
    "lowest_first": Preset(
        Text("1d10 each round, lowest first"),
        _USUAL | {"formula": "1d10", "lowest_first": True, "roll_each_round": True},
    ),
    "sides": Preset(Text("Whole sides in turn"), _USUAL | {"turns": "sides"}),
    "picked": Preset(_TURNS["picked"], _USUAL | {"turns": "picked"}),
}
