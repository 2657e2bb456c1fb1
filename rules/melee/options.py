"""The house numbers: everything that the source leaves open can be set for an encounter."""

from functools import lru_cache
from typing import Annotated, ClassVar

from msgspec import structs

from rules.api import Editable, Formula, Preset, Saying, TableOptions, Text, dice

_NUMBERS = Text("House numbers")
_MISSILES = Text("House numbers for missiles")
_VERDICTS = Text("The GM's verdicts")
_READINGS = Text("Readings of the source")


class Options(TableOptions, frozen=True, kw_only=True):
    time_unit: ClassVar[Text] = Saying("melee.unit", "second")()

    dice: Annotated[
        str, Editable(Text("Dice of a check"), notation=True, rule="M1", section=_NUMBERS)
    ] = "2d10*100"
    hit_threshold: Annotated[
        int, Editable(Text("A blow is on target from"), rule="M9", section=_NUMBERS)
    ] = 1200
    stamina_per_blow: Annotated[
        int, Editable(Text("Stamina for each blow of a series"), 1, rule="M12", section=_NUMBERS)
    ] = 100
    break_margin: Annotated[
        int, Editable(Text("Margin of a parry that breaks a series"), rule="M12", section=_NUMBERS)
    ] = 500
    stamina_cost: Annotated[
        int, Editable(Text("Stamina cost of a second"), rule="M29", section=_NUMBERS)
    ] = 10
    standing_fast_penalty: Annotated[
        int, Editable(Text("Parry penalty for standing fast"), rule="M30", section=_NUMBERS)
    ] = 500
    parting_blows: Annotated[
        bool, Editable(Text("Fleeing draws unparryable blows"), rule="M18", section=_NUMBERS)
    ] = True
    positions_cover_back: Annotated[
        bool, Editable(Text("A position covers the back"), rule="M15", section=_NUMBERS)
    ] = False
    shot_threshold: Annotated[
        int, Editable(Text("A shot is on target from"), rule="M34", section=_MISSILES)
    ] = 2000
    aim_bonus: Annotated[
        int, Editable(Text("Bonus for an aimed shot"), rule="M35", section=_MISSILES)
    ] = 600
    range_penalty: Annotated[
        int, Editable(Text("Penalty for each step of range"), rule="M36", section=_MISSILES)
    ] = 200
    stray_margin: Annotated[
        int,
        Editable(
            Text("A shot hits an ally if it misses by more than"), rule="M37", section=_MISSILES
        ),
    ] = 400
    time_limit: Annotated[
        int,
        Editable(Text("Seconds until a draw is offered"), 10, 600, rule="M31", section=_NUMBERS),
    ] = 300
    typed_hits: Annotated[
        bool, Editable(Text("The GM says which blows are on target"), rule="M9", section=_VERDICTS)
    ] = False
    typed_breaks: Annotated[
        bool, Editable(Text("The GM says which series are broken"), rule="M12", section=_VERDICTS)
    ] = False
    typed_harm: Annotated[
        bool, Editable(Text("The GM types the harm of each hit"), rule="M28", section=_VERDICTS)
    ] = False
    position_checks: Annotated[
        bool, Editable(Text("Taking a position needs a check"), rule="M23", section=_READINGS)
    ] = True
    front_holds: Annotated[
        int,
        Editable(Text("Groups that an open front withstands"), 1, 2, rule="M26", section=_READINGS),
    ] = 2
    positions_stand_fast: Annotated[
        bool, Editable(Text("Fighters in a position stand fast"), rule="M30", section=_READINGS)
    ] = False

    @property
    def formula(self) -> Formula:
        return _parse_cached(self.dice)

    @property
    def real_dice(self) -> bool:
        """By the book, the app neither rolls nor judges."""
        return self.typed_hits and not self.auto_rolls


# Every check asks for the formula, so it is parsed only once.
_parse_cached = lru_cache(maxsize=64)(dice.parse)

_BY_THE_BOOK = {
    "auto_rolls": False,
    "odds": False,
    "typed_hits": True,
    "typed_breaks": True,
    "typed_harm": True,
    "stamina_cost": 0,
}


def _house_rules() -> dict[str, object]:
    """The default options, without those table options that neither preset is about."""
    options = structs.asdict(Options())
    for name in TableOptions.__struct_fields__:
        if name not in _BY_THE_BOOK:
            del options[name]
    return options


PRESETS = {
    "by_the_book": Preset(Text("By the book: you type all results"), _BY_THE_BOOK),
    "house_rules": Preset(Text("Our house rules: the app rolls and judges"), _house_rules()),
}
