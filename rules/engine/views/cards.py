"""How a rule set describes a figure and the order of play. Every screen draws these alike."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from rules.basics.text import Text


class Meter(NamedTuple):
    label: Text
    value: int
    maximum: int

    @property
    def band(self) -> int:
        """All that "in words" tells: 0 for badly hurt, 1 for hurt, 2 for unhurt."""
        if self.value >= self.maximum:
            return 2
        return 1 if self.value * 2 > self.maximum else 0


class Mark(Text):
    """A mark with a symbol, which stands for it where a piece has no room for words."""

    __slots__ = ("symbol",)

    def __init__(self, symbol: str, text: Text) -> None:
        super().__init__(text.template, **text.facts)
        self.plural = text.plural
        self.symbol = symbol


class Card(NamedTuple):
    """A figure at a glance. The first meter is its health.

    `marks` are what anyone can see. The engine shows `meters` and `details` only to those who
    know the figure's values. `beaten` strikes a figure through before it is out. `fate` is what
    the ending says of it, such as "dead" or "got away". For one that is out, it can be left out.
    """

    meters: Sequence[Meter]
    marks: Sequence[Text] = ()
    details: Sequence[Text] = ()
    beaten: bool = False
    fate: Text | None = None


SlotState = Literal["done", "active", "next", "waiting"]


class Slot(Struct, frozen=True):
    """One entry of the order strip: a seat, or whatever else the rule set orders."""

    label: Text
    state: SlotState
    seat: str | None = None
    figures: Sequence[str] = ()
    """The ids of the figures that it stands for. The strip shows their faces and names."""
    names_them: bool = False
    """Whether the label has their names in it already."""
